"""A convenience is not installed, and a standard program that does its job works here: `rg` → `grep`.

Installing it is the better fix, and the card says so.
"""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting, sessions_of
from analysis.propose.remedies.remedy import RemedyType
from store.records.detection import Mistake, Remedy, Trigger
from store.text.phrase import Phrase, phrase

NAME = "substitute-program"
_SUBSTITUTES = {
    "rg": ("grep", "Select-String"),
    "fd": ("find", "Get-ChildItem"),
    "tree": ("find", "Get-ChildItem"),
    "bat": ("cat",),
    "jq": ("python3", "python", "node"),
    "yq": ("python3", "python"),
    "bc": ("python3", "awk"),
    "sqlite3": ("python3", "python"),
    "unzip": ("python3",),
    "wget": ("curl",),
    "curl": ("wget",),
    "netstat": ("ss",),
    "ifconfig": ("ip",),
}


def prove(sighting: Sighting, history: History) -> Remedy | None:
    for name in _SUBSTITUTES.get(sighting.subject, ()):
        trigger = Trigger(name, pattern=rf"(?:^|[;|&(\n])\s*{re.escape(name)}\s")
        matched = history.matching(trigger)
        is_missing_too = any(use.complaint and use.complaint.word == name for use in matched.attempts)
        if not is_missing_too and sessions_of(use for use in matched.successes if use.shows_errors) > 1:
            return Remedy(NAME, sighting.subject, name, trigger=trigger)
    return None


def better_fix(remedy: Remedy, _: History) -> Phrase:
    return phrase("repair-install", program=remedy.old)


REMEDY = RemedyType(NAME, (Mistake.MISSING_PROGRAM,), prove, better_fix=better_fix)
