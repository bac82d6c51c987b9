"""A wrapper does not know the program that it is put before, and the program works by itself: `wrap bun` → `bun`.

A wrapper may be a sandbox or an allow-list. So it is dropped only before checks and commands that merely read,
and a missing wrapper is dropped only if it is `sudo`, without which a command may do less.
"""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.remedy import RemedyType, by_rescue, replace_whole
from store.records.detection import Mistake, Remedy, Trigger
from store.text.languages import any_of

NAME = "drop-wrapper"


def prove(sighting: Sighting, _: History) -> Remedy | None:
    return by_rescue(sighting, _without_sudo if sighting.mistake is Mistake.MISSING_PROGRAM else _unwrapped)


def correct(text: str, remedy: Remedy) -> str:
    if remedy.new:
        return replace_whole(text, f"{remedy.old} {remedy.new}", remedy.new)
    return re.sub(rf"(?<![\w./-]){remedy.old} (?!-)", "", text)


def prescription(remedy: Remedy | None) -> re.Pattern[str] | None:
    """Finds, in lower case, a line of prose that says always to use the wrapper, if that is what the remedy drops."""
    if remedy is None or remedy.kind != NAME:
        return None
    wrapper = re.escape(remedy.old.lower())
    always, verb = any_of("every_time"), any_of("order_to_prefix")
    return re.compile(rf"^(?=.*{always})(?=.*{verb})(?=.*\b{wrapper}\b)")


def _unwrapped(failure: Occurrence, later: Attempt) -> Remedy | None:
    failed = failure.command
    if failed is None or failed.arguments[:1] != (failure.word,):
        return None
    for command in later.commands:
        if command.words == failed.arguments and not command.launchers and (command.is_check or command.only_reads):
            return Remedy(NAME, failed.program, failure.word, trigger=Trigger(failure.word, written=failure.word))
    return None


def _without_sudo(failure: Occurrence, later: Attempt) -> Remedy | None:
    failed = failure.command
    if failed is None or failure.word != "sudo":
        return None
    is_same = any(command.words == failed.words and not command.launchers for command in later.commands)
    return Remedy(NAME, "sudo") if is_same else None


REMEDY = RemedyType(NAME, (Mistake.REJECTED_WORD, Mistake.MISSING_PROGRAM), prove, correct)
