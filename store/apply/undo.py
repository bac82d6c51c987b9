"""Taking one earlier change out of a file that may have been edited since, with no conflict markers."""

import difflib
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from store.files.git import GitFile, git
from store.files.patching import Document
from store.records.entry import Entry
from store.records.patch import Patch, PatchKind, is_rules_heading, lines_of, with_emptied_heading
from store.text.problem import Problem
from store.text.redact import MASK


class Conflict(Problem):
    """The change's own lines have been edited since."""


async def undo(file: str, before: Document, after: Document, now: Document) -> bytes | None:
    """The file's content without the change from `before` to `after`. None: it goes away."""
    if now.data == after.data:
        return before.data
    old, new, lines = lines_of(before.text), lines_of(after.text), lines_of(now.text)
    reverted = _by_text(old, new, lines)
    if reverted is None:
        text = await _by_merge(before, after, now)
    else:
        text = "".join(f"{line}\n" for line in reverted)
    if text is None:
        raise Conflict("revert-conflict", file=file)
    if text == now.text:
        raise Problem("revert-nothing-left", file=file)
    return now.encode(text) if text or before.data is not None else None


async def undo_applied(file: GitFile, applied: Entry, fix: Patch | None, now: Document) -> bytes | None:
    """Undo a recorded change: by its commit where that still exists, on any branch or none, or else by its patch."""
    sha = await file.full_sha(applied.sha)
    is_here = (fix is not None and fix.is_in(now.text)) or (sha and await file.is_on_branch(sha))
    if is_here and sha and not applied.swept:
        before, after = Document.of(await file.content(f"{sha}^")), Document.of(await file.content(sha))
        if not (applied.masked and _changes_a_masked_line(before, after)):
            return await undo(applied.file, before, after, now)
    if is_here and fix:
        return await _undo_patch(fix, now)
    raise Problem("revert-commit-missing", sha=applied.sha[:7])


def _changes_a_masked_line(before: Document, after: Document) -> bool:
    """Whether undoing this commit would write a mask where the file has a secret."""
    changed = set(lines_of(before.text)) ^ set(lines_of(after.text))
    return any(MASK in line for line in changed)


async def _undo_patch(applied: Patch, now: Document) -> bytes | None:
    """Undo a change by its patch's text, where no commit shows it alone."""
    if applied.lacks_secret:
        raise Problem("revert-secret-gone", file=applied.file)
    if applied.old_text and applied.new_text and now.text.count(applied.new_text) == 1:
        return now.encode(now.text.replace(applied.new_text, applied.old_text))
    before, after = (Document.of(text.encode()) for text in (applied.old_text, applied.new_text))
    if not applied.new_text:  # nothing says where the removed lines stood
        raise Conflict("revert-conflict", file=applied.file)
    return await undo(applied.file, before, after, now)


def contains_change(before: Document, after: Document, now: Document) -> bool:
    """Whether the change from `before` to `after` is in `now`, whatever else was edited."""
    if now.data is None:
        return after.data is None
    if now.text in (before.text, after.text):
        return now.text != before.text
    old, new, lines = (Counter(lines_of(document.text)) for document in (before, after, now))
    changed = [line for line in (old - new) + (new - old) if line.strip()]
    if changed and all(lines[line] == new[line] for line in changed):
        return True
    change = Patch("", before.text, after.text, PatchKind.CORRECTION)
    return change.is_in(now.text) and not change.is_in(before.text)


def _by_text(old: list[str], new: list[str], lines: list[str]) -> list[str] | None:
    """Undo the change in `lines` by finding its added lines wherever they stand now, or return None.

    It is tried before a merge, which would conflict on a neighbouring edit.
    """
    lines = list(lines)
    for removed, added, new_start in _differences(old, new):
        if not added:
            if (place := _gap(new, new_start, lines, removed)) is None:
                return None
            lines[place:place] = removed
            continue
        heading = next((i for i, line in enumerate(added) if is_rules_heading(line)), None)
        if heading is not None and not removed:  # later rules may sit under it
            added = _without_leading_blanks(added[heading + 1 :])
        places = _places_of(added, lines) if any(added) else []
        if len(places) != 1:
            return None
        span = range(places[0], places[0] + len(added))
        span = span if removed else with_emptied_heading(lines, span)
        lines[span.start : span.stop] = removed
    return lines


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str], int]]:
    """For each place where they differ: the lines removed, the lines added, and the index of those in `new`."""
    # Comparing takes quadratic time in repeated lines, such as blank ones, so the common ends are left out.
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    for tag, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal":
            yield old[start:end], new[new_start:new_end], head + new_start


def _common_length(one: list[str], other: list[str]) -> int:
    """How many lines at their start are the same."""
    length = 0
    while length < min(len(one), len(other)) and one[length] == other[length]:
        length += 1
    return length


def _gap(new: list[str], position: int, lines: list[str], removed: list[str]) -> int | None:
    """Where removed lines go back: under the line that was above them, unless they are back already."""
    if any(line.strip() and lines.count(line) > new.count(line) for line in removed):
        return None
    start = next((index for index in reversed(range(position)) if new[index].strip()), 0)
    above = new[start:position]
    if not above:
        return 0
    places = _places_of(above, lines)
    return places[0] + len(above) if len(places) == 1 else None


def _places_of(wanted: list[str], lines: list[str]) -> list[int]:
    """Each index at which `lines` has the wanted lines in a row."""
    return [index for index in range(len(lines)) if lines[index : index + len(wanted)] == wanted]


def _without_leading_blanks(lines: list[str]) -> list[str]:
    for index, line in enumerate(lines):
        if line.strip():
            return lines[index:]
    return []


async def _by_merge(before: Document, after: Document, now: Document) -> str | None:
    """Undo the change with git's three-way merge. Returns None on a conflict."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, document in (("now", now), ("after", after), ("before", before)):
            Path(scratch, name).write_bytes(document.text.encode(errors="surrogateescape"))
        answer = await git(Path(scratch), "merge-file", "-p", "now", "after", "before")
    return None if answer.code else answer.output.decode(errors="surrogateescape")
