"""Compares the old text of a failed edit with what the agent had been shown of the file."""

import re
from collections import deque

from analysis.agents.files import Record
from store.event import Mismatch

_TEXTS_KEPT = 60
_OLD_NAMES = ("old_string", "old_text", "oldText", "old_str", "old")
_NEW_NAMES = ("new_string", "new_text", "newText", "new_str", "new", "content")
_LINE_NUMBER = re.compile(r"(?m)^ *\d+(?:→|\t|\| ?)")


class Shown:
    """The latest texts that the agent read or wrote, each with the path or command that it came by."""

    def __init__(self) -> None:
        self._texts: deque[tuple[str, str]] = deque(maxlen=_TEXTS_KEPT)

    def add(self, target: str, text: str) -> None:
        self._texts.append((target, text))

    def add_edit(self, path: str, arguments: Record) -> None:
        for edit in _edits(arguments):
            self.add(path, next((str(edit[name]) for name in _NEW_NAMES if name in edit), ""))

    def mismatch(self, path: str, arguments: Record) -> Mismatch:
        old_lines = [line for line in _old_lines(arguments) if line.strip()]
        name = path.replace("\\", "/").rpartition("/")[2]
        if not old_lines or not name:
            return Mismatch.UNKNOWN
        texts = [text for target, text in self._texts if name in target]
        if not texts:
            return Mismatch.UNKNOWN if len(self._texts) == _TEXTS_KEPT else Mismatch.UNREAD
        seen = _LINE_NUMBER.sub("", "\n".join(texts))
        if "\n".join(old_lines) in "\n".join(line for line in seen.splitlines() if line.strip()):
            return Mismatch.NOTHING
        if "".join("".join(old_lines).split()) not in "".join(seen.split()):
            return Mismatch.WORDS
        words = {line.strip() for line in old_lines}
        has_tabs = any(line.startswith("\t") and line.strip() in words for line in seen.splitlines())
        return Mismatch.TABS if has_tabs else Mismatch.WHITESPACE


def _edits(arguments: Record) -> list[Record]:
    several = arguments.get("edits")
    return [edit for edit in several if isinstance(edit, dict)] if isinstance(several, list) else [arguments]


def _old_lines(arguments: Record) -> list[str]:
    """Of an edit's one old text. With several, nothing tells which of them missed."""
    edits = _edits(arguments)
    if len(edits) != 1:
        return []
    return next((str(edits[0][name]) for name in _OLD_NAMES if name in edits[0]), "").splitlines()
