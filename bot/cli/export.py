"""The applied fixes as one patch for `git apply`, for the repository that a deploy copies from."""

import difflib
import io
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from analysis.logs.agents.agent import Instruction
from analysis.propose.escalation import restorations
from analysis.workspace.instructions import Source
from store.apply.undo import undo_applied
from store.files import patching
from store.files.git import GitFile
from store.files.patching import Document
from store.records.case import Case
from store.records.entry import Entry
from store.records.patch import Patch
from store.text.clean import decode
from store.text.problem import Problem
from store.text.redact import redact

_CONTEXT_LINES = (3, 1)  # the second is tried where the first would show a secret


@dataclass
class Export:
    diff: bytes = b""
    misfits: list[Entry] = field(default_factory=list)  # the fixes that had to be left out


async def export(cases: list[Case], root: Path, against: Path | None = None) -> Export:
    """Build the patch. It leads from the workspace's files without the fixes, or from the files under `against`."""
    applied, wanted = defaultdict(list), defaultdict(list)
    for case in cases:
        for entry in case.standing.applied:
            applied[entry.file].append((entry, case.patches.get(entry.patch)))
        for entry, fix in case.fixes:
            if not (case.standing.left_out and entry in case.standing.overwritten):
                wanted[fix.file].append((entry, fix))
    result = Export()
    for name, fixes in sorted(wanted.items()):
        fixes.sort(key=lambda pair: pair[0].at)
        start = patching.load(against or root, name)
        before = start if against else await _without(root, name, start, applied[name])
        after = _with(start, [fix for _, fix in fixes])
        diff = _diff(name, before, after)
        result.diff += diff or b""
        for entry, fix in fixes:
            is_stuck = against is None and fix.is_in(before.text)
            if diff is None or is_stuck or not fix.is_in(after.text):
                result.misfits.append(entry)
    return result


async def _without(root: Path, name: str, now: Document, applied: list[tuple[Entry, Patch | None]]) -> Document:
    file = await GitFile.find_readable(patching.resolve(root, name))
    for entry, fix in sorted(applied, key=lambda pair: pair[0].at, reverse=True):
        if file and fix and fix.is_in(now.text):
            with suppress(Problem):  # it stays in, and is reported for that
                now = Document.of(await undo_applied(file, entry, fix, now))
    return now


def _with(document: Document, fixes: list[Patch]) -> Document:
    for fix in fixes:
        if fix.is_in(document.text):
            continue
        source = Source(Instruction(fix.file, is_code=not fix.file.endswith(".md")), document)
        for placed in restorations(fix, source):
            with suppress(Problem):
                document = Document.of(patching.check(placed, document).after)
                break
    return document


def _diff(name: str, before: Document, after: Document) -> bytes | None:
    """Diff the exact bytes, line ends included. Return None if the diff would show a secret."""
    old, new = (io.BytesIO(document.data or b"").readlines() for document in (before, after))
    source = b"/dev/null" if before.data is None else f"a/{name}".encode()
    for context in _CONTEXT_LINES:
        lines = difflib.diff_bytes(difflib.unified_diff, old, new, source, f"b/{name}".encode(), n=context)
        diff = b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)
        if redact(decode(diff)) == decode(diff):
            return diff
    return None
