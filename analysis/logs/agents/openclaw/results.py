"""What a tool's result says. OpenClaw returns many failures with `isError` false."""

import re

from analysis.logs.agents import background
from analysis.logs.agents.files import Record
from analysis.logs.agents.log import Log
from analysis.logs.agents.openclaw.processes import short_name
from analysis.logs.agents.openclaw.wrappers import unwrap_outside_text
from analysis.logs.agents.values import arguments_of, object_at, text_of, without_ending
from store.records.event import Outcome, Role

_EXIT_CODE = re.compile(r"\(?(?:Command|Process) exited with code (-?\d{1,10})[).]?$")
_BLOCKED = ("blocked", "denied", "forbidden")
_FAILED = (
    *("error", "failed", "failure", "timeout", "timed_out", "unavailable", "disabled", "invalid", "killed"),
    *("approval-unavailable", *_BLOCKED),
)
_CANCELLED = ("aborted", "cancelled", "canceled")
_BY_OWNER = ("user-denied", "denied by user")  # any other denial is a policy's
_NO_OUTPUT = ("(no output)", "(no new output)", "(no output recorded)")
_STOPPED = re.compile(r"(?:Killed|Removed|Termination requested for) session ([\w-]+)")


def add_result(log: Log, call_id: str, message: Record) -> None:
    if (call := log.open_call(call_id)) is None:
        return
    text, details = text_of(message.get("content")), object_at(message, "details")
    if details.get("persistedDetailsTruncated") or (not details and _is_error_report(text)):
        details = details | arguments_of(text)
    name = short_name(text_of(details.get("approvalId") or details.get("sessionId")))
    if details.get("status") == "approval-pending" or (call.role is Role.SHELL and details.get("status") == "running"):
        background.keep_open(log, call_id, name or call.key)
        return
    if call.role is Role.POLL and (stopped := _STOPPED.match(text)):
        log.result(call_id, Outcome.OK, text)
        background.end(log, short_name(stopped[1]), Outcome.CANCELLED)
        return
    outcome, shown, code = _read(call.role, details, text, is_error=bool(message.get("isError")))
    has_ended = details.get("status") in ("completed", "failed") and not details.get("error")
    if call.role is Role.POLL and has_ended and background.is_known(log, name):
        log.result(call_id, Outcome.OK, text)  # the poll worked; the outcome is its command's
        whole = text_of(details.get("aggregated")) if code is not None else ""
        background.end(log, name, outcome, whole.strip() or shown, code)
    else:
        log.result(call_id, outcome, shown, code)


def _read(role: Role, details: Record, text: str, *, is_error: bool) -> tuple[Outcome, str, int | None]:
    """The outcome, the words to keep, and the exit code."""
    code = details.get("exitCode")
    is_command = role in (Role.SHELL, Role.POLL)
    if text.startswith("{") and (details.get("error") or (not is_command and details.get("status") in _FAILED)):
        text = _error_in(details) or text
    if is_command:
        text, stated = without_ending(text, _EXIT_CODE)
        code = stated if code is None else code
    outcome = _outcome(details, text, failed=bool(is_error or code))
    if outcome is Outcome.FAILED and details.get("status") in _BLOCKED:
        text = f"Blocked: {text}"  # a guard gives only its reason, which reads like any error
    if role is not Role.READ:
        text = unwrap_outside_text(text)
    return outcome, "" if text in _NO_OUTPUT else text, code


def _is_error_report(text: str) -> bool:
    """Whether the text is what OpenClaw makes of an exception, and no file or output that resembles it."""
    return text.startswith("{") and arguments_of(text).keys() == {"status", "tool", "error"}


def _error_in(details: Record) -> str:
    """The words of a report that the model was shown as JSON."""
    error = details.get("error")
    parts = [object_at(error).get("message") or error, details.get("message"), details.get("reason")]
    if words := ": ".join(dict.fromkeys(filter(None, map(text_of, parts)))):
        return words
    return "" if error else f"status: {details.get('status')}"


def _outcome(details: Record, text: str, *, failed: bool) -> Outcome:
    verdicts = (details.get("ok"), details.get("success"))
    status = None if any(verdict is True for verdict in verdicts) else details.get("status")
    was_stopped = status in _CANCELLED or details.get("exitReason") == "manual-cancel"
    if was_stopped or text.startswith("[openclaw] missing tool result"):
        return Outcome.CANCELLED
    if status == "running":
        return Outcome.OK
    denied = any(verdict is False for verdict in verdicts)
    if not (failed or denied or status in _FAILED or details.get("error") or details.get("timedOut")):
        return Outcome.OK
    is_skipped = text.startswith(("Skipped due to queued", "Approval cancelled"))
    if is_skipped or text.endswith(("Command aborted", "Operation aborted", "operation was aborted")):
        return Outcome.CANCELLED
    return Outcome.REFUSED if any(sign in text[:300].lower() for sign in _BY_OWNER) else Outcome.FAILED
