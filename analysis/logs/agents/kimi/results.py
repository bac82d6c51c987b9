"""What a tool's result says, in either dialect."""

import re

from analysis.logs.agents.agent import ToolError, patterns
from analysis.logs.agents.log import Log
from analysis.logs.agents.searches import found_nothing
from analysis.logs.agents.values import without_blocks, without_ending
from store.records.event import Outcome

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
