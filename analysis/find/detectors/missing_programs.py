"""Runs a program that the shell cannot find, or Python outside the project's environment.

Not flagged: asking whether a program is there, and a program that has been found since.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.environment import is_bare_python, venv_launcher
from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, grouped, most_usual, sessions_of
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.complaints import Lacks
from store.records.detection import Mistake, Trigger
from store.text.phrase import phrase

_MODULE_SESSIONS = 3  # agents try an import to see whether it is there, so twice is no habit yet


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    failures = [Occurrence.of(attempt) for attempt in attempts if _lacks_program(attempt) or _lacks_module(attempt)]
    outside = _outside_venv(failures)
    if outside:
        subject = most_usual(failure.command.program for failure in outside if failure.command)
        yield Sighting(Mistake.OUTSIDE_VENV, Mistake.OUTSIDE_VENV, outside, subject=subject)
    rest = [failure for failure in failures if failure not in outside]
    for (is_module, name), alike in grouped(rest, lambda failure: (_is_module(failure), failure.word)).items():
        yield _missing_module(name, alike, history) if is_module else _missing_program(name, alike)


def _missing_program(name: str, failures: list[Occurrence]) -> Sighting:
    return Sighting(
        Mistake.MISSING_PROGRAM,
        f"{Mistake.MISSING_PROGRAM}:{name}",
        failures,
        subject=name,
        trigger=Trigger(name, written=name),
        repair=phrase("repair-install", program=name),
        is_proven=sessions_of(failures) >= _MODULE_SESSIONS or not _is_a_skill(name, failures),
        claims_absence=True,
    )


def _is_a_skill(name: str, failures: list[Occurrence]) -> bool:
    """Whether the agent tried a skill's name as a program, which nobody should be told to install."""
    return any(f"skills/{name}/" in call.target for failure in failures for call in failure.transcript.calls)


def _missing_module(name: str, failures: list[Occurrence], history: History) -> Sighting:
    # An installation in any session ends it, unless the error came back afterwards.
    last = max(failure.event.at for failure in failures)
    later = [attempt.call.target.lower() for attempt in history.shell_attempts if attempt.call.at > last]
    is_installed = any("install" in command and name.lower() in command for command in later)
    return Sighting(
        Mistake.MISSING_MODULE,
        f"{Mistake.MISSING_MODULE}:{name}",
        failures,
        is_proven=sessions_of(failures) >= _MODULE_SESSIONS and not is_installed,
        subject=name,
        repair=phrase("repair-module", module=name),
    )


def _outside_venv(failures: list[Occurrence]) -> list[Occurrence]:
    """All failures of a bare Python, if the project's environment mended them in more than one session."""
    bare = [failure for failure in failures if failure.command and is_bare_python(failure.command)]
    mended = [failure for failure in bare if _is_mended_by_venv(failure)]
    return bare if sessions_of(mended) > 1 and sessions_of(mended) * 3 >= sessions_of(bare) else []


def _is_mended_by_venv(failure: Occurrence) -> bool:
    tries = failure.attempt.next_tries() if failure.attempt else ()
    return any(venv_launcher(failure, later) for later in tries)


def _lacks_program(attempt: Attempt) -> bool:
    complaint = attempt.complaint
    if complaint is None or complaint.lacks is not Lacks.PROGRAM:
        return False
    uses = [command for command in attempt.commands if command.written == complaint.word]
    only_asks = bool(uses) and all(use.asks_for_help and len(use.arguments) == 1 for use in uses)
    return not only_asks


def _lacks_module(attempt: Attempt) -> bool:
    if attempt.complaint is None or attempt.complaint.lacks is not Lacks.MODULE:
        return False
    only_imports = re.search(
        r"""-c ["']import [\w., ]+(?:; ?print\((?:[\w.]+__|\W*[\w ]*\W*)\))?["']""", attempt.call.target
    )
    return only_imports is None


def _is_module(failure: Occurrence) -> bool:
    return failure.attempt is not None and _lacks_module(failure.attempt)
