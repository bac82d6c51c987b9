"""A diff as a phone can show it: every changed word, and little of what stays."""

import difflib
import re
from itertools import groupby

from store.text.clean import clip

_LONG_LINE = 50
_CONTEXT_LINE = 60
_MARGIN = 4  # on each side of a change: two words, and the spaces between
_BULLET = re.compile(r"^(\s*)[-+] ")
_WORD_OR_SPACE = re.compile(r"\s+|\S+")


def readable(diff: str) -> str:
    """Shorten a diff whose lines begin with `+`, `-` or a space. Blank lines are left out."""
    lines = [line for line in diff.split("\n") if line.strip() not in ("", "+", "-")]
    shown = []
    for is_context, run in groupby(lines, key=lambda line: line.startswith(" ")):
        if is_context:
            shown += [_marked(" ", clip(line[1:], _CONTEXT_LINE)) for line in run]
        else:
            shown += _changed(list(run))
    return "\n".join(shown)


def _changed(lines: list[str]) -> list[str]:
    """Each old line above its new form, where they pair up."""
    removed = [line[1:] for line in lines if line.startswith("-")]
    added = [line[1:] for line in lines if line.startswith("+")]
    if len(removed) != len(added):
        return [_marked(line[0], line[1:]) for line in lines]
    shown = []
    for old, new in zip(removed, added, strict=True):
        before, after = _around_changes(old, new) if len(old) > _LONG_LINE else (old, new)
        shown += [_marked("-", before), _marked("+", after)]
    return shown


def _around_changes(old: str, new: str) -> tuple[str, str]:
    """Both lines, with an ellipsis for each long stretch that they share."""
    old_words, new_words = _WORD_OR_SPACE.findall(old), _WORD_OR_SPACE.findall(new)
    steps = difflib.SequenceMatcher(None, old_words, new_words).get_opcodes()
    before, after = [], []
    for index, (tag, start, end, new_start, new_end) in enumerate(steps):
        theirs, ours = old_words[start:end], new_words[new_start:new_end]
        if tag == "equal":
            head = theirs[:_MARGIN] if index else []
            tail = theirs[-_MARGIN:] if index < len(steps) - 1 else []
            if len(theirs) > len(head) + len(tail) + 2:
                theirs = ours = [*head, "…", *tail]
        before += theirs
        after += ours
    return "".join(before), "".join(after)


def _marked(sign: str, line: str) -> str:
    """Put the sign before the line. A list's own dash becomes a bullet, or it would read as a second sign."""
    return sign + " " + _BULLET.sub(r"\1• ", line)
