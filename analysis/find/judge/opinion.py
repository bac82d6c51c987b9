"""Which findings the model is asked to diagnose and patch."""

from store.records.case import Case
from store.records.detection import Support
from store.records.finding import AWAITS_MODEL
from store.records.proposal import Proposal
from store.records.status import Status


def can_be_asked_about(case: Case) -> bool:
    """Whether a finding is open, or is an error that recurs and that the logs alone do not prove a mistake."""
    detection = case.finding.detection
    if case.policy.is_incident and case.policy.is_counted_by_code and case.status is Status.OPEN:
        return False  # the calls prove it, and no word in a log may talk it away
    is_unproven = detection.support is Support.UNPROVEN and case.policy.is_reviewed_by_model
    recurs = case.sessions >= case.policy.sessions_to_open
    return case.status is Status.OPEN or (case.status is Status.WATCH and is_unproven and recurs)


def wants_opinion(case: Case) -> bool:
    """Whether to ask the model about the finding now.

    It is asked once, and again after a commit or when its patch is gone. One that it held back must have doubled, or
    the judge must have noticed more about it: code's count alone would never show that.
    """
    if case.standing.held and case.status is Status.WATCH:
        sessions, _ = case.finding.consulted_at or (0, 0)
        has_news = case.policy.is_counted_by_code and bool(case.finding.opinion.noticed)
        return (has_news or case.sessions >= 2 * sessions) and case.finding.detection.support is not Support.OVER
    if second_due(case):
        return False
    if not can_be_asked_about(case) or case.fix_is_useless or case.owners_patch or case.overwritten_fix:
        return False
    return not case.was_consulted or case.finding.advice == AWAITS_MODEL


def second_due(case: Case) -> Proposal | None:
    """The model's correction of another file, if its first one has just been applied."""
    proposal = case.finding.proposal
    if proposal and proposal.patch and case.standing.unfinished and case.fix and case.fix.file == proposal.patch.file:
        return proposal.second
    return None
