"""The set forms in which a sentence hands over a password, a key or a code, or an error quotes one."""

from store.text.languages import any_of, hints
from store.text.redact.values import UUID, Behind, Rule

# What may be the secret.
_LETTER = r"[^\W\d_]"
_HAS_LETTER_AND_DIGIT = r"(?=[A-Za-z-]{0,24}\d)(?=[\d-]{0,24}[A-Za-z])"
_GENERATED = rf"{_HAS_LETTER_AND_DIGIT}(?:{UUID.pattern}|[0-9a-fA-F]{{16,128}}|[A-Z\d]{{16,64}})"
_CHOSEN = rf"(?=[^\s\d]{{0,40}}\d)(?=\d{{0,40}}{_LETTER}{{3}})[^\W_][\w!@#$%^&*-]{{7,128}}"
_WORD_WITH_NUMBER = rf"{_LETTER}{{4,24}}+[!#$%&*_]?\d{{2,8}}+[!#$%&*]?"
_LONG_CODE = r"(?:G-)?\d{3}[ -]?\d{3}(?:\d\d?)?"
_SHORT_CODE = r"\d{4,5}(?<!20\d\d)"  # and no year
_LISTED_CODE = r"(?=[A-Za-z-]{0,12}\d|[a-z]{4,5}-[a-z]{4,5}\b)(?:\d{4} \d{4}|[A-Za-z\d]{4,16}(?:-[A-Za-z\d]{3,8}){0,5})"

# What stands around it.
_IS = any_of("is")
_FOR_SOMETHING = rf"(?: {any_of('for')}(?: [\w.-]{{1,24}}){{1,3}}?)?"
_PASSWORD = rf"(?i:{any_of('password_noun')})"
_PASSWORD_IS = rf"{_PASSWORD}(?:'s|{_FOR_SOMETHING} {_IS}):?"
_NO_DESCRIPTION = rf"(?!{any_of('describes_password')}\b)"
_OPENING = r"""["'`„“*(]{0,3}"""
_SOME_WORDS = rf"(?:,? (?!{any_of('names_an_id')}\b)\(?[^\W\d][\w'’.-]{{0,24}}+\)?){{0,7}}?"
_THEN = rf"(?:\**[:.]\**\s{{1,8}}+(?:```\w{{0,8}}\s{{1,4}})?|,? (?:[-–—=→] )?){_OPENING}"
_BETWEEN_CODES = r"""(?:[\s,;"'`*•|-]|\\n|\d{1,2}[.)] ){1,12}"""
_WHOLE = r"(?![\w/-]|\.\w)"
_END_OF_CLAUSE = r"(?=[.,]?(?:\n|$)|, )"

_PASSWORDS = hints("password_hints", "short_password_hints")
_PASSWORD_RULES = (
    # The password for the shed is rosehips.
    Rule(_PASSWORDS, rf"{_PASSWORD_IS} {_NO_DESCRIPTION}(\w{{5,40}}){_END_OF_CLAUSE}"),
    # The password is "rose hips"
    Rule(_PASSWORDS, rf"""{_PASSWORD_IS} ["'„“](?!{any_of("describes_password")}["'“”])([^"'“”\n]{{4,80}})["'“”]"""),
    # I used the password `rosehips`
    Rule(
        _PASSWORDS,
        rf"(?<![\w`-])(?:{_PASSWORD_IS}|{_PASSWORD}(?: {any_of('for')} sudo)?:?) \(?(?:`|\*\*)"
        rf"{_NO_DESCRIPTION}(?![A-Z_]+`|-|\w+[(._/])([^\s`*]{{4,64}})(?:`|\*\*)",
    ),
    # the sudo password (rosehips)
    Rule("sudo ", rf"""sudo {_PASSWORD}(?: {_IS})?:? ["'(„]{_NO_DESCRIPTION}([^\s"')“]{{4,64}})["')“]"""),
    # The pass for the shed is Rosehip42. Mostly it is another kind of pass.
    Rule(" pass ", rf""" pass{_FOR_SOMETHING} {_IS}:? ["'`]?(?=\S*[\d!])(?!\d+\W)([^\s"'`]{{6,40}}?)["'`.,]*(?!\S)"""),
    # My passphrase is rose hips hawthorn sloe.
    Rule(
        hints("phrase_hints"),
        rf"(?i:{any_of('phrase_hints')}) {_IS}:? (?![a-z ]{{0,80}}\b{any_of('shows_prose')}\b)"
        r"([a-z]{3,12}(?: [a-z]{3,12}){3,23})(?=[.,]|\n|$)",
    ),
    # password 730418
    Rule(_PASSWORDS, rf"(?<![\w-]){_PASSWORD} (\d{{6,16}})(?![\w-]|[.:]\d)"),
    # password: rose hips 42
    Rule(_PASSWORDS, rf"{_PASSWORD}: {_NO_DESCRIPTION}((?:[^\W\d]{{2,16}} ){{1,3}}\d{{2,6}}!?)(?=\n|$)"),
    # me@example.org:Rosehip42
    Rule("@", rf"(?<=\w)@[a-z\d-]{{1,40}}+(?:\.[a-z]{{2,12}}+){{1,3}}(?::| / )({_WORD_WITH_NUMBER})(?=[.,]?(?:\s|$))"),
    # As MySQL and others print it: A temporary password is generated for root: Rosehip42
    Rule(
        "password is generated|generated password",
        r"[\w ]{18,21}(?: for \S{1,64}?)?: (?=\S{0,40}\d)(\S{8,64})(?=\n|$)",
    ),
    # Rosehip42 is the new password.
    Behind(hints("is_the_password_hints"), rf"(?<!\S)(?=\S*\d)(?=\S*{_LETTER})(\S{{6,}})$"),
)
_KEY_RULES = (
    # "Use this token for the shop 4be0…", and "Your new API key:" with the key some lines below.
    Rule(hints("key_hints"), rf"(?<![\w/.-])(?i:{any_of('key_noun')}{_SOME_WORDS}){_THEN}({_GENERATED}){_WHOLE}"),
    # invalid key Rosehip42
    Rule(
        hints("refused_hints"),
        rf"(?i:\w+ {any_of('refused_noun')}):? {_OPENING}(?![a-z]+_)({_GENERATED}|{_CHOSEN}){_WHOLE}",
    ),
    # Rosehip42 is not a valid API key
    Behind(hints("not_valid_hints"), rf"""(?<![\w-])({_GENERATED}|{_CHOSEN})["'`]?$"""),
)
_CODE_RULES = (
    # The PIN for the safe is 7304.
    Rule(
        hints("pin_hints"),
        rf"(?<![\w-]){any_of('pin_noun')}(?: [^\W\d]{{1,16}}){{0,4}}?(?: {_IS}|:) ({_LONG_CODE}|\d{{4,5}}){_WHOLE}",
    ),
    Rule("cvv|cvc", rf"(?<![\w-])(?i:cv[vc]):? (\d{{3,4}}){_WHOLE}"),
    # Your verification code for the shop is 730418. A short one must follow at once.
    Rule(hints("code_hints"), rf"(?<![a-z])(?i:{any_of('code_hints')})\b{_SOME_WORDS}{_THEN}({_LONG_CODE}){_WHOLE}"),
    Rule(hints("code_hints"), rf"(?<![a-z])(?i:{any_of('code_hints')})(?: {_IS}|:) {_OPENING}({_SHORT_CODE}){_WHOLE}"),
    # Any code of that length, as in `"code": "730418"`. An error's has no quotes, or follows a word that says so.
    Rule(
        hints("any_code_hints"),
        rf"""(?<![\w-])(?<!error )(?<!exit )(?i:{any_of("any_code_hints")})(?: {_IS}:? |: |=|\\?": ?\\?")"""
        rf"{_OPENING}({_LONG_CODE}){_WHOLE}",
    ),
    # Use 730418 to verify your account.
    Behind(hints("to_confirm_hints"), rf"(?<![\w.-])({_LONG_CODE})\W{{0,2}}$"),
    # 730418 is your code.
    Behind(hints("is_your_code_hints"), rf"(?<![\w.-])({_LONG_CODE})$"),
    # A list of recovery codes, as one secret.
    Rule(
        hints("code_list_hints"),
        rf"[^\n:]{{0,80}}?:?\**{_BETWEEN_CODES}({_LISTED_CODE}(?:{_BETWEEN_CODES}{_LISTED_CODE}){{1,24}}){_WHOLE}",
    ),
)
RULES = (*_PASSWORD_RULES, *_KEY_RULES, *_CODE_RULES)
