"""Reads the model's answer about a finding, and checks each part of it against the files and the evidence."""

import dataclasses
import re
from dataclasses import dataclass

from msgspec.structs import replace

from analysis.llm.asking import Item, Unusable, text_field
from analysis.propose.draft import locate
from analysis.propose.model.limits import check_limits
from analysis.propose.model.patch_question import Evidence
from analysis.propose.odds import rated
from analysis.propose.wording import is_hedged
from analysis.workspace import placement
from analysis.workspace.instructions import Instructions, Source
from store.records.case import Case
from store.records.finding import Blame, Cause
from store.records.opinion import NamedLine
from store.records.patch import Author, Patch, PatchKind
from store.text.clean import one_line
from store.text.problem import Problem

_CODE_SPAN = re.compile(r"`[^`\n]+`")


@dataclass(frozen=True)
class Proposal:
    verdict: str  # mistake, repair or ordinary
    diagnosis: str
    title: str
    repair: str
    unrelated: bool
    cause: NamedLine | None
    denies_cause: bool
    is_cause_lost: bool  # it named a line that is in no file
    patch: Patch | None
    split: Item
    miscited: list[int]  # the events of occurrences that do not show the mistake


def read_proposal(
    item: Item, case: Case, evidence: Evidence, instructions: Instructions, *, needs_patch: bool
) -> Proposal:
    """Check the model's answer and rate its patch. Raises Unusable if it has no verdict, or the patch fails a check."""
    verdict, diagnosis = item.get("verdict"), text_field(item, "diagnosis", 500)
    if verdict not in ("mistake", "ordinary", "repair") or len(diagnosis) < 10:
        raise Unusable("verdict")
    named, unrelated, split = item.get("cause"), item.get("unrelated") is True, item.get("split")
    line = _named_line(named, instructions)
    patch = None
    has_nothing_to_offer = case.patch is None and not case.policy.is_counted_by_code
    if needs_patch or (verdict == "mistake" and (isinstance(item.get("patch"), dict) or has_nothing_to_offer)):
        patch = _checked(item.get("patch"), case, evidence, instructions)
        cause = locate(line, instructions) or (None if named == "none" else case.finding.cause)
        opinion = replace(case.finding.opinion, unrelated=unrelated)
        judged = dataclasses.replace(case, finding=replace(case.finding, opinion=opinion))
        source = instructions.sources[patch.file]
        kind = _kind_of(patch, source, case, cause)
        patch = rated(patch, kind, Author.MODEL, judged, source, is_guess=item.get("guess") is True)
    return Proposal(
        verdict,
        diagnosis,
        text_field(item, "title", 120),
        text_field(item, "repair", 300),
        unrelated,
        line,
        denies_cause=named == "none",
        is_cause_lost=isinstance(named, dict) and line is None,
        patch=patch,
        split=split if isinstance(split, dict) else {},
        miscited=events_named(item.get("miscited"), case),
    )


def events_named(ids: object, case: Case) -> list[int]:
    """The events of the case's occurrences that are in the model's list of ids, such as `e12`."""
    named = {str(name) for name in ids} if isinstance(ids, list) else set()
    return [occurrence.event for occurrence in case.occurrences if f"e{occurrence.event}" in named]


def _named_line(named: object, instructions: Instructions) -> NamedLine | None:
    if not isinstance(named, dict) or not isinstance(quote := named.get("quote"), str):
        return None
    first_line = one_line(quote.strip().partition("\n")[0], 1000)
    line = NamedLine(str(named.get("file")), first_line, is_wrong=named.get("blame") != "ignored")
    return line if locate(line, instructions) else None


def _checked(proposed: object, case: Case, evidence: Evidence, instructions: Instructions) -> Patch:
    """The proposed patch, placed in its file. Raises Unusable with the first check that it fails."""
    if not isinstance(proposed, dict):
        raise Unusable("fields")
    fields = [proposed.get(key) or "" for key in ("file", "old_text", "new_text")]
    if not all(isinstance(value, str) for value in fields):
        raise Unusable("fields")
    file, old_text, new_text = (value.replace("\r\n", "\n") for value in fields)
    patch = Patch(file, old_text, new_text)
    if (source := instructions.sources.get(file)) is None:
        raise Unusable("file")
    removed, added = patch.changed_lines
    if (not added and not old_text) or (added and not removed and patch.is_in(source.text)):
        raise Unusable("nothing")
    if old_text and source.text.count(old_text) != 1:
        raise Unusable("anchor")
    check_limits(patch, evidence.events, (other.text for other in instructions.sources.values()))
    placed = [patch]
    if not old_text and not source.instruction.is_code:
        placed = list(placement.under_heading(source, patch.wording))
    for candidate in placed:
        if case.was_tried(candidate):
            raise Unusable("tried")
        try:
            instructions.check(candidate)
        except Problem:
            continue
        return candidate
    raise Unusable("unfit")


def _kind_of(patch: Patch, source: Source, case: Case, cause: Cause | None) -> PatchKind:
    """The patch's kind, read from its diff. The model's own word for it would let it set the odds."""
    removed, added = (" ".join(lines) for lines in patch.changed_lines)
    if source.instruction.is_code:
        return PatchKind.SCRIPT
    if "STOP" in added and "STOP" not in removed:
        return PatchKind.GATE
    if is_hedged(added) and not is_hedged(removed):
        return PatchKind.JUDGEMENT
    if removed and cause and cause.blame is Blame.WRONG and _touches(patch, source, cause) and not case.fix:
        return PatchKind.CORRECTION
    if not removed or removed in added or (is_hedged(removed) and not is_hedged(added)):
        return PatchKind.RULE
    corrects = not added or set(_CODE_SPAN.findall(removed)) - set(_CODE_SPAN.findall(added))
    return PatchKind.CORRECTION if corrects and not case.fix else PatchKind.REWORDING


def _touches(patch: Patch, source: Source, cause: Cause) -> bool:
    line = source.text.split("\n")[cause.line - 1] if cause.file == source.file else ""
    return any(removed.strip() in line for removed in patch.changed_lines[0])
