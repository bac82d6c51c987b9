"""Uses a path that does not exist.

A missing path is a mistake only with more to show: it was run as a script, the file turned up elsewhere, an
instruction names it, or it is a habit.
Not flagged: looking before creating, an agent's optional notes, temporary files.
"""

import posixpath
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.evidence.meant_path import meant_path
from analysis.find.sighting import Occurrence, Sighting, grouped, most_usual, sessions_of
from analysis.logs.agents import AGENTS
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.complaints import Lacks
from store.records.detection import Mistake, Trigger
from store.records.event import Role
from store.text.phrase import phrase

_OPTIONAL = (".log", ".lock", ".pid")  # written when there is something to write, so their absence is an answer
_HABIT_SESSIONS = 6
_GUESSED_NAMES = 5
_FOLDER_SESSIONS = 3


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    failures = [Occurrence.of(attempt) for attempt in attempts if _misses_path(attempt)]
    if guessed := [failure for failure in failures if _guesses_skill_path(failure)]:
        yield Sighting(Mistake.GUESSED_SKILL_PATH, Mistake.GUESSED_SKILL_PATH, guessed, sessions_of(guessed) > 2)
        failures = [failure for failure in failures if failure not in guessed]
    if strayed := [failure for failure in failures if _guesses_home(failure, history)]:
        yield Sighting(Mistake.WRONG_HOME, Mistake.WRONG_HOME, strayed, subject=paths.home_of(strayed[-1].word))
        failures = [failure for failure in failures if failure not in strayed]
    missing = {failure.path for failure in failures}
    by_path = grouped(failures, lambda failure: _outermost(failure.path, missing, history))
    yield from _guessing_jobs(by_path, history)
    yield from _guessed_folders(by_path, history)
    for path, alike in _joined_by_meaning(by_path).items():
        yield _missing(path, alike, is_proven=all(failure.is_run for failure in alike) or _is_habit(alike))


def _missing(path: str, failures: list[Occurrence], *, is_proven: bool) -> Sighting:
    return Sighting(
        Mistake.MISSING_PATH,
        f"{Mistake.MISSING_PATH}:{path}",
        failures,
        is_proven=is_proven,
        subject=path,
        trigger=Trigger(path, path=path),
        claims_absence=True,
        proven_by_remedy=True,
    )


def _joined_by_meaning(by_path: dict[str, list[Occurrence]]) -> dict[str, list[Occurrence]]:
    """Several wrong names for one file are one mistake, which goes by the commonest."""
    joined: dict[str, list[Occurrence]] = {}
    names: dict[str, str] = {}  # the wrong name that stands for each file that was meant
    for path, alike in sorted(by_path.items(), key=lambda item: -len(item[1])):
        meant = most_usual([found for failure in alike if (found := meant_path(failure))] or [path])
        joined.setdefault(names.setdefault(meant, path), []).extend(alike)
    return joined


def _guessing_jobs(by_path: dict[str, list[Occurrence]], history: History) -> Iterator[Sighting]:
    """A sighting for each job that keeps guessing at new file names. Its paths are taken out of `by_path`."""
    guesses: dict[str, list[str]] = {}
    for path, alike in by_path.items():
        jobs = [failure.event.job for failure in alike]
        is_read = all(failure.event.role is Role.READ for failure in alike)
        if is_read and most_usual(jobs) and paths.is_inside(path) and not history.has_seen(path):
            guesses.setdefault(most_usual(jobs), []).append(path)
    for job, names in guesses.items():
        failures = [failure for name in names for failure in by_path[name]]
        if len(names) >= _GUESSED_NAMES and sessions_of(failures) >= _HABIT_SESSIONS:
            usual = max(names, key=lambda name: len(by_path[name]))
            for name in names:
                del by_path[name]
            repair = phrase("repair-guessed-files", job=job)
            pattern = f"{Mistake.GUESSED_FILES}:{job}"
            yield Sighting(Mistake.GUESSED_FILES, pattern, failures, subject=job, detail=usual, repair=repair)


def _guessed_folders(by_path: dict[str, list[Occurrence]], history: History) -> Iterator[Sighting]:
    """A sighting for each folder in which ever new files are sought, and none is found. They leave `by_path`."""
    for folder_of in (_first_folder, _last_folder):
        seldom = [path for path, alike in by_path.items() if sessions_of(alike) == 1]
        for folder, names in grouped(seldom, folder_of).items():
            failures = [failure for name in names for failure in by_path[name]]
            is_habit = bool(folder) and folder not in by_path and sessions_of(failures) >= _FOLDER_SESSIONS
            if is_habit and not history.has_seen(folder):
                for name in names:
                    del by_path[name]
                yield _missing(folder, failures, is_proven=False)


def _last_folder(path: str) -> str:
    return posixpath.dirname(path)


def _first_folder(path: str) -> str:
    return path.partition("/")[0] if paths.is_inside(path) and "/" in path else ""


def _misses_path(attempt: Attempt) -> bool:
    complaint = attempt.complaint
    if complaint is None or complaint.lacks is not Lacks.PATH:
        return False
    path = attempt.path(complaint.word, complaint.command)
    notes = [name.lower() for name in AGENTS[attempt.transcript.workspace.agent].optional_notes]
    is_a_note = path.lower().rpartition("/")[2] in notes
    is_optional = path.endswith(_OPTIONAL) or (is_a_note and not meant_path(Occurrence.of(attempt)))
    if paths.DATE.search(path) or is_optional or paths.TEMPORARY.match(path) or not paths.is_plain(path):
        return False
    is_created = any(later.changes_things and path in later.paths_used for later in attempt.later)
    return attempt.call.role is Role.EDIT or not is_created


def _guesses_skill_path(failure: Occurrence) -> bool:
    """Whether it read a skill from where it is not, and then found it elsewhere."""
    assert failure.attempt is not None
    ending = paths.endings(failure.path)[-1]
    found = (path for later in failure.attempt.later if later.worked for path in later.paths_used)
    return ending.endswith("/SKILL.md") and any(path.endswith(f"/{ending}") for path in found)


def _guesses_home(failure: Occurrence, history: History) -> bool:
    """Whether the path is in a home folder other than the agent's, in which nothing was ever found."""
    written, own = paths.home_of(failure.word), paths.home_of(failure.event.root)
    if not written or not own or written == own:
        return False
    return not any(attempt.worked and written in attempt.call.target for attempt in history.attempts)


def _outermost(path: str, missing: set[str], history: History) -> str:
    """The path under which to group this one: the missing folder above it, or the same file in the workspace."""
    if not paths.is_inside(path):
        path = next((end for end in paths.endings(path)[1:] if end in missing and paths.is_inside(end)), path)
    gone = (folder for folder in paths.ancestors(path) if folder in missing and not history.has_seen(folder))
    return next(gone, path)


def _is_habit(failures: list[Occurrence]) -> bool:
    """Whether the path is missed in enough sessions. Probes count only where several paths under it were relied on."""
    relied_on = [failure for failure in failures if failure.command is None or not failure.command.is_probe]
    is_folder = len({failure.path for failure in relied_on}) > 1
    return sessions_of(failures if is_folder else relied_on) >= _HABIT_SESSIONS
