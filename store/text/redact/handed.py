"""Keys and one-time codes that a sentence hands over, or that an error quotes."""

from store.text.languages import any_of, hints
from store.text.redact.values import Behind, Rule

_OPENING = r"""["'`„“*(]{0,3}"""
_WHOLE = r"(?![\w/-]|\.\w)"
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_GENERATED = rf"(?=[A-Za-z-]{{0,24}}\d)(?=[\d-]{{0,24}}[A-Za-z])(?:{_UUID}|[0-9a-fA-F]{{16,128}}|[A-Z\d]{{16,64}})"
_CHOSEN = r"(?=[^\s\d]{0,40}\d)(?=\d{0,40}[^\W\d_]{3})[^\W_][\w!@#$%^&*-]{7,128}"
_SOME_WORDS = rf"(?:,? (?!{any_of('names_an_id')}\b)\(?[^\W\d][\w'’.-]{{0,24}}+\)?){{0,7}}?"
_THEN = rf"(?:\**[:.]\**\s{{1,8}}+(?:```\w{{0,8}}\s{{1,4}})?|,? (?:[-–—=→] )?){_OPENING}"
_REFUSED = rf"(?i:\w+ (?:api[ _-]?|access |auth |licen[cs]e )?{any_of('refused_noun')})"
_CODE = r"(?:G-)?\d{3}[ -]?\d{3}(?:\d\d?)?|(?:(?<=is |je )|(?<=[:`*] )|(?<=[`*]))\d{4,5}(?<!20\d\d)"
_LISTED_CODE = r"(?=[A-Za-z-]{0,12}\d|[a-z]{4,5}-[a-z]{4,5}\b)(?:\d{4} \d{4}|[A-Za-z\d]{4,16}(?:-[A-Za-z\d]{3,8}){0,5})"
_BETWEEN_CODES = r"""(?:[\s,;"'`*•|-]|\\n|\d{1,2}[.)] ){1,12}"""

RULES = (
    # "Use this token for the shop 4be0…", and "Your new API key:" with the key some lines below.
    Rule(hints("key_hints"), rf"(?<![\w/.-])(?i:{any_of('key_noun')}{_SOME_WORDS}){_THEN}({_GENERATED}){_WHOLE}"),
    Rule(hints("refused_hints"), rf"{_REFUSED}:? {_OPENING}(?![a-z]+_)({_GENERATED}|{_CHOSEN}){_WHOLE}"),
    Behind(hints("not_valid_hints"), rf"""(?<![\w-])({_GENERATED}|{_CHOSEN})["'`]?$"""),
    Rule(hints("code_hints"), rf"(?<![a-z])(?i:{any_of('code_hints')})\b{_SOME_WORDS}{_THEN}({_CODE}){_WHOLE}"),
    Behind(hints("is_your_code_hints"), rf"(?<![\w.-])({_CODE})$"),
    Rule(
        hints("code_list_hints"),
        rf"[^\n:]{{0,80}}?:?\**{_BETWEEN_CODES}({_LISTED_CODE}(?:{_BETWEEN_CODES}{_LISTED_CODE}){{1,24}}){_WHOLE}",
    ),
)
