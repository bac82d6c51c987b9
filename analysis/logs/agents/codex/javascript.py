"""Finds the tool calls in a code-mode script, as far as its literals spell them out. Nothing is executed."""

import re
from collections import ChainMap
from typing import Any, NamedTuple

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from analysis.logs.agents.files import Record
from store.text.clean import without_lone_surrogates

Scope = ChainMap[str, Any]

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_ESCAPE = re.compile(r"\\(u\{[0-9a-fA-F]{1,5}\}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_FUNCTIONS = ("arrow_function", "function_expression", "function_declaration")
_ROUNDS_KEPT = 100  # of all a script's loops together
_LONGEST_TEXT = 1_000_000  # a script that keeps doubling a text must not fill the memory


class ScriptCall(NamedTuple):
    tool: str
    arguments: Any  # None stands for each value that only running the script would tell


def calls_in(script: str) -> list[ScriptCall]:
    """The calls in the order in which they would be made. One in a loop over a list comes once for each item."""
    walk = _Walk()
    walk.value(Parser(_JAVASCRIPT).parse(script.encode(errors="replace")).root_node, ChainMap())
    return walk.calls


class _Walk:
    """Goes through a script, working out the values that its literals give, and noting each call of a tool."""

    def __init__(self) -> None:
        self.calls: list[ScriptCall] = []
        self._rounds_left = _ROUNDS_KEPT

    def value(self, node: Node | None, names: Scope) -> Any:
        if node is None:
            return None
        match node.type:
            case "string":
                return _unescaped(_text(node)[1:-1])
            case "template_string":
                return self._template(node, names)
            case "number":
                return int(_text(node)[:18]) if _text(node).isdecimal() else None
            case "true" | "false":
                return node.type == "true"
            case "identifier":
                return names.get(_text(node))
            case "array":
                return [self.value(item, names) for item in _parts(node)]
            case "object":
                return self._object(node, names)
            case "member_expression" | "subscript_expression":
                return _item(self.value(node.child_by_field_name("object"), names), self._key(node, names))
            case "binary_expression":
                return self._sum(node, names)
            case "call_expression":
                return self._call(node, names)
            case "parenthesized_expression" | "await_expression":
                values = [self.value(part, names) for part in _parts(node)]
                return values[-1] if values else None
        self._statement(node, names)
        return None

    def _statement(self, node: Node, names: Scope) -> None:
        field = node.child_by_field_name
        if node.type == "variable_declarator":
            _bind(field("name"), self.value(field("value"), names), names)
        elif node.type in ("assignment_expression", "augmented_assignment_expression"):
            self._assign(node, names)
        elif node.type == "for_in_statement":
            items = self.value(field("right"), names)
            self._loop(field("left"), items if _text(field("operator")) == "of" else None, field("body"), names)
        elif node.type in _FUNCTIONS:
            self._function(node, None, names)
        else:
            inner = names.new_child() if node.type in ("statement_block", "for_statement") else names
            for part in _parts(node):
                self.value(part, inner)

    def _assign(self, node: Node, names: Scope) -> None:
        name = _text(node.child_by_field_name("left"))
        value = self.value(node.child_by_field_name("right"), names)
        if operator := _text(node.child_by_field_name("operator")):
            value = _joined([names.get(name), value]) if operator == "+=" else None
        declared_in = next((block for block in names.maps if name in block), names.maps[-1])
        declared_in[name] = value

    def _loop(self, variable: Node | None, items: Any, body: Node | None, names: Scope) -> None:
        """Go through the body once for each item, or just once if the items are not known."""
        known = items[: self._rounds_left] if isinstance(items, list) else []
        self._rounds_left -= len(known)
        for item in known or [None]:
            inner = names.new_child()
            _bind(variable, item, inner)
            self.value(body, inner)

    def _function(self, node: Node, items: Any, names: Scope) -> None:
        """Go through a function's body, with each item as its first argument."""
        listed = node.child_by_field_name("parameters")
        parameters = _parts(listed)
        first = parameters[0] if parameters else node.child_by_field_name("parameter")
        inner = names.new_child()
        for parameter in parameters[1:]:
            _bind(parameter, None, inner)
        self._loop(first, items, node.child_by_field_name("body"), inner)

    def _call(self, node: Node, names: Scope) -> Any:
        function, given = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        if given and given.type == "template_string" and _text(function) == "String.raw":
            return self._template(given, names, raw=True)
        is_method = function is not None and function.type in ("member_expression", "subscript_expression")
        owner = function.child_by_field_name("object") if function and is_method else function
        receiver = self.value(owner, names)
        method = self._key(function, names) if function and is_method else None
        arguments = _parts(given)
        if method in ("map", "flatMap", "forEach") and arguments and arguments[0].type in _FUNCTIONS:
            self._function(arguments[0], receiver, names)
            return None
        first, *_ = [self.value(argument, names) for argument in arguments] or [None]
        if isinstance(method, str) and _text(owner) == "tools":
            self.calls.append(ScriptCall(method, first))
        elif method == "join" and isinstance(receiver, list) and isinstance(first, str):
            return _joined(receiver, first)
        return None

    def _key(self, access: Node, names: Scope) -> Any:
        """What `a.key` or `a[key]` asks for."""
        name = _text(access.child_by_field_name("property"))
        return name or self.value(access.child_by_field_name("index"), names)

    def _sum(self, node: Node, names: Scope) -> str | None:
        """Texts joined with `+`. A loop, because a long chain of them would nest too deeply."""
        terms, operators = [], set()
        left: Node | None = node
        while left is not None and left.type == "binary_expression":
            terms.append(left.child_by_field_name("right"))
            operators.add(_text(left.child_by_field_name("operator")))
            left = left.child_by_field_name("left")
        values = [self.value(term, names) for term in (left, *reversed(terms))]
        return _joined(values) if operators == {"+"} else None

    def _template(self, node: Node, names: Scope, *, raw: bool = False) -> str:
        """A placeholder whose value is unknown stays as it is written."""
        pieces, written = [], ""
        for part in _parts(node):
            if part.type != "template_substitution":
                written += _text(part)
                continue
            value = self.value(next(iter(_parts(part)), None), names)
            pieces.append(written if raw else _unescaped(written))
            pieces.append(str(value) if isinstance(value, str | int) else _text(part))
            written = ""
        return _joined([*pieces, written if raw else _unescaped(written)]) or ""

    def _object(self, node: Node, names: Scope) -> Record:
        fields: Record = {}
        for part in _parts(node):
            if part.type == "pair":
                name = _text(part.child_by_field_name("key")).strip("'\"")
                fields[name] = self.value(part.child_by_field_name("value"), names)
            elif part.type == "shorthand_property_identifier":
                fields[_text(part)] = names.get(_text(part))
            elif part.type == "spread_element":
                spread = self.value(next(iter(_parts(part)), None), names)
                fields.update(spread if isinstance(spread, dict) else {})
        return fields


def _bind(pattern: Node | None, value: Any, names: Scope) -> None:
    """Declare a variable, or those of `[a, b]` or `{a, b: c}`."""
    if pattern is None:
        return
    if pattern.type == "array_pattern":
        index = 0
        for part in pattern.children:  # the commas count, since an item may be left out
            if part.type == ",":
                index += 1
            elif part.is_named:
                _bind(part, _item(value, index), names)
    elif pattern.type == "object_pattern":
        for part in _parts(pattern):
            key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
            _bind(part.child_by_field_name("value") or part, _item(value, _text(key)), names)
    else:
        names[_text(pattern.child_by_field_name("left") or pattern)] = value  # `left` stands before a default


def _item(container: Any, key: Any) -> Any:
    if isinstance(container, list) and isinstance(key, int) and key < len(container):
        return container[key]
    return container.get(key) if isinstance(container, dict) and isinstance(key, str) else None


def _joined(values: list[Any], separator: str = "") -> str | None:
    """The values as one text, if each is a known text."""
    text = ""
    for index, value in enumerate(values):
        if not isinstance(value, str):
            return None
        if len(text) < _LONGEST_TEXT:
            text += separator + value if index else value
    return text[:_LONGEST_TEXT]


def _parts(node: Node | None) -> list[Node]:
    return [part for part in node.named_children if part.type != "comment"] if node else []


def _text(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:].strip("{}"), 16)) if len(code) > 1 else _ESCAPED.get(code, code)

    # JavaScript spells a character beyond U+FFFF as two escapes.
    return without_lone_surrogates(_ESCAPE.sub(character, text))
