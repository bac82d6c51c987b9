"""Commands in the background. Starting one gives exit code 0; a poll or a notice says later how it ended."""

import re

from analysis.logs.agents import background
from analysis.logs.agents.files import Record
from analysis.logs.agents.hermes.results import Result
from analysis.logs.agents.log import Log
from analysis.logs.agents.values import text_of
from store.records.event import Outcome, Role

_STARTED = "Background process started"
_NOTICE = re.compile(
    r"\[(?:IMPORTANT|SYSTEM): Background process (?P<name>\w+) (?P<how>[^\n(]{1,80}) "
    r"\(exit code (?P<code>-?\d{1,10}|None|\?)[^\n]*\nCommand: .*?\nOutput:\n(?P<output>.*?)\]"
    r"(?=\s*\Z|\s*\[(?:IMPORTANT|SYSTEM): )",
    re.DOTALL,
)
_STOPPED_BY_SIGNAL = (-15, 143, -9, 137)  # older versions do not say that it was asked to stop


def add_result(log: Log, call_id: str, result: Result, polled: str) -> None:
    """Complete a call, or the command that it started or looked at. `polled` is the process that it named, if any."""
    call, fields = log.open_call(call_id), result.fields or {}
    if call and call.role is Role.SHELL and fields.get("output") == _STARTED and fields.get("session_id"):
        background.keep_open(log, call_id, str(fields["session_id"]))
    elif call and call.role is Role.POLL and background.is_known(log, polled) and not fields.get("error"):
        log.result(call_id, Outcome.OK, result.text)  # the poll worked; the outcome is its command's
        _end_as_polled(log, polled, fields)
    else:
        log.result(call_id, result.outcome, result.text, result.exit_code)


def read_notices(log: Log, prompt: str) -> None:
    """End the commands that a prompt reports on."""
    for notice in _NOTICE.finditer(prompt):
        was_stopped = notice["how"].startswith(("terminated", "marked lost"))
        code = None if notice["code"] in ("None", "?") else int(notice["code"])
        _end(log, notice["name"], notice["output"], None if was_stopped else code)


def _end_as_polled(log: Log, process: str, fields: Record) -> None:
    output, code = text_of(fields.get("output") or fields.get("output_preview")), fields.get("exit_code")
    if fields.get("status") == "killed" or fields.get("completion_reason") in ("killed", "lost"):
        _end(log, process, output, None)
    elif fields.get("status") in ("exited", "already_exited") and isinstance(code, int):
        _end(log, process, output, code)


def _end(log: Log, process: str, output: str, exit_code: int | None) -> None:
    if exit_code is None or exit_code in _STOPPED_BY_SIGNAL:
        background.end(log, process, Outcome.CANCELLED, output.strip())
    else:
        background.exited(log, process, output.strip(), exit_code)
