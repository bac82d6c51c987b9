"""The stock rule against a habit. Its detector has checked the premise, such as that edits miss only in tabs."""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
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
_CLOCK = re.compile(r"(?:^|[ ;(])(Get-Date|date(?= \W?\+|$)|session_status)\b")


def prove(sighting: Sighting, history: History) -> Remedy | None:
    if sighting.mistake is Mistake.UNREAD_EDIT:  # a tool that the logs never show cannot be recommended
        reader = next((a.call.tool for a in history.attempts if a.call.role is Role.READ), "")
        return Remedy(NAME, new=reader, scope=sighting.subject) if reader else None
    if sighting.mistake is Mistake.MISNAMED_NOTE:
        any_topic = sighting.subject.replace(paths.DATE_PLACEHOLDER, f"{paths.DATE_PLACEHOLDER}-*")
        return Remedy(NAME, sighting.subject, any_topic)
    return Remedy(NAME, sighting.detail, _what_worked(sighting, history), sighting.subject)


def _what_worked(sighting: Sighting, history: History) -> str:
    """The tool that writes a busy file whole, or the call that tells the date, if it has in several sessions."""
    if sighting.mistake not in (Mistake.BUSY_FILE_EDIT, Mistake.GUESSED_DATE):
        return ""
    sessions: dict[str, set[int]] = {}
    for attempt in history.attempts:
        call = attempt.call
        if sighting.mistake is Mistake.BUSY_FILE_EDIT and call.role is Role.EDIT and call.tool != sighting.subject:
            name = call.tool if _rewrites_state(attempt, sighting.detail) else ""
        elif sighting.mistake is Mistake.GUESSED_DATE and (clock := _CLOCK.search(f"{call.tool} {call.target}")):
            name = clock[1]
        else:
            continue
        if name and attempt.worked:
            sessions.setdefault(name, set()).add(attempt.session)
    best = max(sessions, key=lambda name: len(sessions[name]), default="")
    return best if len(sessions.get(best, ())) > 1 else ""


def _rewrites_state(attempt: Attempt, file: str) -> bool:
    """Whether it writes a file of state whole, just after reading it. Written so, a list or a log may lose entries."""
    was_read = any(earlier.call.role is Role.READ and file in earlier.paths_used for earlier in attempt.earlier)
    return file.endswith(".json") and file in attempt.paths_used and "write" in attempt.call.tool.lower() and was_read


def correct(text: str, remedy: Remedy) -> str:
    return text.replace(remedy.old, remedy.new) if paths.DATE_PLACEHOLDER in remedy.new else text


REMEDY = RemedyType(NAME, _HABITS, prove, correct)
