"""A change as a patch for `git apply`. That must be exact to the byte, so a secret is left out of it, never masked."""

import difflib
import io
from collections.abc import Collection, Iterator
from typing import NamedTuple

from store.text.clean import decode, encoding_of
from store.text.redact import redacted_lines

_CONTEXT_LINES = 3


class _Edit(NamedTuple):
    """The indexes of the old lines that go, and of the new ones that take their place."""

    old: range
    new: range


def for_git_apply(name: str, before: bytes | None, after: bytes) -> bytes | None:
    """The patch, with less context where that would show a secret. None if git cannot do without such a line."""
    old, new = io.BytesIO(before or b"").readlines(), io.BytesIO(after).readlines()
    old_secret, new_secret = _secret_lines(before or b""), _secret_lines(after)
    lines: list[bytes] = []
    for edits in _hunks(old, new, old_secret):
        if any(old_secret.intersection(edit.old) or new_secret.intersection(edit.new) for edit in edits):
            return None
        start, end = edits[0].old.start, edits[-1].old.stop
        above = _clear_lines(range(start - 1, -1, -1), old_secret)
        below = _clear_lines(range(end, len(old)), old_secret)
        # Git takes a hunk with no context below for the end of the file, and one at line 1 for its start.
        if (not below and end < len(old)) or (not above and start == end == len(old) == 1):
            return None
        lines += _hunk(old, new, edits, above, below)
    if not lines:
        return b""
    source = "/dev/null" if before is None else f"a/{name}"
    ended = (line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)
    return f"--- {source}\n+++ b/{name}\n".encode() + b"".join(ended)


def _secret_lines(data: bytes) -> set[int]:
    text = decode(data).replace("\r\n", "\n")
    pairs = zip(text.split("\n"), redacted_lines(text), strict=True)
    found = {index for index, (line, redacted) in enumerate(pairs) if line != redacted}
    if found and encoding_of(data)[1] != "utf-8":  # git's lines are not those of UTF-16
        return set(range(data.count(b"\n") + 1))
    return found


def _hunks(old: list[bytes], new: list[bytes], secret: set[int]) -> list[list[_Edit]]:
    """The edits, grouped where their context would meet."""
    hunks: list[list[_Edit]] = []
    for tag, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if tag == "equal":
            continue
        between = range(hunks[-1][-1].old.stop if hunks else 0, start)
        if not hunks or len(between) > 2 * _CONTEXT_LINES or secret.intersection(between):
            hunks.append([])
        hunks[-1].append(_Edit(range(start, end), range(new_start, new_end)))
    return hunks


def _clear_lines(outwards: range, secret: Collection[int]) -> int:
    """How many of these lines can be context."""
    count = 0
    for index in outwards[:_CONTEXT_LINES]:
        if index in secret:
            break
        count += 1
    return count


def _hunk(old: list[bytes], new: list[bytes], edits: list[_Edit], above: int, below: int) -> Iterator[bytes]:
    old_range = range(edits[0].old.start - above, edits[-1].old.stop + below)
    new_range = range(edits[0].new.start - above, edits[-1].new.stop + below)
    yield f"@@ -{_position(old_range)} +{_position(new_range)} @@\n".encode()
    done = old_range.start
    for edit in edits:
        yield from (b" " + line for line in old[done : edit.old.start])
        yield from (b"-" + old[index] for index in edit.old)
        yield from (b"+" + new[index] for index in edit.new)
        done = edit.old.stop
    yield from (b" " + line for line in old[done : old_range.stop])


def _position(lines: range) -> str:
    """A hunk's first line and its length. An empty one names the line before it."""
    return f"{lines.start + 1 if lines else lines.start},{len(lines)}"
