"""What a tool's result says, and the owner's words that it may hold."""

import re

from analysis.logs.agents.agent import ToolError, patterns
from analysis.logs.agents.claude_code.prompts import INTERRUPTED, without_notices
from analysis.logs.agents.claude_code.tasks import add_success
from analysis.logs.agents.files import Record
from analysis.logs.agents.log import Log
from analysis.logs.agents.searches import found_nothing
from analysis.logs.agents.values import text_of
from store.records.event import Kind, Outcome

TOOL_ERRORS = patterns(
    {
        ToolError.OLD_TEXT_ABSENT: r"\AString (?:to replace )?not found in file",
        ToolError.OLD_TEXT_AMBIGUOUS: r"\AFound \d+ matches of the string to replace",
        ToolError.EDIT_BEFORE_READ: r"\AFile has not been read yet",
        ToolError.CHANGED_SINCE_READ: r"\AFile (?:has been (?:unexpectedly )?modified|content has changed since)",
        ToolError.NO_SUCH_PATH: r"\A(?:File|Path|Directory|Notebook file) does not exist",
        ToolError.READ_TOO_LARGE: r"\AFile content \([^)]*\) exceeds maximum allowed|\AThis PDF has \d+ pages",
        ToolError.UNKNOWN_TOOL: r"\A(?:Error: )?No such tool available|\AAgent type '[^']*' not found",
        ToolError.UNKNOWN_SKILL: r"\AUnknown (?:skill|slash command): |\ASkill \S+ cannot be used with \w+ tool",
        ToolError.BAD_ARGUMENTS: r"\AInputValidationError|\AMCP error -32602|\ANo changes to make: old_string"
        r"|\AEISDIR: illegal operation on a directory|\Astructured messages cannot be broadcast",
        ToolError.TIME_LIMIT: r"(?m)^Command timed out after \d|\ARipgrep search timed out after",
        ToolError.UNANSWERED: r"\AClaude requested permissions to|\AThis (?:Bash )?command (?:requires approval"
        r"|contains multiple operations)|\ATool permission request failed"
        r"|\APermission for this action was not settled",
        ToolError.REFUSED_SLEEP: r"\ABlocked: (?:standalone )?sleep \d",
        ToolError.BLOCKED: r"\APreToolUse:\S+ hook |\AHook PreToolUse:\S+ denied|\A(?i:blocked)(?::| by )"
        r"|\APermission (?:to (?:use|read|edit|write)|for this action)\b|\A\S+ operation blocked by hook"
        r"|\AFile is in a directory that is denied|\A.{1,300} was blocked\. For security",
        ToolError.HARMLESS: r"\ANo (?:task|shell) found with ID|\A(?:Task|Shell) \S+ is not running",
    }
)

_REFUSED = ("The user doesn't want to", "Permission for this tool use was denied")
_CANCELLED = ("Sibling tool call errored", "Cancelled: parallel tool call", "Error: Streaming fallback")
_DENIALS = {"user-rejected": Outcome.REFUSED, "interrupted": Outcome.CANCELLED, "cancelled": Outcome.CANCELLED}
_EXIT_CODE = re.compile(r"Exit code (-?\d{1,10})\s*")
_RERUN_HANDLE = re.compile(r"\n?\[rerun: b\d+\]\Z")  # makes equal results differ
_FEEDBACK = re.compile(r"[Tt]he user said:")
_ANSWERS = re.compile(r"User has answered your questions:|Your questions have been answered:|The user answered:")
_AFTER_OWNERS_WORDS = re.compile(
    r"\.? You can now continue with|\.? Read the answers carefully|\n\nNote: The user's next message"
)


def add_result(log: Log, record: Record, block: Record) -> None:
    call_id, text, when = block["tool_use_id"], text_of(block.get("content")), record.get("timestamp")
    if text.endswith("]"):
        text = _RERUN_HANDLE.sub("", text)
    if not block.get("is_error"):
        add_success(log, call_id, text)
        if answered := _ANSWERS.match(text):
            log.add(Kind.HUMAN, f"{call_id} answer", when, _owners_words(text[answered.end() :]))
        return
    text = without_notices(text).removeprefix("<tool_use_error>").removesuffix("</tool_use_error>")
    outcome = _outcome_of_error(text, record.get("toolDenialKind"))
    if exited := _EXIT_CODE.match(text):
        output, code = text[exited.end() :], int(exited[1])
        if found_nothing(log.open_call(call_id), output, code):
            outcome = Outcome.OK
        log.result(call_id, outcome, output, code)
        return
    log.result(call_id, outcome, text)
    if text.startswith((*_REFUSED, "Permission ")) and (said := _FEEDBACK.search(text)):
        log.add(Kind.HUMAN, f"{call_id} feedback", when, _owners_words(text[said.end() :]))


def _outcome_of_error(text: str, denial: str | None) -> Outcome:
    if TOOL_ERRORS[ToolError.UNANSWERED].match(text):  # logged as the user's refusal, though nobody was asked
        return Outcome.FAILED
    if denial:
        return _DENIALS.get(denial, Outcome.FAILED)
    if text.startswith(_REFUSED):
        return Outcome.REFUSED
    return Outcome.CANCELLED if text.startswith(_CANCELLED) or INTERRUPTED in text else Outcome.FAILED


def _owners_words(text: str) -> str:
    return _AFTER_OWNERS_WORDS.split(text, maxsplit=1)[0]
