"""Telling a value that may be a secret from words, code, paths and placeholders."""

import re
from functools import cached_property
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation

MASK = "[redacted]"
Span = tuple[int, int]

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)

# A word of both cases with a digit and no dot, dash or slash: more like a password than like any name in a command.
MIXED_WORD = (
    r"(?=[^\W_]{0,40}\d)(?=\w{0,40}[a-z]{2})(?=\w{0,40}[A-Z])"
    r"(?![A-Za-z]{1,40}(?:\d[A-Z][A-Za-z]{0,40}|V\d)\b|\d[A-Z][a-z]+\b)"  # Web3Auth, LoginFormV2, 1Password
    r"[^\W_]{8,40}+[!#$%&*]{0,3}+(?![\w/(-]|\.\w)"
)

_HEX = re.compile(r"(?:0x)?[0-9a-f]{16,}", re.IGNORECASE)
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_UNSPEAKABLE = re.compile(r"[^aeiouy]{5}|^[^aeiouy]+$|q[^ul]|[jvwxz][qjxz]|[qjx][bdgkvw]", re.IGNORECASE)
_MOST_WORDS_IN_RANDOM = 0.55  # random text is about a quarter speakable, and an identifier over three quarters
_STAND_IN = re.compile(
    r"""
      \\?\$(?:[A-Z_][A-Z_\d]*|[a-z_][A-Za-z_]*|\d|env:\w+)(?:[/:.]\S*)? | \\?\$[({].* | %\w+% | %\(?\w*\)?s  # variables
    | (?:[A-Z][A-Z\d]*_)+(?:KEY|TOKEN|SECRET|PASSWORD|PASS|PAT|HERE)
    | \{\{.* | (?:\{[\w.\[\]'"() ]*\}?:?){1,2} | <[\w -]+(?:>.*)? | \[[A-Za-z_ ]+\]?                # templates
    | (?:op|vault|env|file|keyring):.*
    | (?:~|\.\.?|/[a-z][a-z.]+|/Users|[A-Za-z]:)[/\\].* | [\w./-]+\.(?:json|pem|key|txt|ya?ml|env|md|toml)    # paths
    | [\W_]* | [\w-]{0,12}(?:\.\.\.|…|\*\*\*)[\w*-]{0,8} | (?i:(?:[a-z]+[-_])*x{3,}[-x]*|your[-_ ][\w -]+)  # blanks
    | (?i:true|false|null|none|nil|undefined|yes|no|on|off|required|optional|str|string|text|bytes|int|bool|boolean
        |number|any|unknown|redacted|empty|unset|set|missing|hidden)
    """,
    re.VERBOSE | re.DOTALL,
)


class Guess(NamedTuple):
    """The span of what is masked to be safe, but may be an id or a name. It is left alone where it appears again."""

    start: int
    end: int


class Hints:
    """Plain words in lower case, with `|` between them. A text that has none need not be searched with a pattern."""

    def __init__(self, hints: str) -> None:
        words = hints.encode("ascii", "replace").split(b"|")
        self._search = BytesAhoCorasick(words, implementation=Implementation.DFA)

    def are_in(self, text: str) -> bool:
        return bool(self._search.find_matches_as_indexes(text.encode("ascii", "replace").lower()))


class Rule:
    """A pattern that is tried where one of its hints starts. Its last group that matches is the secret."""

    def __init__(self, hints: str, pattern: str) -> None:
        self.hints = hints.split("|")
        self._source = pattern

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def find(self, text: str, position: int) -> Span | None:
        match = self._pattern.match(text, position)
        if match is None or match.lastindex is None or is_stand_in(match[match.lastindex]):
            return None
        return match.span(match.lastindex)


class Behind(Rule):
    """A rule whose secret comes just before its hint."""

    def find(self, text: str, position: int) -> Span | None:
        match = self._pattern.search(text, max(position - 200, 0), position)
        return match.span(1) if match and not is_stand_in(match[1]) else None


def kinds_table(**kinds: str) -> bytes:
    """A table for `bytes.translate` that turns each character into the letter of its kind, and any other into a space.

    A run of such letters is found many times faster than a pattern.
    """
    table = bytearray(b" " * 256)
    for letter, characters in kinds.items():
        for character in characters:
            table[ord(character)] = ord(letter)
    return bytes(table)


def is_stand_in(value: str) -> bool:
    """Whether `value` only says where the secret is, or that there is none."""
    return _STAND_IN.fullmatch(value) is not None


def with_masks(text: str, spans: list[Span], *, keep_lines: bool = False) -> str:
    """`text` with a mask for each span. They are sorted, and may overlap. With `keep_lines`, no line break goes."""
    if not spans:
        return text
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        if start > done or not pieces:
            pieces += [text[done:start], MASK]
        if keep_lines:
            pieces.append(f"\n{MASK}" * text.count("\n", max(start, done), end))
        done = max(done, end)
    return "".join(pieces) + text[done:]


def pieces_of(text: str) -> list[str]:
    """The words and numbers of an identifier, whether it is in snake, kebab or camel case."""
    return _PIECE.findall(text)


def looks_generated(value: str) -> bool:
    """Whether the value looks as if a program made it up: long, and hexadecimal or random."""
    if len(value) < 12 or UUID.search(value):
        return False
    return bool(_HEX.fullmatch(value) and not value.isdigit()) or looks_random(value)


def looks_random(text: str) -> bool:
    """Whether little of `text` is made of words or long numbers, and letters, digits or cases often alternate."""
    pieces = pieces_of(text)
    if len(pieces) - len(re.findall(r"[\W_]+", text)) < 4:
        return False
    readable = 0
    for piece in pieces:
        if piece.isdigit():
            readable += len(piece) if len(piece) >= 8 else 0
        elif len(piece) >= 3 + piece.isupper() and not _UNSPEAKABLE.search(piece):
            readable += len(piece)
    return readable < _MOST_WORDS_IN_RANDOM * sum(map(len, pieces))
