"""Taking one earlier change out of a file that may have been edited since, with no conflict markers."""

import difflib
import tempfile
from pathlib import Path

from store.git import git
from store.patch import Document, is_rules_heading, lines_of, with_emptied_heading
from store.phrase import Problem


async def undo(file: str, before: Document, after: Document, now: Document) -> bytes | None:
    """The file's content without the change from `before` to `after`. None: it goes away."""
    if now.data == after.data:
        return before.data
    old, new, lines = lines_of(before.text), lines_of(after.text), lines_of(now.text)
    reverted = _by_text(old, new, lines)
    text = "".join(f"{line}\n" for line in reverted) if reverted is not None else await _by_merge(before, after, now)
    if text is None:
        raise Problem("revert-conflict", file=file)
    if text == now.text:
        raise Problem("revert-nothing-left", file=file)
    return now.encode(text) if text or before.data is not None else None


def _by_text(old: list[str], new: list[str], lines: list[str]) -> list[str] | None:
    """Finds the added lines wherever they stand now. A merge would conflict on a neighbouring edit."""
    lines = list(lines)
    for tag, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        added, removed = new[new_start:new_end], old[start:end]
        heading = next((i for i, line in enumerate(added) if is_rules_heading(line)), None)
        if heading is not None and not removed:  # later rules may sit under it
            added = _without_leading_blanks(added[heading + 1 :])
        places = [i for i in range(len(lines)) if lines[i : i + len(added)] == added] if any(added) else []
        if len(places) != 1:
            return None
        span = range(places[0], places[0] + len(added))
        span = span if removed else with_emptied_heading(lines, span)
        lines[span.start : span.stop] = removed
    return lines


def _without_leading_blanks(lines: list[str]) -> list[str]:
    return lines[next((i for i, line in enumerate(lines) if line.strip()), len(lines)) :]


async def _by_merge(before: Document, after: Document, now: Document) -> str | None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, document in (("now", now), ("after", after), ("before", before)):
            Path(scratch, name).write_bytes(document.text.encode(errors="surrogateescape"))
        answer = await git(Path(scratch), "merge-file", "-p", "now", "after", "before")
    return None if answer.code else answer.output.decode(errors="surrogateescape")
