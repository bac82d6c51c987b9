"""Finds the stretches of an instruction file that a generator owns, by the comments that open and close them.

The usual pairs are `BEGIN name` and `END name`, `name:start` and `name:end`, and `name` and `/name`.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from analysis.workspace.markdown import Block, Outline

_COMMENT = re.compile(r"\s*<!--\s*(.*?)(?:-->|$)")
_WORD = re.compile(r"[^\W_]+")
_OPENING_WORDS = {"begin", "start"}


class _Comment(NamedTuple):
    line: int
    words: set[str]  # in lower case
    has_slash: bool  # before its first word


def generated_block_at(file: Outline, index: int) -> Block | None:
    """The generated stretch that holds the line, with its markers. Of nested ones, it is the outermost."""
    holding = [block for block in _generated_blocks(file) if block.start <= index < block.end]
    return max(holding, key=lambda block: block.end - block.start, default=None)


@lru_cache(maxsize=32)
def _generated_blocks(file: Outline) -> list[Block]:
    comments, blocks = _comments(file), []
    for number, closing in enumerate(comments):
        opening = _opening_of(closing, comments[:number])
        if opening is None:
            continue
        # A marker may stand inside a list or an HTML element, which a rule must not break into either.
        first, last = file.block_at(opening.line), file.block_at(closing.line)
        if first and last:
            blocks.append(Block("generated", first.start, last.end))
    return blocks


def _comments(file: Outline) -> list[_Comment]:
    """The comments that begin a line, apart from those in a code block."""
    comments = []
    for index, line in enumerate(file.lines):
        if (found := _COMMENT.match(line)) and not file.code.get(index):
            comments.append(_Comment(index, set(_WORD.findall(found[1].lower())), found[1].startswith("/")))
    return comments


def _opening_of(closing: _Comment, earlier: list[_Comment]) -> _Comment | None:
    """The comment that this one closes, if it closes any. An opening may say more than the name, such as a version."""
    if closing.has_slash:
        named = [other for other in earlier if not other.has_slash and closing.words <= other.words]
        return named[-1] if named else None
    if "end" not in closing.words:
        return None
    openings = [other for other in earlier if other.words & _OPENING_WORDS]
    named = [other for other in openings if closing.words - {"end"} <= other.words]
    return (named or openings)[-1] if openings else None
