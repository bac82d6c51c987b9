"""What a tool's result says. OpenClaw returns many failures with `isError` false."""

import re

from analysis.agents.files import Record
from analysis.agents.log import Log
from analysis.agents.values import arguments_of, object_at, text_of, without_ending
from store.event import Outcome, Role

_EXIT_CODE = re.compile(r"\(?Command exited with code (-?\d{1,10})\)?$")
_FAILED = (
    *("error", "failed", "failure", "timeout", "timed_out", "unavailable", "disabled", "invalid", "killed"),
    *("blocked", "denied", "forbidden", "approval-unavailable"),
)
_CANCELLED = ("aborted", "cancelled", "canceled")
_UNDER_WAY = ("running", "approval-pending")
_BY_OWNER = ("user-denied", "denied by user")  # any other denial is a policy's


def add_result(log: Log, message: Record, text: str) -> None:
    call_id = str(message.get("toolCallId"))
    if (call := log.open_call(call_id)) is None:
        return
    details = object_at(message, "details")
    if details.get("persistedDetailsTruncated") or (not details and _is_error_report(text)):
        details = details | arguments_of(text)
    code = details.get("exitCode")
    if call.role in (Role.SHELL, Role.POLL):
        text, stated = without_ending(text, _EXIT_CODE)
        code = stated if code is None else code
    outcome = _outcome(details, text, failed=bool(message.get("isError") or code))
    if outcome is not Outcome.OK and text.startswith("{"):
        error = details.get("error")
        text = text_of(object_at(error).get("message") or error) or text
    log.result(call_id, outcome, "" if text == "(no output)" else text, code)


def _is_error_report(text: str) -> bool:
    """Whether the text is what OpenClaw makes of an exception, and no file or output that resembles it."""
    return text.startswith("{") and arguments_of(text).keys() == {"status", "tool", "error"}


def _outcome(details: Record, text: str, *, failed: bool) -> Outcome:
    verdicts = (details.get("ok"), details.get("success"))
    status = None if any(verdict is True for verdict in verdicts) else details.get("status")
    if status in _CANCELLED or text.startswith("[openclaw] missing tool result"):
        return Outcome.CANCELLED
    if status in _UNDER_WAY:
        return Outcome.OK
    denied = any(verdict is False for verdict in verdicts)
    if not (failed or denied or status in _FAILED or details.get("error") or details.get("timedOut")):
        return Outcome.OK
    if text.endswith(("Command aborted", "Operation aborted")) or text.startswith("Skipped due to queued"):
        return Outcome.CANCELLED
    return Outcome.REFUSED if any(sign in text[:300] for sign in _BY_OWNER) else Outcome.FAILED
