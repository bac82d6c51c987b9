"""Keeps e-mail addresses and phone numbers from the model, which sees a placeholder for each."""

import re

from store.text.clean import fingerprint
from store.text.languages import any_of

_START = r"(?:(?<![\w.+\\-])|(?<=\\[nt]))"  # of a word, which may follow an escaped line break
_EMAIL = (
    rf"{_START}(?!git@)\w[\w.+'-]{{0,63}}+(?:@|%40)(?!\dx\.)"  # neither a repository's address nor `logo@2x.png`
    r"(?:[\w-]{1,63}\.){1,6}[^\W\d_]{2,24}(?![\w-])"
)
_PHONE_FORMS = (
    r"(?:\+|%2B|00(?=\d{2,3} ))[1-9](?:[ \xa0.()-]{0,2}\d){8,14}",  # +420 601 234 567
    r"(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4}",  # (202) 555-0143
    r"(?<!\d )[2-9]\d\d[ \xa0-]\d{3}[ \xa0-]\d{3}(?! \d{3})",  # 601 234 567
    r"(?<!\d )0[1-9]\d{1,3} \d{3,4} ?\d{3,4}",  # 020 7946 0958
)
_END = r"(?!\w|[.:-]\d)"
_DETAIL = re.compile(
    rf"(?P<email>{_EMAIL})|{_START}(?P<phone>{'|'.join(_PHONE_FORMS)}){_END}"
    rf"|(?<![^\W_])(?i:{any_of('phone')})(?![^\W_])[^\d\n@+(]{{1,20}}(?P<digits>\d{{9,13}}){_END}(?!@)"
)
_PLACEHOLDER = re.compile(r"\[(?:email|phone)-[0-9a-f]{5}\]")
_REMAINS_OF_PLACEHOLDER = re.compile(r"(?i)\b(?:email|phone)-[0-9a-f]{5}\b")  # a model may drop the brackets
_NATIONAL_DIGITS = 9  # the end of a number, which is the same with its country's code and without


class Placeholders:
    """Hides the details in one request, and puts them back where the reply quotes it."""

    def __init__(self) -> None:
        self._details: dict[str, str] = {}

    def hide(self, text: str) -> str:
        """`text` with a placeholder for each detail. A detail has the same one in every request."""
        return _DETAIL.sub(self._hidden, text)

    def restore(self, reply: str) -> str:
        """`reply` with each detail as it was first spelt. A placeholder that the model made up stays."""
        return _PLACEHOLDER.sub(lambda match: self._details.get(match[0], match[0]), reply)

    def _hidden(self, match: re.Match[str]) -> str:
        placeholder, detail = _placeholder_for(match)
        self._details.setdefault(placeholder, detail)
        return match[0].removesuffix(detail) + placeholder


def adds_personal_detail(old: str, new: str) -> bool:
    """Whether `new` has a placeholder, or an address or a number, that `old` lacks."""
    return bool(_placeholders_in(new) - _placeholders_in(old))


def _placeholders_in(text: str) -> set[str]:
    return set(_REMAINS_OF_PLACEHOLDER.findall(Placeholders().hide(text)))


def _placeholder_for(match: re.Match[str]) -> tuple[str, str]:
    """The placeholder and the detail. The hash is too short to lead back to it."""
    if address := match["email"]:
        return f"[email-{fingerprint(address.lower().replace('%40', '@'))[:5]}]", address
    number = match["phone"] or match["digits"]
    digits = re.sub(r"\D", "", number)
    return f"[phone-{fingerprint(digits[-_NATIONAL_DIGITS:])[:5]}]", number
