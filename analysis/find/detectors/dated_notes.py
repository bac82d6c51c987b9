"""Reads a daily note that is not there, because it guessed the date or the notes are named otherwise.

Not flagged: today's or yesterday's note that nobody has written yet.
"""

import re
from collections.abc import Iterator
from datetime import date, datetime

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, Success, grouped, sessions_of, successes_of
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.complaints import Lacks
from store.records.detection import Mistake, Trigger
from store.records.event import Role

_DAYS_AHEAD = 1  # time zones explain one
_DAYS_BEHIND = 21  # looking back over the last weeks is deliberate
_GUESSING_SESSIONS = 3


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    failures = [Occurrence.of(attempt) for attempt in attempts if _reads_absent_note(attempt)]
    guessed = [failure for failure in failures if _is_far_off(failure, history)]
    if guessed:
        yield Sighting(
            Mistake.GUESSED_DATE,
            Mistake.GUESSED_DATE,
            guessed,
            is_proven=sessions_of(guessed) >= _GUESSING_SESSIONS,
            subject=_placeholder(guessed[-1]),
            successes=_reads_of(_placeholder(guessed[-1]), history),
        )
    for name, alike in grouped((f for f in failures if f not in guessed), _placeholder).items():
        if _has_longer_names(name, history) and not _reads_of(name, history):
            yield Sighting(Mistake.MISNAMED_NOTE, f"{Mistake.MISNAMED_NOTE}:{name}", alike, subject=name)


def _reads_absent_note(attempt: Attempt) -> bool:
    complaint = attempt.complaint
    if complaint is None or complaint.lacks is not Lacks.PATH or attempt.call.role is Role.EDIT:
        return False
    return paths.DATE.fullmatch(complaint.word.replace("\\", "/").rpartition("/")[2].removesuffix(".md")) is not None


def _placeholder(failure: Occurrence) -> str:
    return paths.DATE.sub(paths.DATE_PLACEHOLDER, failure.path)


def _is_far_off(failure: Occurrence, history: History) -> bool:
    try:
        named = date.fromisoformat(paths.DATE.findall(failure.word)[-1])
    except ValueError:
        return False
    today = datetime.fromtimestamp(failure.event.at, history.workspace.zone).date()
    return not -_DAYS_BEHIND <= (named - today).days <= _DAYS_AHEAD


def _reads_of(placeholder: str, history: History) -> list[Success]:
    """The calls that found a note of exactly that form."""
    form = re.compile(re.escape(placeholder).replace(re.escape(paths.DATE_PLACEHOLDER), paths.DATE.pattern))
    in_folder = history.matching(Trigger(placeholder, path=placeholder.rpartition("/")[0] or "-")).successes
    return successes_of(attempt for attempt in in_folder if any(map(form.fullmatch, attempt.paths_used)))


def _has_longer_names(placeholder: str, history: History) -> bool:
    """Whether the folder's notes have a topic after their date, and none is named by its date alone."""
    folder = placeholder.rpartition("/")[0]
    names = {
        path.rpartition("/")[2]
        for attempt in history.matching(Trigger(folder, path=folder or "-")).successes
        for path in attempt.paths_used
    }
    if folder and history.workspace.has(folder):
        names |= {path.name for path in (history.workspace.path / folder).glob("*.md")}
    endings = [name[match.end() :] for name in names if (match := paths.DATE.match(name))]
    return bool(endings) and ".md" not in endings
