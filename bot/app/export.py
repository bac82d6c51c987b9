"""The applied fixes as one patch for `git apply`."""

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
from store.files.unified import for_git_apply
from store.records.case import Case
from store.records.entry import Entry
from store.records.job import job_id_of
from store.records.patch import Patch
from store.text.problem import Problem


@dataclass
class Export:
    diff: bytes = b""
    misfits: list[Entry] = field(default_factory=list)  # the fixes that had to be left out
    absent: list[Entry] = field(default_factory=list)  # those left out because the source lacks their file


async def export(cases: list[Case], root: Path, against: Path | None) -> Export:
    """Build the patch. It leads from the workspace's files without the fixes, or from the files under `against`."""
    applied, wanted = defaultdict(list), defaultdict(list)
    for case in cases:
        for entry in case.standing.applied:
            applied[entry.file].append((entry, case.patches.get(entry.patch)))
        for entry, fix in case.fixes:
            is_given_up = case.standing.left_out and entry in case.standing.overwritten
            if not is_given_up and not job_id_of(fix.file):  # a job's prompt is in no source
                wanted[fix.file].append((entry, fix))
    result = Export()
    for name, fixes in sorted(wanted.items()):
        fixes.sort(key=lambda pair: pair[0].at)
        start = patching.load(against or root, name)
        if against and start.data is None and await _holds_more_than_fixes(root, name, applied[name]):
            result.absent += [entry for entry, _ in fixes]
            continue
        before = start if against else await _without(root, name, start, applied[name])
        after = _with(start, [fix for _, fix in fixes])
        diff = for_git_apply(name, before.data, after.data or b"")
        result.diff += diff or b""
        for entry, fix in fixes:
            is_stuck = against is None and fix.is_in(before.text)
            if diff is None or is_stuck or not fix.is_in(after.text):
                result.misfits.append(entry)
    return result


async def _holds_more_than_fixes(root: Path, name: str, applied: list[tuple[Entry, Patch | None]]) -> bool:
    """Whether a new file with only the fixes would wipe something from the workspace's at the next deploy."""
    rest = await _without(root, name, patching.load(root, name), applied)
    return bool(rest.text.strip())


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
