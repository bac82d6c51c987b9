"""Secrets that no fixed form announces, in a message or a call that is about logging in or about a key.

These rules are too bold for files and outputs, where any word may stand. They are for what somebody wrote.
"""

import re
import string
from functools import lru_cache

from store.text.languages import any_of, hints
from store.text.redact import codes, secrets_of
from store.text.redact.answers import COMMON_WORD, is_ordinary
from store.text.redact.prose import looks_chosen
from store.text.redact.values import MIXED_WORD, UUID, Hints, kinds_table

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
_CHANGED_TO = re.compile(
    rf"(?i)\b{any_of('changes')} (?:\S+ ){{0,3}}?{_PASSWORD}(?: \S+){{0,4}}? {any_of('to')} "
    rf"(?!{any_of('describes_password')}\b)(\w{{5,40}})(?=[.,]?(?:\n|$)|[.,] )"
)
_BEFORE_PASSWORD = re.compile(
    rf"(?im)^(?!{any_of('describes_password')} )(\S{{5,40}}) {any_of('is')} (?:\S+ ){{0,3}}?{_PASSWORD}"
    rf"(?=[.,]|$| {any_of('for')} )"
)
# What the owner writes is short and rare, so there any word or number may be weighed.
_WORD_WITH_DIGIT = re.compile(rf"{_START}(?=[^\s\d]{{0,40}}\d)[^\W_][\w!#$%&*-]{{6,39}}+{_END}")
_OPENS = re.compile(rf"(?i)(?<![a-z])(?:{_PASSWORD}(?!\w)|{any_of('opening_topic')})")
_AFTER_USER = re.compile(r"(?:^|\s)[\w.@-]{3,64}(?: / |:)$|\w@\w+\.\w+,? (?:\w{1,3} )?$")
_MIXED_WORD = re.compile(rf"{_START}(?:{MIXED_WORD}|[a-z]{{4,12}}(?:-[a-z]{{4,12}}){{1,3}}-\d\d{_END})")
_HANDS_OVER = re.compile(rf"(?i)(?:[,:/]|(?<!\w)(?:{any_of('offers')}|{any_of('with')})) [\"'`„]?$")
_OPENING_HINTS = Hints(hints("opening_hints"))
_OPENS_IN_NAME = re.compile(f"(?i){any_of('opening_hints')}")
_DIGIT = re.compile(r"[0-9]")
_NUMBER = re.compile(codes.NUMBER)
_KEYPAD = re.compile(rf"(?i)(?<![a-z]){any_of('keypad_topic')}")
# Arguments are redacted one by one, but a code needs its purpose, a key its network, a list its program.
_MAY_TELL_TOGETHER = re.compile(r'''(?:[Cc]ode|pin|kod)":"?\d{4}|"arg(?:s|v|uments)":\[|"ssid"''')
_LONGEST_TYPED = 400  # characters; a longer message is mostly pasted
_PASSWORD_HINTS = Hints(hints("password_hints", "short_password_hints"))
_RANDOM_WORDS = re.compile(r"(?m)(?:^|: ?|\n)((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\.?$")  # a wallet's seed


def secrets_in_message(text: str, *, is_owners: bool) -> set[str]:
    found = _near_topic(text, is_owners=is_owners)
    if _PASSWORD_HINTS.are_in(text):
        words = _AFTER_PASSWORD.findall(text) + _CHANGED_TO.findall(text)
        if is_owners:
            words += _BEFORE_PASSWORD.findall(text)
        found.update(word for word in words if not is_ordinary(word))
    if not is_owners:
        return found
    if len(text) <= _LONGEST_TYPED and _DIGIT.search(text):
        found.update(word[0] for word in _WORD_WITH_DIGIT.finditer(text) if _opens_something(word))
        found.update(number[0] for number in _NUMBER.finditer(text) if _is_for_keypad(number))
    for phrase in _RANDOM_WORDS.findall(text):
        if sum(map(_is_common, phrase.split())) <= 1:
            found.add(phrase)
    if len(text) <= _SHORT_MESSAGE:
        found.update(_CODE.findall(text))
    return found


def guesses_in_message(text: str, *, is_owners: bool) -> set[str]:
    """The words that look like a password and stand where one might, but may as well name a product."""
    if not is_owners or len(text) > _LONGEST_TYPED:
        return _mixed_words_near_opening(text)
    if not _DIGIT.search(text):
        return set()
    found = set()
    for word in _MIXED_WORD.finditer(text):
        if _HANDS_OVER.search(text, 0, word.start()) and looks_chosen(word[0]):
            found.add(word[0])
    return found


def _mixed_words_near_opening(text: str) -> set[str]:
    found: set[str] = set()
    if not _OPENING_HINTS.are_in(text):
        return found
    for word in _MIXED_WORD.finditer(text):
        before, after = _around(word, within_line=True)
        is_near = _OPENS_IN_NAME.search(before) or _OPENS_IN_NAME.search(after[:50])
        if is_near and looks_chosen(word[0]) and not _NAMES_A_USER.search(before) and not _ID.search(before[-12:]):
            found.add(word[0])
    return found


def secrets_in_call(tool: str, target: str, arguments: str) -> set[str]:
    """The secrets in a command, or in a tool's arguments."""
    return set(_secrets_in_call(tool, target, arguments))


@lru_cache(maxsize=256)  # a file is read and edited many times in a row
def _secrets_in_call(tool: str, target: str, arguments: str) -> set[str]:
    text = f"{target}\n{arguments}"
    found = _near_topic(text, is_owners=False) | _mixed_words_near_opening(f"{tool} {target} {arguments}")
    if _takes_code(tool):
        found.update(_CODE.findall(text))
    if _MAY_TELL_TOGETHER.search(arguments):
        found.update(secrets_of(f"{tool} {arguments}"))
    return found


@lru_cache(maxsize=512)
def _takes_code(tool: str) -> bool:
    return re.search(r"(?i)2fa|mfa|otp|verif", tool) is not None


def _opens_something(word: re.Match[str]) -> bool:
    """Whether the owner's word is a password: in talk of opening something, or the second of a pair."""
    before, after = _around(word, within_line=False)
    if not looks_chosen(word[0]) or _NAMES_A_USER.search(before):
        return False
    is_plain_name = word[0].islower() and word[0].count("-") == 1  # such as `release-2024`
    is_tag = before.endswith(":") and word[0].islower()  # such as `nginx:alpine319`
    if _AFTER_USER.search(before) and not is_plain_name and not is_tag:
        return True
    return bool(_OPENS.search(before) or _OPENS.search(after[:50]))


def _is_for_keypad(number: re.Match[str]) -> bool:
    before, after = _around(number, within_line=False)
    if codes.COUNTED.search(before) or codes.UNIT.match(after):
        return False
    return bool(_KEYPAD.search(before) or _KEYPAD.search(after[:40]))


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


def _is_common(word: str) -> bool:
    return COMMON_WORD.fullmatch(word) is not None
