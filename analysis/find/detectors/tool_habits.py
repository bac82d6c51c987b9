"""Habits with the agent's own tools, whatever file or process they touch: edits that miss, reads that are too large.

Every agent slips like this now and then, and the tool's own error tells it what to do. So a slip is only watched,
unless it has a cause in this workspace or is a large share of the sessions' trouble.
"""

from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, grouped, is_habit, most_usual, sessions_of, successes_of
from analysis.logs.agents.agent import ToolError
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from store.records.detection import Mistake
from store.records.event import Mismatch
from store.records.finding import Severity

_HABITS = {
    ToolError.OLD_TEXT_ABSENT: Mistake.STALE_EDIT,
    ToolError.OLD_TEXT_AMBIGUOUS: Mistake.AMBIGUOUS_EDIT,
    ToolError.EDIT_BEFORE_READ: Mistake.UNREAD_EDIT,
    ToolError.CHANGED_SINCE_READ: Mistake.CHANGED_EDIT,
    ToolError.READ_TOO_LARGE: Mistake.LARGE_READ,
    ToolError.INPUT_CLOSED: Mistake.CLOSED_INPUT,
    ToolError.MEMORY_FULL: Mistake.MEMORY_FULL,
    ToolError.OUTSIDE_WORKSPACE: Mistake.OUTSIDE_WORKSPACE,
    ToolError.REFUSED_SLEEP: Mistake.REFUSED_SLEEP,
    ToolError.UNANSWERED: Mistake.UNANSWERED,
}
_HABIT_SESSIONS = 4
_MOSTLY = 0.6
_SHARE_OF_FAILURES, _SHARE_OF_SESSIONS = 0.2, 0.4
# The tool's error does not say how to avoid these.
_UNTOLD = (Mistake.CLOSED_INPUT, Mistake.REFUSED_SLEEP, Mistake.UNANSWERED)


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    slips = [attempt for attempt in attempts if attempt.tool_error in _HABITS]
    for error, alike in grouped(slips, lambda attempt: attempt.tool_error).items():
        assert error is not None
        failures = [Occurrence.of(attempt) for attempt in alike]
        uses = [use for tool in {attempt.call.tool for attempt in alike} for use in history.by_tool[tool]]
        # Writing to a closed input is no slip: it cannot work, and shows that the agent does not know that.
        is_proven = error is ToolError.INPUT_CLOSED or is_habit(failures, uses, _HABIT_SESSIONS)
        sighting = Sighting(_HABITS[error], _HABITS[error], failures, is_proven, successes=successes_of(uses))
        sighting.subject, sighting.severity = most_usual(attempt.call.tool for attempt in alike), Severity.LOW
        if error is ToolError.OLD_TEXT_ABSENT:
            _explain_misses(sighting)
        elif error is ToolError.READ_TOO_LARGE:
            file = _usual_file(alike)
            sighting.detail = file if paths.is_inside(file) else ""  # else it is some saved output
        is_general = sighting.mistake is _HABITS[error] and not sighting.detail and sighting.mistake not in _UNTOLD
        if is_general:
            sighting.is_proven &= _is_much_of_the_trouble(sighting, history)
        yield sighting


def _is_much_of_the_trouble(sighting: Sighting, history: History) -> bool:
    failed = sum(attempt.call.failed for attempt in history.attempts)
    is_in_many = sighting.sessions >= _SHARE_OF_SESSIONS * sessions_of(history.attempts)
    return is_in_many or len(sighting.occurrences) >= _SHARE_OF_FAILURES * failed


def _usual_file(attempts: list[Attempt]) -> str:
    """The file that most of the slips are about, in several sessions, if there is one."""
    by_file = grouped((a for a in attempts if a.call.target), lambda attempt: attempt.path(attempt.call.target))
    for file, own in by_file.items():
        if len(own) >= _MOSTLY * len(attempts) and sessions_of(own) > 1:
            return file
    return ""


def _explain_misses(sighting: Sighting) -> None:
    """Give the sighting a more exact mistake if its edits miss mostly in white space, or mostly in one file."""
    attempts = sighting.attempts
    compared = [attempt.call.mismatch for attempt in attempts if attempt.call.mismatch is not Mismatch.UNKNOWN]
    spacing = [mismatch for mismatch in compared if mismatch in (Mismatch.TABS, Mismatch.WHITESPACE)]
    if spacing and len(spacing) >= _MOSTLY * len(compared):
        sighting.mistake = Mistake.TAB_EDIT if most_usual(spacing) is Mismatch.TABS else Mistake.SPACING_EDIT
        sighting.pattern = sighting.mistake
    elif sighting.sessions >= _HABIT_SESSIONS and (file := _usual_file(attempts)):
        sighting.mistake, sighting.detail = Mistake.BUSY_FILE_EDIT, file
        sighting.occurrences = [
            each for each in sighting.occurrences if each.attempt and file in each.attempt.paths_used
        ]
    else:
        return
    sighting.severity = Severity.MEDIUM
