"""Decisions that are typed instead of tapped, in any language, letter case or spelling without diacritics."""

import re
from functools import cache

from bot.card import Act
from bot.catalogue import LANGUAGES, Catalogue
from store.text import folded

_TYPED = (Act.APPLY, Act.EDIT, Act.SKIP, Act.REJECT, Act.STOP)
_WITH_TEXT = (Act.EDIT, Act.REJECT)
_SHAPE = re.compile(r"\s*([^\s:.!]{1,20})\s*(?::(.*)|[.!]?\s*)", re.DOTALL)


def typed_decision(text: str) -> tuple[Act, str] | None:
    """The decision, and the text after its colon."""
    if not (match := _SHAPE.fullmatch(text[:20_000].rstrip() if ":" not in text else text)):
        return None
    act, rest = _words().get(folded(match[1])), (match[2] or "").removeprefix(" ").strip("\n")
    return (act, rest) if act and (act in _WITH_TEXT or not rest) else None


@cache
def _words() -> dict[str, Act]:
    catalogues = map(Catalogue, LANGUAGES)
    return {folded(word): act for say in catalogues for act in _TYPED for word in say(f"typed-{act}").split()}
