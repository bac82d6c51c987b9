"""The same error, session after session, that no other detector knows. None is dropped: each is at least watched.

It opens where most sessions that make the call meet it, or where the logs show the form that works.
Watched only: a check that reports problems, a hiccup, and an exit status that an instruction explains.
Not flagged: a probe, a search with no match, and a script under work.
"""

import re
from collections import Counter
from collections.abc import Iterator

from analysis.find.evidence.contrast import command_trigger, shared_trigger, telling_line
from analysis.find.evidence.history import History
from analysis.find.repairs import repair_for_calls, repair_for_refusal
from analysis.find.sighting import Occurrence, Sighting, grouped, sessions_of, successes_of
from analysis.logs.agents.agent import ToolError
from analysis.logs.calls import shell
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import Command
from analysis.logs.calls.output import (
    CODE_REPORT,
    finds_nothing,
    http_status,
    is_still_going,
    is_transient,
    lines_in,
    masked,
    silent_curl_error,
)
from store.records.detection import Mistake, Trigger
from store.records.event import Role
from store.records.finding import Severity
from store.records.policy import SESSIONS_TO_OPEN
from store.text import prose

_SESSIONS = 3  # anything fails twice in time
_HABIT_SESSIONS, _HABIT_SHARE = 5, 0.4  # with so many, somewhat fewer than most will do
_REFUSALS = (ToolError.BLOCKED, ToolError.UNKNOWN_TOOL)
_REFUSED_SESSIONS = 5  # a guard that says no now and then is only doing its job
_TELLING_WORDS = 5  # an error with so many words of its own has one cause, whoever reports it
_SHORT_OUTPUT = 600  # bytes; a check that says so little has not got as far as checking
_EXCEPTION = re.compile(r"[\w.]+(?:Error|Exception)\b")


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    failures = []
    for attempt in filter(_is_suspect, attempts):
        command = _culprit(attempt)
        successes = history.matching(_caller(attempt, command)).successes if command or not attempt.is_shell else []
        line = attempt.hidden_error or attempt.failed_import or telling_line(attempt, successes)
        if not line and command and command.program == "curl":
            line = silent_curl_error(attempt.call)
        failure = Occurrence.of(attempt, line, command)
        if line and not _passes_by_itself(failure):
            failures.append(failure)
    for signature, alike in grouped(failures, _signature).items():
        if sessions_of(alike) >= SESSIONS_TO_OPEN:
            yield _sighting(signature, alike, history)


def _signature(failure: Occurrence) -> str:
    """What failures with one cause share. In code written on the spot, only the very same exception is one."""
    assert failure.attempt is not None
    if _is_own_code(failure) and _EXCEPTION.match(failure.line):
        return failure.line[:80]
    error = masked(failure.attempt.without_echoes(failure.line))
    caller = _caller(failure.attempt, failure.command)
    is_the_sites = caller.host and (failure.attempt.is_shell or http_status(failure.line))
    if len(re.findall(r"[^\W\d]{2,}", error)) >= _TELLING_WORDS and not is_the_sites:
        return error
    # A script's first word may be an operand, which differs from one time to the next.
    return f"{caller.program if failure.command and failure.command.script else caller.text}:{error}"


def _sighting(signature: str, failures: list[Occurrence], history: History) -> Sighting:
    trigger = _shared_caller(failures)
    matched = history.matching(trigger)
    sighting = Sighting(Mistake.UNEXPLAINED, f"{Mistake.UNEXPLAINED}:{signature}", failures, subject=trigger.text)
    sighting.severity = Severity.LOW
    sighting.repair = repair_for_calls([failure.event for failure in failures], failures[-1].line, trigger.text)
    sighting.successes = successes_of(matched.successes)
    first = min(failure.event.at for failure in failures)
    calls = [attempt for attempt in matched.attempts if attempt.call.at >= first]
    share = sighting.sessions / sessions_of([*calls, *failures])
    is_usual = share > 0.5 or (share >= _HABIT_SHARE and sighting.sessions >= _HABIT_SESSIONS)
    sighting.proven_by_remedy = sighting.sessions >= _SESSIONS and not _is_explained(failures, trigger, history)
    sighting.is_proven = sighting.proven_by_remedy and is_usual and not _is_everyday(failures, matched.successes)
    if _is_standing_refusal(sighting):
        sighting.is_proven, sighting.repair = True, repair_for_refusal(failures[-1].line, trigger.text)
    sighting.is_over = _was_mended(sighting, matched.successes)
    if matched.attempts and set(matched.attempts) <= set(sighting.attempts):
        sighting.trigger = trigger
    return sighting


def _was_mended(sighting: Sighting, successes: list[Attempt]) -> bool:
    """Whether calls of this shape never worked while it lasted, and have in a later session."""
    shapes = {_shape(attempt) for attempt in sighting.attempts}
    times = [attempt.call.at for attempt in sighting.attempts]
    alike = [success for success in successes if success.call.at > min(times) and _shape(success) in shapes]
    if any(success.call.at < max(times) for success in alike):
        return False
    hit = {attempt.session for attempt in sighting.attempts}
    return any(success.session not in hit for success in alike)


def _shape(attempt: Attempt) -> tuple[str, ...]:
    """The command line, or the tool with the names of its arguments."""
    return (attempt.call.tool, attempt.call.target, *sorted(attempt.arguments))


def _is_standing_refusal(sighting: Sighting) -> bool:
    """Whether the agent keeps asking for what its configuration or a hook forbids. Only the owner can settle that."""
    is_refused = all(attempt.tool_error in _REFUSALS for attempt in sighting.attempts)
    return is_refused and sighting.sessions >= _REFUSED_SESSIONS


def _shared_caller(failures: list[Occurrence]) -> Trigger:
    """A trigger for the tool or the command that fails most often so. Of a renamed script, that is the newest name."""
    recent = sorted(failures, key=lambda failure: -failure.event.at)
    callers = Counter(_caller(failure.attempt, failure.command) for failure in recent if failure.attempt)
    caller = callers.most_common(1)[0][0]
    if caller.tool and len(callers) > 1:  # then it is not the site's fault
        caller = Trigger(caller.tool, caller.tool)
    commands = [failure.command for failure in failures if failure.command and failure.command.tool == caller.program]
    return shared_trigger(commands) if commands and not caller.host else caller


def _is_everyday(failures: list[Occurrence], successes: list[Attempt]) -> bool:
    """Whether the error is routine: a slip in its own code, a guard's, a check's or git's refusal, or a hiccup.

    Such an error is news only if the call hardly ever works.
    """
    failure = failures[0]
    assert failure.attempt is not None
    if _is_own_code(failure) or failure.attempt.tool_error or (failure.attempt.is_shell and failure.command is None):
        return True
    if failure.attempt.hosts and http_status(failure.line) == "404":  # a page that is not there is an answer
        return True
    if failure.command and (failure.command.is_check or failure.command.program == "git"):
        return bool(successes) or any(other.event.size > _SHORT_OUTPUT for other in failures)
    is_files_fault = failure.event.role in (Role.READ, Role.EDIT, Role.SEARCH, Role.POLL, Role.SKILL)
    return (is_transient(failure.line) or is_files_fault) and len(failures) < len(successes)


def _is_explained(failures: list[Occurrence], trigger: Trigger, history: History) -> bool:
    """Whether a job's prompt or an instruction file says what the command's exit status means."""
    failure = failures[-1]
    if not trigger.program or not failure.event.exit_code:
        return False
    prompt = failure.transcript.job_prompt_of(failure.event)
    texts = [prompt.text if prompt else "", *(source.text for source in history.instructions.sources.values())]
    for paragraph in (paragraph for text in texts for paragraph in text.split("\n#") if trigger.program in paragraph):
        for status in prose.pattern("exit_status").finditer(paragraph):
            if re.search(rf"\b{failure.event.exit_code}\b|non-?zero", paragraph[status.start() :][:40]):
                return True
    return False


def _is_suspect(attempt: Attempt) -> bool:
    call = attempt.call
    if not (call.failed or attempt.hidden_error) or attempt.complaint:
        return False
    if attempt.tool_error not in (None, ToolError.TIME_LIMIT, *_REFUSALS) or (is_still_going(call) and call.size < 200):
        return False
    command = _culprit(attempt)
    if command and (command.is_probe or _says_no(command, call.text) or attempt.has_edited(command)):
        return False
    reports_on_code = any(map(CODE_REPORT.search, lines_in(call.text))) and not attempt.failed_import
    return not attempt.tries_out_own_service and not reports_on_code


def _says_no(command: Command, output: str) -> bool:
    """Whether the exit status is just an answer, as it is from `grep`, and the command does not object to its use."""
    lines = lines_in(output)
    return command.answers_by_failing and not (len(lines) == 1 and prose.has("misuse", lines[0]))


def _is_own_code(failure: Occurrence) -> bool:
    assert failure.attempt is not None
    # An exception is the script's, also where that only filters another command's output.
    suspects = failure.attempt.commands if _EXCEPTION.match(failure.line) else [failure.command]
    return failure.attempt.runs_code or any(command and command.is_inline_script for command in suspects)


def _caller(attempt: Attempt, command: Command | None) -> Trigger:
    host = min(attempt.hosts) if len(attempt.hosts) == 1 else ""
    if command is None:
        return Trigger(f"{attempt.call.tool} {host}".strip(), attempt.call.tool, host=host)
    if host and not command.subcommands:
        return Trigger(f"{command.tool} {host}", program=command.tool, host=host)
    return command_trigger(command, 1)


def _culprit(attempt: Attempt) -> Command | None:
    """The command that the error names, or the only one there is."""
    working = shell.working(attempt.commands)
    speakers = {line.partition(":")[0] for line in lines_in(attempt.call.text)}
    if prose.has("refusal", attempt.hidden_error):  # a guard names what it refuses
        speakers |= set(re.findall(r"\w+", attempt.hidden_error.partition(". ")[0]))
    named = [command for command in attempt.commands if command.tool in speakers]
    is_one_program = len({command.tool for command in working}) == 1
    return next(iter(named), working[-1] if is_one_program else None)


def _passes_by_itself(failure: Occurrence) -> bool:
    """Whether it is an empty search, or a call that worked when it was simply made again."""
    assert failure.attempt is not None
    is_sending = "message" in failure.attempt.arguments  # then what is not found is its recipient
    if (
        not failure.attempt.is_shell
        and not is_sending
        and finds_nothing(failure.line)
        and not http_status(failure.line)
    ):
        return True
    again = (later for later in failure.attempt.later if later.worked)
    return any(later.call.call_hash == failure.event.call_hash or _waited_first(later, failure) for later in again)


def _waited_first(later: Attempt, failure: Occurrence) -> bool:
    return failure.command in later.commands and any(command.waits for command in later.commands)
