"""What is kept of a call's arguments and output: little, but all that shows what went wrong."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import orjson
from ahocorasick_rs import BytesAhoCorasick, Implementation

from analysis.logs.agents.files import Record
from store.text.languages import any_of
from store.text.redact import MASK, mask_far_from_sign, redact, redact_and_shorten
from store.text.redact.typed import DESCRIBING
from store.text.redact.values import is_stand_in

_ARGUMENTS_KEPT = 12
_ITEMS_KEPT = 4  # of a list or an object inside an argument
_DEPTH_KEPT = 2
_DIAGNOSTICS_KEPT = 6
_LINE_LENGTH = 300
_NAME_LENGTH = 80
_SEARCHED_CHARACTERS = 200_000  # of an output's middle
_MENTIONS_SEARCHED = 50  # of each word
# How shells, programs and interpreters say that they could not do as asked. The most telling come first.
_DIAGNOSTIC_WORDS = (
    *("command not found", "zsh:", "(eval):", "bash: ", "no matches found", "not recognized", "illegal option"),
    *("timed out", "No module named", "No such file", "ermission denied", "fatal: ", "FullyQualifiedErrorId"),
    *("not found", "no such ", "nknown ", "nrecognized ", "nexpected ", "nvalid ", "rror: "),
)
_ANY_WORD = BytesAhoCorasick([word.encode() for word in _DIAGNOSTIC_WORDS], implementation=Implementation.DFA)
_ENDS_A_VALUE = re.compile(r'["\\\n]')
_ENTERED = re.compile(r"(?i)(?:new_?)?(?:value|text)|keys|input|chars")
_SECRET_FIELD = re.compile(f"(?i){any_of('secret_field')}")
# A line of a diff, a file or a search, which may only quote an error.
_SOURCE_LINE = re.compile(r"\+|-(?!\w*sh: )|\s{4}|\t|\s*\d+[:\t|→-]|\S+[:-]\d+[:-] {2}")


def shorten_output(text: str, head: int, tail: int, found: set[str] | None = None) -> str:
    """The start and the end of an output, and between them a few diagnostic lines. Its secrets are added to `found`."""
    ends = redact_and_shorten(text, head, tail, found)
    if len(text) <= head + tail:
        return ends
    start, cut, end = ends.partition("\n…\n")
    if not cut:
        return ends
    diagnostics = _diagnostics_in(_middle(text, head), besides=ends)
    if diagnostics and (masked := mask_far_from_sign(text)) != text:  # one of them may be a table's row
        diagnostics = _diagnostics_in(_middle(masked, head), besides=ends)
    return "\n…\n".join([start, *diagnostics, end])


def _middle(text: str, head: int) -> str:
    """The text from the start of the line that the first cut halves."""
    return text[text.rfind("\n", 0, head) + 1 :][:_SEARCHED_CHARACTERS]


def _diagnostics_in(text: str, *, besides: str) -> list[str]:
    """The most telling lines, in their order in the text."""
    places: dict[str, int] = {}
    mentions = _ANY_WORD.find_matches_as_indexes(text.encode(errors="replace"), overlapping=True)
    for index in sorted({index for index, _, _ in mentions}):
        for start, line in islice(_lines_with(_DIAGNOSTIC_WORDS[index], text), _MENTIONS_SEARCHED):
            if len(places) == _DIAGNOSTICS_KEPT:
                break
            is_source = _SOURCE_LINE.match(line) and "FullyQualifiedErrorId" not in line
            if not is_source and (kept := _redacted_line(text, start, line)) not in besides:
                places.setdefault(kept, start)
    return sorted(places, key=lambda line: places[line])


def _lines_with(word: str, text: str) -> Iterator[tuple[int, str]]:
    """Each line that has the word near its start, with its place."""
    end = 0
    while (found := text.find(word, end)) >= 0:
        start, end = text.rfind("\n", 0, found) + 1, text.find("\n", found)
        if end < 0:
            end = len(text)
        if found - start < _LINE_LENGTH:
            yield start, text[start:end]


def _redacted_line(text: str, start: int, line: str) -> str:
    """Redact a line together with the end of the one before it, which may name its value as a secret."""
    with_previous = f"{text[max(start - _NAME_LENGTH, 0) : start]}{line}"
    redacted = redact_and_shorten(with_previous, _NAME_LENGTH + _LINE_LENGTH, 0).removesuffix("\n…\n")
    return redacted.rstrip().rpartition("\n")[2].strip()[:_LINE_LENGTH]


def shorten_arguments(arguments: Record, found: set[str] | None = None) -> str:
    """A JSON object that still parses, however long its values were. Their secrets are added to `found`."""
    if not arguments:
        return ""
    found = set() if found is None else found
    return orjson.dumps(_shortened_object(arguments, _ARGUMENTS_KEPT, _DEPTH_KEPT, found)).decode()


def _shortened_object(fields: Record, limit: int, depth: int, found: set[str]) -> Record:
    kept = {}
    for name, value in islice(fields.items(), limit):
        is_entered = isinstance(value, str | int) and _ENTERED.fullmatch(str(name))
        if is_entered and _goes_into_secret_field(str(value), fields):
            kept[_name(name)] = _mask(value, found)
        else:
            kept[_name(name)] = _shortened(name, value, depth, found)
    return kept


def _mask(secret: object, found: set[str]) -> str:
    found.add(str(secret).strip())
    return MASK


def _goes_into_secret_field(entered: str, fields: Record) -> bool:
    """Whether another argument, such as a selector or a variable's name, says that `entered` is a credential."""
    if is_stand_in(entered):
        return False
    for name, value in fields.items():
        is_description = isinstance(value, str) and DESCRIBING.fullmatch(str(name))
        if is_description and (_SECRET_FIELD.search(value[:_LINE_LENGTH]) or _is_secret_by_name(_name(value), entered)):
            return True
    return False


def _name(name: object) -> str:
    return redact_and_shorten(str(name), 60, 0)


def _shortened(name: object, value: Any, depth: int, found: set[str]) -> Any:
    if isinstance(value, str):
        return _shortened_text(str(name), value, found)
    if isinstance(value, dict):
        return _shortened_object(value, _ITEMS_KEPT if depth else 0, depth - 1, found)
    if isinstance(value, list):
        return _shortened_list(name, value[: _ITEMS_KEPT if depth else 0], depth, found)
    if str(value).isdigit() and _is_secret_by_name(str(name), str(value)):
        return _mask(value, found)
    return value


def _shortened_list(name: object, items: list[Any], depth: int, found: set[str]) -> list[Any]:
    """Shorten each item. One may be a secret by the words before it, such as `--password`."""
    kept: list[Any] = []
    for item in items:
        short = _shortened(name, item, depth - 1, found)
        if kept and isinstance(short, str):
            words = " ".join(map(str, [*kept, short]))
            if not redact(words, found).endswith(short):
                short = MASK
        kept.append(short)
    return kept


def _shortened_text(name: str, text: str, found: set[str]) -> str:
    if len(text) == 1:  # a Ctrl-C, which JSON's escape keeps readable
        return text
    return _mask(text, found) if _is_secret_by_name(name, text) else redact_and_shorten(text, 160, 60, found)


def _is_secret_by_name(name: str, text: str) -> bool:
    """Whether the name makes the text a secret. Its start decides, so that no quote or line break ends it early."""
    start = _ENDS_A_VALUE.sub("_", text[:_NAME_LENGTH])
    return redact(f'"{name}": "{start}"').endswith(f'{MASK}"') and MASK not in redact(start)
