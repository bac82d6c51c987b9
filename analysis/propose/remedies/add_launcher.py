"""The program belongs to the project's environment, and runs through its launcher: `pytest` → `uv run pytest`.

Only package managers' launchers count. `sudo` and variables change what a command may do, and are no remedy.
"""

import re

from analysis.find.evidence.environment import launcher_of, venv_launcher
from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.remedy import RemedyType, by_rescue
from store.records.detection import Mistake, Remedy, Trigger

NAME = "add-launcher"


def prove(sighting: Sighting, _: History) -> Remedy | None:
    def propose(failure: Occurrence, later: Attempt) -> Remedy | None:
        if sighting.mistake is Mistake.OUTSIDE_VENV:
            launcher = venv_launcher(failure, later)
            new = f"{launcher}python" if launcher.endswith("/") else launcher
        else:
            launcher = launcher_of(failure.word, later)
            new = f"{launcher}{failure.word}" if launcher.endswith("/") else f"{launcher} {failure.word}"
        if not launcher:
            return None
        return Remedy(
            NAME, sighting.subject, new, trigger=Trigger(launcher, pattern=re.escape(launcher.removeprefix("~")))
        )

    return by_rescue(sighting, propose)


REMEDY = RemedyType(NAME, (Mistake.OUTSIDE_VENV, Mistake.MISSING_PROGRAM), prove)
