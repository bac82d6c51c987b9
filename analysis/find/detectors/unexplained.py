"""The same error, session after session, that nothing else explains. It never gets a rule.

It opens only where the call nearly always fails so, or it is plainly a habit; otherwise it is watched.
Not flagged: a check that reports problems, a probe, a search with no match, a script under work, a hiccup.
"""

from collections.abc import Iterator

from analysis.find.evidence.contrast import command_trigger, shared_trigger, telling_line
from analysis.find.evidence.history import History
from analysis.find.evidence.trigger import Matches, nearly_always_fails
from analysis.find.sighting import Occurrence, Sighting, grouped, sessions_of, successes_of
from analysis.logs.calls import shell
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import Command
from analysis.logs.calls.output import (
    CODE_REPORT,
    complains,
    finds_nothing,
    is_still_going,
    is_transient,
    lines_in,
    masked,
)
from store.records.detection import Mistake, Trigger
from store.records.event import Role
from store.records.finding import Severity
from store.records.policy import SESSIONS_TO_OPEN
from store.text.phrase import phrase

_ALWAYS_SESSIONS = 3
_HABIT_SESSIONS = 5
_HABIT_SHARE = 0.4  # of the sessions that make the call
_SHORT_OUTPUT = 600  # bytes; a check that says so little has not got as far as checking


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    suspects = [attempt for attempt in attempts if _is_suspect(attempt)]
    for caller, alike in grouped(suspects, _caller).items():
        if caller is None or len({attempt.session for attempt in alike}) < SESSIONS_TO_OPEN:
            continue
        successes = history.matching(caller).successes
        failures = []
        for attempt in alike:
            if line := telling_line(attempt, successes):
                failures.append(Occurrence.of(attempt, line, _culprit(attempt)))
        failures = [failure for failure in failures if not _passes_by_itself(failure)]
        for signature, own in grouped(failures, lambda failure: masked(failure.line)).items():
            commands = [failure.command for failure in own if failure.command]
            trigger = shared_trigger(commands) if commands else caller
            if sessions_of(own) >= SESSIONS_TO_OPEN and not _is_everyday(own, history.matching(trigger)):
                yield _sighting(f"{caller.text}:{signature}", trigger, own, history.matching(trigger))


def _sighting(name: str, trigger: Trigger, failures: list[Occurrence], matched: Matches) -> Sighting:
    sighting = Sighting(Mistake.UNEXPLAINED, f"{Mistake.UNEXPLAINED}:{name}", failures, subject=trigger.text)
    first_tries = {attempt.session: attempt for attempt in reversed(matched.attempts)}.values()
    always_fails = nearly_always_fails(matched.tally(sighting.attempts)) or set(first_tries) <= set(sighting.attempts)
    is_habit = sighting.sessions >= max(_HABIT_SESSIONS, _HABIT_SHARE * len(first_tries))
    sighting.is_proven = is_habit or (always_fails and sighting.sessions >= _ALWAYS_SESSIONS)
    # Many programs answer a question by their exit status, and then print no complaint.
    sighting.is_proven &= all(failure.command is None or complains(failure.line) for failure in failures)
    sighting.severity, sighting.repair = Severity.LOW, phrase("repair-error", subject=trigger.text)
    if always_fails:
        sighting.trigger = trigger
    else:
        sighting.successes = successes_of(matched.successes)
    return sighting


def _is_everyday(failures: list[Occurrence], matched: Matches) -> bool:
    """Whether the error is routine: a check's or git's refusal, a hiccup, or one site's fault.

    Such an error is news only if the call hardly ever works.
    """
    failure = failures[0]
    if failure.command and (failure.command.is_check or failure.command.program == "git"):
        return bool(matched.successes) or any(other.event.size > _SHORT_OUTPUT for other in failures)
    if is_transient(failure.line):
        return len(failures) < len(matched.successes)
    # A tool that fails for one site is that site's doing.
    hosts = {other.attempt.hosts for other in failures if other.attempt}
    return any(hosts) and (len(hosts) == 1 or len(failures) < len(matched.successes))


def _is_suspect(attempt: Attempt) -> bool:
    call = attempt.call
    if not call.failed or attempt.tool_error or attempt.complaint or call.role not in (Role.SHELL, Role.OTHER):
        return False
    return not (is_still_going(call) and call.size < 200) and not any(map(CODE_REPORT.search, lines_in(call.text)))


def _caller(attempt: Attempt) -> Trigger | None:
    """A trigger for the tool or command that failed, or None where its failing may be no mistake."""
    if not attempt.is_shell:
        return None if attempt.runs_code else Trigger(attempt.call.tool, attempt.call.tool)
    command = _culprit(attempt)
    if command is None or attempt.has_edited(command) or attempt.hosts or attempt.tries_out_own_service:
        return None
    if command.is_probe or command.answers_by_failing or command.is_inline_script:
        return None
    return command_trigger(command, 1)


def _culprit(attempt: Attempt) -> Command | None:
    """The command that the error names, or the only one there is."""
    working = shell.working(attempt.commands)
    speakers = {line.partition(":")[0] for line in lines_in(attempt.call.text)}
    named = [command for command in attempt.commands if command.tool in speakers]
    return next(iter(named), working[0] if len(working) == 1 else None)


def _passes_by_itself(failure: Occurrence) -> bool:
    """Whether it is an empty search, or a call that worked when it was simply made again."""
    assert failure.attempt is not None
    if not failure.attempt.is_shell and finds_nothing(failure.line):
        return True
    again = (later for later in failure.attempt.later if later.worked)
    return any(later.call.call_hash == failure.event.call_hash or _waited_first(later, failure) for later in again)


def _waited_first(later: Attempt, failure: Occurrence) -> bool:
    return failure.command in later.commands and any(command.waits for command in later.commands)
