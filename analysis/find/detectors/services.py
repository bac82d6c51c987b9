"""Keeps calling a service that turns it away: a site that blocks it, a page that is gone, a lost login.

Not flagged: a hiccup, a page that was asked for once or twice, and a site that also answers.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.evidence.trigger import nearly_always_fails
from analysis.find.sighting import Occurrence, Sighting, grouped, sessions_of
from analysis.logs.calls import shell
from analysis.logs.calls.addresses import addresses_in, not_found_line
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import FETCHERS
from analysis.logs.calls.output import http_status, lines_in
from store.records.detection import Mistake, Tally, Trigger
from store.records.event import Role
from store.text.phrase import phrase

_REFUSING = ("403", "451")
_PAGE_FOR_DATA = re.compile(r"Unexpected token '?<|^<(?:!doctype html|html|body)\b|Just a moment\.\.\.", re.IGNORECASE)
_ASKS_FOR_DATA = re.compile(r"\.json\b|\| *jq\b|JSON\.parse|json\.load")
_LOGIN_LOST = re.compile(
    r"(?i)invalid_grant|(?:token|key|credentials?|session)\b.{0,30}\b(?:expired|revoked)|not (?:logged|signed) in"
    r"|invalid (?:api[ _-]?key|credentials|token)|bad credentials|authentication (?:failed|required)|\bunauthori[sz]ed"
    r"|please run:? +\w+ (?:auth )?login"
)
_SIGNS_IN = re.compile(
    r"(?i)authorization|token|api.?key|cookie|[?&]sig|\[redacted|\s(?:-u|--user|-b)\s|://api\.|/api/"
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
        elif (line := not_found_line(attempt)) and (trigger := _address_trigger(attempt)):
            dead.setdefault(trigger, []).append(Occurrence.of(attempt, line, word=trigger.host))
    for trigger, failures in dead.items():
        if sessions_of(failures) > 1:  # else `recurring` groups it with the site's other dead addresses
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
    # One that answers once the call signs in is not blocking the program.
    later = [attempt for attempt in history.matching(trigger).attempts if attempt.worked and attempt.call.at > first]
    answers += [attempt for attempt in later if _SIGNS_IN.search(attempt.call.target) and attempt not in refused]
    is_blocked = nearly_always_fails(Tally(len(failures), len(set(answers))))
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
    answered = [attempt for attempt in history.matching(trigger).successes if not not_found_line(attempt)]
    is_habit = sessions_of(failures) >= _SESSIONS and nearly_always_fails(Tally(len(failures), len(answered)))
    is_one_page = "<id>" not in trigger.text and not _is_private(trigger.text.partition("/")[0].partition(":")[0])
    return Sighting(
        Mistake.DEAD_ADDRESS,
        f"{Mistake.DEAD_ADDRESS}:{trigger.text}",
        failures,
        is_proven=is_habit and is_one_page,
        proven_by_remedy=is_habit,
        subject=trigger.text,
        trigger=trigger if is_one_page else None,
    )


def _is_private(host: str) -> bool:
    """Whether it is the owner's own service, which may be under development."""
    return "." not in host or re.fullmatch(r"[\d.]+|.*\.(?:lan|local|home|internal)", host) is not None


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
        is_closed_to_visitors = http_status(line) == "401" and _is_a_visit(attempt)
        if attempt.call.failed and (http_status(line) in _REFUSING or is_closed_to_visitors):
            return line
        if attempt.is_shell and _PAGE_FOR_DATA.search(line) and _ASKS_FOR_DATA.search(attempt.call.target):
            return line
    return ""


def _is_a_visit(attempt: Attempt) -> bool:
    """Whether it fetches a page as anybody would, so that there is no login to lose."""
    is_fetch = "url" in attempt.arguments or any(command.program in FETCHERS for command in attempt.commands)
    return is_fetch and not _SIGNS_IN.search(f"{attempt.call.target} {attempt.call.arguments}")


def _address_trigger(attempt: Attempt) -> Trigger | None:
    """A trigger for the very page that the call asked for, if it asked for only one."""
    addresses = addresses_in(attempt)
    if len(addresses) != 1:
        return None
    pattern = re.escape(addresses[0]).replace("<id>", r"[^/\s]+") + r"/?(?![\w/.:-])"
    return Trigger(addresses[0], tool=attempt.call.tool, pattern=pattern)


def _lost_login_in(attempt: Attempt) -> str:
    if not (attempt.call.failed or attempt.hidden_error) or any(
        command.is_check or command.is_probe for command in attempt.commands
    ):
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
    if _is_private(host):
        return None
    if not attempt.is_shell:
        return Trigger(f"{attempt.call.tool} {host}", tool=attempt.call.tool, host=host)
    program = next((command.program for command in attempt.commands if command.program in FETCHERS), "")
    return Trigger(f"{program} {host}", program=program, host=host) if program else None


def _caller(attempt: Attempt) -> Trigger | None:
    """A trigger for the one tool or program that made the call."""
    if not attempt.is_shell:
        return Trigger(attempt.call.tool, tool=attempt.call.tool)
    tools = {command.tool for command in shell.working(attempt.commands) if not command.is_inline_script}
    return Trigger(min(tools), program=min(tools)) if len(tools) == 1 and not attempt.hosts else None
