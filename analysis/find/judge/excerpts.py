"""Instruction files as the model reads them: whole where they are small, otherwise the lines that matter."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence

from analysis.llm.asking import tagged
from analysis.workspace.instructions import Source
from store.text import prose
from store.text.clean import folded, visible
from store.text.redact import redact

_LONGEST_FILE = 5000  # characters shown of one file
_SMALLEST_EXCERPT = 300
_WORD = re.compile(r"\w{2,}")
_GAP = "[…]"


def terms_in(text: str) -> set[str]:
    return set(_WORD.findall(folded(text)))


def show_files(
    sources: Sequence[Source],
    loaded: Collection[Source],
    room: int,
    terms: Collection[str] = (),
    pinned: Collection[str] = (),
) -> dict[str, str]:
    """Each file in its tag, by name, within `room` characters. Where room is short, the first files get it."""
    wanted = sources[: max(room // (_SMALLEST_EXCERPT * 2), 1)]
    shown = {}
    for index, source in enumerate(sorted(wanted, key=lambda source: len(source.text))):  # small ones leave room over
        reach = "yes" if source in loaded else "no"
        attributes = f' name="{source.file}" in_context="{"runs as code" if source.instruction.is_code else reach}"'
        share = min(room // (len(wanted) - index) - len(attributes) - 20, _LONGEST_FILE)
        shown[source.file] = tagged("file", _excerpt(source, share, terms, pinned) or "(empty)", attributes)
        room -= len(shown[source.file])
    return {source.file: shown[source.file] for source in wanted}


def _excerpt(source: Source, room: int, terms: Collection[str], pinned: Collection[str]) -> str:
    text = visible(redact(source.text)).strip()
    if len(text) <= room:
        return text
    lines = text.split("\n")
    relevance = _relevance(lines, terms, pinned)
    kept = set()
    for index in sorted(range(len(lines)), key=lambda index: -relevance[index]):
        cost = len(lines[index]) + len(_GAP) + 2
        if lines[index] and relevance[index] and cost <= room:
            kept.add(index)
            room -= cost
    shown: list[str] = []
    for index, line in enumerate(lines):
        if index in kept:
            shown.append(line)
        elif line and shown[-1:] != [_GAP]:
            shown.append(_GAP)
    return "\n".join(shown)


def _relevance(lines: list[str], terms: Collection[str], pinned: Collection[str]) -> list[float]:
    """Score each line. A rare word of the evidence counts most, and an order more than a description."""
    matches = [sorted(terms_in(line).intersection(terms)) for line in lines]
    spread = Counter(term for found in matches for term in found)
    relevance = []
    for line, found in zip(lines, matches, strict=True):
        weight = sum(math.log(len(lines) / spread[term]) for term in found) / math.log(len(line) + 20)
        if prose.has("order", line):
            weight = weight * 2 + 1
        relevance.append(weight + line.startswith("#") / 2)
    for index, line in enumerate(lines):
        if any(quote and quote in " ".join(line.split()) for quote in pinned):
            for near in range(max(index - 2, 0), min(index + 3, len(lines))):
                relevance[near] += 1000 if near == index else 100
    return relevance
