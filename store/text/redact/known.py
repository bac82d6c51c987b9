"""A value that is known to be a secret, masked where it appears again with nothing around it that says so."""

import json
import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from ahocorasick_rs import BytesAhoCorasick, MatchKind

from store.text.redact.values import MASK, Span, is_stand_in, with_masks

_LONGEST = 256
_SHORTEST = 6
_SHORTEST_NUMBER = 8
_SHORTEST_PHRASE = 14
_SHORTEST_INSIDE_A_WORD = 10  # as in `-pSECRET`
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT_OR_SYMBOL = re.compile(r"\d|\w[!@#$%^&*]")
# What is sometimes taken for a secret, and must not be lost from every other place for that.
_NEEDED_ELSEWHERE = re.compile(
    r"""(?x)
      \w+://.* | [~.]{0,2}/[\w.-]+/.* | [\w./-]+\.[a-z]{1,5} | [\w.+-]+@[\w-]+\.[\w.-]+   # addresses and files
    | \d{4}-\d\d-\d\d.* | [\w-]*\d\.\d[\d.]* | --?[a-z].*                               # dates, versions, options
    | (?i:(?:sha|aes|rsa|base|utf|u?int|float|win|arm|amd|iso|ed|python|oauth|argon|sqlite)-?\d{1,5})
    | (?i:admin|root|postgres|mysql|guest|test|user|pass|password|secret|token|default|docker|local|demo)
    """
)
_WORD_AND_NUMBER = re.compile(r"[A-Za-z]+\d{1,3}")  # in a path, the name of a product
_REST_OF_PATH = re.compile(r"/|[._-]\w")
_NAME_IN_CODE = re.compile(r"[A-Za-z]+(?:[_.][A-Za-z]+)+|[a-z]*(?:[A-Z][a-z]+)+|[A-Z][a-z]+\d[A-Z][a-z]*|.*\(.*\).*")


class KnownSecrets:
    """Finds these secrets, also as JSON and URLs spell them."""

    def __init__(self, secrets: Iterable[str]) -> None:
        self._secret_by_spelling: dict[str, str] = {}
        for secret in secrets:
            for spelling in _spellings(secret):
                self._secret_by_spelling[spelling] = secret
        self._spellings = sorted(self._secret_by_spelling)
        patterns = [_one_byte_each(spelling) for spelling in self._spellings]
        self._search = BytesAhoCorasick(patterns, matchkind=MatchKind.Standard)

    def __bool__(self) -> bool:
        return bool(self._spellings)

    def mask(self, text: str) -> str:
        return with_masks(text, sorted(span for span, _ in self._matches(text)))

    def found_in(self, text: str) -> set[str]:
        return {secret for _, secret in self._matches(text)}

    def _matches(self, text: str) -> Iterator[tuple[Span, str]]:
        for index, start, end in self._search.find_matches_as_indexes(_one_byte_each(text), overlapping=True):
            spelling = self._spellings[index]
            if text[start:end] == spelling and _stands_alone(text, start, end):
                yield (start, end), self._secret_by_spelling[spelling]


def may_be_repeated(secret: str) -> bool:
    """Whether another occurrence of `secret` close by is that secret too."""
    if not 4 <= len(secret) <= _LONGEST or "\n" in secret or secret in MASK or MASK in secret:
        return False
    return not is_stand_in(secret) and not _NEEDED_ELSEWHERE.fullmatch(secret)


def is_distinct(secret: str) -> bool:
    """Whether `secret` is so unlike words and numbers that it is that secret wherever it appears."""
    if len(secret) < _SHORTEST or not may_be_repeated(secret) or _NAME_IN_CODE.fullmatch(secret):
        return False
    if not _LETTER.search(secret):
        return len(secret) >= _SHORTEST_NUMBER and not secret.endswith("000")
    return bool(_DIGIT_OR_SYMBOL.search(secret)) or len(secret) >= _SHORTEST_PHRASE


def _spellings(secret: str) -> set[str]:
    in_json = {json.dumps(secret, ensure_ascii=as_ascii)[1:-1] for as_ascii in (True, False)}
    spellings = {secret, quote(secret, safe="", errors="replace"), *in_json}
    if is_distinct(secret):
        spellings.add(secret.lower())  # as in a finding's pattern
    return spellings


def _one_byte_each(text: str) -> bytes:
    return text.encode("ascii", "replace")


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Whether the match is no mere part of a longer word, a number, a path or a name."""
    value = text[start:end]
    before, after = text[max(start - 1, 0) : start], text[end : end + 1]
    if before == "/" and _REST_OF_PATH.match(text, end) and _WORD_AND_NUMBER.fullmatch(value):
        return False
    if len(value) >= _SHORTEST_INSIDE_A_WORD and not value.isalpha() and not value.isdigit():
        return True
    if text[max(start - 2, 0) : start] in ("\\n", "\\t", "-p"):
        before = ""
    if value.isalpha() and (before in ("/", "_", "-", ".") or after in ("/", "_", "-")):
        return False
    return not before.isalnum() and not after.isalnum()
