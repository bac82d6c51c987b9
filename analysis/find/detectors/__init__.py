"""The detectors. To add one, write its module and name it here.

A detector gets the attempts that no earlier one has claimed, and returns sightings of failures with one root cause.
"""

from collections.abc import Callable, Iterable

from analysis.find.detectors import (
    corrections,
    dated_notes,
    guards,
    guessed_code,
    incidents,
    job_conduct,
    jobs,
    known,
    lookups,
    loops,
    markup,
    missing_paths,
    missing_programs,
    providers,
    recurring,
    services,
    tool_calls,
    tool_habits,
    unknown_names,
    usage,
    wrong_folder,
)
from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting
from analysis.logs.calls.attempt import Attempt

Detector = Callable[[list[Attempt], History], Iterable[Sighting]]

DETECTORS: dict[str, Detector] = {
    module.__name__.rpartition(".")[2].replace("_", "-"): module.detect
    for module in (
        *(known, missing_programs, guessed_code, dated_notes, wrong_folder, missing_paths, usage),
        *(tool_habits, guards, jobs, services, unknown_names, tool_calls, loops, job_conduct, recurring, lookups),
        *(markup, providers, corrections, incidents),
    )
}

# Raise it when a detector counts or groups otherwise: all that was counted is then counted anew.
VERSION = "3"


def sight(history: History) -> list[Sighting]:
    """Run the detectors in order. A failed call goes to the first one that claims it."""
    sightings, free = [], history.attempts
    for name, detect in DETECTORS.items():
        claimed = set()
        for sighting in detect(free, history):
            sighting.source = name
            sightings.append(sighting)
            claimed.update(sighting.attempts)
        free = [attempt for attempt in free if attempt not in claimed]
    return sightings
