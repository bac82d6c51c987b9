"""The odds that a patch works: an estimate from a rubric, worked out by code for every author."""

from msgspec.structs import replace

from analysis.propose.escalation import needs_relay
from analysis.propose.remedies import avoid, stock
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.detection import Detection, Mistake
from store.records.patch import Author, Patch, PatchKind
from store.records.policy import SESSIONS_TO_OPEN
from store.records.proposal import Proposal

_BAND = 20
_ODDS = {
    PatchKind.SCRIPT: 80,
    PatchKind.GATE: 60,  # words that say STOP can still be talked round
    PatchKind.RULE: 60,
    PatchKind.CORRECTION: 60,
    PatchKind.REWORDING: 40,
    PatchKind.JUDGEMENT: 20,
}
_UNPROVEN_ODDS = 40


def rated(proposal: Proposal, case: Case, instructions: Instructions) -> Patch:
    """The proposal's patch with its odds in percent, and the reasons that lowered them."""
    patch = proposal.patch
    assert patch is not None
    kind, source = patch.kind, instructions.sources[patch.file]
    if kind is PatchKind.REMOVAL or patch.author is Author.IMPORT:
        return replace(patch, odds=None)
    detection = case.finding.detection
    is_relayed = patch.author is Author.DETECTOR and kind is not PatchKind.CORRECTION and needs_relay(detection, source)
    in_context = kind is PatchKind.SCRIPT or is_relayed or source.is_loaded_once_changed(detection.context)
    odds = _ODDS[kind] if in_context else _BAND
    lowered = []
    if odds > _UNPROVEN_ODDS and (is_relayed or not _is_borne_out(patch, detection)):
        odds = _UNPROVEN_ODDS
        lowered.append("unproven")
    if proposal.is_guess:
        odds -= _BAND
        lowered.append("guess")
    if case.standing.regression and not case.is_overwritten:
        odds -= _BAND
        lowered.append("regression")
    if case.finding.proposal and case.finding.proposal.is_scattered:
        odds -= _BAND
        lowered.append("scattered")
    odds = max(odds, _BAND)
    return replace(patch, odds=odds, in_context=in_context, lowered=tuple(lowered))


def _is_borne_out(patch: Patch, detection: Detection) -> bool:
    """Whether the logs show that following the patch ends the mistake, or it takes out the line that causes it."""
    remedy, kind = detection.remedy, patch.kind
    if patch.author is not Author.DETECTOR:
        if kind is PatchKind.SCRIPT or (kind is PatchKind.CORRECTION and _removes_the_failing_form(patch, detection)):
            return True
        if not (remedy and remedy.new and remedy.new in " ".join(patch.changed_lines[1])):
            return False
    if remedy is None or (remedy.kind == stock.NAME and kind is not PatchKind.CORRECTION):
        return False
    if detection.mistake is Mistake.KNOWN or (remedy.kind == avoid.NAME and detection.trigger):
        return True
    return max(remedy.sessions, remedy.tally.worked) >= SESSIONS_TO_OPEN


def _removes_the_failing_form(patch: Patch, detection: Detection) -> bool:
    """Whether the logs confirm that the corrected line was wrong. The model's word for it is not enough."""
    failing = {detection.subject, detection.detail, detection.remedy.old if detection.remedy else ""}
    return not failing.isdisjoint(patch.words_lost)
