"""A payment card's number, which is known by its issuer's prefix, its length and its check digit."""

import re
import string
from collections.abc import Iterator

from store.text.redact.values import Span, kinds_table

_KINDS = kinds_table(d=string.digits)
_FEWEST_DIGITS = b"d" * 15  # which are much faster to find than the pattern
_CARD = re.compile(
    r"(?<![\w.-])(?:(?:4\d{3}|5[1-5]\d\d|2[2-7]\d\d(?=[ -])|6011)([ -]?)\d{4}\1\d{4}\1\d{4}"
    r"|3[47]\d\d([ -]?)\d{6}\2\d{5})"
    r"(?![\w-]|\.\d)"
)


def find_all(text: str, plain: bytes) -> Iterator[Span]:
    """`plain` is `text` with one byte for each character."""
    if _FEWEST_DIGITS in plain.translate(_KINDS, b" -"):
        for match in _CARD.finditer(text):
            if _passes_luhn(re.sub(r"\D", "", match[0])):
                yield match.span()


def _passes_luhn(number: str) -> bool:
    total = 0
    for index, digit in enumerate(reversed(number)):
        total += sum(divmod(int(digit) * 2, 10)) if index % 2 else int(digit)
    return total % 10 == 0
