"""Passwords that a person chose: too short to look random, and mentioned in a sentence, not assigned to a name.

Near a word such as "password" or "log in", letters with digits are enough. With no such word, it takes both cases,
a digit and a symbol, in an order that code, versions and addresses do not have.
"""

import re
import string
from collections.abc import Iterator

from store.text.redact.values import Behind, Guess, Rule, Span, is_stand_in

_PASSWORD_WORDS = ("passw", "passphrase", "passcode", "pwd", "pw ", "hesl")
_LOGIN_WORDS = (
    *("log in", "login", "log on", "logon", "logged in", "log me in", "sign in", "sign me in", "signed in"),
    *("credentials", "creds", "wifi", "wi-fi", "unlock", "přihl", "prihl", "přístup", "údaje", "odemk"),
    *("locked with", "encrypted with", "protected with", "zamčen", "zašifrov"),
)
HINTS = (*_PASSWORD_WORDS, *_LOGIN_WORDS)

_REACH = 140  # characters between such a word and the password
_CUE = re.compile(r"(?i)(?<![\w./$-])(?:log(?:ged| me)? [io]n\w*|sign(?:ed| me)? in\w*|wi-fi|\w+)[:,.?]?(?=\s)")
_WORD = re.compile(r"""[("'`„“*]{0,2}(\S+?)(?:["'`“”)]|\*\*){0,2}[.,;:?]?(?!\S)""")
_LINE_END = re.compile(r"[ \t\r]*+(?:\n|$)")
_PROSE = re.compile(r"[\w@.'’/+!-]+|[–—→:]")
_MAYBE_CHOSEN = re.compile(r"[^\W\d][\w!@#$%^&*+?.-]*\d|\d[\w!@#$%^&*+?.-]*[^\W\d]|\w[!@#$%&*]")
_LETTERS = r"[^\W\d_]"
_SPELLING = re.compile(rf"(?=.*{_LETTERS}{{2}})[\w!@#$%^&*+?.-]{{6,40}}")
_NUMBERED = re.compile(
    rf"{_LETTERS}{{4,}}(?:[-_.]{_LETTERS}+){{0,3}}[-_.]?\d{{2,8}}{_LETTERS}*|\d{{2,4}}{_LETTERS}{{5,}}"
)
_SYMBOL = re.compile(r"[!@#$%^&*+]")
_TECHNICAL = re.compile(
    r"""(?x)
      .*\.[a-z]{1,5}!? | .*\d\.[\dx].* | .*(?:&&|\*\*|\+\+|\.\.|%[\dA-F]{2}).* | [-.@*].*  # files, versions, operators
    | [\w.-]+@(?:[a-z][a-z-]*[\d-]*|[A-Z][A-Z\d-]+|\d\d?x?|[\da-f]{7,}|[\w-]+\.[\w.-]+)    # user@host, pkg@2
    | (?:[\w.-]+\#\d{1,3}|(?:[a-z_.-]*|[A-Z]+|Issue|\w+[A-Z]\w*)\#\d+|\w*\#L\d+[-L\d]*)!?  # an issue, a line
    | \w+![A-Z$]{1,3}\d+ | [\w.]+(?:\$[\w.]+)*\$\d\d? | [\da-f-]{7,} | [A-Z]+-\d+           # a cell, a class, ids
    | (?i:.*(?:sha|aes|rsa|base|utf|u?int|float|win|x|arm|amd|iso|rfc|ed|pkcs|python|http|error|port|ipv)-?\d+(?<!123)
        (?<![12][90]\d\d)(?:array)?[!&*]*)
    """
)
_ANNOUNCES = re.compile(r"(?: /| and| a| key(?: is)?| klíč(?: je)?|(?:locked|encrypted|protected) with) $")
_SAYS_IT_IS_NONE = re.compile(
    r"(?i)(?:user(?:name)?|account|as|for|host|server|ssid|network|branch|commit|table|model|id|by|from|in|on|at"
    r"|uživatel\w*|jméno|účet|pro|jako|síť)[ :]+$"
)

_KINDS = bytes(
    ord("!") if byte in b"!@#$%&*" else ord("x") if chr(byte) in f"{string.ascii_letters}{string.digits}?" else ord(" ")
    for byte in range(256)
)
# A symbol that follows a letter or a digit.
_INNER_SYMBOL = re.compile(rb"!(?<=x!)")
_WORD_START = re.compile(r"""[\w!@#$%^&*-]{1,32}+(?=[\s"'`„“]|$)""")  # matched backwards
_WORD_END = re.compile(r"""[\w!@#$%^&*-]{1,32}+(?=["'`“”]|[.,;:?)]?(?!\S))""")
_CODE = re.compile(r"\w*(?:[^\W\d]\d?|_\d+)[!&*]+|[a-z_]\w*(?:[*&%$]\w+)+|.*\$[A-Z_]{3}\w*|\w+_\w+[@#$]\w+")

_IS = (
    r"(?i:password|pass ?phrase|passcode|heslo)"
    r"(?:'s|(?: (?:for|to|on|of|k|ke|na|do|od|pro)(?: [\w.-]{1,24}){1,3}?)? (?:is|je))"
)
# What is said of a password, as opposed to what it is.
_DESCRIBES = (
    r"(?:\w*(?:ed|ing|ble|ive|ly|al|ent|ory|ary|ous|less|[ýáéí]|[ae]n[oaey])"
    r"|wrong|(?:in)?correct|(?:in)?valid|empty|blank"
    r"|short|strong|secret|unknown|there|below|above|right|ready|(?:in|un)?secure|private|public|stale|given|shown|weak"
    r"|null|false|enough|unique|random|plaintext|default|known|taken|written|\w+n[ěe]|potřeba|slabe|stare|nove)\b"
)
RULES = (
    Rule("passw|passphrase|passcode|heslo", rf"{_IS}:? (?!{_DESCRIBES})(\w{{5,40}})(?=[.,]?(?:\n|$)|, )"),
    Rule(
        "passw|passphrase|pass phrase|passcode|heslo", rf"""{_IS}:? ["'„“](?!{_DESCRIBES}.)([^"'“”\n]{{4,80}})["'“”]"""
    ),
    Rule(
        "passphrase|seed phrase|recovery phrase",
        r"(?i:\w+(?: phrase)?) is:? (?![a-z ]{0,80}\b(?:the|not|to|in|a|an|for|and|by|of|\w+ed)\b)"
        r"([a-z]{3,12}(?: [a-z]{3,12}){3,23})(?=[.,]|\n|$)",
    ),
    Rule(
        " pass ",
        r" pass(?: (?:for|to) [\w .-]{1,30}?)? (?:is|je):? [\"'`]?"
        r"(?=\S*[\d!])(?!\d+\W)([^\s\"'`]{6,40}?)[\"'`.,]*(?!\S)",
    ),
    Rule("wifi pass |wi-fi pass |my pass ", rf"(?i:[\w-]+ pass) is:? (?!{_DESCRIBES})(\w{{5,40}})(?=[.,]?(?:\n|$)|, )"),
    # Set off as code or in bold, where prose would not be.
    Rule(
        "passw|passphrase|passcode|hesl",
        rf"(?<![\w`-])(?:{_IS}|(?i:password|passphrase|passcode|hesl(?:o|em)(?: pro sudo)?))(?: you gave me)?:? "
        rf"\(?(?:`|\*\*)(?!{_DESCRIBES}|[A-Z_]+`|-|\w+[(._/])([^\s`*]{{4,64}})(?:`|\*\*)",
    ),
    Rule("sudo pass|sudo hesl", rf"(?i:sudo \w+)(?: is| je)?:? [\"'(„](?!{_DESCRIBES})([^\s\"')“]{{4,64}})[\"')“]"),
    Rule("passw|hesl", r"(?<![\w-])(?i:password|heslo|heslem) (\d{6,16})(?![\w-]|[.:]\d)"),
    Rule("heslo: ", r"(?i:heslo): ((?:[^\W\d]{2,16} ){1,3}\d{2,6}!?)(?=\n|$)"),
    # The digits that open a card, a door or an account.
    Rule(
        "pin |pin:|cvv|cvc|kód od|kód k|door code|alarm code|gate code|code for the"
        "|2fa code|verification code|ověřovací kód",
        r"(?<![\w-])(?:(?:PIN|[Kk]ód (?:od|ke?)|(?i:pin (?:for|to|ke?|od|na)"
        r"|code for the (?:door|alarm|gate|safe|lock\w*)"
        r"|(?:door|alarm|gate|2fa|verification) code|ověřovací kód))(?: [^\W\d]{1,16}){0,4}?(?: is| je|:)"
        r" (\d{3} \d{3}|\d{4,8})|(?i:cv[vc]):? (\d{3,4}))(?![\w-]|\.\d)",
    ),
    # An address and its password, as a pair.
    Rule(
        "@",
        rf"(?<=\w)@[a-z\d-]{{1,40}}+(?:\.[a-z]{{2,12}}+){{1,3}}(?::| / )"
        rf"({_LETTERS}{{4,24}}+[!#$%&*_]?\d{{2,8}}+[!#$%&*]?)(?=[.,]?(?:\s|$))",
    ),
    Rule(
        "password is generated|generated password",
        r"[\w ]{18,21}(?: for \S{1,64}?)?: (?=\S{0,40}\d)(\S{8,64})(?=\n|$)",
    ),
    Behind(
        " je heslo| je moje heslo| je nové heslo| jako heslo"
        "| is the wifi password| is the new password| (the password| (heslo",
        rf"(?<!\S)(?=\S*\d)(?=\S*{_LETTERS})(\S{{6,}})$",
    ),
)


def find_near(text: str, position: int) -> Span | None:
    """The first word that could be a password, in the prose that follows the hint at `position`."""
    cue = _CUE.match(text, position)
    if cue is None or not _MAYBE_CHOSEN.search(text, cue.end(), cue.end() + _REACH):
        return None
    names_password = cue[0].lower().startswith(("passw", "passp", "passc", "hesl"))
    for word in _WORD.finditer(text, cue.end(), cue.end() + 2 * _REACH):
        before = text[position : word.start()]
        if len(before) > _REACH or before.count("\n") > 2:
            break
        # After "log in", a name with a number may be the user's, unless it is the second of a pair.
        is_announced = (names_password or _ANNOUNCES.search(before)) and not _SAYS_IT_IS_NONE.search(before)
        stands_under_colon = before.rstrip().endswith(":") and _LINE_END.match(text, word.end())
        if _is_chosen(word[1], is_announced=bool(is_announced and ("\n" not in before or stands_under_colon))):
            may_be_a_name = sum(not sign.isalpha() for sign in word[1]) <= 1  # such as `Web3Auth`
            return Guess(*word.span(1)) if may_be_a_name else word.span(1)
        if not _PROSE.fullmatch(word[1]):
            break
    return None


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
    return is_announced and (bool(_NUMBERED.fullmatch(word)) or (has_digit and has_both_cases and len(word) >= 8))


def find_all(text: str, plain: bytes) -> Iterator[Span]:
    """The words that give themselves away. `plain` is `text` with one byte for each character."""
    end = 0
    for symbol in _INNER_SYMBOL.finditer(plain.translate(_KINDS)):
        position = symbol.start()
        rest = _WORD_END.match(text, position) if position >= end else None
        first = rest and _WORD_START.match(text[max(position - 40, 0) : position][::-1])
        if rest and first:
            start, end = position - first.end(), rest.end()
            word = text[start:end]
            is_mixed = len(word) >= 8 and word not in (word.lower(), word.upper())
            if is_mixed and not _CODE.fullmatch(word) and _is_chosen(word, is_announced=False):
                yield start, end
