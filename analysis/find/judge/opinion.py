"""Which findings the model is asked to diagnose and patch."""

from store.records.case import Case
from store.records.detection import Support
from store.records.finding import AWAITS_MODEL
from store.records.policy import SESSIONS_TO_OPEN
from store.records.status import Status


def can_be_asked_about(case: Case) -> bool:
    """Whether a finding is open, or is an error that recurs and that the logs alone do not prove a mistake."""
    detection = case.finding.detection
    is_unproven = detection.support is Support.UNPROVEN and case.policy.is_reviewed_by_model
    recurs = case.sessions >= SESSIONS_TO_OPEN
    return case.status is Status.OPEN or (case.status is Status.WATCH and is_unproven and recurs)


def wants_opinion(case: Case) -> bool:
    """Whether to ask the model about the finding now.

    It is asked once, and again after a commit, when its patch is gone, or when one that it held back has doubled.
    """
    if case.standing.held and case.status is Status.WATCH:
        sessions, _ = case.finding.consulted_at or (0, 0)
        return case.sessions >= 2 * sessions and case.finding.detection.support is not Support.OVER
    if not can_be_asked_about(case) or case.fix_is_useless or case.owners_patch or case.overwritten_fix:
        return False
    return not case.was_consulted or case.finding.advice == AWAITS_MODEL
