"""The detectors. To add one, write its module and name it here.

A detector gets the attempts that no earlier one has claimed, and returns sightings of failures with one root cause.
"""

from collections.abc import Callable, Iterable

from analysis.find.detectors import (
    corrections,
    dated_notes,
    guards,
    incidents,
    job_conduct,
    jobs,
    known,
    loops,
    markup,
    missing_paths,
    missing_programs,
    providers,
    services,
    tool_calls,
    tool_habits,
    unexplained,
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
        *(known, missing_programs, dated_notes, wrong_folder, missing_paths, usage),
        *(tool_habits, guards, jobs, services, unknown_names, tool_calls, loops, job_conduct, unexplained),
        *(markup, providers, corrections, incidents),
    )
}

# Raise it when a detector counts or groups otherwise: all that was counted is then counted anew.
VERSION = "2"
