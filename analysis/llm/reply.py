"""Finds the objects that a model was asked for, in whatever it wrote around and between them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from analysis.llm.lenient_json import Fault, Reader
from store.text.clean import one_line

_EXCERPT_CHARACTERS = 60  # on each side of a fault
# The first branch steps over JSON strings, where a tag is only a quote from a log.
_THINKING_TAG = re.compile(
    r'[:,{\[]\s*+"(?:[^"\\\n]|\\.)*+"(?=\s*+[:,}\]])|<(?P<slash>/?)(?:think|thinking|thought|reasoning)>',
    re.IGNORECASE,
)
_BARE_START = re.compile(r'(?:\[\s*+)?\{\s*+"')
_BARE_EMPTY_LIST = re.compile(r"\s*+(?:```\w*+\s*+)?\[\s*+\]\s*+(?:```\s*+)?")
_LIST_END = re.compile(r"\](?!\s*+\}?\s*+,\s*+\{)")  # unless more objects follow a bracket too many
_BRACKET = re.compile(r'\{(?=\s*+"(?P<name>[^"]{0,100})"(?P<colon>)\s*+:)|[{}\[\]]')


class Parsed(Struct, frozen=True):
    items: list[dict[str, Any]]
    fault: str | None = None  # for the model, in English


class _Answer(NamedTuple):
    items: list[dict[str, Any]]
    fault: Fault | None


def parse_reply(text: str, key: str) -> Parsed:
    """The objects of `{"<key>": [{…}, …]}`. Only an explicit empty list means that there are none."""
    text = _blank_thoughts(text)
    if _BARE_EMPTY_LIST.fullmatch(text):
        return Parsed([])
    answers = list(_keyed_answers(text, key)) or [_bare_answer(text, key)]
    # Prose may repeat the empty shape, and a model that corrects itself means its last answer.
    items, fault = max(reversed(answers), key=lambda answer: (bool(answer.items), bool(answer.fault)))
    return Parsed(items, _describe(fault, text) if fault else None)


def _blank_thoughts(text: str) -> str:
    """Replace the model's thinking with spaces, so that a fault's line and column are those of the whole reply."""
    thoughts: list[tuple[int, int]] = []
    opened_at = None
    for tag in _THINKING_TAG.finditer(text):
        is_opening, is_closing = tag["slash"] == "", tag["slash"] == "/"  # a JSON string is neither
        if is_closing and opened_at is None:  # the prompt's template opened it
            thoughts = [(0, tag.end())]
        elif is_closing and opened_at is not None:
            thoughts.append((opened_at, tag.end()))
            opened_at = None
        elif is_opening and opened_at is None:
            opened_at = tag.start()
    if opened_at is not None:
        thoughts.append((opened_at, len(text)))
    parts: list[str] = []
    position = 0
    for start, end in thoughts:
        parts += text[position:start], "\n".join(" " * len(line) for line in text[start:end].split("\n"))
        position = end
    return "".join(parts) + text[position:]


def _keyed_answers(text: str, key: str) -> Iterator[_Answer]:
    label, reader = re.compile(rf'"{re.escape(key)}"\s*+:'), Reader(text)
    while found := label.search(text, reader.position):
        reader.position = found.end()
        yield _read_items(reader)


def _bare_answer(text: str, key: str) -> _Answer:
    reader = Reader(text)
    if start := _BARE_START.search(text):
        reader.position = start.start()
        return _read_items(reader)
    reader.peek()
    return _Answer([], Fault(f'JSON of the shape {{"{key}": [...]}}', reader.position))


def _read_items(reader: Reader) -> _Answer:
    """A list of objects, or objects with no list around them. A broken one costs only itself."""
    items: list[dict[str, Any]] = []
    first_fault = None
    in_list = reader.take("[")
    if not in_list and reader.peek() != "{":
        return _Answer([], Fault("a list of objects", reader.position))
    while not _at_end(reader, in_list):
        start = reader.position
        try:
            items.append(reader.read_object())
            reader.take(",")
        except Fault as fault:
            first_fault = first_fault or fault
            if not _skip_to_next_item(reader, start, fault.position) or not in_list:
                break
    return _Answer(items, first_fault)


def _at_end(reader: Reader, in_list: bool) -> bool:
    upcoming = reader.peek()
    return bool(_LIST_END.match(reader.text, reader.position)) if in_list else upcoming != "{"


def _skip_to_next_item(reader: Reader, broken_start: int, fault_position: int) -> bool:
    """Move the reader to the item after a broken one, and return whether there is any.

    A broken item may lack a bracket or a quote, so a sibling is also known by a name that they share.
    """
    depth, left_the_list = 0, False
    for bracket in _BRACKET.finditer(reader.text, broken_start):
        is_ahead = bracket.start() > broken_start and bracket.end("colon") >= fault_position
        if is_ahead and (bracket["name"] in reader.outer_names or (depth == 0 and not left_the_list)):
            reader.position = bracket.start()
            return True
        depth += 1 if bracket[0] in "{[" else -1
        left_the_list = left_the_list or depth < 0
    reader.position = len(reader.text)
    return False


def _describe(fault: Fault, text: str) -> str:
    at = fault.position
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    before = one_line(text[max(at - _EXCERPT_CHARACTERS, 0) : at])
    after = one_line(text[at : at + _EXCERPT_CHARACTERS]) or "(the reply ends)"
    return f"At line {line}, column {column}, expected {fault.expected}: {before}<<HERE>>{after}"
