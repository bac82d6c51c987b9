"""The same program, under the name that it has here: `python` → `python3`, `docker-compose` → `docker compose`."""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.remedy import RemedyType, by_rescue
from store.records.detection import Mistake, Remedy, Trigger

NAME = "replace-program"
_RENAMED = {
    "fd": "fdfind",
    "bat": "batcat",
    "node": "nodejs",
    "python": "py",
    "python3": "py",
    "timeout": "gtimeout",
    "docker-compose": "docker compose",
}
# Only these are one program in several versions. `base64` and `base32` are two.
_VERSIONED = re.compile(r"(python|pip|lua|php|ruby|perl|gcc-|clang-|sqlite)(\d*)[\d.]*")


def prove(sighting: Sighting, history: History) -> Remedy | None:
    def propose(failure: Occurrence, later: Attempt) -> Remedy | None:
        for command in later.commands:
            words = [*" ".join(command.launchers).split(), *command.words]
            for name in (words[0], " ".join(words[:2])):
                if command.shows_errors and not command.asks_for_help and _is_other_name(failure.word, name):
                    return _remedy(failure.word, name)
        return None

    return by_rescue(sighting, propose) or _known_to_work(sighting.subject, history)


def correct(text: str, remedy: Remedy) -> str:
    return re.sub(rf"(^|[`;&|$] *| {{2}}){re.escape(remedy.old)}(?= )", lambda found: found[1] + remedy.new, text)


def _is_other_name(missing: str, name: str) -> bool:
    if _RENAMED.get(missing) == name:
        return True
    old, new = _VERSIONED.fullmatch(missing), _VERSIONED.fullmatch(name)
    if (
        old is None or new is None or old[1] != new[1] or name == missing or "." in missing
    ):  # a minor version is meant exactly
        return False
    if old[2] and new[2]:
        return old[2] == new[2]
    return "2" not in (old[2], new[2])  # whoever asks for Python 2 means it, and nobody else does


def _known_to_work(missing: str, history: History) -> Remedy | None:
    """The remedy of adding a 3 to the name, if that program works somewhere in these logs."""
    remedy = _remedy(missing, f"{missing}3")
    assert remedy.trigger is not None
    is_same_program = _is_other_name(missing, remedy.new)
    return remedy if is_same_program and history.matching(remedy.trigger).successes else None


def _remedy(missing: str, name: str) -> Remedy:
    program, *subcommands = name.split()
    return Remedy(NAME, missing, name, trigger=Trigger(name, written=program, subcommands=tuple(subcommands)))


REMEDY = RemedyType(NAME, (Mistake.MISSING_PROGRAM,), prove, correct)
