"""Secrets that no fixed form announces, in a message or a call that is about logging in or about a key.

These rules are too bold for files and outputs, where any word may stand. They are for what somebody wrote.
"""

import re
import string

from store.text.languages import any_of, hints
from store.text.redact.answers import COMMON_WORD, is_ordinary
from store.text.redact.prose import looks_chosen
from store.text.redact.values import UUID, kinds_table

_REACH = 100  # characters between the word for the topic and the secret
_SHORT_MESSAGE = 80
_START, _END = r"(?:(?<![\w./@$#\\-])|(?<=\\n))", r"(?![\w/@(-]|\.\w)"
_LETTERS_AND_DIGITS = kinds_table(a=f"{string.ascii_letters}?", d=string.digits)
_DIGITS_OF_KEYS = kinds_table(k=f"{string.digits}abcdef{string.ascii_uppercase}")
_CHOSEN = re.compile(rf"{_START}[^\W\d_]{{4,24}}+\d{{2,8}}+[^\W_]{{0,12}}+[!#$%&*]{{0,3}}{_END}")
_HEXADECIMAL, _BASE_32 = r"(?=\d*[a-f])[0-9a-f]{24,128}", r"(?=[A-Z]*\d)[A-Z2-7]{16,64}"
_GENERATED = re.compile(rf"{_START}(?:{UUID.pattern}|{_HEXADECIMAL}|{_BASE_32}){_END}")
_LOGIN = re.compile(rf"(?i)(?<![a-z]){any_of('login_topic')}")
_AFTER_ACCOUNT = re.compile(r"\w@\w+\.\w|^\S+ / $")  # an address, or a name and a slash
_LINE_BREAK = re.compile(r"\n|\\n")
_KEY = re.compile(rf"(?i)(?<![a-z]){any_of('key_topic')}(?![a-z])")
_ID = re.compile(rf"(?i)(?<![a-z]){any_of('id_topic')}(?![a-z])|[a-z](?-i:Ids?)\b")
_NAMES_A_USER = re.compile(rf"(?i)(?<![\w-])(?:{any_of('before_a_name')}|-u|--user\w*)[\s\"':=`*]{{1,4}}$")
# An option, a header or a variable, whose value is an id only if its name says so.
_GIVEN_TO_PROGRAM = re.compile(r"""(?: -[akpt] |[?&][akt]=|\b[A-Z][A-Z_\d]+=|\bX-[\w-]+: ?)\\?["']?$""")
_CODE = re.compile(rf"{_START}\d{{3}} ?\d{{3}}(?<!000){_END}(?! ?\d)")
_PASSWORD = rf"(?:{any_of('password_noun')}|pwd)"
_AFTER_PASSWORD = re.compile(
    rf"(?i)(?:(?<![\w./-]){_PASSWORD}(?: {any_of('for')}(?: [\w.-]{{1,24}}){{1,3}}?)? {any_of('is')}"
    rf"|(?:^|[(,] ?|\b{any_of('with')} ){_PASSWORD})"
    rf" (?!{any_of('describes_password')}\b)([^\W_][^\s,;()]{{4,40}}?)[.,;)]*(?!\S)"
)
_PASSWORD_HINTS = hints("password_hints", "short_password_hints").split("|")
_RANDOM_WORDS = re.compile(r"(?:^|: ?|\n)((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\.?$", re.MULTILINE)  # a wallet's seed


def secrets_in_message(text: str, *, is_owners: bool) -> set[str]:
    found = _near_topic(text, is_owners=is_owners)
    if _has_password(text):
        found.update(word for word in _AFTER_PASSWORD.findall(text) if not is_ordinary(word))
    if not is_owners:
        return found
    for words in _RANDOM_WORDS.findall(text):
        if sum(map(_is_common, words.split())) <= 1:
            found.add(words)
    if len(text) <= _SHORT_MESSAGE:
        found.update(_CODE.findall(text))
    return found


def secrets_in_call(text: str) -> set[str]:
    """The secrets in a command, or in a tool's arguments."""
    return _near_topic(text, is_owners=False)


def _near_topic(text: str, *, is_owners: bool) -> set[str]:
    found: set[str] = set()
    plain = text.encode("ascii", "replace")
    if b"aaaadd" in plain.translate(_LETTERS_AND_DIGITS):
        found.update(word[0] for word in _CHOSEN.finditer(text) if _is_password(word, is_owners=is_owners))
    if b"k" * 12 in plain.translate(_DIGITS_OF_KEYS):
        found.update(word[0] for word in _GENERATED.finditer(text) if _is_key(word, is_owners=is_owners))
    return found


def _is_password(word: re.Match[str], *, is_owners: bool) -> bool:
    """Whether a word with a number is a password here, and not the name of a user or a thing."""
    before, after = _around(word, within_line=not is_owners)
    if not looks_chosen(word[0]) or _NAMES_A_USER.search(before):
        return False
    if is_owners and _AFTER_ACCOUNT.search(before):
        return True
    return bool(_LOGIN.search(before) or _LOGIN.search(after) or _KEY.search(before[-20:]))


def _is_key(word: re.Match[str], *, is_owners: bool) -> bool:
    """Whether a generated string is a key here, and not an id or a hash."""
    before, after = _around(word, within_line=not is_owners)
    if _ID.search(before[-60:]):
        return False
    if _KEY.search(before[-60:]) or _KEY.search(after[:40].partition("\n")[0]):
        return True
    if UUID.fullmatch(word[0]):
        return False
    is_pasted = is_owners and len(before + after) <= 20
    return is_pasted or bool(_GIVEN_TO_PROGRAM.search(before))


def _around(word: re.Match[str], *, within_line: bool) -> tuple[str, str]:
    """The text before and after a word. In the agent's lists and scripts, each line has a topic of its own."""
    before = word.string[max(word.start() - _REACH, 0) : word.start()]
    after = word.string[word.end() : word.end() + _REACH]
    if not within_line:
        return before, after
    *earlier, line = _LINE_BREAK.split(before)
    if not line.strip(" `*-"):  # it stands alone, under the words that bring it
        line = " ".join(earlier[-2:])
    return line, _LINE_BREAK.split(after)[0]


def _has_password(text: str) -> bool:
    lower = text.lower()
    return any(hint in lower for hint in _PASSWORD_HINTS)


def _is_common(word: str) -> bool:
    return COMMON_WORD.fullmatch(word) is not None
