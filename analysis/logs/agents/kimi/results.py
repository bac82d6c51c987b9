"""What a tool's result says, in either dialect."""

import re

from analysis.logs.agents import background
from analysis.logs.agents.agent import ToolError, patterns
from analysis.logs.agents.files import Record
from analysis.logs.agents.log import Log
from analysis.logs.agents.searches import found_nothing
from analysis.logs.agents.values import without_blocks, without_ending
from store.records.event import Outcome, Role

TOOL_ERRORS = patterns(
    {
        ToolError.OLD_TEXT_ABSENT: r"\Aold_string not found|\ANo replacements were made",
        ToolError.OLD_TEXT_AMBIGUOUS: r"\Aold_string is not unique",
        ToolError.NO_SUCH_PATH: r"""\A["`].+["`] (?:parent directory )?does not exist|\AParent directory does not""",
        ToolError.READ_TOO_LARGE: r"""\A["`].+["`] is \d+ bytes, which exceeds the max""",
        ToolError.UNKNOWN_TOOL: r"""\ATool ["`][^"`]+["`] (?:not found|is disabled by)""",
        ToolError.UNKNOWN_SKILL: r'\ASkill "[^"]+" (?:(?:was )?not found|can only be triggered by the user)',
        ToolError.BAD_ARGUMENTS: r"\AInvalid args for tool|\AError (?:validating|parsing) JSON arguments"
        r"""|\A["`].+["`] is not (?:an absolute path|a file|a directory)|\AFile path cannot be empty""",
        ToolError.TIME_LIMIT: r"Command killed by timeout|\AGrep timed out after",
        ToolError.BLOCKED: r'\A(?:\w+ b|B)locked by (?:\w+ )?hook|\APlan mode is active|\ATool "[^"]+" was denied by'
        r'|\ATool "[^"]+" was not run because[^.]*(?:policy|hook)|\A.+ Access is blocked\.'
        r"|\A`.+` (?:appears to contain secrets|is outside the workspace)",
        ToolError.HARMLESS: r"\ATask not found: ",
    }
)

_EXIT_CODE = re.compile(r"Command failed with exit code: (-?\d{1,10})\.?$")
_NOT_RUN = re.compile(r'Tool "[^"]{1,200}" was (aborted|not run because[^.]{0,200})')
_TASK_FIELD = re.compile(r"(?m)^(task_id|status|exit_code|automatic_notification): (\S+)$")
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
        outcome = Outcome.FAILED if exit_code else _outcome_of_error(text)
        if found_nothing(log.open_call(call_id), text, exit_code):
            outcome = Outcome.OK
        log.result(call_id, outcome, text, exit_code)
    else:
        _add_success(log, call_id, text)


def end_task(log: Log, report: Record, output: str = "") -> None:
    """Complete a background command, if the fields of a poll or a notification say that it is over."""
    task, status, code = str(report.get("task_id")), report.get("status"), str(report.get("exit_code"))
    if status in ("killed", "lost"):
        background.end(log, task, Outcome.CANCELLED)
    elif status in ("completed", "failed", "timed_out"):
        outcome = Outcome.OK if status == "completed" else Outcome.FAILED
        background.end(log, task, outcome, output.strip(), int(code) if code.isdecimal() else None)


def _add_success(log: Log, call_id: str, text: str) -> None:
    """A result that is no error may only start a background command, or report on one."""
    call = log.open_call(call_id)
    fields, _, output = text.partition("\n[output]\n")
    is_report = call is not None and text.startswith(("task_id: ", "retrieval_status: "))
    report = dict(_TASK_FIELD.findall(fields)) if is_report else {}
    if call and call.role is Role.SHELL and "automatic_notification" in report:
        background.keep_open(log, call_id, report.get("task_id", ""))
        return
    log.result(call_id, Outcome.OK, text)
    end_task(log, report, output)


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
