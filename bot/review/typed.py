"""What is typed instead of tapped, in any language, letter case or spelling without diacritics."""

import re
from collections.abc import Iterable
from functools import cache

from bot.cards.card import Act, Action
from bot.words.catalogue import LANGUAGES, Catalogue
from store.text.clean import folded

DECISIONS = (
    *(Act.APPLY, Act.EDIT, Act.MOVE, Act.DISCARD, Act.SKIP, Act.LATER, Act.HANDLED, Act.REJECT, Act.STOP),
    *(Act.PAUSE, Act.HANDOVER, Act.ADOPT),
)
REQUESTS = (Act.LIST, Act.JOBS, Act.HISTORY, Act.STATUS, Act.NOTE)
_WITH_TEXT = (Act.EDIT, Act.MOVE, Act.REJECT, Act.NOTE, Act.PAUSE)
_SHAPE = re.compile(r"\s*([^\s:.!]{1,20})\s*(?::(.*)|[.!]?\s*)", re.DOTALL)


def typed_decision(text: str) -> tuple[Act, str] | None:
    """A decision on the card that is up, and the text after its colon."""
    return _parsed(text, DECISIONS)


def typed_request(text: str) -> Action | None:
    """What can be asked for at any time, with no slash."""
    if folded(text).strip(" ?!.") in _phrases("typed-history-question"):
        return Action(Act.HISTORY)
    request = _parsed(text, REQUESTS)
    return Action(request[0], value=request[1]) if request else None


def file_asked_for(text: str, files: Iterable[str]) -> str | None:
    """The file, if all that the text says is "put it in" that file."""
    request, _, name = folded(text).strip(" .!\n").rpartition(" ")
    if request not in _phrases("typed-move-request"):
        return None
    return next((file for file in files if folded(file) == name.strip("`")), None)


@cache
def words_for(name: str) -> tuple[str, ...]:
    """The words of every language for a decision or a command."""
    return tuple(folded(word) for language in LANGUAGES for word in Catalogue(language)(f"typed-{name}").split())


def _parsed(text: str, acts: tuple[Act, ...]) -> tuple[Act, str] | None:
    """Read `word` or `word: text`, where the word names one of `acts`."""
    if ":" not in text:
        text = text[:20_000].rstrip()
    match = _SHAPE.fullmatch(text)
    if match is None:
        return None
    act = next((act for act in acts if folded(match[1]) in words_for(act)), None)
    rest = (match[2] or "").removeprefix(" ").strip("\n")
    return (act, rest) if act and (act in _WITH_TEXT or not rest) else None


@cache
def _phrases(key: str) -> set[str]:
    return {folded(phrase).strip() for language in LANGUAGES for phrase in Catalogue(language)(key).split(",")}
