"""A card as Telegram HTML that always fits a message. Text is cut first, and escaped afterwards."""

import html
import re

from aiogram.filters.callback_data import CallbackData
from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup
from msgspec.structs import replace

from bot.card import Act, Block, Card, Style
from bot.catalogue import CODE
from bot.diff import readable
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
    rows = [
        [
            InlineKeyboardButton(
                text=visible(label.replace(CODE, "")),
                callback_data=Tap(act=action.act, token=action.token, value=action.value).pack(),
                style=_COLOURS.get(action.act),
            )
            for label, action in ((button.label, button.action) for button in row)
        ]
        for row in card.buttons
    ]
    return InlineKeyboardMarkup(inline_keyboard=rows) if rows else None


def diff_fits(blocks: list[Block]) -> bool:
    """A diff is shown whole or not at all."""
    return _units(_as_shown(blocks)) <= MESSAGE_UNITS or all(block.style is not Style.DIFF for block in blocks)


def without_diff(blocks: list[Block], pointer: str) -> list[Block]:
    return [Block(Style.TEXT, pointer) if block.style is Style.DIFF else block for block in blocks]


def to_html(blocks: list[Block], limit: int = MESSAGE_UNITS) -> str:
    spans = iter(range(_ENTITIES - len(blocks)))
    parts = []
    for block in _fitted(_as_shown(blocks), limit):
        if block.style in (Style.DIFF, Style.VERBATIM):
            text = _escaped(block.text)
            part = (
                f'<pre><code class="language-diff">{text}</code></pre>'
                if block.style is Style.DIFF
                else f"<pre>{text}</pre>"
            )
        else:
            pieces = [
                (piece, bool(outer % 2 or inner % 2))
                for outer, run in enumerate(block.text.split(CODE))
                for inner, piece in enumerate([run] if outer % 2 else _LINKABLE.split(run))
                if piece
            ]
            part = "".join(
                f"<code>{_escaped(piece)}</code>" if is_code and next(spans, None) is not None else _escaped(piece)
                for piece, is_code in pieces
            )
        parts.append(("\n" if block.spaced else "") + (f"<b>{part}</b>" if block.style is Style.HEADING else part))
    return "\n".join(parts).strip() or "…"


def _as_shown(blocks: list[Block]) -> list[Block]:
    return [replace(block, text=readable(block.text)) if block.style is Style.DIFF else block for block in blocks]


def _fitted(blocks: list[Block], limit: int) -> list[Block]:
    """The longest blocks give way first."""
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
