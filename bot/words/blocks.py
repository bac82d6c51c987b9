"""Text in headings, paragraphs and diffs, as a card or a report holds it."""

from enum import StrEnum

from msgspec import Struct


class Style(StrEnum):
    HEADING = "heading"
    TEXT = "text"  # from the catalogue, so it may hold its code marks
    VERBATIM = "verbatim"  # from a log or a file
    DIFF = "diff"


class Block(Struct, frozen=True):
    style: Style
    text: str
    spaced: bool = False  # it starts a paragraph


def heading(text: str) -> Block:
    return Block(Style.HEADING, text, spaced=True)


def paragraph(*lines: str) -> list[Block]:
    """Make a paragraph of the lines that are not empty."""
    return [Block(Style.TEXT, line, spaced=not index) for index, line in enumerate(filter(None, lines))]


def lines(*texts: str) -> list[Block]:
    """Make lines that go on from the block before, with no gap."""
    return [Block(Style.TEXT, text) for text in texts if text]
