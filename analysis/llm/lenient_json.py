"""JSON as models write it. Valid JSON reads as usual, and only slips with one meaning are forgiven."""

import re
from typing import Any

from store.text.clean import without_lone_surrogates

_DEEPEST = 32
_SPACE = re.compile(r"\s*")
_LITERALS = {"true": True, "false": False, "null": None}
_SCALAR = re.compile(r"true|false|null|-?[0-9]{1,18}(?P<fraction>(?:\.[0-9]+)?(?:[eE][+-]?[0-9]{1,2})?)")
_STRING_MARK = re.compile(r"""\\u[0-9A-Fa-f]{4}|\\["\\/bfnrt']|["„“”]""")
_ESCAPED = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}

# What follows the quote that really ends a string, in each place where a string can stand.
_AFTER_NAME = re.compile(r"\s*+:")
_AFTER_MEMBER = re.compile(r'\s*+(?:\}|,\s*+(?:\}|"(?:[^"\\]|\\.)*+"\s*+:))')
_AFTER_ELEMENT = re.compile(r'\s*+(?:\]|,\s*+(?:["{\[\]0-9-]|true|false|null))')


class Fault(Exception):
    """The text does not have what was expected at this position."""

    def __init__(self, expected: str, position: int) -> None:
        super().__init__(expected, position)
        self.expected = expected
        self.position = position


class Reader:
    """Reads JSON values from a position in a text. It never moves backwards by itself, so it takes linear time."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.outer_names: set[str] = set()  # of the objects asked for, even broken ones; not of nested ones

    def peek(self) -> str:
        if space := _SPACE.match(self.text, self.position):
            self.position = space.end()
        return self.text[self.position : self.position + 1]

    def take(self, character: str) -> bool:
        found = self.peek() == character
        self.position += found
        return found

    def read_object(self, depth: int = 0) -> dict[str, Any]:
        self._require("{", "an object")
        members = {}
        while not self.take("}"):
            name = self._string(_AFTER_NAME)
            if depth == 0:
                self.outer_names.add(name)
            self._require(":", "a colon")
            members[name] = self._value(depth + 1, _AFTER_MEMBER)
            if self.peek() != "}":
                self._require(",", 'a comma or "}" (a quote inside a string needs a backslash)')
        return members

    def _list(self, depth: int) -> list[Any]:
        elements = []
        while not self.take("]"):
            elements.append(self._value(depth + 1, _AFTER_ELEMENT))
            if self.peek() != "]":
                self._require(",", 'a comma or "]"')
        return elements

    def _value(self, depth: int, after: re.Pattern[str]) -> Any:
        if depth > _DEEPEST:
            raise Fault("less nesting", self.position)
        if self.peek() == "{":
            return self.read_object(depth)
        if self.peek() == '"':
            return self._string(after)
        return self._list(depth) if self.take("[") else self._scalar()

    def _scalar(self) -> bool | float | None:
        scalar = _SCALAR.match(self.text, self.position)
        if not scalar:
            raise Fault("a value", self.position)
        self.position = scalar.end()
        if scalar[0] in _LITERALS:
            return _LITERALS[scalar[0]]
        return float(scalar[0]) if scalar["fraction"] else int(scalar[0])

    def _string(self, after: re.Pattern[str]) -> str:
        """Read a string. Raw newlines stay, and so does a backslash that escapes nothing, as in a regex."""
        self._require('"', "a name in double quotes")
        parts, in_czech_quote = [], False
        for mark in _STRING_MARK.finditer(self.text, self.position):
            parts.append(self.text[self.position : mark.start()])
            self.position = mark.end()
            if mark[0] == '"' and (not in_czech_quote or after.match(self.text, self.position)):
                return without_lone_surrogates("".join(parts))
            parts.append(_unescape(mark[0]))
            if parts[-1] in '"„“”':
                in_czech_quote = parts[-1] == "„"
        raise Fault("the string's closing quote", len(self.text))

    def _require(self, character: str, expected: str) -> None:
        if not self.take(character):
            raise Fault(expected, self.position)


def _unescape(mark: str) -> str:
    if mark.startswith("\\u"):
        return chr(int(mark[2:], 16))
    return _ESCAPED.get(mark[-1], mark[-1])
