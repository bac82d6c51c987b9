"""Runs a command in the wrong folder: an earlier `cd` has left the shell in one, or the project is in another.

Not flagged: a path that is missing from the root too, and agents whose shell starts afresh for each command.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, grouped, is_habit, most_usual, successes_of
from analysis.logs.calls import paths, shell
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.complaints import Lacks
from store.records.detection import Mistake, Trigger

_HABIT_SESSIONS = 3


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    lost = [attempt for attempt in attempts if _is_lost(attempt, history)]
    if lost:
        failures = [Occurrence.of(attempt) for attempt in lost]
        yield Sighting(
            Mistake.WRONG_FOLDER,
            Mistake.WRONG_FOLDER,
            failures,
            is_proven=is_habit(failures, history.shell_attempts, _HABIT_SESSIONS),
            subject=most_usual(attempt.left_in for attempt in lost),
            successes=successes_of(attempt for attempt in history.shell_attempts if attempt.left_in),
        )
    outside = [Occurrence.of(attempt) for attempt in attempts if _lacks_project(attempt) and attempt not in lost]
    for program, failures in grouped(outside, lambda failure: failure.word).items():
        uses = history.matching(Trigger(program, program=program)).attempts
        yield Sighting(
            Mistake.NO_PROJECT,
            f"{Mistake.NO_PROJECT}:{program}",
            failures,
            is_proven=is_habit(failures, uses, _HABIT_SESSIONS),
            subject=program,
            successes=successes_of(uses),
        )


def _lacks_project(attempt: Attempt) -> bool:
    return attempt.complaint is not None and attempt.complaint.lacks is Lacks.PROJECT


def _is_lost(attempt: Attempt, history: History) -> bool:
    """Whether the call failed because an earlier `cd` had left the shell in another folder."""
    complaint = attempt.complaint
    if attempt.left_in and (attempt.call.failed or complaint) and _works_from_the_root(attempt):
        return True
    if not attempt.left_in or complaint is None or complaint.command is None or complaint.command.folder:
        return False
    if complaint.lacks is not Lacks.PATH or not paths.is_inside(complaint.word):
        return complaint.lacks is Lacks.PROJECT and not _looked_in_the_root(attempt)
    from_root = attempt.transcript.path(complaint.word, attempt.call)
    return history.has_seen(from_root) and attempt.path(complaint.word) != from_root


def _looked_in_the_root(attempt: Attempt) -> bool:
    """Whether the error misses a file of the root itself. Then the shell was back there, whatever `cd` came before."""
    root = attempt.transcript.root_of(attempt.call)
    return len(root) > 1 and re.search(rf"{re.escape(root)}/[\w-]+\.\w+(?![\w/])", attempt.call.text) is not None


def _works_from_the_root(attempt: Attempt) -> bool:
    """Whether a file was not found, and the very same command ran once the agent had gone back to the root."""
    if "no such file" not in attempt.call.text.lower() or any(command.folder for command in attempt.commands):
        return False
    tried = {command.words for command in shell.working(attempt.commands)}
    for later in attempt.later[:2]:
        if later.ran and any(c.words in tried and later.path(".", c) == "." for c in later.commands):
            return True
    return False
