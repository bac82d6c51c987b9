"""A card as Telegram HTML that always fits a message. Text is cut first, and escaped afterwards."""

import html
import re
from collections.abc import Iterator

from aiogram.filters.callback_data import CallbackData
from aiogram.types import CopyTextButton, InlineKeyboardButton, InlineKeyboardMarkup
from msgspec.structs import replace

from bot.cards.card import Act, Button, Card
from bot.cards.diff import readable
from bot.words.blocks import Block, Style
from bot.words.catalogue import CODE
from store.text.clean import clip, visible

MESSAGE_UNITS = 4000  # of Telegram's 4096, counted cautiously in UTF-16
CAPTION_UNITS = 1000
_ENTITIES = 90  # past about a hundred, formatting is dropped or the message refused
# Telegram would make a link of `SOUL.md`, of an address, and of `@name`.
_LINKABLE = re.compile(r"(?<!\S)(?=\S*?(?:\w\.[A-Za-z]{2}|://|@\w))(\S*[\w/])")
_COLOURS = {Act.APPLY: "success", Act.RESTORE: "success", Act.REVIEW: "primary"}


class Tap(CallbackData, prefix="r"):
    act: Act
    token: str | None = None
    value: str | None = None


def keyboard(card: Card) -> InlineKeyboardMarkup | None:
    rows = [[_inline_button(button) for button in row] for row in card.buttons if row]
    return InlineKeyboardMarkup(inline_keyboard=rows) if rows else None


def _inline_button(button: Button) -> InlineKeyboardButton:
    action, label = button.action, visible(button.label.replace(CODE, ""))
    if button.copies:
        return InlineKeyboardButton(text=label, copy_text=CopyTextButton(text=button.copies))
    return InlineKeyboardButton(
        text=label,
        callback_data=Tap(act=action.act, token=action.token, value=action.value).pack(),
        style=_COLOURS.get(action.act),
    )


def diff_fits(blocks: list[Block]) -> bool:
    """Tell whether the blocks can be sent without cutting a diff, which is shown whole or not at all."""
    return _units(_as_shown(blocks)) <= MESSAGE_UNITS or all(block.style is not Style.DIFF for block in blocks)


def without_diff(blocks: list[Block], pointer: str) -> list[Block]:
    return [Block(Style.TEXT, pointer) if block.style is Style.DIFF else block for block in blocks]


def to_html(blocks: list[Block], limit: int = MESSAGE_UNITS) -> str:
    """Render the blocks within `limit`, and within Telegram's limit on formatted spans."""
    spans_left = _ENTITIES - len(blocks)
    parts = []
    for block in _fitted(_as_shown(blocks), limit):
        if block.style is Style.DIFF:
            part = f'<pre><code class="language-diff">{_escaped(block.text)}</code></pre>'
        elif block.style is Style.VERBATIM:
            part = f"<pre>{_escaped(block.text)}</pre>"
        else:
            part = ""
            for piece, is_code in _pieces(block.text):
                if piece and is_code and spans_left > 0:
                    part += f"<code>{_escaped(piece)}</code>"
                    spans_left -= 1
                else:
                    part += _escaped(piece)
        if block.style is Style.HEADING:
            part = f"<b>{part}</b>"
        parts.append(f"\n{part}" if block.spaced else part)
    return "\n".join(parts).strip() or "…"


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Split text into pieces, each with whether it is code: marked so, or a word that Telegram would link."""
    for index, run in enumerate(text.split(CODE)):
        if index % 2:
            yield run, True
        else:
            for position, piece in enumerate(_LINKABLE.split(run)):
                yield piece, position % 2 == 1


def _as_shown(blocks: list[Block]) -> list[Block]:
    return [replace(block, text=readable(block.text)) if block.style is Style.DIFF else block for block in blocks]


def _fitted(blocks: list[Block], limit: int) -> list[Block]:
    """Shorten the blocks until they fit the limit, the longest first."""
    blocks = [block for block in blocks if visible(block.text).strip()][:_ENTITIES]
    length = limit
    while _units(blocks) > limit and length > 4:
        length = length * 3 // 4
        blocks = [replace(block, text=clip(block.text, length)) for block in blocks]
    return blocks


def _units(blocks: list[Block]) -> int:
    return sum(len(block.text.encode("utf-16-le", "replace")) // 2 + 2 for block in blocks)


def _escaped(text: str) -> str:
    return html.escape(visible(text), quote=False)
