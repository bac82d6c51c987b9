"""What a tool's result says, in either dialect."""

import re

from analysis.agents.log import Log
from analysis.agents.values import without_blocks, without_ending
from store.event import Outcome

_EXIT_CODE = re.compile(r"Command failed with exit code: (-?\d{1,10})\.?$")
_NOT_RUN = re.compile(r'Tool "[^"]{1,200}" was (aborted|not run because[^.]{0,200})')
_REFUSED = "The tool call is rejected by the user"
_CANCELLED = (
    "The user manually interrupted",
    "Interrupted by user",
    "Tool skipped because",
    "Tool execution was interrupted before",
)


def add_result(log: Log, call_id: str, text: str, *, is_error: bool) -> None:
    text = without_reminders(text)
    if is_error:
        text, exit_code = without_ending(text, _EXIT_CODE)
        log.result(call_id, Outcome.FAILED if exit_code else _outcome_of_error(text), text, exit_code)
    else:
        log.result(call_id, Outcome.OK, text)


def without_reminders(text: str) -> str:
    return without_blocks(text, "<system-reminder>", "</system-reminder>")


def _outcome_of_error(text: str) -> Outcome:
    if not_run := _NOT_RUN.match(text):
        why = not_run[1]
        if why == "aborted" or "cancel" in why:
            return Outcome.CANCELLED
        return Outcome.FAILED if "policy" in why or "hook" in why else Outcome.REFUSED
    if text.startswith(_CANCELLED) or text.endswith("Interrupted by user"):
        return Outcome.CANCELLED
    return Outcome.REFUSED if text.startswith(_REFUSED) else Outcome.FAILED
