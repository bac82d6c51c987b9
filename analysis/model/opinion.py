"""Which findings the model is asked to diagnose and patch."""

from analysis.drafting.escalation import is_useless
from store.case import Case
from store.patch import Author
from store.status import Status


def wants_opinion(case: Case) -> bool:
    """Once per finding, and again after a commit, when its patch is gone, or when one held back has doubled."""
    sessions, commits = case.finding.consulted_at or (0, -1)
    if case.standing.held and case.status is Status.WATCH:
        return case.sessions >= 2 * sessions
    if case.status is not Status.OPEN or case.finding.detection.needs_repair or is_useless(case):
        return False
    if case.patch and (case.vanished or case.patch.author is Author.OWNER):
        return False
    advice = case.finding.advice
    return commits != len(case.committed) or (
        case.patch is None and (not advice or advice.key == "advice-awaits-model")
    )
