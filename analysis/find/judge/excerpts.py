"""Instruction files as the model reads them: whole where they are small, otherwise the lines that matter.

A file about the owner is never whole. Every prompt takes a file's lines from `readable_lines`, which sees to that.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from analysis.llm.asking import tagged
from analysis.workspace.instructions import Source
from store.records.detection import Detection
from store.text import prose
from store.text.clean import folded, one_line, visible
from store.text.redact import redacted_lines

GAP = "[…]"

_LONGEST_FILE = 7000  # characters shown of one file
_SMALL_FILE = 2500  # up to this, it is shown whole even where the question is about one thing
_SMALLEST_EXCERPT = 300
_WORD = re.compile(r"\w{2,}")
_TELLING_WORD = 5  # letters; a shorter word is on any line by chance
_CHARACTERS_PER_CHANCE_WORD = 200
_PERSONAL_FILE = re.compile(r"(?i)(?:^|/)(?:user|owner|memory|memories|profile|people|contacts|personal)(?:/|\.md$)")
_STEP = re.compile(r"\s*\d+[.)] ")
_OPENING_LINES = 7
_BY_CHANCE = 2.2  # the relevance that a line gets from sharing a word or two with any topic
_ORDER, _NAMED, _NEAR_PINNED, _PINNED = 8, 10, 100, 1000


@dataclass(frozen=True)
class Topic:
    """What a question is about, which decides the lines that it needs."""

    claim: str = ""  # the mistake, in a sentence or two
    evidence: str = ""
    names: Collection[str] = ()  # of the programs, paths and tools concerned
    pinned: Collection[str] = ()  # the words of lines that must be shown
    needs_orders: bool = False  # any order may have been broken

    def pins(self, line: str) -> bool:
        flat = " ".join(line.split())
        return any(quote and quote in flat for quote in self.pinned)

    def is_named_in(self, line: str) -> bool:
        return any(len(name) > 1 and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line) for name in self.names)

    def needs(self, line: str) -> bool:
        """Whether the question cannot be answered well without this line."""
        if self.pins(line) or self.is_named_in(line):
            return True
        shared = [term for term in terms_in(line) & terms_in(self.claim) if len(term) >= _TELLING_WORD]
        by_chance = len(line) // _CHARACTERS_PER_CHANCE_WORD
        if prose.has("order", line):
            return self.needs_orders or len(shared) > by_chance
        return len(shared) > by_chance + 1


def names_of_subject(detection: Detection) -> list[str]:
    """The programs, paths and tools that a mistake is about."""
    names = {detection.subject, detection.subject.partition(" ")[0].rpartition("/")[2]}
    if detection.trigger:
        names |= {detection.trigger.program, detection.trigger.text}
    if detection.remedy:
        names |= {detection.remedy.old, detection.remedy.new}
    return sorted(names - {""})


def terms_in(text: str) -> set[str]:
    return set(_WORD.findall(folded(text)))


def is_personal(source: Source) -> bool:
    """Whether the file is where an agent keeps what it knows of the owner and their people."""
    return not source.instruction.skill and _PERSONAL_FILE.search(source.file) is not None


def readable_lines(source: Source, topic: Topic, text: str | None = None) -> list[str]:
    """Each line of the file, or of `text` in its place, redacted. A personal one that is not needed is a `GAP`."""
    lines = [visible(line) for line in redacted_lines(source.text if text is None else text)]
    if not is_personal(source):
        return lines
    return [line if not line.strip() or topic.needs(line) else GAP for line in lines]


def show_files(sources: Sequence[Source], loaded: Collection[Source], room: int, topic: Topic) -> dict[str, str]:
    """Each file in its tag, by name, within `room` characters. Where room is short, the first files get it."""
    readable = {}
    for source in sources:
        lines = readable_lines(source, topic)
        if source.instruction.takes_rules or set(lines) - {"", GAP}:
            readable[source.file] = lines
    wanted = [source for source in sources if source.file in readable][: max(room // (_SMALLEST_EXCERPT * 2), 1)]
    # Short files come first, since they leave room over.
    in_turn = sorted(wanted, key=lambda source: (source.job is None, len(joined(readable[source.file]))))
    shown = {}
    for index, source in enumerate(in_turn):
        attributes = _attributes(source, is_loaded=source in loaded)
        share = room * 2 // 3 if source.job else room // (len(wanted) - index)  # any step of a job's prompt may matter
        share = min(share - len(attributes) - 20, _LONGEST_FILE)
        text = excerpt(readable[source.file], share, replace(topic, needs_orders=True) if source.job else topic)
        shown[source.file] = tagged("file", text or "(empty)", attributes)
        room -= len(shown[source.file])
    return {source.file: shown[source.file] for source in wanted}


def excerpt(lines: Sequence[str], room: int, topic: Topic) -> str:
    """The most relevant lines that fit, in their order. A heading is shown only above one of its lines."""
    whole = joined(lines)
    if len(whole) <= (room if topic.needs_orders else min(room, _SMALL_FILE)):
        return whole
    headings = _headings_above(lines)
    relevance = _relevance(lines, headings, topic)
    kept: set[int] = set()
    for index in sorted(range(len(lines)), key=lambda index: -relevance[index]):
        new = {index, headings[index]} - kept
        cost = sum(len(lines[place]) + len(GAP) + 2 for place in new)
        if relevance[index] and lines[index].strip() not in ("", GAP) and cost <= room:
            kept |= new
            room -= cost
    return joined([line if index in kept else GAP for index, line in enumerate(lines) if line.strip()])


def joined(lines: Sequence[str]) -> str:
    """The lines as one text, with one `GAP` for each stretch that is left out."""
    shown: list[str] = []
    for line in lines:
        if shown[-1:] != [GAP] or line.strip() not in ("", GAP):
            shown.append(line)
    return "\n".join(shown).strip()


def _attributes(source: Source, *, is_loaded: bool) -> str:
    reach = "yes" if is_loaded else "no"
    attributes = f' name="{source.file}" in_context="{"runs as code" if source.instruction.is_code else reach}"'
    if source.job:
        attributes += f' prompt_of_job="{one_line(source.job.name, 60)}"'
    return attributes


def _headings_above(lines: Sequence[str]) -> list[int]:
    """For each line, the index of its heading, or its own if it has none."""
    headings, heading, is_code = [], None, False
    for index, line in enumerate(lines):
        is_code ^= line.lstrip().startswith("```")
        if line.startswith("#") and not is_code:
            heading = index
        headings.append(index if heading is None else heading)
    return headings


def _relevance(lines: Sequence[str], headings: Sequence[int], topic: Topic) -> list[float]:
    """Score each line, with 0 for one that is not worth its room. A rare word of the topic counts most."""
    terms = {term for term in terms_in(f"{topic.claim} {topic.evidence}") if len(term) >= _TELLING_WORD - 1}
    matches = [sorted(terms_in(line) & terms) for line in lines]
    spread = Counter(term for found in matches for term in found)
    weights = []
    for line, found in zip(lines, matches, strict=True):
        weight = sum(math.log(len(lines) / spread[term]) for term in found) / math.log(len(line) + 20)
        weights.append(weight + _NAMED * topic.is_named_in(line))
    relevance = []
    for index, line in enumerate(lines):
        signs = prose.has("order", line) + prose.has("consent", line) + bool(_STEP.match(line)) + ("`" in line)
        weight = (weights[index] + weights[headings[index]] / 2) * (1 + signs / 2)
        if topic.needs_orders:
            weight += _ORDER * signs / math.log(len(line) + 20)
        elif weight < _BY_CHANCE:
            weight = 0.1 if index < _OPENING_LINES else 0.0  # those show the file's language
        is_bare = (headings[index] == index and line.startswith("#")) or line.lstrip().startswith("```")
        relevance.append(0.0 if is_bare else weight)
    for index, line in enumerate(lines):
        if topic.pins(line):
            for near in range(max(index - 2, 0), min(index + 3, len(lines))):
                relevance[near] += _PINNED if near == index else _NEAR_PINNED
    return relevance
