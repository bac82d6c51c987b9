"""Rebuilds what the owner typed. Clients swallow Markdown's signs, and swap dashes and quotes."""

import re
from collections import defaultdict
from collections.abc import Sequence

from aiogram.types import MessageEntity

_SIGNS = {"code": "`", "bold": "**", "italic": "__", "strikethrough": "~~", "spoiler": "||"}
_OPTION_DASH = re.compile(r"(?<!\S)—(?=[A-Za-z])")
_IN_CODE = str.maketrans({"—": "--", "«": "<<", "»": ">>", "“": '"', "”": '"', "„": '"', "‘": "'", "’": "'"})


def as_typed(text: str, entities: Sequence[MessageEntity]) -> str:
    units = text.encode("utf-16-le", "surrogatepass")  # offsets count UTF-16 units
    opening: dict[int, str] = defaultdict(str)
    closing: dict[int, str] = defaultdict(str)
    for entity in sorted(entities, key=lambda entity: (entity.offset, -entity.length)):
        start, end = entity.offset, entity.offset + entity.length
        if entity.type == "pre":
            before = units[: start * 2].decode("utf-16-le", "replace").strip()
            if (not before or re.fullmatch(r"\w+:", before)) and end * 2 >= len(units):
                return text  # a code block around it all is the way to send text exactly
            signs = (f"```{entity.language or ''}\n", "\n```")
        elif entity.type == "text_link":
            signs = ("[", f"]({entity.url})")
        else:
            signs = (_SIGNS.get(entity.type, ""),) * 2
        opening[start] += signs[0]
        closing[end] = signs[1] + closing[end]
    cuts = sorted({0, len(units) // 2, *opening, *closing})
    marked = "".join(
        closing[start] + opening[start] + units[start * 2 : end * 2].decode("utf-16-le", "replace")
        for start, end in zip(cuts, [*cuts[1:], cuts[-1]], strict=True)
    )
    runs = marked.split("`")
    return "`".join(
        run.translate(_IN_CODE) if index % 2 else _OPTION_DASH.sub("--", run) for index, run in enumerate(runs)
    )
