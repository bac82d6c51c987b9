"""The same program, under the name that it has here: `python` → `python3`, `docker-compose` → `docker compose`."""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.remedy import RemedyType, by_rescue
from store.records.detection import Mistake, Remedy, Trigger

NAME = "replace-program"
_RENAMED = {"fd": "fdfind", "bat": "batcat", "node": "nodejs", "python": "py", "python3": "py", "timeout": "gtimeout"}
_VERSION = re.compile(r"[\d.]+$")


def prove(sighting: Sighting, history: History) -> Remedy | None:
    def propose(failure: Occurrence, later: Attempt) -> Remedy | None:
        for command in later.commands:
            words = [*" ".join(command.launchers).split(), *command.words]
            for name in (words[0], " ".join(words[:2])):
                if command.shows_errors and _is_other_name(failure.word, name):
                    return _remedy(failure.word, name)
        return None

    return by_rescue(sighting, propose) or _known_to_work(sighting.subject, history)


def correct(text: str, remedy: Remedy) -> str:
    return re.sub(rf"(^|[`;&|$] *| {{2}}){re.escape(remedy.old)}(?= )", lambda found: found[1] + remedy.new, text)


def _is_other_name(missing: str, name: str) -> bool:
    is_other_version = name != missing and _VERSION.sub("", name) == _VERSION.sub("", missing)
    if re.search(r"[a-z]2(?:\.\d+)?$", missing):  # asked for by number, because the next version differs
        return False
    return is_other_version or _RENAMED.get(missing) == name or ("-" in missing and missing.replace("-", " ") == name)


def _known_to_work(missing: str, history: History) -> Remedy | None:
    """The remedy of adding a 3 to the name, if that program works somewhere in these logs."""
    remedy = _remedy(missing, f"{missing}3")
    assert remedy.trigger is not None
    return remedy if history.matching(remedy.trigger).successes else None


def _remedy(missing: str, name: str) -> Remedy:
    program, *subcommands = name.split()
    return Remedy(NAME, missing, name, trigger=Trigger(name, written=program, subcommands=tuple(subcommands)))


REMEDY = RemedyType(NAME, (Mistake.MISSING_PROGRAM,), prove, correct)
