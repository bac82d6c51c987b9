"""The same error, session after session, that nothing else explains. It never gets a rule.

It opens only where the call nearly always fails so, or it is plainly a habit; otherwise it is watched.
Not flagged: a check that reports problems, a probe, a search with no match, a script under work, a hiccup.
"""

from collections.abc import Iterator

from analysis.calls import shell
from analysis.calls.attempt import Attempt
from analysis.calls.command import Command
from analysis.calls.output import CODE_REPORT, is_hiccup, is_still_going, lines_in, masked
from analysis.detectors.tool_calls import FINDS_NOTHING
from analysis.evidence.cluster import Cluster, Failure, grouped, sessions_of, successes_of
from analysis.evidence.contrast import command_trigger, telling_line
from analysis.evidence.history import History
from analysis.evidence.trigger import nearly_always_fails
from store.detection import Mistake, Trigger
from store.event import Role
from store.finding import Severity
from store.phrase import phrase
from store.status import SESSIONS_TO_OPEN

_ALWAYS_SESSIONS = 3
_HABIT_SESSIONS = 5
_HABIT_SHARE = 0.4  # of the sessions that make the call


def detect(attempts: list[Attempt], history: History) -> Iterator[Cluster]:
    suspects = [attempt for attempt in attempts if _is_suspect(attempt)]
    for trigger, alike in grouped(suspects, _caller).items():
        if trigger is None or len({attempt.session for attempt in alike}) < SESSIONS_TO_OPEN:
            continue
        successes = history.run(trigger).successes
        failures = [Failure.of(a, line, _culprit(a)) for a in alike if (line := telling_line(a, successes))]
        failures = [failure for failure in failures if not _passes_by_itself(failure)]
        for signature, own in grouped(failures, lambda failure: masked(failure.line)).items():
            if sessions_of(own) >= SESSIONS_TO_OPEN:
                yield _cluster(trigger, signature, own, history)


def _cluster(trigger: Trigger, signature: str, failures: list[Failure], history: History) -> Cluster:
    run = history.run(trigger)
    cluster = Cluster(f"{Mistake.UNEXPLAINED}:{trigger.text}:{signature}", Mistake.UNEXPLAINED, failures)
    sessions, users = cluster.sessions, len({attempt.session for attempt in run.attempts})
    first_tries = {attempt.session: attempt for attempt in reversed(run.attempts)}.values()
    always_fails = nearly_always_fails(run.tally(cluster.attempts)) or set(first_tries) <= set(cluster.attempts)
    is_habit = sessions >= max(_HABIT_SESSIONS, _HABIT_SHARE * users)
    cluster.is_proven = is_habit or (always_fails and sessions >= _ALWAYS_SESSIONS)
    cluster.subject, cluster.severity = trigger.text, Severity.LOW
    cluster.trigger, cluster.successes = (trigger, ()) if always_fails else (None, successes_of(run.successes))
    cluster.repair = phrase("repair-error", subject=trigger.text)
    return cluster


def _is_suspect(attempt: Attempt) -> bool:
    call = attempt.call
    if not call.failed or attempt.tool_error or attempt.complaint or call.role not in (Role.SHELL, Role.OTHER):
        return False
    return not (is_still_going(call) and call.size < 200) and not any(map(CODE_REPORT.search, lines_in(call.text)))


def _caller(attempt: Attempt) -> Trigger | None:
    if not attempt.is_shell:
        return None if attempt.hosts or "code" in attempt.arguments else Trigger(attempt.call.tool, attempt.call.tool)
    command = _culprit(attempt)
    if command is None or _is_under_work(command, attempt) or attempt.hosts:
        return None
    if command.is_check or command.is_probe or command.answers_by_failing or command.is_inline_script:
        return None
    return None if command.program == "git" else command_trigger(command)  # git's refusals are everyday news


def _culprit(attempt: Attempt) -> Command | None:
    """The command that the error names, or the only one there is."""
    working = shell.working(attempt.commands)
    speakers = {line.partition(":")[0] for line in lines_in(attempt.call.text)}
    named = [command for command in attempt.commands if command.tool in speakers]
    return next(iter(named), working[0] if len(working) == 1 else None)


def _is_under_work(command: Command, attempt: Attempt) -> bool:
    edited = (earlier.call.target for earlier in attempt.earlier if earlier.call.role is Role.EDIT)
    return bool(command.script) and any(path.endswith(command.tool) for path in edited)


def _passes_by_itself(failure: Failure) -> bool:
    """A hiccup, an empty search, or a call that worked when it was simply made again."""
    assert failure.attempt is not None
    if is_hiccup(failure.line) or (not failure.attempt.is_shell and FINDS_NOTHING.search(failure.line)):
        return True
    return any(later.worked and later.call.call_print == failure.event.call_print for later in failure.attempt.later)
