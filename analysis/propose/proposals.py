"""Gathers a finding's proposals, each placed in its file as that is now. It only reads."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from analysis.find.judge.opinion import second_due
from analysis.propose.cause import find_cause, leaves_job_order, locate
from analysis.propose.checks import flaw_of_patch
from analysis.propose.choose import passing
from analysis.propose.escalation import patches_by_code, placed_again, restorations
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.detection import Mistake, Remedy
from store.records.entry import FIXES
from store.records.finding import SUGGESTS, WAS_REVERTED, WORDS_EXHAUSTED
from store.records.patch import Author, Patch, PatchKind
from store.records.proposal import Blame, Cause, Proposal
from store.text.phrase import Phrase, phrase


def proposals_for(case: Case, instructions: Instructions) -> list[Proposal]:
    """All the proposals, in the order of their authors' precedence."""
    return [
        *_by_owner(case, instructions),
        *_by_model(case, instructions),
        *_imported(case, instructions),
        *_by_code(case, instructions),
    ]


def as_drafted(case: Case, instructions: Instructions) -> Case:
    """The case with code's own cause, advice and first patch, which is what the model starts from."""
    others = _by_code(case, instructions)
    verdict = next(others)
    fitting = (other.patch for other in others if not flaw_of_patch(other, case, verdict.cause, instructions))
    finding = replace(case.finding, cause=verdict.cause, advice=verdict.advice)
    return dataclasses.replace(case, finding=finding, patch=None if verdict.needs_repair else next(fitting, None))


def _by_owner(case: Case, instructions: Instructions) -> Iterator[Proposal]:
    """Their own wording, and a fix that they had approved and that is gone from its file."""
    if case.owners_patch:
        for patch in placed_again(case.owners_patch, instructions):
            yield Proposal(Author.OWNER, patch)
    if (fix := case.overwritten_fix) and fix.file in instructions.sources:
        for patch in restorations(fix, instructions.sources[fix.file]):
            yield Proposal(Author.OWNER, patch)


def suggested_patch(case: Case, instructions: Instructions) -> Patch | None:
    """The patch that code would make if the finding's suggestion were proven."""
    case = _with_remedy(case, case.finding.detection.suggestion)
    return next(passing(case, list(_by_code(case, instructions)), instructions), None)


def _by_model(case: Case, instructions: Instructions) -> Iterator[Proposal]:
    stored = case.finding.proposal
    if stored is None:
        return
    is_current = case.was_consulted
    if second := second_due(case):
        stored, is_current = second, True
    proposal = replace(stored, patch=None, cause=locate(stored.cause, instructions))
    yield proposal
    if stored.patch and is_current and not case.fix_is_useless:
        for patch in placed_again(stored.patch, instructions):
            yield replace(proposal, patch=patch)


def _imported(case: Case, instructions: Instructions) -> Iterator[Proposal]:
    for patch in reversed(case.patches.values()):
        is_wanted = patch == case.patch or not case.policy.is_counted_by_code
        if patch.author is Author.IMPORT and is_wanted and not case.fix_is_useless:
            for placed in placed_again(patch, instructions):
                yield Proposal(Author.IMPORT, placed)


def _by_code(case: Case, instructions: Instructions) -> Iterator[Proposal]:
    """Code's verdict with its cause and advice, and then one proposal for each of its patches."""
    case = _without_lost_remedy(case, instructions)
    detection = case.finding.detection
    cause = find_cause(replace(detection, remedy=detection.remedy or detection.suggestion), instructions)
    repair = _only_repair(case, cause, instructions)
    advice = repair or _advice(case, cause)
    yield Proposal(Author.DETECTOR, cause=cause, advice=advice, needs_repair=repair is not None)
    for patch in patches_by_code(case, cause, instructions):
        if not leaves_job_order(patch, cause, instructions):  # the checks go by the card's cause, maybe the model's
            yield Proposal(Author.DETECTOR, patch, cause)


def _without_lost_remedy(case: Case, instructions: Instructions) -> Case:
    """The case without its remedy, if that is a file which has been deleted since it was seen."""
    detection = case.finding.detection
    if detection.remedy and detection.remedy.on_disk and not instructions.workspace.has(detection.remedy.new):
        return _with_remedy(case, None)
    return case


def _with_remedy(case: Case, remedy: Remedy | None) -> Case:
    detection = replace(case.finding.detection, remedy=remedy)
    return dataclasses.replace(case, finding=replace(case.finding, detection=detection))


def _only_repair(case: Case, cause: Cause | None, instructions: Instructions) -> Phrase | None:
    """What to do instead of a patch, if no further rule should be offered."""
    detection = case.finding.detection
    if detection.mistake is Mistake.MISSING_PATH and instructions.workspace.has(detection.subject):
        return phrase("advice-exists-now", path=detection.subject)
    if not case.policy.takes_rules:
        return detection.repair
    has_ignored_a_rule = case.standing.regression and case.fix and case.fix.kind is not PatchKind.CORRECTION
    if has_ignored_a_rule and not case.is_overwritten:
        return detection.repair
    if cause and cause.blame is Blame.IGNORED and not case.committed and _was_pasted(case, cause):
        return phrase("advice-rule-is-there", file=cause.file)
    return None


def _was_pasted(case: Case, cause: Cause) -> bool:
    """Whether the owner has put a proposed rule into the file by hand, which is no sign that it is ignored."""
    return any(patch.wording.strip("-*+ ") in cause.text for patch in case.patches.values() if patch.wording)


def _advice(case: Case, cause: Cause | None) -> Phrase | None:
    detection = case.finding.detection
    if detection.repair:
        return detection.repair
    if case.committed:
        return WORDS_EXHAUSTED if case.standing.fix or not _was_reverted(case) else WAS_REVERTED
    if suggestion := detection.suggestion:
        return phrase(SUGGESTS, form=suggestion.forms[0], sessions=suggestion.sessions)
    return phrase("advice-job", job=cause.job) if cause and cause.job else None


def _was_reverted(case: Case) -> bool:
    return any(entry.verb in FIXES and case.is_undone(entry) for entry in case.journal)
