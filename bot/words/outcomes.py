"""What has become of a finding since the owner was told of it, in one line."""

from enum import StrEnum

from bot.words import describe
from bot.words.catalogue import Catalogue
from store.records.case import Case
from store.records.detection import Support
from store.records.entry import Verb, Verdict
from store.records.status import Status


class Fate(StrEnum):
    UNCHANGED = "unchanged"  # it waits for the owner, or for a verdict, or was rejected
    BACK = "back"  # too soon for a push of its own
    FIXED = "fixed"
    RECOVERED = "recovered"  # the job or the call works again, or is no longer used
    STOPPED = "stopped"  # the agent no longer does it
    WITHDRAWN = "withdrawn"  # the logs no longer show it to be a mistake


def fate_of(case: Case) -> Fate:
    standing, detection = case.standing, case.finding.detection
    if case.status is Status.REJECTED or standing.awaits_restoring or case.policy.is_incident:
        return Fate.UNCHANGED
    if case.status is Status.OPEN:
        return Fate.BACK if standing.push_waits else Fate.UNCHANGED
    if standing.verdict is Verdict.WORKED:
        return Fate.FIXED
    if standing.is_paused:
        return Fate.UNCHANGED
    if detection.support is Support.OVER:
        was_broken = detection.repair is not None or not case.policy.takes_rules
        return Fate.RECOVERED if was_broken else Fate.STOPPED
    return Fate.WITHDRAWN if case.status is Status.WATCH else Fate.UNCHANGED


def has_come_back(case: Case) -> bool:
    """Whether it is open after a fix, or after it had closed by itself."""
    return case.standing.fix is not None or any(entry.verb is Verb.CLOSED for entry in case.journal)


def line(case: Case, title: str, say: Catalogue) -> str:
    """The title with the finding's fate, and for a fix what proves it."""
    fate = fate_of(case)
    said = f"{say(f'fate-{fate}')} {title}"
    return f"{said} · {describe.proof(case, say)}" if fate is Fate.FIXED else said
