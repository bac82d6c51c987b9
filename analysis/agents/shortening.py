"""What is kept of a call's arguments and output: little, but all that shows what went wrong."""

import re
from typing import Any

import orjson

from analysis.agents.files import Record
from store.redact import redact, redact_and_shorten

_ARGUMENTS_KEPT = 12
_ITEMS_KEPT = 4  # of a list or an object inside an argument
_DEPTH_KEPT = 2
_DIAGNOSTICS_KEPT = 6
_LINE_LENGTH = 300
_SEARCHED_CHARACTERS = 200_000  # of an output's middle
# How shells, programs and interpreters say that they could not do as asked. Plain substrings are fast to find.
_DIAGNOSTIC_WORDS = (
    *("not found", "No such file", "no such ", "no matches found", "not recognized", "illegal option"),
    *("nknown ", "nrecognized ", "nexpected ", "nvalid ", "ermission denied", "timed out", "No module named"),
    *("fatal: ", "rror: ", "FullyQualifiedErrorId", "zsh:", "(eval):", "bash: "),
)
_SOURCE_LINE = re.compile(r"[+-]|\s{4}|\t|\s*\d+[:\t|→-]|\S+[:-]\d+[:-] {2}")  # of a diff, a file or a search


def shorten_output(text: str, head: int, tail: int) -> str:
    """The start and the end of an output, and between them its first few diagnostic lines."""
    ends = redact_and_shorten(text, head, tail)
    if len(text) <= head + tail:
        return ends
    start, cut, end = ends.partition("\n…\n")
    if not cut:
        return ends
    # From the start of the line that the cut halves, to the end of the other such line.
    middle = text[text.rfind("\n", 0, head) + 1 :][:_SEARCHED_CHARACTERS]
    lines = [redact_and_shorten(line, _LINE_LENGTH, 0).removesuffix("\n…\n") for line in _diagnostics_in(middle)]
    return "\n…\n".join([start, *(line for line in lines if line not in ends), end])


def _diagnostics_in(text: str) -> list[str]:
    lines = {}
    for word in _DIAGNOSTIC_WORDS:
        position = 0
        for _ in range(_DIAGNOSTICS_KEPT):
            if (found := text.find(word, position)) < 0:
                break
            start, position = text.rfind("\n", 0, found) + 1, text.find("\n", found)
            line = text[start : position if position >= 0 else None]
            if found - start < _LINE_LENGTH and (not _SOURCE_LINE.match(line) or "FullyQualifiedErrorId" in line):
                lines[start] = line.strip()
            if position < 0:
                break
    return list(dict.fromkeys(lines[start] for start in sorted(lines)))[:_DIAGNOSTICS_KEPT]


def shorten_arguments(arguments: Record) -> str:
    """A JSON object that still parses, however long its values were."""
    if not arguments:
        return ""
    kept = list(arguments.items())[:_ARGUMENTS_KEPT]
    return orjson.dumps({_name(name): _shortened(name, value, _DEPTH_KEPT) for name, value in kept}).decode()


def _name(name: object) -> str:
    return redact_and_shorten(str(name), 60, 0)


def _shortened(name: object, value: Any, depth: int) -> Any:
    if isinstance(value, str):
        return _shortened_text(str(name), value)
    if isinstance(value, dict):
        kept = list(value.items())[: _ITEMS_KEPT if depth else 0]
        return {_name(key): _shortened(key, item, depth - 1) for key, item in kept}
    if isinstance(value, list):
        return [_shortened(name, item, depth - 1) for item in value[: _ITEMS_KEPT if depth else 0]]
    return _shortened_text(str(name), str(value)) if _is_secret(str(name), str(value)) else value


def _shortened_text(name: str, text: str) -> str:
    if len(text) == 1:  # a Ctrl-C, which JSON's escape keeps readable
        return text
    short = redact_and_shorten(text, 160, 60)
    # Some values are secret only by their name.
    label = f'"{name}": "'
    beside_name = redact(f'{label}{short}"')
    return beside_name.removeprefix(label).removesuffix('"') if beside_name.startswith(label) else short


def _is_secret(name: str, text: str) -> bool:
    return text.isdigit() and _shortened_text(name, text) != text
