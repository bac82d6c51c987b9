"""Reads the model's answer about a finding into a proposal."""

from dataclasses import dataclass

from msgspec.structs import replace

from analysis.llm.asking import Item, Unusable, text_field
from analysis.logs.agents.values import object_at
from analysis.propose.cause import locate
from analysis.workspace import placement
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.patch import Author, Patch, PatchKind
from store.records.proposal import Blame, Cause, Proposal
from store.text import prose
from store.text.clean import one_line
from store.text.phrase import phrase
from store.text.problem import Problem
from store.text.redact import redact


@dataclass(frozen=True)
class Answer:
    proposal: Proposal
    is_ordinary: bool  # the verdict that it is no mistake
    title: str
    diagnosis: str
    is_cause_lost: bool  # it named a line that is in no file
    split: Item
    miscited: list[int]  # the events of occurrences that do not show the mistake

    @property
    def offers_something(self) -> bool:
        """Whether it has a patch or a repair, which must pass the checks. The reason why it is ordinary is neither."""
        return self.proposal.patch is not None or (self.proposal.advice is not None and not self.is_ordinary)


def read_answer(item: Item, case: Case, instructions: Instructions, *, needs_patch: bool) -> Answer:
    """Raises Unusable if the answer lacks a verdict, or a patch that it must have."""
    verdict, diagnosis = item.get("verdict"), text_field(item, "diagnosis", 500)
    if verdict not in ("mistake", "ordinary", "repair") or len(diagnosis) < 10:
        raise Unusable("verdict")
    named = item.get("cause")
    proposal = Proposal(
        Author.MODEL,
        cause=_cause(named, instructions),
        denies_cause=named == "none",
        is_guess=item.get("guess") is True,
        is_scattered=item.get("unrelated") is True,
    )
    repair, has_patch = text_field(item, "repair", 400), isinstance(item.get("patch"), dict)
    has_nothing_to_offer = case.patch is None and not case.policy.is_counted_by_code
    is_patched = (verdict == "mistake" and (has_patch or has_nothing_to_offer)) or (verdict == "repair" and has_patch)
    if needs_patch or (is_patched and case.policy.takes_rules):
        patch = _patch(item.get("patch"), instructions)
        patch = replace(patch, kind=_kind_of(patch, case, shown_cause(proposal, case), instructions))
        advice = phrase("advice-by-model", reason=repair) if repair else None  # the patch is then a way round
        proposal = replace(proposal, patch=patch, advice=advice, second=_second(item.get("also"), patch, instructions))
    elif repair and verdict != "ordinary":
        needs_repair = verdict == "repair" or not case.policy.takes_rules
        proposal = replace(proposal, advice=phrase("advice-by-model", reason=repair), needs_repair=needs_repair)
    elif verdict == "repair" and case.policy.is_incident and not case.finding.detection.needs_repair:
        raise Unusable("json", 'an incident needs "repair", which says what to do now.')
    elif verdict == "repair" and not case.finding.detection.repair:  # else code's own advice is the better
        proposal = replace(proposal, advice=phrase("advice-by-model", reason=diagnosis), needs_repair=True)
    elif verdict == "ordinary" and case.patch is None:
        proposal = replace(proposal, advice=phrase("advice-by-model", reason=diagnosis))
    return Answer(
        proposal,
        is_ordinary=verdict == "ordinary",
        title=text_field(item, "title", 120),
        diagnosis=diagnosis,
        is_cause_lost=isinstance(named, dict) and proposal.cause is None,
        split=object_at(item, "split"),
        miscited=events_named(item.get("miscited"), case),
    )


def shown_cause(proposal: Proposal, case: Case) -> Cause | None:
    return proposal.cause or (None if proposal.denies_cause else case.finding.cause)


def events_named(ids: object, case: Case) -> list[int]:
    """The events of the case's occurrences that are in the model's list of ids, such as `e12`."""
    named = {str(name) for name in ids} if isinstance(ids, list) else set()
    return [occurrence.event for occurrence in case.occurrences if f"e{occurrence.event}" in named]


def _cause(named: object, instructions: Instructions) -> Cause | None:
    if not isinstance(named, dict) or not isinstance(quote := named.get("quote"), str):
        return None
    first_line = one_line(redact(quote.strip().partition("\n")[0]), 1000)
    blame = Blame.IGNORED if named.get("blame") == "ignored" else Blame.WRONG
    return locate(Cause(blame, str(named.get("file")), 0, first_line), instructions)


def _patch(proposed: object, instructions: Instructions) -> Patch:
    """The proposed patch. A new rule is put under its file's rules heading."""
    if not isinstance(proposed, dict):
        raise Unusable("fields")
    fields = [proposed.get(key) or "" for key in ("file", "old_text", "new_text")]
    if not all(isinstance(value, str) for value in fields):
        raise Unusable("fields")
    file, old_text, new_text = (value.replace("\r\n", "\n") for value in fields)
    patch, source = Patch(file, old_text, new_text, author=Author.MODEL), instructions.sources.get(file)
    if source is None:
        raise Unusable("file")
    if old_text or source.instruction.is_code or not patch.changed_lines[1]:
        return patch
    for placed in placement.under_heading(source, patch.wording):
        try:
            instructions.check(placed)
        except Problem:
            continue
        return replace(placed, author=Author.MODEL)
    raise Unusable("unfit")


def _second(proposed: object, first: Patch, instructions: Instructions) -> Proposal | None:
    """The correction of the same wrong words in another file. Anything else would be a change with no cause."""
    if first.kind is not PatchKind.CORRECTION or not isinstance(proposed, dict) or not proposed.get("old_text"):
        return None
    patch = replace(_patch(proposed, instructions), kind=PatchKind.CORRECTION)
    if patch.file == first.file or patch.words_lost.isdisjoint(first.words_lost):
        return None
    cause = _cause({"file": patch.file, "quote": patch.changed_lines[0][0]}, instructions)
    return Proposal(Author.MODEL, patch, cause) if cause else None


def _kind_of(patch: Patch, case: Case, cause: Cause | None, instructions: Instructions) -> PatchKind:
    """The patch's kind, read from its diff. The model's own word for it would let it set the odds."""
    removed, added = (" ".join(lines) for lines in patch.changed_lines)
    was_hedged, is_hedged = prose.has("hedge", removed), prose.has("hedge", added)
    if instructions.sources[patch.file].instruction.is_code:
        return PatchKind.SCRIPT
    if "STOP" in added and "STOP" not in removed:
        return PatchKind.GATE
    if is_hedged and not was_hedged:
        return PatchKind.JUDGEMENT
    if removed and cause and cause.blame is Blame.WRONG and not case.fix:
        return PatchKind.CORRECTION
    if not removed or removed in added or (was_hedged and not is_hedged):
        return PatchKind.RULE
    return PatchKind.REWORDING
