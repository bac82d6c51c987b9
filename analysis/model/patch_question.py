"""The prompt that asks for a diagnosis and a patch: the finding, its evidence, and the files that might take it."""

import re

from analysis.instructions import Instructions, Source
from analysis.model.asking import Question, room_for_data, tagged
from analysis.model.digest import describe
from store import events
from store.case import Case
from store.database import Database
from store.event import Event
from store.patch import Patch
from store.redact import redact
from store.sessions import NEIGHBOURS
from store.text import clip, visible

_EXAMPLES = 3
_SMALLEST_EXCERPT = 300
_WORD = re.compile(r"[\w./-]{5,}")


async def evidence_of(db: Database, case: Case) -> list[list[Event]]:
    return [await events.around(db, occurrence.event, NEIGHBOURS) for occurrence in case.examples(_EXAMPLES)]


def patch_question(
    case: Case,
    evidence: list[list[Event]],
    instructions: Instructions,
    context_tokens: int,
    language: str,
    wish: str = "",
) -> Question:
    room = room_for_data("patch", context_tokens)
    shown = "\n\n".join(
        "\n".join([f"## {example[0].thread[:40]}", *map(describe, example)]) for example in evidence if example
    )
    data = (
        tagged("finding", _about(case))
        + tagged("evidence", clip(shown, room // 4))
        + tagged("tried", clip("\n\n".join(_as_diff(patch) for patch in case.committed[-2:]), room // 8))
        + tagged("draft", clip(_as_diff(case.patch), room // 8) if case.patch else "")
        + tagged("wish", clip(visible(redact(wish)), room // 8))
    )
    terms = set(_WORD.findall(f"{case.finding.detection.subject} {case.finding.detection.examples} {shown}".lower()))
    return Question("patch", language, data + _files(case, instructions, terms, room - len(data)))


def _about(case: Case) -> str:
    finding, cause = case.finding, case.finding.cause
    lines = [finding.pattern, finding.title, finding.diagnosis, f"Seen in {case.sessions} sessions."]
    if (rescue := finding.detection.remedy) and rescue.sessions:
        lines.append(f"What worked next: {rescue.new}, instead of {rescue.old}")
    if cause:
        lines.append(f"Line {cause.line} of {cause.file} seems {cause.blame}: {cause.text}")
    return "\n".join(filter(None, lines))


def _as_diff(patch: Patch) -> str:
    removed, added = patch.changed_lines
    return "\n".join([patch.file, *(f"-{line}" for line in removed), *(f"+{line}" for line in added)])


def _files(case: Case, instructions: Instructions, terms: set[str], room: int) -> str:
    """Those in context and the rest of their skills are shown; of the others there is room for the names."""
    context = case.finding.detection.context
    loaded = instructions.loaded_in(context)
    skills = {source.instruction.skill for source in loaded} - {""}
    related = [s for s in instructions.sources.values() if s.instruction.skill in skills and s not in loaded]
    named = {case.finding.cause.file if case.finding.cause else "", case.patch.file if case.patch else ""}
    wanted = sorted([*loaded, *related], key=lambda source: (source.file not in named, not source.instruction.skill))
    wanted = wanted[: max(room // (_SMALLEST_EXCERPT * 2), 1)]
    others = ", ".join(file for file, source in instructions.sources.items() if source not in wanted)
    rest = f"Other files, not shown: {clip(others, 200)}\n" if others else ""
    room -= len(rest)
    shown = {}
    for index, source in enumerate(sorted(wanted, key=lambda source: len(source.text))):  # small ones leave room over
        reach = "runs as code" if source.instruction.is_code else "yes" if source in loaded else "no"
        attributes = f' name="{source.file}" in_context="{reach}"'
        share = room // (len(wanted) - index) - len(attributes) - 20
        shown[source.file] = tagged("file", _excerpt(source, terms, share) or "(empty)", attributes)
        room -= len(shown[source.file])
    return "".join(shown[source.file] for source in wanted) + rest


def _excerpt(source: Source, terms: set[str], room: int) -> str:
    """The whole file, or the lines that have most to do with the evidence."""
    text = visible(redact(source.text)).strip()
    if len(text) <= room:
        return text
    lines = text.split("\n")
    relevance = [len(terms & set(_WORD.findall(line.lower()))) + line.startswith("#") / 2 for line in lines]
    kept = set()
    for index in sorted(range(len(lines)), key=lambda index: -relevance[index]):
        if lines[index] and (cost := len(lines[index]) + 5) <= room:
            kept.add(index)
            room -= cost
    gaps = {index for index in range(len(lines)) if index not in kept and (index - 1 in kept or not index)}
    return "\n".join(lines[index] if index in kept else lines[index] and "[…]" for index in sorted(kept | gaps))
