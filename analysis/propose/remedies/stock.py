"""The stock rule against a habit. Its detector has checked the premise, such as that edits miss only in tabs."""

from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting
from analysis.logs.calls import paths
from analysis.propose.remedies.remedy import RemedyType
from store.records.detection import Mistake, Remedy
from store.records.event import Role

NAME = "stock"
_HABITS = (
    *(Mistake.STALE_EDIT, Mistake.TAB_EDIT, Mistake.SPACING_EDIT, Mistake.BUSY_FILE_EDIT, Mistake.UNREAD_EDIT),
    *(Mistake.CHANGED_EDIT, Mistake.AMBIGUOUS_EDIT, Mistake.LARGE_READ, Mistake.CLOSED_INPUT, Mistake.MEMORY_FULL),
    *(Mistake.OUTSIDE_WORKSPACE, Mistake.UNANSWERED, Mistake.WRONG_FOLDER, Mistake.MISNAMED_NOTE),
    *(Mistake.GUESSED_DATE, Mistake.RUNAWAY_TURN, Mistake.STUCK_CHECK, Mistake.GUESSED_SKILL_PATH, Mistake.WRONG_HOME),
    *(Mistake.REFUSED_SLEEP, Mistake.SKILL_PREFIX),
)


def prove(sighting: Sighting, history: History) -> Remedy | None:
    if sighting.mistake is Mistake.UNREAD_EDIT:  # a tool that the logs never show cannot be recommended
        reader = next((a.call.tool for a in history.attempts if a.call.role is Role.READ), "")
        return Remedy(NAME, new=reader, scope=sighting.subject) if reader else None
    if sighting.mistake is Mistake.MISNAMED_NOTE:
        any_topic = sighting.subject.replace(paths.DATE_PLACEHOLDER, f"{paths.DATE_PLACEHOLDER}-*")
        return Remedy(NAME, sighting.subject, any_topic)
    return Remedy(NAME, sighting.detail, scope=sighting.subject)


def correct(text: str, remedy: Remedy) -> str:
    return text.replace(remedy.old, remedy.new) if remedy.old and remedy.new else text


REMEDY = RemedyType(NAME, _HABITS, prove, correct)
