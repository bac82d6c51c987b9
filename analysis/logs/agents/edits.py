"""The changes that an edit asks for, whichever way its tool spells them."""

import re
from collections.abc import Iterator

from msgspec import Struct

from analysis.logs.agents.files import Record
from analysis.logs.agents.values import objects_in, text_of

_PATCHED_FILE = re.compile(r"^\*\*\* (?:Update|Add|Delete) File: (.+)", re.MULTILINE)

_OLD_NAMES = ("old_string", "old_text", "oldText", "old_str", "old")
_NEW_NAMES = ("new_string", "new_text", "newText", "new_str", "new", "content")
_HUNK_START = re.compile(r"^@@.*\n", re.MULTILINE)


class Edit(Struct, frozen=True):
    path: str
    old: str  # empty where a whole file is written
    new: str
    whole_lines: bool = False  # a part of a line does not match


def files_in(arguments: Record) -> list[str]:
    """The files that a patch names in its text, or in its list of edits."""
    listed = [text_of(edit.get("path")) for edit in objects_in(arguments.get("edits"))]
    return [file.strip() for file in _PATCHED_FILE.findall(_patch_in(arguments))] or list(filter(None, listed))


def edits_of(path: str, arguments: Record) -> list[Edit]:
    if patch := _patch_in(arguments):
        return list(_hunks(patch))
    listed = arguments.get("edits") or arguments.get("edit") or arguments
    edits = []
    for fields in objects_in(listed if isinstance(listed, list) else [listed]):
        file = str(fields.get("path") or path)
        edits.append(Edit(file, _first_of(fields, _OLD_NAMES), _first_of(fields, _NEW_NAMES)))
    return edits


def _patch_in(arguments: Record) -> str:
    patch = arguments.get("input") or arguments.get("patch")
    return patch if isinstance(patch, str) else ""


def _hunks(patch: str) -> Iterator[Edit]:
    """An edit for each hunk of a patch in the format of `apply_patch`."""
    pieces = _PATCHED_FILE.split(patch)
    for path, body in zip(pieces[1::2], pieces[2::2], strict=True):
        for hunk in _HUNK_START.split(body):
            lines = hunk.splitlines()
            old = "\n".join(line[1:] for line in lines if line.startswith((" ", "-")))
            new = "\n".join(line[1:] for line in lines if line.startswith((" ", "+")))
            if old or new:
                yield Edit(path.strip(), old, new, whole_lines=True)


def _first_of(fields: Record, names: tuple[str, ...]) -> str:
    return str(next(filter(None, map(fields.get, names)), ""))
