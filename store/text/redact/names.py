"""The value of a header, flag, parameter, variable or key whose name suggests a credential.

The surer the name and the plainer the assignment, the less a value needs to look like a secret. So `DB_PASSWORD=rose`
is masked, while `token: Token`, `sort_key=name` and "the password is wrong" stay.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from store.text.languages import any_of, hints
from store.text.redact.values import MASK, UUID, Guess, Span, is_stand_in, looks_generated, pieces_of


class _Strength(IntEnum):
    """How strongly a name suggests a credential."""

    NONE = 0
    FAINT = 1  # the value must look generated
    TOKEN = 2  # it must not be mere words
    PASSWORD = 3  # it may be anything


HINTS = (
    *("pass", "pw", "secret", "token", "key", "auth", "cred", "cookie", "session", "sessid", "sid", "sig", "salt"),
    *("pat", "pin", "psk", "jwt", "bearer", "otp", "appid", "licen", "mnemonic", "phrase", "hmac", "pepper", "code="),
    *hints("name_hints").split("|"),
)
# The search for hints reads ASCII, in which these would be any run of foreign letters.
_OTHER_SCRIPTS = re.compile(any_of("name_in_other_script"))
_WORDS = {
    _Strength.PASSWORD: re.compile(
        r"\w*(?:password|passwd|passphrase|passcode|secret|pwd)|(?!by|com|sur|tres|over|under|low|high)\w+pass"
        rf"|pass|pw|(?:db|root|bind|admin|user)pw|psk|passkey|masterauth|mnemonic|{any_of('password_name')}"
    ),
    _Strength.TOKEN: re.compile(
        r"\w*token|\w*(?:api|access|secret|private|auth|app|master|license)key|\w*auth|authorization|authentication"
        rf"|credentials?|creds?|cookie|jwt|bearer|pat|t?otp|pin|pepper|{any_of('key_name')}"
    ),
    _Strength.FAINT: re.compile(
        r"keys?|signing|tokens|secrets|passwords|cookies|sig|signature|salt|hmac|appid|licen[cs]e|\w*sess(?:ion)?id|session|sid"
    ),
}
_KINDS_OF_KEY = re.compile(
    r"api|access|secret|private|priv|account|master|encryption|signing|licen[cs]e|app|application|client|auth|admin"
    r"|subscription|service|role|shared|preshared|consumer|deploy|stream|write|recovery|functions?|storage"
)
# A last word that makes the name one of something else: `token_file`, `secretName`, `KEY_ID`.
_ABOUT_IT = re.compile(
    r"(?:file|path|dir|url|uri|name|type|kind|id|count|env|var|length|len|size|limit|usage|used|budget|mode|method|ref"
    r"|provider|source|at|in|expiry|expire|ttl|error|policy|field|label|prompt|stdin|format|prefix|endpoint|host|port"
    r"|user|username|email|domain|scope|sha|commit|version|status|rate|helper|store|sock|algorithm|enabled|region)s?"
)
_QUOTE = r"""\\{0,3}["'`]"""
_TIE = re.compile(  # the rest of the name, and what ties it to a value
    rf"""(?P<name>[\w-]{{1,48}}+(?:\.\w{{1,24}}+(?=\ ?[=:]))?)(?![/.,;])(?:
        (?P<field>(?:{_QUOTE}|</\w+>|(?=\s))[\s,]{{1,40}}+(?:\\n\s*)?(?:{_QUOTE})?[Vv]alue(?:{_QUOTE})?\ ?[:=]\ ?
                  |</(?:key|name)>\s{{0,40}}+<(?:string|value)>)
      | (?P<tag>"?(?:\ [\w:]{{1,24}}="[^"\n]{{0,200}}"){{0,3}}>
                \s{{0,40}}+(?:<!\[CDATA\[)?(?=[^<\n]{{1,512}}+\s{{0,40}}+</))
      | (?P<sign>(?:{_QUOTE})?\]?\*{{0,2}}(?::\ ?&?[A-Za-z][\w.\[\]]{{1,20}}(?=\ =\ ))?[ \t]{{0,40}}+
                 (?:=>|:=|\?=|:-(?=\w)|={{2,3}}(?=\ ["'])|=(?!=)|:(?!:)|：|%3[Dd])(?:\*\*(?=\s))?[ \t]{{0,40}}+
                 (?:\[\s{{0,24}}+(?={_QUOTE}))?
                 (?P<below>(?:[|>]-?)?\r?\n[ \t]{{0,40}}+(?:-\ )?(?=\S{{6,512}}+[ \t]*+(?:\n|$)))?)
      | (?P<argument>(?:{_QUOTE},\s{{0,24}}+|\(|{_QUOTE}?\)?\ (?:\|\||\?\?|or)\ )(?=b?{_QUOTE}))
      | (?P<space>(?:{_QUOTE}|\*\*|'s)?(?:[ \t]{{0,40}}+[|│]|\ \\\n)?[ \t]{{1,40}}+)
    )""",
    re.VERBOSE,
)
_NAME_START = re.compile(r"[\w.-]{0,48}")  # matched backwards
_ANY_WORD = r"[\w@.'()-]{1,40}"
_SENTENCE = re.compile(rf"(?:{_ANY_WORD} ){{0,5}}?(?:{any_of('leads_to_value')}|[057]|{_ANY_WORD}:|[=→-]) (?:now )?")
_SCHEME = re.compile(r"(?:[A-Z][A-Za-z\d-]{1,24}|bearer|basic|token|key)(?: |\s{1,16}(?=\S{12}))(?=[^\s=-])")
_BARE = r"""(?:[^\s"'`\\;&,<]|[;&,](?![\w.\[\] -]{1,32}[=:]|[\s&"'\\])|<(?!/)|\\(?![nrt"'\\\s]))"""
_VALUE = re.compile(
    rf"""[bfr@]?(?:\\{{1,3}}"(?P<escaped>[^"\n]{{1,512}}?)\\{{1,3}}"|"(?:"")?(?P<double>(?:[^"\n\\]|\\.){{1,512}}+)"
        |'(?P<single>[^'\n]{{1,512}}+)'|`(?P<ticked>[^`\s]{{1,512}}+)`)
      | (?:{_QUOTE})?(?P<bare>{_BARE}{{1,512}}+)""",
    re.VERBOSE,
)
_REST_OF_VALUE = re.compile(f"{_BARE}*+")
_PHRASE = re.compile(r"(?: [a-z]{3,12}){2,23}(?=[ \t]*(?:\n|$))")
_PROSE = re.compile(rf"\b{any_of('shows_prose')}\b")
_CODE = re.compile(
    r"\*+[a-z]+\d*|[&*!@:(]*[A-Za-z_$][A-Za-z_]*\d{0,3}(?:(?:[?!]?\.|::|->)[A-Za-z_$]\w*)*(?:[(\[<].*)|[\[{(].*"
    r"|\w+(?:\.[A-Za-z_]\w*)+\(.*|\w+\(\w*\).*"
    r"|[&*!]*[A-Za-z_$]*(?:(?:[?!]?\.|::|->)[A-Za-z_]+\d{0,3})+[!?]?|[A-Za-z]+(?:_[A-Za-z]+)+|&?[a-z]*(?:[A-Z][a-z]+)+\??"
)
_CALL = re.compile(r"[a-z_]+(?:\.[a-z_]+)*[(\[](?:[a-z_.]*[(\[,)\]]|[a-z_.]*$)|![01]\b")
_IDENTIFIER = re.compile(r"[a-z]+(?:[_.](?:[a-z]+|\d))+")
# The rest of a line of YAML, INI, .env or a list, though it is like a name in code.
_SETTING = re.compile(r"(?m)(?:(?<!= )|(?=[A-Z][a-z]))(?:[A-Za-z_]+|[A-Za-z_.]+\d{2,})$")
_JOINED_WORDS = re.compile(r"[A-Za-z]{4,}(?:-[A-Za-z]{3,}){2,}")
_AFTER_PASS = re.compile(r"(?![\w-]*[./=(`])[A-Za-z\d]\S{6,}(?<!,)[ \t]*(?:\n|$)")
_TEST_NAME = re.compile(r"(?i)test|\S*[/.]")
_NO_SECRET = re.compile(r"\w+://.*|[\w.+-]+@[a-z\d-]+\.[a-z.]+|\d{4}-\d\d-\d\d.*|[\w./-]+\.[a-z]{1,5}:\d.*|--?[a-z].*")
# A whole line of settings with no sign in it: `option password 'rose'`, `requirepass rose`.
_KEYWORD = re.compile(r"(?m)^[ \t]*(?:(?:option|set|setenv|ENV) )?[$\w.-]+[ \t]+\Z")
_LAST_ON_LINE = re.compile(
    rf"""(?m)(?!["']?{any_of("describes_password")}\b)(?:(?P<quote>["'])[^"'\n]+(?P=quote)|\w{{6,}});?[ \t\r]*$"""
)
_PLAIN_NOUN = re.compile(rf"(?i){any_of('password_noun')}|{any_of('password_name')}|pass|pwd|passkey|mnemonic")
_NAMES_A_KEY = re.compile(r"(?i)key|token|secret|pass|appid|licen")
_SAYS_IT_IS = re.compile(rf"\b{any_of('is')}\b|:")
_PIN = re.compile(rf"(?:{any_of('is')} )?(\d{{4,8}})\b")
_MIXED = re.compile(r"[^\W\d_][!@#$%^&*+?~]*\d|\d[!@#$%^&*+?~]*[^\W\d_]|\w[!@#$%^&]\w|[A-Za-z][-_.]\d{2,}")


def find(text: str, position: int) -> Span | None:
    """The secret that belongs to the name at `position`, if that is a credential's name and has a value."""
    tie = _TIE.match(text, position)
    if tie is None:
        return None
    before = _NAME_START.match(text[max(position - 48, 0) : position][::-1])
    start = position - (before.end() if before else 0)
    name, sign_before = text[start : tie.end("name")], text[start - 1 : start]
    if sign_before == "\\":  # of an escaped line break
        name = name[1:]
    strength = _strength_of(name)
    in_query = sign_before in ("?", "&") and tie["sign"] == "="
    if in_query and name in ("code", "key", "appid", "sig"):
        strength = _Strength.FAINT
    if not strength or (sign_before == "/" and tie["sign"] != "=" and not name.startswith(("_", "p"))):
        return None
    span = _value_after(text, tie, name, sign_before, strength)
    return Guess(*span) if span and _is_doubtful(text, span, tie, name, strength) else span


def _is_doubtful(text: str, span: Span, tie: re.Match[str], name: str, strength: _Strength) -> bool:
    """Whether the value may as well be a session's id, or a word such as `Web3Auth` that merely follows the name."""
    if strength is _Strength.FAINT and not _NAMES_A_KEY.search(name):
        return True
    if sum(map(str.isdigit, text[span[0] : span[1]])) > 1:
        return False
    is_in_prose = tie["space"] and not name.startswith("-") and not _SAYS_IT_IS.search(text, tie.end(), span[0])
    return bool(is_in_prose) or (strength < _Strength.PASSWORD and not looks_generated(text[span[0] : span[1]]))


def _value_after(text: str, tie: re.Match[str], name: str, sign_before: str, strength: _Strength) -> Span | None:
    """The value that `tie` leads to, if it may be a secret. `sign_before` stands before the name."""
    in_query = sign_before in ("?", "&") and tie["sign"] == "="
    value_start = tie.end()
    if "auth" in name.lower() and not tie["space"]:
        quote = text.startswith(('"', "'"), value_start) + 2 * text.startswith('\\"', value_start)
        if scheme := _SCHEME.match(text, value_start + quote):
            found = _value(text, scheme.end(), _Strength.TOKEN, literal="authorization" in name.lower())
            if found or "authorization" in name.lower():
                return found
    is_aligned = sign_before in ("", "\n") and (tie["space"] or "").startswith(("  ", "\t"))
    if is_aligned and name == "password":  # a settings file with no sign, such as msmtp's
        return _value(text, value_start, strength, literal=False)
    if tie["space"] and strength is _Strength.PASSWORD and _is_setting_without_sign(text, value_start, name):
        return _value(text, value_start, strength, literal=True)
    if tie["space"] and (not name.startswith("-") or not tie["space"].startswith((" ", "\t"))):
        return _in_sentence(text, value_start, name, strength)
    if tie["argument"] and not name.startswith("-"):
        return _value(text, value_start, strength, literal=False, strict=True)
    if name in ("PASS", "Pass") and text.startswith(": ", tie.end("name")) and _TEST_NAME.match(text, value_start):
        return None
    after_value = value_start + len(name)
    if text.startswith(name, value_start) and not text[after_value : after_value + 1].strip(" \n,;)"):
        return None  # `password=password` hands a variable on
    is_setting = name.isupper() or name.startswith("-") or in_query or sign_before in (";", ",")
    is_tight = tie["sign"] in ("=", ":-") or not tie["sign"]
    literal = bool(tie["tag"]) or (is_setting and is_tight)
    return _value(text, value_start, strength, literal=literal, strict=bool(tie["below"]) or _is_verdict(name, tie))


def _is_setting_without_sign(text: str, value_start: int, name: str) -> bool:
    """Whether the line holds only the name and a value. After a plain noun, only quotes tell it from a sentence."""
    value = _LAST_ON_LINE.match(text, value_start)
    if value is None or not _KEYWORD.search(text, max(value_start - 80, 0), value_start):
        return False
    if name.lower() == "secret":  # mostly the name of one follows
        return False
    return bool(value["quote"]) or not _PLAIN_NOUN.fullmatch(name)


def find_in_other_scripts(text: str) -> Iterator[Span]:
    for hint in _OTHER_SCRIPTS.finditer(text):
        if span := find(text, hint.start()):
            yield span


@lru_cache(maxsize=4096)
def _strength_of(name: str) -> _Strength:
    """How strongly a name suggests a credential, going by its words."""
    words = [word.lower() for word in pieces_of(name) if not word.isdigit()] if name.isascii() else [name.lower()]
    if not words or words[0] in ("no", "is", "has", "max", "min", "num") or {"public", "pub", "page"} & set(words):
        return _Strength.NONE
    if words[-2:] == ["secret", "id"]:
        return _Strength.TOKEN
    if _ABOUT_IT.fullmatch(words[-1]) or name in ("PWD", "OLDPWD"):
        return _Strength.NONE
    strongest = _Strength.NONE
    for index, word in enumerate(words):
        strength = next((strength for strength, pattern in _WORDS.items() if pattern.fullmatch(word)), _Strength.NONE)
        previous = words[index - 1] if index else ""
        if word == "key" and (_KINDS_OF_KEY.fullmatch(previous) or (name.isupper() and index == len(words) - 1)):
            strength = _Strength.TOKEN if _KINDS_OF_KEY.fullmatch(previous) else _Strength.FAINT
        elif word == "phrase" and previous in ("seed", "recovery", "secret"):
            strength = _Strength.PASSWORD
        if strength > _Strength.FAINT and index < len(words) - 1 and not name.isupper():
            strength = _Strength(strength - 1)
        strongest = max(strongest, strength)
    return strongest


def _is_verdict(name: str, tie: re.Match[str]) -> bool:
    """Whether the name labels a result, as in `PASS: TestOpen` and `first pass: 3`."""
    return name.lower() in ("pass", "pwd", "pat") and (tie["sign"] or "").rstrip().endswith(":")


def _in_sentence(text: str, position: int, name: str, strength: _Strength) -> Span | None:
    """The secret that follows a name with no sign between, as in "invalid key X" or "the password for admin is X"."""
    if name.lower() == "pass":  # mostly a verb
        return (
            _value(text, position, strength, literal=False, strict=True) if _AFTER_PASS.match(text, position) else None
        )
    if name.lower() in ("pat", "pwd", "session", "signature", "sig", "license", "auth", "keys", "tokens"):
        return None
    if name == "PASSWORD" and text.startswith("'", position):  # SQL
        return _value(text, position, strength, literal=True)
    if name.lower() == "pin":
        digits = _PIN.match(text, position)
        return digits.span(1) if digits else None
    if name.isalpha() and strength is _Strength.TOKEN and not name.lower().startswith("cred"):
        strength = _Strength.FAINT  # parsers and maps have tokens and keys too
    if found := _value(text, position, strength, literal=False, strict=True):
        return found
    sentence = _SENTENCE.match(text, position)
    return sentence and _value(text, sentence.end(), strength, literal=False, strict=True)


def _value(text: str, position: int, strength: _Strength, *, literal: bool, strict: bool = False) -> Span | None:
    """The span of the value at `position`, if it may be a secret.

    `literal` says that no code or prose can stand here. `strict` says that plain words can, even in quotes.
    """
    match = _VALUE.match(text, position)
    if match is None or match.lastgroup is None:
        return None
    start, end = match.span(match.lastgroup)
    value, is_bare = match[match.lastgroup], match.lastgroup == "bare"
    if value.startswith(MASK) or is_stand_in(value):
        return None
    if is_bare:
        value = value.rstrip(".,;:)]}>*")
        is_code = _CODE.fullmatch(match["bare"].rstrip(".,;:)}")) and not looks_generated(value.partition("(")[0])
        is_setting = literal or (strength is _Strength.PASSWORD and not strict and _SETTING.match(text, start))
        if is_stand_in(value) or (is_code and not is_setting) or _CALL.match(value):
            return None
    if not _is_secret(value, strength, literal=literal or not is_bare, strict=strict):
        return None
    if not is_bare:
        return start, end
    if end - start == 512 and (rest := _REST_OF_VALUE.match(text, end)):  # `_VALUE` reads no further
        return start, rest.end()
    if value.isalpha() and not literal and text.startswith(" ", end) and not looks_generated(value):
        phrase = _PHRASE.match(text, end)
        is_passphrase = phrase and not _PROSE.search(text, start, phrase.end())
        return (start, phrase.end()) if phrase and is_passphrase else None
    return start, start + len(value)


def _is_secret(value: str, strength: _Strength, *, literal: bool, strict: bool) -> bool:
    if _NO_SECRET.fullmatch(value):
        return False
    if strength is _Strength.PASSWORD and not strict:
        return len(value) >= 3 and not (" " in value and _PROSE.search(value) and not _MIXED.search(value))
    if " " in value:
        return False
    if looks_generated(value):
        return True
    if strength is _Strength.FAINT or _IDENTIFIER.fullmatch(value):
        return False
    if UUID.fullmatch(value):
        return True
    if strict and strength is _Strength.PASSWORD and _JOINED_WORDS.fullmatch(value):
        return True
    if strict:
        return (
            len(value) >= (6 if strength is _Strength.PASSWORD else 10)
            and "/" not in value
            and bool(_MIXED.search(value))
        )
    if value.isdigit():
        return len(value) >= (4 if literal else 6)
    return len(value) >= 6 and bool(_MIXED.search(value) or len(value) >= (12 if literal else 16))
