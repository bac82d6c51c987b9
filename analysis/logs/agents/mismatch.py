"""Compares the old text of a failed edit with what the agent had been shown of the file."""

import re
from collections import deque

from msgspec import Struct

from analysis.logs.agents.edits import Edit
from store.records.event import Mismatch

_TEXTS_KEPT = 200
# As the agents' own tools, `nl`, `grep -n` and hand-made loops number lines.
_LINE_NUMBER = re.compile(r"(?m)^ *\d+(?:→|\t|\| ?|[:-])")
# Of several changes in one edit, the first of these explains the failure best.
_WORST_FIRST = (
    *(Mismatch.WORDS, Mismatch.UNREAD, Mismatch.UNKNOWN),
    *(Mismatch.TABS, Mismatch.WHITESPACE, Mismatch.NOTHING),
)


class _Text(Struct, gc=False):
    source: str  # the path or the command that it came by
    text: str
    replaces: str | None = None  # None unless the agent wrote it
    _bare: str = ""

    def bare(self) -> str:
        """The text without line numbers and blank lines. Edits of one file often fail in a row."""
        if not self._bare:
            self._bare = _without_blank_lines(_LINE_NUMBER.sub("", self.text) if self.replaces is None else self.text)
        return self._bare


class Shown:
    """The latest texts that the agent read or wrote in one thread."""

    def __init__(self) -> None:
        self._texts: deque[_Text] = deque()
        self._forgotten: set[str] = set()  # the sources of older texts

    def add(self, source: str, text: str, replaces: str | None = None) -> None:
        self._texts.append(_Text(source, text, replaces))
        if len(self._texts) > _TEXTS_KEPT:
            self._forgotten.add(self._texts.popleft().source)

    def mismatch(self, edits: list[Edit], error: str) -> Mismatch:
        edits = [edit for edit in edits if edit.old.strip() and _name_of(edit.path)]
        blamed = [edit for edit in edits if _mentions(error.partition("\n")[0], edit.path)] or edits
        return min(map(self._mismatch_of, blamed), key=_WORST_FIRST.index, default=Mismatch.UNKNOWN)

    def _mismatch_of(self, edit: Edit) -> Mismatch:
        seen = self._seen_of(edit.path)
        difference = _difference(_without_blank_lines(edit.old), seen)
        has_part_of_line = edit.whole_lines and not _squeezed_lines(edit.old) <= _squeezed_lines(seen)
        if difference is not Mismatch.WORDS and not has_part_of_line:
            return difference
        if any(_mentions(source, edit.path) for source in self._forgotten):
            return Mismatch.UNKNOWN
        if seen:
            return Mismatch.WORDS
        # A search shows lines of files that its command does not name.
        found_by_search = any(f"{_name_of(edit.path)}:" in shown.text for shown in self._texts)
        return Mismatch.UNKNOWN if found_by_search else Mismatch.UNREAD

    def _seen_of(self, path: str) -> str:
        """All that was shown of a file, both as it was then and as the agent's own edits left it."""
        texts, edited = [], ""
        for shown in self._texts:
            if not _mentions(shown.source, path):
                continue
            text = shown.bare()
            if shown.replaces and (old := _without_blank_lines(shown.replaces)):
                before, found, after = edited.rpartition(old)
                edited = f"{before}{text}{after}" if found else edited
            else:
                edited += f"\n{text}"
            texts.append(text)
        return "\n".join([*texts, edited]) if texts else ""


def _difference(old: str, seen: str) -> Mismatch:
    if old in seen:
        return Mismatch.NOTHING
    if _squeezed(old) not in _squeezed(seen):
        return Mismatch.WORDS
    written = {line.strip(): line for line in old.splitlines()}
    for line in seen.splitlines():
        if line.startswith("\t") and written.get(line.strip(), line).rstrip() != line.rstrip():
            return Mismatch.TABS
    return Mismatch.WHITESPACE


def _squeezed(text: str) -> str:
    return "".join(text.replace(" ", "").split())  # most white space is spaces, and those need make no pieces


def _squeezed_lines(text: str) -> set[str]:
    return {_squeezed(line) for line in text.splitlines() if line.strip()}


def _without_blank_lines(text: str) -> str:
    return "\n".join(line for line in text.splitlines() if line.strip())


def _name_of(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def _mentions(text: str, path: str) -> bool:
    """Whether a path, a command or an error names this file. Folders are spelled in too many ways to compare."""
    name = _name_of(path)
    return name in text and bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", text))
