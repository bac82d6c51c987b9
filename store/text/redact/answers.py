"""Secrets that only the message or the command before them gives away: the answer to "What is the password?"."""

import re
from enum import IntFlag
from functools import lru_cache

from store.text.languages import any_of, hints
from store.text.redact import redact
from store.text.redact.prose import looks_chosen
from store.text.redact.values import MASK, UUID, Hints, is_stand_in, looks_generated


class Expectation(IntFlag):
    """What a message leads one to expect of the next."""

    NONE = 0
    MENTIONED = 1  # it speaks of a secret
    ASKED = 2  # it asks for one, or announces one
    PASSWORD = 4  # and that may be any plain word


_END_OF_MESSAGE = 400  # characters, in which a question stands
_SHORT_ANSWER = 6  # words
_LONG_ANSWER = 60
_NOUN_HINTS = Hints(hints("noun_hints"))
_NOUN = re.compile(rf"(?<![\w/.-])(?:{any_of('password_noun')}|{any_of('secret_noun')})(?![\w/-]|\.\w)")
_PASSWORD = re.compile(any_of("password_noun"))
_ASKS = re.compile(rf"\b{any_of('asks_for')}\b\S*(?: \S+){{0,5}} \W*$")
COMMON_WORD = re.compile(rf"(?i){any_of('common_word')}")
_SENTENCE_END = re.compile(r"[.!?]\s|\n(?![-*\d])")
_WORD = re.compile(r"""[("'`„“*]*(\d{3,4}(?:[ -]\d{3,4})+(?!\w)|\S+?)(?:["'`“”)]|\*\*)*[.,;:?]?(?!\S)""")
_CODE = re.compile(r"\d{4,10}|\d{3,4}(?:[ -]\d{3,4})+|(?=.*\d)[A-Z\d]{4,8}(?:-[A-Z\d]{4,8})*")
_RECOVERY_CODE = re.compile(r"(?=.*\d[a-z]|.*[a-z]\d[\d-]*[a-z])[a-z\d]{4,6}(?:-[a-z\d]{4,6})+")
_OFFERED = re.compile(
    rf"""(?i)(?<![\w'’]){any_of("offers")} ["'`„“]?(?!{any_of("describes_password")}\b)"""
    r"""([^\W_]{5,40})(?![\w/-]|\.\w)"""
)
_CODE_NOUN = re.compile(any_of("code_noun"))
_LOCKED = re.compile(any_of("locked_out"))
_JOINED_WORDS = re.compile(r"[^\W_]{3,}(?:[-_.][^\W_]{3,}){2,}")
_NO_SECRET = re.compile(
    r"\w+://.*|[~.]*/.*|[\w.+-]+@[\w-]+\.[a-z.]+|[\w./-]+\.[a-z]{1,4}|\W*|.{0,3}|.*[\u3000-\u9fff].*"
)

_SECRET_NAME = rf"(?i:{any_of('secret_field')}|token(?!s|iz)|secret|api.?key|[_.-]key\b)"
_SOURCE = r"(?:py|[jt]sx?|go|rs|rb|cs|sh|swift|java|html|css|pub)"
_NO_SOURCE = rf"(?![^\s|;&]*\.{_SOURCE}\b)"
_PRINTS_SECRET = re.compile(
    rf"""(?x)
      \b(?:cat|head|tail|Get-Content)\ (?:-\S+\ )?{_NO_SOURCE}[^\s|;&]{{0,200}}?{_SECRET_NAME}
    | \bcat\ ~/\.[\w-]+$
    | \b(?:echo\ (?:-n\ )?"?\$|printenv\ |jq\ (?:-r\ )?['"]?\.
        |grep\ (?:-\w+\ )?['"^]*(?=[^|\n]{{1,200}}\|\ ?(?:cut|awk|sed)))
      [\w.{{:]{{0,60}}?{_SECRET_NAME}
    | \b(?:auth\ token|(?:print|get)-(?:access|identity|login)-(?:token|password)|(?:go)?pass\ (?:show|otp|\w+/)
        |op\ (?:read|item\ get)|r?bw\ (?:get|unlock|generate)|secret-tool\ lookup|find-(?:generic|internet)-password
        |keyring\ get|vault\ (?:kv\ get|read)|get\ secret|secrets?\ (?:get|versions\ access)|get-secret-value
        |nmcli\ (?:-s|--show-secrets)|oathtool|pwgen|openssl\ rand|token_hex|token_urlsafe|pyotp|wg\ gen(?:key|psk))
    """
)
_LONE_WORD = re.compile(
    r"""(?m)^[ \t]*(?:\d+[|\t→] ?)?"?([^\s"]{4,256})"?[ \t\r]*$"""
)  # perhaps with its line's number
_LONGEST_COMMAND = 300
_MOST_PRINTED_LINES = 12
_SETTINGS_FILE = re.compile(rf"(?i)\.env|rc$|cred|(?:conf|settings|auth|account|login)(?!.*\.md$)|{_SECRET_NAME}")
_SECRET_FILE = re.compile(_SECRET_NAME)
_SOURCE_FILE = re.compile(rf"\.{_SOURCE}$")
_SETTINGS_READ = 8000  # characters


def expectation_after(message: str) -> Expectation:
    """Whether the end of a message asks for a secret or announces one, or at least speaks of one."""
    end = message[-_END_OF_MESSAGE:].lower()
    if not _NOUN_HINTS.are_in(end):
        return Expectation.NONE
    expectation = Expectation.MENTIONED if _LOCKED.search(end) else Expectation.NONE
    for noun in _NOUN.finditer(end):
        sentence = " ".join(_SENTENCE_END.split(end[: noun.start()])[-1].split())
        after = end[noun.end() :].strip(" *")
        expectation |= Expectation.MENTIONED
        is_given = MASK in after
        is_asked_after = after in (":", "?") or (after.endswith("?") and len(after) < 60 and _CODE_NOUN.search(noun[0]))
        if not is_given and (_ASKS.search(f"{sentence[-100:]} ") or is_asked_after):
            expectation |= Expectation.ASKED
        if _PASSWORD.fullmatch(noun[0]):
            expectation |= Expectation.PASSWORD
    return expectation


def names_what_came_before(message: str) -> bool:
    """Whether a message says little more than "That is the password"."""
    candidates = [word for word in _WORD.findall(message[:100]) if not is_ordinary(word)]
    return len(candidates) <= 2 and Expectation.PASSWORD in expectation_after(message)


def is_aside(message: str) -> bool:
    """Whether a message is too slight to be the answer or to change the subject, as "Wait" and "Go ahead" are."""
    return len(message) < 60 and all(map(is_ordinary, _WORD.findall(message)))


def secrets_in_answer(message: str, expectation: Expectation) -> set[str]:
    """The words of a message that may be the secret. The more it is expected, the less they need look it."""
    if message.count(" ") > (_LONG_ANSWER if expectation else 1):
        return set()
    words = _WORD.findall(message)
    candidates = {word for word in words if not is_ordinary(word)}
    telling = set(filter(_looks_secret, candidates))
    if Expectation.ASKED in expectation:
        if telling or Expectation.PASSWORD not in expectation:
            return telling
        is_short = len(words) <= _SHORT_ANSWER and len(candidates) <= 2
        is_random_words = message.islower() and len(candidates) >= len(words) * 0.8
        if is_short or is_random_words:
            return candidates
        return set(filter(_JOINED_WORDS.fullmatch, candidates)) | candidates.intersection(_OFFERED.findall(message))
    if len(words) == 1 and expectation:
        return candidates if Expectation.PASSWORD in expectation else telling
    if len(words) == 1:  # pasted with no word about it
        return {word for word in candidates if re.fullmatch(r"\d{6}", word) or ("-" not in word and looks_chosen(word))}
    if expectation and len(words) <= _SHORT_ANSWER * (3 if Expectation.PASSWORD in expectation else 2):
        return {word for word in telling if len(word) >= 6}
    return set()


def secrets_in_output(command: str, output: str) -> set[str]:
    """The lines of one word that a command prints, if it is one that gives a secret."""
    if len(command) > _LONGEST_COMMAND or not (words := _lone_words(output)) or not _PRINTS_SECRET.search(command):
        return set()
    is_one_of_several = re.search(r"[;\n]|&&|\|\|", command)  # the others print something too
    return set(filter(_looks_secret, words)) if is_one_of_several else words


def secrets_in_file(path: str, *contents: object) -> set[str]:
    """The secrets in what was read from a file of settings or written to one. The text itself is never kept."""
    found: set[str] = set()
    name = path[-60:]
    if not _holds_settings(name):
        return found
    for content in contents:
        if isinstance(content, str):
            redact(content[:_SETTINGS_READ], found)
            if _SECRET_FILE.search(name):
                found |= _lone_words(content)
    return found


@lru_cache(maxsize=1024)
def _holds_settings(name: str) -> bool:
    return not _SOURCE_FILE.search(name) and bool(_SETTINGS_FILE.search(name))


def _lone_words(output: str) -> set[str]:
    if output.count("\n") > _MOST_PRINTED_LINES:
        return set()
    return {word for word in _LONE_WORD.findall(output) if not is_ordinary(word) and not word.endswith(":")}


def is_ordinary(word: str) -> bool:
    """Whether a word is a common one, an address or a placeholder, and so no secret."""
    return bool(
        MASK in word or _NO_SECRET.fullmatch(word) or COMMON_WORD.fullmatch(word.rstrip("!")) or is_stand_in(word)
    )


def _looks_secret(word: str) -> bool:
    is_code = _CODE.fullmatch(word) or _RECOVERY_CODE.fullmatch(word) or UUID.fullmatch(word)
    return bool(is_code) or looks_chosen(word) or looks_generated(word)
