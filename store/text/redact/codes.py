"""A PIN or a one-time code that stands some words or lines away from its noun, or before it.

Most things that are called a code are no secret, so the words around it must say that it opens or confirms something.
"""

import re

from store.text.languages import any_of, hints
from store.text.redact.values import Span

HINTS = hints("any_code_hints", "any_pin_hints").split("|")

NUMBER = r"(?<![\w.,/#+-])(?!(?:19|20)\d\d\b)(\d{3}[ -]\d{3}|\d{4,8})(?![\w/%-]|[.,:]\d| \d)"
UNIT = re.compile(rf"(?i) ?{any_of('unit')}(?!\w)")
COUNTED = re.compile(rf"(?i)(?<![^\W_]){any_of('before_a_number')}(?: {any_of('is')})?[\W_]{{1,6}}$")
_PURPOSE = re.compile(rf"(?i)(?<![^\W_]){any_of('code_purpose')}")

_REACH, _REACH_BACK = 120, 40  # characters from the noun to its number
_NOUN = re.compile(rf"(?i:{any_of('code_noun')})(?![^\W_])")
_DIGITS = re.compile(r"[0-9]{3}[ -]?[0-9]")
_NUMBER = re.compile(NUMBER)
_WORD_BEFORE = re.compile(r"[^\W_]*[\W_]{0,8}$")
_OTHER_CODE = re.compile(rf"(?i){any_of('harmless_code')}(?:[ _-]?|\W*{{\W*)")
_IS_PIN = re.compile(r"PIN|(?i:puk)")
_LEADS_TO_IT = re.compile(
    rf"""(?:^ |\b(?i:{any_of("leads_to_value")}|{any_of("offers")}) |[:=]|\n\s*\n|\w>)[\s\\"'`*„“]*$"""
)
_SAID_BEFORE = re.compile(rf"{NUMBER}\W{{1,4}}{any_of('is')} (?:[^\W\d]+ ){{0,3}}$")
_OTHER_MATTER = re.compile(r"""[{};]|\w\(|", ?\\?"|\.\w+:|\n.*\w.*\n.*\w""")  # code, another field, further lines


def find(text: str, position: int) -> Span | None:
    """The number that belongs to the noun at `position`, if that names a secret code."""
    noun = _NOUN.match(text, position)
    if noun is None or not _DIGITS.search(text, position - _REACH_BACK, position + _REACH):
        return None
    span = _number_after(text, noun.end()) or _number_before(text, position)
    if span is None:
        return None
    kind = _WORD_BEFORE.search(text, max(position - 24, 0), position)
    if kind and _OTHER_CODE.fullmatch(kind[0]):
        return None
    is_sure = _IS_PIN.fullmatch(noun[0]) and not text[position - 1 : position].isalpha()
    return span if is_sure or _PURPOSE.search(text, max(position - _REACH, 0), position + _REACH) else None


def _number_after(text: str, position: int) -> Span | None:
    for number in _NUMBER.finditer(text, position, position + _REACH + 16):
        between = text[position : number.start()]
        if len(between) > _REACH or _OTHER_MATTER.search(between):
            return None
        if _LEADS_TO_IT.search(between) and not COUNTED.search(between) and not UNIT.match(text, number.end()):
            return number.span(1)
    return None


def _number_before(text: str, position: int) -> Span | None:
    said = _SAID_BEFORE.search(text, max(position - _REACH_BACK, 0), position)
    return said.span(1) if said else None
