"""The structure of an instruction file: its headings, its code, and the blocks that a rule must not break into."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

_PARSER = MarkdownIt("commonmark").enable("table")
_CODE_BLOCKS = ("fence", "code_block")


@dataclass(frozen=True)
class Block:
    """A stretch of lines, by index. `end` is one past its last line that has text."""

    kind: str  # markdown-it's name for it, such as `paragraph`, `fence` or `bullet_list`
    start: int
    end: int
    marker: str = ""  # of a list or its item, or the `#`s of a heading


class Outline:
    """A Markdown file, parsed. Lines are given by index, and `body_start` is the first after any front matter."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")[:-1]
        self.body_start = _front_matter_length(self.lines)
        # markdown-it also ends a line at a lone CR, which would shift every index after it.
        body = [line.replace("\r", " ") for line in self.lines[self.body_start :]]
        self._tokens = _PARSER.parse("\n" * self.body_start + "\n".join(body) + "\n")

    @cached_property
    def blocks(self) -> list[Block]:
        """The top-level blocks."""
        return [self._block(token) for token in self._tokens if token.level == 0 and token.map]

    @property
    def headings(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == "heading"]

    @cached_property
    def ends_in_open_block(self) -> bool:
        """Whether text that is added at the end would land inside a fence or a comment that was never closed."""
        tokens = _PARSER.parse("\n".join([*self.lines[self.blocks[-1].start :], "", "# End"])) if self.blocks else []
        return bool(tokens) and tokens[-1].type != "heading_close"

    def block_at(self, index: int) -> Block | None:
        return next((block for block in self.blocks if block.start <= index < block.end), None)

    def item_at(self, index: int) -> Block | None:
        """The item of a top-level list that holds the line."""
        items = (self._block(token) for token in self._tokens if token.type == "list_item_open" and token.level == 1)
        return next((item for item in items if item.start <= index < item.end), None)

    @cached_property
    def code(self) -> dict[int, list[str]]:
        """By the index of a line, the code in it: its spans, or all of it inside a code block."""
        found: dict[int, list[str]] = {}
        for token in self._tokens:
            if token.type in _CODE_BLOCKS and token.map:
                start, end = token.map
                if token.type == "fence":
                    start += 1  # past the opening fence
                for index in range(start, min(end, len(self.lines))):
                    found[index] = [self.lines[index].strip().removeprefix("$ ")]
            elif token.type == "inline" and token.map:
                spans = [child.content for child in token.children or () if child.type == "code_inline"]
                if not spans:
                    continue
                for index in range(*token.map):
                    found.setdefault(index, []).extend(span for span in spans if f"`{span}`" in self.lines[index])
        return found

    def _block(self, token: Token) -> Block:
        assert token.map is not None
        start, end = token.map[0], min(token.map[1], len(self.lines))
        while end > start + 1 and not self.lines[end - 1].strip():
            end -= 1
        return Block(token.type.removesuffix("_open"), start, end, token.markup)


@lru_cache(maxsize=32)
def outline(text: str) -> Outline:
    return Outline(text)


def _front_matter_length(lines: list[str]) -> int:
    return lines.index("---", 1) + 1 if lines[:1] == ["---"] and "---" in lines[1:] else 0
