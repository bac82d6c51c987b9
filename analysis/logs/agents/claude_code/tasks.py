"""Commands in the background. A poll or a notification says later how each ended."""

import re

from analysis.logs.agents import background
from analysis.logs.agents.log import Log
from store.records.event import Outcome, Role

_STARTED = re.compile(
    r"Command (?:running in background with|was manually backgrounded by user with|did not complete .{0,80}?\()"
    r" ?ID: ([\w-]+)"
)
_STOPPED = re.compile(r'\{"message":"Successfully (?:stopped task|killed shell): ([\w-]+)')
_EXIT_CODE = re.compile(r"exit code (-?\d{1,10})\)?$")
_NOTIFICATION = "<task-notification>"


def add_success(log: Log, call_id: str, text: str) -> None:
    """Record a result that is not flagged as an error. It may only start a command, or report on one."""
    call = log.open_call(call_id)
    if call and call.role is Role.SHELL and (started := _STARTED.match(text)):
        background.keep_open(log, call_id, started[1])
        return
    log.result(call_id, Outcome.OK, text)
    if call and call.role is Role.POLL:
        fields, _, output = text.partition("<output>")
        _end(log, between(fields, "task_id"), fields, between(fields, "exit_code"), output.rpartition("</output>")[0])
    elif call and call.role is Role.OTHER and (stopped := _STOPPED.match(text)):
        background.end(log, stopped[1], Outcome.CANCELLED)


def read_notifications(log: Log, prompt: str) -> None:
    """End the commands that a prompt reports on. It does not hold their output."""
    for notification in prompt.split(_NOTIFICATION)[1:]:
        code = _EXIT_CODE.search(between(notification, "summary"))
        _end(log, between(notification, "task-id"), notification, code[1] if code else "", "")


def between(text: str, tag: str) -> str:
    """What stands in the first `<tag>…</tag>`, or nothing."""
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]


def _end(log: Log, task: str, fields: str, exit_code: str, output: str) -> None:
    if between(fields, "status") in ("killed", "stopped"):
        background.end(log, task, Outcome.CANCELLED)
    elif exit_code.removeprefix("-").isdecimal():
        background.exited(log, task, output.strip(), int(exit_code))
