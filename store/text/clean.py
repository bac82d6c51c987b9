"""Making foreign text safe to keep and to show."""

import codecs
import hashlib
import re
import unicodedata

# Terminal escapes, controls, lone surrogates, and what hides or reorders text. Tab and newline stay.
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-9;?]{0,32}[A-Za-z]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u2028-\u202e"
    "\u2060-\u206f\u3164\ud800-\udfff\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e01ef]"
)
_PLAIN_ASCII = bytes(range(32, 127)) + b"\t\n"
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def visible(text: str) -> str:
    """`text` without terminal escapes, controls, and characters that hide or reorder text."""
    if text.isascii() and not text.encode().translate(None, _PLAIN_ASCII):
        return text
    return _INVISIBLE.sub("", _ESCAPE_SEQUENCE.sub("", text))


def invisible_in(text: str) -> set[str]:
    return set(_INVISIBLE.findall(text))


def clip(text: str, limit: int) -> str:
    """`text` cut to `limit` characters, with `…` where it was cut."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def one_line(text: str, limit: int = 300) -> str:
    """`text` made visible, put on one line and clipped."""
    return clip(" ".join(visible(text).split()), limit)


def folded(text: str) -> str:
    """In lower case and without diacritics, for comparing words."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def fingerprint(data: str | bytes) -> str:
    """A short hash, for telling whether two things are the same."""
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    return hashlib.sha1(raw, usedforsecurity=False).hexdigest()[:16]


def encoding_of(data: bytes) -> tuple[bytes, str]:
    """The byte-order mark that `data` starts with, if any, and the encoding that it means."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return mark, encoding
    return b"", "utf-8"


def decode(data: bytes, errors: str = "replace") -> str:
    """Decode by the byte-order mark, or else as UTF-8."""
    mark, encoding = encoding_of(data)
    return data[len(mark) :].decode(encoding, errors)
