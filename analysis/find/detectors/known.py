"""Errors of widely used tools whose cause is known without a rescue. They are data: see `analysis/find/diagnostics`.

Not flagged: the same words in the output of a command that cannot have caused them.
"""

import re
from collections.abc import Iterator
from functools import cache

from ahocorasick_rs import AhoCorasick

from analysis.find.diagnostics import Diagnostic, Sign, diagnostics
from analysis.find.evidence.history import History
from analysis.find.evidence.trigger import nearly_always_fails
from analysis.find.sighting import Occurrence, Sighting, grouped, sessions_of, successes_of
from analysis.logs.calls.attempt import Attempt
from store.records.detection import Mistake, Remedy, Tally, Trigger
from store.text.phrase import phrase

_REMOTE = re.compile(
    r"(?:^|[;&|]\s*)(?:(?:sshpass .*)?ssh |(?:docker|podman|kubectl)(?: compose)? (?:exec|run) .*sh -)"
)
_SIGNS_WORDED = 3  # more would make a rule too long to be read


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    signs = [(diagnostic, sign) for diagnostic in diagnostics().values() for sign in diagnostic.signs]
    any_sign = AhoCorasick([words for _, sign in signs for words in sign.says])
    sighted: dict[tuple[str, str], dict[Occurrence, Sign]] = {}
    for attempt in attempts:
        call = attempt.call
        may_show = attempt.is_shell or call.failed
        if not may_show or not any_sign.find_matches_as_indexes(call.text) or _is_remote(call.target):
            continue
        for diagnostic, sign in signs:
            found = sign.find(call.target, call.text, failed=call.failed)
            if found and (attempt.is_shell or sign.any_tool):
                failure = Occurrence.of(attempt, found.line, word=found.word)
                sighted.setdefault((diagnostic.name, found.subject), {})[failure] = sign
                break
    for (name, subject), signs_of in sighted.items():
        yield _sighting(diagnostics()[name], subject, signs_of, history)


def _is_remote(command: str) -> bool:
    """Whether the command runs on another machine or in a container, whose errors make no rule for this one."""
    return _REMOTE.search(command) is not None


def _sighting(diagnostic: Diagnostic, subject: str, signs_of: dict[Occurrence, Sign], history: History) -> Sighting:
    failures = list(signs_of)
    by_sign = grouped(failures, signs_of.__getitem__)
    signs = sorted(by_sign, key=lambda sign: -sessions_of(by_sign[sign]))
    successes = {sign: _successes(sign, history) for sign in signs}
    holding = [sign for sign in signs if _holds_here(sign, by_sign[sign], successes[sign])][:_SIGNS_WORDED]
    failed = {failure.attempt for failure in failures}
    sighting = Sighting(
        Mistake.KNOWN,
        ":".join(filter(None, (diagnostic.name, subject))),
        failures,
        is_proven=bool(holding) and sessions_of(failures) >= diagnostic.sessions,
        subject=subject,
        diagnostics=(diagnostic.name, *(sign.name for sign in holding)),
        successes=successes_of(attempt for sign in signs for attempt in successes[sign] if attempt not in failed),
    )
    if signs[0].trigger:
        sighting.trigger = Trigger(signs[0].trigger, pattern=signs[0].command)
    if diagnostic.rule:
        sighting.remedy = Remedy("known", scope=subject)
    if diagnostic.repair:
        sighting.repair = phrase(f"repair-{diagnostic.name}", subject=subject)
    return sighting


def _holds_here(sign: Sign, failures: list[Occurrence], successes: list[Attempt]) -> bool:
    """Whether the sign's rule is true here. It must not ban a spelling that works, as it may with two shells."""
    if not sign.trigger:
        return True
    first = min(failure.event.at for failure in failures)
    worked = {attempt for attempt in successes if attempt.call.at > first} - {failure.attempt for failure in failures}
    return nearly_always_fails(Tally(len(failures), len(worked)))


def _successes(sign: Sign, history: History) -> list[Attempt]:
    """The commands that could have met the sign's error, and worked."""
    if not sign.command:  # nothing tells which those are
        return []
    applies_to = cache(sign.applies_to)  # most commands come many times
    return [a for a in history.shell_attempts if a.worked and applies_to(a.call.target) and a.shows_errors]
