"""Rebuilds what the owner typed. Clients swallow Markdown's signs, and swap dashes and quotes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from aiogram.types import Message, MessageEntity

from bot.telegram import rich

_LEAD_IN = re.compile(r"\w+:|/[\w@]+(?: \w+)?|")  # `edit:`, `/note`, `/reflect note`, or nothing
_CODE = re.compile(r"(```.*?```|`[^`]*`)", re.DOTALL)
_OPTION_DASH = re.compile(r"(?<!\S)—(?=[A-Za-z])")
_IN_CODE = str.maketrans({"—": "--", "«": "<<", "»": ">>", "“": '"', "”": '"', "„": '"', "‘": "'", "’": "'"})


def words_in(message: Message) -> str:
    """What the owner typed, whether it came as text, as a caption or as a rich message."""
    if message.rich_message:
        blocks = message.rich_message.model_dump(exclude_none=True)["blocks"]
        return rich.only_code_block(blocks) or as_typed(rich.as_markdown(blocks), ())
    return as_typed(message.text or message.caption or "", message.entities or message.caption_entities or ())


def as_typed(text: str, entities: Sequence[MessageEntity]) -> str:
    """The message with its Markdown signs, dashes and quotes put back."""
    if any(_is_whole_message(entity, text) for entity in entities if entity.type == "pre"):
        return text  # a code block around it all is the way to send text exactly
    return _with_plain_punctuation(_with_signs(text, entities))


def _is_whole_message(entity: MessageEntity, text: str) -> bool:
    """Whether the entity covers all of the text, apart from a command before it."""
    before, after = _cut(text, 0, entity.offset), _cut(text, entity.offset + entity.length, _length(text))
    return not after and _LEAD_IN.fullmatch(before.strip()) is not None


def _with_signs(text: str, entities: Sequence[MessageEntity]) -> str:
    """The text with the signs that open and close each entity. Of two that start together, the longer is outside."""
    opening: dict[int, str] = defaultdict(str)
    closing: dict[int, str] = defaultdict(str)
    for entity in sorted(entities, key=lambda entity: (entity.offset, -entity.length)):
        before, after = _signs_of(entity)
        end = entity.offset + entity.length
        opening[entity.offset] += before
        closing[end] = after + closing[end]
    cuts = sorted({0, _length(text), *opening, *closing})
    return "".join(opening[start] + _cut(text, start, end) + closing[end] for start, end in pairwise(cuts))


def _signs_of(entity: MessageEntity) -> tuple[str, str]:
    if entity.type == "pre":
        return f"```{entity.language or ''}\n", "\n```"
    if entity.type == "text_link":
        return "[", f"]({entity.url})"
    sign = rich.SIGNS.get(entity.type, "")
    return sign, sign


def _with_plain_punctuation(text: str) -> str:
    """Undo a keyboard's dashes and quotes in code. In prose, only a dash that begins an option is undone."""
    parts = []
    for index, part in enumerate(_CODE.split(text)):
        is_code = index % 2 == 1
        parts.append(part.translate(_IN_CODE) if is_code else _OPTION_DASH.sub("--", part))
    return "".join(parts)


def _length(text: str) -> int:
    """The length in UTF-16 units, which is how Telegram counts an entity's offset and length."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _cut(text: str, start: int, end: int) -> str:
    """The text between two offsets in UTF-16 units."""
    return text.encode("utf-16-le", "surrogatepass")[start * 2 : end * 2].decode("utf-16-le", "replace")
