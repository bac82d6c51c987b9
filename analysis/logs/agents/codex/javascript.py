"""Finds the tool calls in a code-mode script, as far as its literals spell them out. Nothing is executed."""

import re
from typing import Any, NamedTuple

from analysis.logs.agents.files import Record

_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|`(?:[^`\\]|\\.)*+`?|[\w$]+|=[=>]*|\S""",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(u\{[0-9a-fA-F]{1,5}\}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_PLACEHOLDER = re.compile(r"(?<!\\)\$\{(\w+)\}")
_CONSTANTS = {"true": True, "false": False}
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
_ROUNDS_KEPT = 100
_LONGEST_TEXT = 1_000_000  # a script that keeps doubling a text must not fill the memory


class ScriptCall(NamedTuple):
    tool: str
    arguments: Any  # None stands for each value that only running the script would tell


def calls_in(script: str) -> list[ScriptCall]:
    """The calls in the order in which they are written. One in a loop over a list comes once for each item."""
    tokens = [token for token in _TOKEN.findall(script) if not token.startswith(("//", "/*"))]
    names: Record = {}
    rounds: list[Record] = []  # the variables of the latest loop
    calls: list[ScriptCall] = []
    for position, token in enumerate(tokens):
        reader = _Reader(tokens, position + 1, names)
        if token == "tools":
            scopes = [names | variables for variables in rounds] or [names]
            found = [call for scope in scopes if (call := _Reader(tokens, position + 1, scope).call())]
            uses_loop = any(call != found[0] for call in found)
            calls += found if uses_loop else found[:1]
        elif token == "for" and reader.take("(") and (reader.take("const") or reader.take("let")):
            pattern = reader.pattern()
            rounds = _rounds(pattern, reader.value()) if reader.take("of") else []
        elif token in names and (reader.take(".", "map", "(") or reader.take(".", "forEach", "(")):
            reader.take("async")
            reader.take("(")
            rounds = _rounds(reader.pattern(), names[token])
        elif token.isidentifier() and reader.take("="):
            names[token] = reader.value()
    return calls


def _rounds(pattern: list[str], items: Any) -> list[Record]:
    """What a loop's variables hold in each round."""
    rounds = []
    for item in items[:_ROUNDS_KEPT] if isinstance(items, list) else ():
        if pattern[0] == "[" and isinstance(item, list):
            rounds.append(dict(zip(pattern[1:], item, strict=False)))
        elif pattern[0] == "{" and isinstance(item, dict):
            rounds.append(item)
        else:
            rounds.append({pattern[0]: item})
    return rounds


class _Reader:
    """Reads one expression, from a position in the tokens."""

    def __init__(self, tokens: list[str], position: int, names: Record) -> None:
        self._tokens = tokens
        self._position = position
        self._names = names

    def take(self, *expected: str) -> bool:
        """Move past these tokens, if they come next."""
        found = tuple(self._tokens[self._position : self._position + len(expected)]) == expected
        if found:
            self._position += len(expected)
        return found

    def call(self) -> ScriptCall | None:
        """What follows `tools`: `.name(…)` or `[name](…)`."""
        tool = None
        if self.take("."):
            tool = self._next()
        elif self.take("["):
            tool = self.value()
            self.take("]")
        return ScriptCall(tool, self.value()) if isinstance(tool, str) and self.take("(") else None

    def pattern(self) -> list[str]:
        """A loop's one variable, or a bracket and the variables inside it."""
        pattern = [self._next()]
        while pattern[0] in _OPENING and (token := self._next()) not in (*_CLOSING, ""):
            if token != ",":
                pattern.append(token)
        return pattern

    def value(self) -> Any:
        value = self._term()
        while self.take("+"):
            more = self._term()
            both_text = isinstance(value, str) and isinstance(more, str)
            value = (value + more)[:_LONGEST_TEXT] if both_text else None
        return value

    def _term(self) -> Any:
        value = self._atom()
        while self.take("."):
            member = self._next()
            if member == "join" and isinstance(value, list) and self.take("("):
                separator = self.value()
                all_text = all(isinstance(part, str) for part in (separator, *value))
                value = separator.join(value)[:_LONGEST_TEXT] if all_text and self.take(")") else None
            else:
                value = value.get(member) if isinstance(value, dict) else None
        return value

    def _atom(self) -> Any:
        if self.take("String", ".", "raw"):
            return self._next()[1:-1]
        if self.take("["):
            return self._list()
        if self.take("{"):
            return self._object()
        if self._peek() in (*_OPENING, *_CLOSING, ","):
            return None
        token = self._next()
        if token.startswith("`"):
            return self._template(token[1:-1])
        if token.startswith(("'", '"')):
            return _unescaped(token[1:-1])
        if token.isdecimal():
            return int(token[:18])
        return _CONSTANTS.get(token, self._names.get(token))

    def _template(self, text: str) -> str:
        """A placeholder whose value is unknown stays as it is written."""
        pieces = []
        for index, piece in enumerate(_PLACEHOLDER.split(text)):
            if index % 2 == 0:
                pieces.append(_unescaped(piece))
            elif isinstance(value := self._names.get(piece), str | int):
                pieces.append(str(value))
            else:
                pieces.append(f"${{{piece}}}")
        return "".join(pieces)[:_LONGEST_TEXT]

    def _list(self) -> list[Any]:
        items = []
        while self._peek() not in (*_CLOSING, ""):
            items.append(self.value())
            self._pass_comma()
        self._next()
        return items

    def _object(self) -> Record:
        fields = {}
        while self._peek() not in (*_CLOSING, ""):
            if self.take(".", ".", "."):
                fields.update(spread if isinstance(spread := self.value(), dict) else {})
            else:
                name = self._next().strip("'\"")
                fields[name] = self.value() if self.take(":") else self._names.get(name)
            self._pass_comma()
        self._next()
        return fields

    def _pass_comma(self) -> None:
        """Move past whatever is left of an item."""
        depth = 0
        while (token := self._peek()) and (depth or token not in _CLOSING):
            self._next()
            if token == "," and not depth:
                return
            depth += (token in _OPENING) - (token in _CLOSING)

    def _peek(self) -> str:
        return self._tokens[self._position] if self._position < len(self._tokens) else ""

    def _next(self) -> str:
        token = self._peek()
        self._position += 1
        return token


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:].strip("{}"), 16)) if len(code) > 1 else _ESCAPED.get(code, code)

    # JavaScript spells a character beyond U+FFFF as two escapes.
    return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
