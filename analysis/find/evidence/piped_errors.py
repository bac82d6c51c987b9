"""Finds the failures that a pipe hid, by words that the same program has failed with elsewhere in these logs."""

from collections.abc import Sequence

from analysis.find.sighting import grouped
from analysis.logs.calls import shell
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import complains, error_line, masked

_SHORT_OUTPUT = 600  # bytes; a command that says more has done something, whatever it complains of


def mark_piped_errors(attempts: Sequence[Attempt]) -> None:
    short = [attempt for attempt in attempts if attempt.is_shell and attempt.call.size <= _SHORT_OUTPUT]
    complaining = [attempt for attempt in short if attempt.call.failed and complains(attempt.call.text)]
    failures = grouped(complaining, lambda attempt: masked(error_line(attempt.call)))
    for attempt in short:
        if attempt.worked and "2>&1 |" in attempt.call.target and complains(attempt.call.text):
            line = error_line(attempt.call)
            if any(_is_same_work(attempt, failed) for failed in failures.get(masked(line), ())):
                attempt.hidden_error, attempt.worked = line, False


def _is_same_work(piped: Attempt, failed: Attempt) -> bool:
    """Whether it runs a program of the failed call, and neither shows a file nor reports on code."""
    if any(command.shows_text or command.is_check for command in piped.commands):
        return False
    programs = {command.tool for command in shell.working(failed.commands)}
    return any(command.tool in programs for command in shell.working(piped.commands))
