"""Passwords that a person chose: too short to look random, and mentioned in a sentence, not assigned to a name.

Near a word such as "password" or "log in", letters with digits are enough. With no such word, it takes both cases,
a digit and a symbol, in an order that code, versions and addresses do not have.
"""

import re
import string
from collections.abc import Iterator

from store.text.languages import any_of, hints
from store.text.redact.values import MIXED_WORD, Guess, Span, is_stand_in, kinds_table

HINTS = hints("password_hints", "login_hints").split("|")

_REACH = 140  # characters between such a word and the password
_CUE = re.compile(r"(?i)(?<![\w./$-])(?:log(?:ged| me)? [io]n\w*|sign(?:ed| me)? in\w*|wi-fi|\w+)[:,.?]?(?=\s)")
_WORD = re.compile(r"""[("'`„“*]{0,2}(\S+?)(?:["'`“”)]|\*\*){0,2}[.,;:?]?(?!\S)""")
_LINE_END = re.compile(r"[ \t\r]*+(?:\n|$)")
_PROSE = re.compile(r"[\w@.'’/+!-]+|[–—→:]|`+\w*")
_MAYBE_CHOSEN = re.compile(r"[^\W\d][\w!@#$%^&*+?.-]*\d|\d[\w!@#$%^&*+?.-]*[^\W\d]|\w[!@#$%&*]|[a-z][A-Z]{2}")
_LETTERS = r"[^\W\d_]"
_SPELLING = re.compile(rf"(?=.*{_LETTERS}{{2}})[\w!@#$%^&*+?.-]{{6,40}}")
_NUMBERED = re.compile(
    rf"{_LETTERS}{{4,}}(?:[-_.]{_LETTERS}+){{0,3}}[-_.]?\d{{2,8}}{_LETTERS}*|\d{{2,4}}{_LETTERS}{{5,}}"
)
_SCRAMBLED = re.compile(r"(?=.*[a-z][A-Z])(?!.*[a-z]{4})[A-Za-z]{8,}")  # generated, if enough are capitals
_SYMBOL = re.compile(r"[!@#$%^&*+]")
_TECHNICAL = re.compile(
    r"""(?x)
      .*\.[a-z]{1,5}!? | .*\d\.[\dx].* | .*(?:&&|\*\*|\+\+|\.\.|%[\dA-F]{2}).* | [-.@*].*  # files, versions, operators
    | [\w.-]+@(?:[a-z][a-z-]*[\d-]*|[A-Z][A-Z\d-]+|\d\d?x?|[\da-f]{7,}|[\w-]+\.[\w.-]+)    # user@host, pkg@2
    | (?:[\w.-]+\#\d{1,3}|(?:[a-z_.-]*|[A-Z]+|Issue|\w+[A-Z]\w*)\#\d+|\w*\#L\d+[-L\d]*)!?  # an issue, a line
    | \w+![A-Z$]{1,3}\d+ | [\w.]+(?:\$[\w.]+)*\$\d\d? | [\da-f-]{7,} | [A-Z]+-\d+           # a cell, a class, ids
    | (?i:[^!#]*(?:sha|aes|rsa|utf|float|amd|rfc|pkcs|python|http|error|ipv
        |(?-i:(?<![A-Za-z])|(?=[A-Z]))(?:base|u?int|(?:dar)?win|(?:li(?:b|nu))?x|arm|iso|ed|port))   # not Farm42
        -?\d+(?<!123)(?<![12][90]\d\d)(?:array)?[!&*]*)
    """
)
_NAMES_PASSWORD = re.compile(f"(?i){any_of('password_stem')}")
_ANNOUNCES = re.compile(rf"(?: /|{any_of('announces_password')}) $")
_SECOND_OF_PAIR = re.compile(rf"(?:(?<=\w, )|(?<=\n  ))\s*[(`]?{MIXED_WORD}")
_SAYS_IT_IS_NONE = re.compile(rf"(?i)(?<![^\W_]){any_of('before_a_name')}[ :]+$")
_SAYS_WHAT_IT_IS_FOR = re.compile(rf" {any_of('for')}(?: \S+){{2,4}}: $")  # "for the admin account: "

_KINDS = kinds_table(s="!@#$%&*", x=f"{string.ascii_letters}{string.digits}?")
_INNER_SYMBOL = b"xs"  # a symbol that follows a letter or a digit
_WORD_START = re.compile(r"""[\w!@#$%^&*-]{1,32}+(?=[\s"'`„“]|$)""")  # matched backwards
_WORD_END = re.compile(r"""[\w!@#$%^&*-]{1,32}+(?=["'`“”]|[.,;:?)]?(?!\S))""")
_CODE = re.compile(r"\w*(?:[^\W\d]\d?|_\d+)[!&*]+|[a-z_]\w*(?:[*&%$]\w+)+|.*\$[A-Z_]{3}\w*|\w+_\w+[@#$]\w+")


def find_near(text: str, position: int) -> Span | None:
    """The first word that could be a password, in the prose that follows the hint at `position`."""
    cue = _CUE.match(text, position)
    if cue is None or not _MAYBE_CHOSEN.search(text, cue.end(), cue.end() + _REACH):
        return None
    names_password = _NAMES_PASSWORD.match(cue[0])
    for word in _WORD.finditer(text, cue.end(), cue.end() + 2 * _REACH):
        before = text[position : word.start()]
        if len(before) > _REACH or before.count("\n") > 3:
            break
        # After "log in", a name with a number may be the user's, unless it is the second of a pair.
        is_announced = (names_password or _ANNOUNCES.search(before)) and not _is_before_name(before)
        if _SECOND_OF_PAIR.match(text, word.start()) and _is_chosen(word[1], is_announced=True):
            return Guess(*word.span(1))
        stands_under_colon = before.rstrip("` \t\r\n").endswith(":") and _LINE_END.match(text, word.end())
        if _is_chosen(word[1], is_announced=bool(is_announced and ("\n" not in before or stands_under_colon))):
            may_be_a_name = sum(not sign.isalpha() for sign in word[1]) <= 1  # such as `Web3Auth`
            return Guess(*word.span(1)) if may_be_a_name else word.span(1)
        if not _PROSE.fullmatch(word[1]):
            break
    return None


def _is_before_name(before: str) -> bool:
    return bool(_SAYS_IT_IS_NONE.search(before)) and not _SAYS_WHAT_IT_IS_FOR.search(before)


def looks_chosen(word: str) -> bool:
    """Whether a word looks like a password, where one is expected."""
    return _is_chosen(word, is_announced=True)


def _is_chosen(word: str, *, is_announced: bool) -> bool:
    """Whether a word looks like a password that a person chose. Less will do if the words before it announce one."""
    if not _SPELLING.fullmatch(word) or _TECHNICAL.fullmatch(word) or is_stand_in(word):
        return False
    has_digit, has_both_cases = any(map(str.isdigit, word)), word not in (word.lower(), word.upper())
    if _SYMBOL.search(word):
        return has_digit or (is_announced and has_both_cases and bool(_SYMBOL.search(word[1:-1])))
    if _SCRAMBLED.fullmatch(word) and has_both_cases and sum(map(str.isupper, word)) >= 0.4 * len(word):
        return is_announced
    return is_announced and (bool(_NUMBERED.fullmatch(word)) or (has_digit and has_both_cases and len(word) >= 8))


def find_all(text: str, plain: bytes) -> Iterator[Span]:
    """The words that give themselves away. `plain` is `text` with one byte for each character."""
    kinds, position, end = plain.translate(_KINDS), 0, 0
    while position := kinds.find(_INNER_SYMBOL, position) + 1:
        rest = _WORD_END.match(text, position) if position >= end else None
        first = rest and _WORD_START.match(text[max(position - 40, 0) : position][::-1])
        if rest and first:
            start, end = position - first.end(), rest.end()
            word = text[start:end]
            is_mixed = len(word) >= 8 and word not in (word.lower(), word.upper())
            if is_mixed and not _CODE.fullmatch(word) and _is_chosen(word, is_announced=False):
                yield start, end
