"""Taking one earlier change out of a file that may have been edited since, with no conflict markers."""

import difflib
import tempfile
from pathlib import Path

from store.git import git
from store.patch import Document, is_rules_heading, lines_of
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
        lines[places[0] : places[0] + len(added)] = removed
        if not removed:
            lines = _without_emptied_heading(lines, places[0])
    return lines


def _without_leading_blanks(lines: list[str]) -> list[str]:
    return lines[next((i for i, line in enumerate(lines) if line.strip()), len(lines)) :]


def _without_emptied_heading(lines: list[str], place: int) -> list[str]:
    """The rules heading goes with its last rule, which stood at `place`."""
    above = next((index for index in reversed(range(place)) if lines[index].strip()), None)
    if above is None or not is_rules_heading(lines[above]):
        return lines
    level, rest = lines[above].partition(" ")[0], _without_leading_blanks(lines[place:])
    if not rest:
        return lines[: above - 1 if above and not lines[above - 1] else above]
    return lines[:above] + rest if rest[0].startswith("#") and not rest[0].startswith(f"{level}#") else lines


async def _by_merge(before: Document, after: Document, now: Document) -> str | None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, document in (("now", now), ("after", after), ("before", before)):
            Path(scratch, name).write_bytes(document.text.encode(errors="surrogateescape"))
        answer = await git(Path(scratch), "merge-file", "-p", "now", "after", "before")
    return None if answer.code else answer.output.decode(errors="surrogateescape")
