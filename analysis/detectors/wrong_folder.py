"""Writes paths from the project's root while an earlier `cd` has left the shell in a subfolder.

Not flagged: a path that is missing from the root too, and agents whose shell starts afresh for each command.
"""

from collections.abc import Iterator

from analysis.calls import paths
from analysis.calls.attempt import Attempt
from analysis.calls.complaints import Lacks
from analysis.evidence.cluster import Cluster, Failure, most_usual, successes_of
from analysis.evidence.history import History
from store.detection import Mistake


def detect(attempts: list[Attempt], history: History) -> Iterator[Cluster]:
    lost = [attempt for attempt in attempts if _is_lost(attempt, history)]
    if lost:
        yield Cluster(
            Mistake.WRONG_FOLDER,
            Mistake.WRONG_FOLDER,
            [Failure.of(attempt) for attempt in lost],
            subject=most_usual(attempt.left_in for attempt in lost),
            successes=successes_of(attempt for attempt in history.shell_attempts if attempt.left_in),
        )


def _is_lost(attempt: Attempt, history: History) -> bool:
    complaint = attempt.complaint
    if not attempt.left_in or complaint is None or complaint.lacks is not Lacks.PATH or complaint.command is None:
        return False
    if not paths.is_inside(complaint.word) or complaint.command.folder:
        return False
    from_root = attempt.transcript.path(complaint.word, attempt.call)
    return history.has_seen(from_root) and attempt.path(complaint.word) != from_root
