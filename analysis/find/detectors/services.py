"""Keeps calling a service that turns it away: a site that blocks it, a page that is gone, a lost login.

Not flagged: a hiccup, a page that was asked for once or twice, and a site that also answers.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from analysis.find.evidence.history import History
from analysis.find.evidence.trigger import nearly_always_fails
from analysis.find.sighting import Occurrence, Sighting, grouped, sessions_of
from analysis.logs.calls import shell
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import http_status, lines_in
from store.records.detection import Mistake, Tally, Trigger
from store.records.event import Role
from store.text.phrase import phrase

_FETCHERS = ("curl", "wget")
_ADDRESS = re.compile(r"https?://(?:www\.)?([\w.-]+/[\w./@-]{1,80})(?![\w./@$%{-])")
_REFUSING = ("403", "451")
_PAGE_FOR_DATA = re.compile(r"Unexpected token '?<|^<(?:!doctype html|html|body)\b|Just a moment\.\.\.", re.IGNORECASE)
_ASKS_FOR_DATA = re.compile(r"\.json\b|\| *jq\b|JSON\.parse|json\.load")
_LOGIN_LOST = re.compile(
    r"(?i)invalid_grant|(?:token|key|credentials?|session)\b.{0,30}\b(?:expired|revoked)|not (?:logged|signed) in"
    r"|invalid (?:api[ _-]?key|credentials|token)|bad credentials|authentication (?:failed|required)|\bunauthori[sz]ed"
    r"|please run:? +\w+ (?:auth )?login"
)
_REFUSALS = 6
_SESSIONS = 3  # research comes back to a site twice by chance, and setting up a login takes a few tries


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    refusals: dict[Trigger, list[Occurrence]] = {}
    dead: dict[Trigger, list[Occurrence]] = {}
    lost_logins: dict[Trigger, list[Occurrence]] = {}
    for attempt in attempts:
        if attempt.call.role not in (Role.SHELL, Role.OTHER) or attempt.tool_error:
            continue
        if (line := _refusal_in(attempt)) and (trigger := _site_trigger(attempt)):
            refusals.setdefault(trigger, []).append(Occurrence.of(attempt, line, word=trigger.host))
        elif (line := _lost_login_in(attempt)) and (trigger := _site_trigger(attempt) or _caller(attempt)):
            lost_logins.setdefault(trigger, []).append(Occurrence.of(attempt, line, word=trigger.host))
        elif (line := _not_found_in(attempt)) and (trigger := _address_trigger(attempt)):
            dead.setdefault(trigger, []).append(Occurrence.of(attempt, line, word=trigger.host))
    for trigger, failures in dead.items():
        yield _dead_address(trigger, failures, history)
    for trigger, failures in refusals.items():
        yield _refusing_site(trigger, failures, history)
    for subject, triggers in grouped(lost_logins, lambda trigger: trigger.host or trigger.text).items():
        failures = [failure for trigger in triggers for failure in lost_logins[trigger]]
        yield _lost_login(subject, triggers[0], failures)


def _refusing_site(trigger: Trigger, failures: list[Occurrence], history: History) -> Sighting:
    """The sighting for a site that blocks the agent. Calls that worked before its first refusal do not count."""
    first = min(failure.event.at for failure in failures)
    refused = {failure.attempt for failure in failures}
    answers = [a for a in history.matching(trigger).successes if a.call.at > first and a not in refused]
    is_blocked = nearly_always_fails(Tally(len(failures), len(answers)))
    return Sighting(
        Mistake.REFUSING_SITE,
        f"{Mistake.REFUSING_SITE}:{trigger.text}",
        failures,
        is_proven=is_blocked and (sessions_of(failures) >= _SESSIONS or len(failures) >= _REFUSALS),
        subject=trigger.host,
        detail=trigger.tool or trigger.program,
        trigger=trigger,
    )


def _dead_address(trigger: Trigger, failures: list[Occurrence], history: History) -> Sighting:
    always_fails = nearly_always_fails(history.matching(trigger).tally([f.attempt for f in failures if f.attempt]))
    return Sighting(
        Mistake.DEAD_ADDRESS,
        f"{Mistake.DEAD_ADDRESS}:{trigger.text}",
        failures,
        is_proven=always_fails and sessions_of(failures) >= _SESSIONS,
        subject=trigger.text,
        trigger=trigger,
    )


def _lost_login(subject: str, trigger: Trigger, failures: list[Occurrence]) -> Sighting:
    return Sighting(
        Mistake.CREDENTIALS,
        f"{Mistake.CREDENTIALS}:{subject}",
        failures,
        is_proven=sessions_of(failures) >= _SESSIONS,
        subject=subject,
        trigger=trigger,
        repair=phrase("repair-login", subject=subject),
        claims_absence=True,
    )


def _refusal_in(attempt: Attempt) -> str:
    if "://" not in attempt.call.target and "://" not in attempt.call.arguments:
        return ""
    for line in lines_in(attempt.call.text):
        if attempt.call.failed and http_status(line) in _REFUSING:
            return line
        if attempt.is_shell and _PAGE_FOR_DATA.search(line) and _ASKS_FOR_DATA.search(attempt.call.target):
            return line
    return ""


def _not_found_in(attempt: Attempt) -> str:
    lines = lines_in(attempt.call.text) if attempt.call.failed else []
    return next((line for line in lines if http_status(line) in ("404", "410")), "")


def _address_trigger(attempt: Attempt) -> Trigger | None:
    """A trigger for the very page that the call asked for, if it asked for only one."""
    site = _site_trigger(attempt)
    addresses = set(_ADDRESS.findall(f"{attempt.call.target} {attempt.call.arguments}"))
    if site is None or len(addresses) != 1:
        return None
    [address] = addresses
    return replace(site, text=address, pattern=rf"{re.escape(address)}(?![\w/.-])")


def _lost_login_in(attempt: Attempt) -> str:
    if not attempt.call.failed or any(command.is_check or command.is_probe for command in attempt.commands):
        return ""
    if attempt.tries_out_own_service:
        return ""
    lines = lines_in(attempt.call.text)
    return next((line for line in lines if http_status(line) == "401" or _LOGIN_LOST.search(line)), "")


def _site_trigger(attempt: Attempt) -> Trigger | None:
    """A trigger for this tool's or program's calls to the one public site that the call names."""
    if len(attempt.hosts) != 1:
        return None
    [host] = attempt.hosts
    is_private = "." not in host or re.fullmatch(r"[\d.]+|.*\.(?:lan|local|home|internal)", host)
    if is_private:  # the owner's own service, under development
        return None
    if not attempt.is_shell:
        return Trigger(f"{attempt.call.tool} {host}", tool=attempt.call.tool, host=host)
    program = next((command.program for command in attempt.commands if command.program in _FETCHERS), "")
    return Trigger(f"{program} {host}", program=program, host=host) if program else None


def _caller(attempt: Attempt) -> Trigger | None:
    """A trigger for the one tool or program that made the call."""
    if not attempt.is_shell:
        return Trigger(attempt.call.tool, tool=attempt.call.tool)
    tools = {command.tool for command in shell.working(attempt.commands) if not command.is_inline_script}
    return Trigger(min(tools), program=min(tools)) if len(tools) == 1 and not attempt.hosts else None
