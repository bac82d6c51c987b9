"""Making foreign text safe to keep and to show."""

import codecs
import hashlib
import re
import unicodedata

# Terminal escapes, controls, lone surrogates, and what hides or reorders text. Tab and newline stay.
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-9;?]{0,32}[A-Za-z]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u2028-\u202e"
    "\u2060-\u206f\u3164\ud800-\udfff\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e01ef]+"
)
_JOINERS = ("\u200c", "\u200d")
# Emoji, and the Arabic and Indic scripts, in which a joiner decides what is drawn.
_JOINABLE = re.compile("[\u0620-\u06ff\u0900-\u0dff\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]{2}")
_BLACK_FLAG = "\U0001f3f4"
# What turns it into the flag of England, Scotland or Wales. Any other such tags could hide a message.
_FLAG_TAGS = ["".join(chr(0xE0000 + ord(sign)) for sign in f"gb{land}\x7f") for land in ("eng", "sct", "wls")]
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_PLAIN_ASCII = bytes(range(32, 127)) + b"\t\n"
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def visible(text: str) -> str:
    """`text` without terminal escapes, controls, and characters that hide or reorder text."""
    unusual = text.encode(errors="surrogatepass").translate(None, _PLAIN_ASCII)  # far less for a pattern to read
    if not unusual or not _INVISIBLE.search(unusual.decode(errors="surrogatepass")):
        return text
    return _INVISIBLE.sub(lambda run: run[0] if _is_drawn(run) else "", _ESCAPE_SEQUENCE.sub("", text))


def invisible_in(text: str) -> set[str]:
    found: set[str] = set()
    for run in _INVISIBLE.finditer(text):
        if not _is_drawn(run):
            found.update(run[0])
    return found


def _is_drawn(run: re.Match[str]) -> bool:
    """Whether these invisible characters are part of a visible sign, such as a family of emoji."""
    start, end = run.span()
    before, after = run.string[max(start - 1, 0) : start], run.string[end : end + 1]
    if run[0] in _JOINERS:
        return _JOINABLE.fullmatch(before + after) is not None
    return before == _BLACK_FLAG and run[0] in _FLAG_TAGS


def clip(text: str, limit: int) -> str:
    """`text` cut to `limit` characters, with `…` where it was cut."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def one_line(text: str, limit: int = 300) -> str:
    """`text` made visible, put on one line and clipped."""
    return clip(" ".join(visible(text).split()), limit)


def folded(text: str) -> str:
    """In lower case and without diacritics, for comparing words."""
    return _NOT_ASCII.sub(_without_marks, unicodedata.normalize("NFKD", text.casefold()))


def _without_marks(run: re.Match[str]) -> str:
    return "".join(character for character in run[0] if not unicodedata.combining(character))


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


def without_lone_surrogates(text: str) -> str:
    """Joins the halves of each pair, and replaces a half that has no partner."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
