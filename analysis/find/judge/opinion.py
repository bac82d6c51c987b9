"""Which findings the model is asked to diagnose and patch."""

from analysis.propose.escalation import is_useless
from store.records.case import Case
from store.records.detection import Mistake, Support
from store.records.finding import AWAITS_MODEL
from store.records.patch import Author
from store.records.policy import SESSIONS_TO_OPEN
from store.records.status import Status

# The model groups the owner's corrections while it judges, and nothing is left of a retired finding to ask about.
_ONLY_WATCHED = (Mistake.REPEATED_REQUEST, Mistake.RETIRED)


def can_be_asked_about(case: Case) -> bool:
    """Whether a finding is open, or is an error that recurs and that the logs alone do not prove a mistake."""
    detection = case.finding.detection
    is_unproven = detection.support is Support.UNPROVEN and detection.mistake not in _ONLY_WATCHED
    recurs = case.sessions >= SESSIONS_TO_OPEN
    return case.status is Status.OPEN or (case.status is Status.WATCH and is_unproven and recurs)


def wants_opinion(case: Case) -> bool:
    """Whether to ask the model about the finding now.

    It is asked once, and again after a commit, when its patch is gone, or when one that it held back has doubled.
    """
    sessions, commits = case.finding.consulted_at or (0, -1)
    if case.standing.held and case.status is Status.WATCH:
        return case.sessions >= 2 * sessions and case.finding.detection.support is not Support.OVER
    if not can_be_asked_about(case) or is_useless(case):
        return False
    if case.patch and (case.is_overwritten or case.patch.author is Author.OWNER):
        return False
    has_lost_its_patch = case.patch is None and case.finding.advice in (None, AWAITS_MODEL)
    return commits != len(case.committed) or has_lost_its_patch
