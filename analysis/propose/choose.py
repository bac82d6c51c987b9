"""Which patch wins: one pure function that checks, rates and picks among a finding's proposals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analysis.propose.checks import flaw_of_advice, flaw_of_patch, with_warnings
from analysis.propose.escalation import files_to_correct
from analysis.propose.odds import rated
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.finding import AWAITS_MODEL
from store.records.patch import Author, Patch, PatchKind
from store.records.proposal import Blame, Cause, Proposal
from store.records.rehearsal import Rehearsal, subject_of
from store.text.phrase import Phrase, phrase


@dataclass(frozen=True)
class Choice:
    """What a card offers."""

    cause: Cause | None
    patch: Patch | None
    advice: Phrase | None  # what to do where there is no patch, or else what would be better still
    rehearsal: Rehearsal | None = None
    uncorrected: tuple[str, ...] = ()  # the files that hold the wrong line, where one patch does not mend them all


def choose(case: Case, proposals: Sequence[Proposal], instructions: Instructions) -> Choice:
    """Take the first patch that passes the checks, unless another has done better in a rehearsal."""
    cause = cause_among(proposals)
    patches = passing(case, proposals, instructions)
    patch = next(patches, None)
    if patch is None:
        return Choice(cause, None, _advice(case, proposals, instructions))
    best = _rehearsal_of(patch, case, instructions)
    if case.finding.rehearsals and may_have_rivals(patch, case):
        for rival in patches:
            result = _rehearsal_of(rival, case, instructions)
            if result and result.beats(best):
                patch, best = rival, result
    better_fix = _better_fix(patch, case, proposals, instructions)
    return Choice(cause, patch, better_fix, best, _uncorrected(patch, case, proposals, instructions))


def cause_among(proposals: Sequence[Proposal]) -> Cause | None:
    for proposal in proposals:
        if proposal.cause or proposal.denies_cause:
            return proposal.cause
    return None


def passing(case: Case, proposals: Sequence[Proposal], instructions: Instructions) -> Iterator[Patch]:
    """The patches that pass the checks, rated, and the best first. One that needs a warning comes after all others."""
    cause = cause_among(proposals)
    needs_repair = any(proposal.needs_repair for proposal in _with_sound_advice(case, proposals, instructions))
    warned = []
    for proposal in proposals:
        if proposal.patch is None:
            continue
        outlasts_verdict = proposal.author is Author.OWNER or proposal.patch.kind is PatchKind.REMOVAL
        if (needs_repair and not outlasts_verdict) or flaw_of_patch(proposal, case, cause, instructions):
            continue
        if proposal.author is Author.OWNER:
            yield proposal.patch
            continue
        patch = with_warnings(rated(proposal, case, instructions), case, instructions)
        if patch.loosens or patch.override:
            warned.append(patch)
        else:
            yield patch
    yield from warned


def may_have_rivals(patch: Patch, case: Case) -> bool:
    """What the owner chose has none: their own words, a fix that is to be put back, or the rest of a correction."""
    return not (patch.author is Author.OWNER or case.is_overwritten or case.standing.unfinished)


def _rehearsal_of(patch: Patch, case: Case, instructions: Instructions) -> Rehearsal | None:
    subject = subject_of(patch, instructions.sources[patch.file].text)
    return next((result for result in case.finding.rehearsals if result.subject == subject), None)


def _with_sound_advice(case: Case, proposals: Sequence[Proposal], instructions: Instructions) -> list[Proposal]:
    return [proposal for proposal in proposals if proposal.advice and not flaw_of_advice(proposal, case, instructions)]


def _better_fix(patch: Patch, case: Case, proposals: Sequence[Proposal], instructions: Instructions) -> Phrase | None:
    """The repair that the patch only works round, if there is one."""
    keeps_draft = case.was_consulted and case.finding.proposal is not None and case.finding.proposal.patch is None
    for proposal in _with_sound_advice(case, proposals, instructions):
        is_for_it = proposal.patch.same_change(patch) if proposal.patch else keeps_draft
        if proposal.author is Author.MODEL and is_for_it:
            return proposal.advice
    return case.finding.detection.repair if case.finding.detection.remedy else None


def _advice(case: Case, proposals: Sequence[Proposal], instructions: Instructions) -> Phrase | None:
    """What a card with no patch says: a repair, why the file takes no patch, other advice, or that none is known."""
    cause, advising = cause_among(proposals), _with_sound_advice(case, proposals, instructions)
    for proposal in advising:
        if proposal.needs_repair:
            return proposal.advice
    for proposal in proposals:
        flaw = flaw_of_patch(proposal, case, cause, instructions)
        if flaw and flaw.obstacle:
            return flaw.obstacle
    if advising:
        return advising[-1].advice  # code's, which is specific where there is any
    if not case.policy.is_counted_by_code:
        return AWAITS_MODEL
    return phrase("advice-wrong-line" if cause and cause.blame is Blame.WRONG else "advice-no-rule")


def _uncorrected(
    patch: Patch, case: Case, proposals: Sequence[Proposal], instructions: Instructions
) -> tuple[str, ...]:
    if patch.kind is not PatchKind.CORRECTION:
        return ()
    first = case.finding.proposal
    if patch.author is Author.MODEL and first and first.patch and first.second and first.second.patch:
        return first.patch.file, first.second.patch.file
    codes_cause = cause_among([proposal for proposal in proposals if proposal.author is Author.DETECTOR])
    files = tuple(source.file for source in files_to_correct(case, codes_cause, instructions))
    return files if len(files) > 1 or case.standing.unfinished else ()
