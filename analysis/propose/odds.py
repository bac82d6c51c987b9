"""The odds that a patch works: an estimate from a rubric, worked out by code for every author."""

from msgspec.structs import replace

from analysis.propose.remedies import avoid, stock
from analysis.workspace.instructions import Source
from store.records.case import Case
from store.records.detection import Detection, Mistake
from store.records.patch import Author, Patch, PatchKind
from store.records.policy import SESSIONS_TO_OPEN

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


def rated(
    patch: Patch, kind: PatchKind, author: Author, case: Case, source: Source, *, is_guess: bool = False
) -> Patch:
    """The patch with its kind, its author, its odds in percent, and the reasons that lowered them."""
    if kind is PatchKind.REMOVAL:
        return replace(patch, kind=kind, author=author, odds=None)
    detection = case.finding.detection
    in_context = kind is PatchKind.SCRIPT or source.is_loaded_in(detection.context) or source.instruction.wakes_template
    odds = _ODDS[kind] if in_context else _BAND
    lowered = []
    if odds > _UNPROVEN_ODDS and not _is_borne_out(patch, kind, author, detection):
        odds = _UNPROVEN_ODDS
        lowered.append("unproven")
    if is_guess:
        odds -= _BAND
        lowered.append("guess")
    if case.standing.regression and not case.is_overwritten:
        odds -= _BAND
        lowered.append("regression")
    if case.finding.opinion.unrelated:
        odds -= _BAND
        lowered.append("scattered")
    odds = max(odds, _BAND)
    return replace(patch, kind=kind, author=author, odds=odds, in_context=in_context, lowered=tuple(lowered))


def _is_borne_out(patch: Patch, kind: PatchKind, author: Author, detection: Detection) -> bool:
    """Whether the logs show that following the patch ends the mistake, or it takes out the line that causes it."""
    remedy = detection.remedy
    if author is not Author.DETECTOR:
        if kind in (PatchKind.CORRECTION, PatchKind.SCRIPT):
            return True
        if not (remedy and remedy.new and remedy.new in " ".join(patch.changed_lines[1])):
            return False
    if remedy is None or (remedy.kind == stock.NAME and kind is not PatchKind.CORRECTION):
        return False
    if detection.mistake is Mistake.KNOWN or (remedy.kind == avoid.NAME and detection.trigger):
        return True
    return max(remedy.sessions, remedy.tally.worked) >= SESSIONS_TO_OPEN
