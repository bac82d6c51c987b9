"""What a tool's output says. Codex logs no flag for a failure, so the words must tell."""

import re
from typing import NamedTuple

from analysis.logs.agents.agent import ToolError, patterns
from analysis.logs.agents.files import Record
from analysis.logs.agents.values import arguments_of, object_at, text_of
from store.records.event import Outcome

TOOL_ERRORS = patterns(
    {
        ToolError.OLD_TEXT_ABSENT: r"\A(?:apply_patch[\w ]*: )?Failed to find (?:expected lines|context)",
        ToolError.NO_SUCH_PATH: r"\A(?:apply_patch[\w ]*: )?Failed to (?:read|delete) .*\(os error [23]\)"
        r"|\Aunable to locate image|\Aexecution error: Io\(Os \{ code: \d+, kind: (?:NotADirectory|NotFound)"
        r"|\Aexec_command failed.*(?:CreateProcess|Failed to create).*\(os error (?:2|3|267)\)",
        ToolError.UNKNOWN_TOOL: r"\Aunsupported (?:custom tool )?call: |\ATypeError: tools\.\w+ is not a function"
        r"|\A\w+ is (?:unavailable|not allowed) in \w+ mode",
        ToolError.BAD_ARGUMENTS: r"\Afailed to parse function arguments"
        r"|\Aapply_patch verification failed: [Ii]nvalid (?:patch|hunk)|\Apatch rejected: empty patch",
        ToolError.INPUT_CLOSED: r"\Awrite_stdin failed: (?:stdin is closed|failed to write to stdin)",
        ToolError.TIME_LIMIT: r"(?m)^command timed out after \d+ milliseconds",
        ToolError.HARMLESS: r"\Awrite_stdin failed: Unknown process id|\Aexec cell \S+ not found",
        ToolError.BLOCKED: r"\A(?:Command|Tool call) blocked by \w+ hook|\Apatch rejected: "
        r"|(?s:\A(?:exec_command failed|`).*` rejected: )|\A(?:exec_command failed|execution error).*Sandbox\(?Denied"
        r"|\Aapproval policy is \w+; reject|\AThis action was rejected due to unacceptable risk",
    }
)

_HEADER = ("Chunk ID:", "Wall time:", "Exit code:", "Command:", "Process ")
_EXIT_CODE = re.compile(r"^(?:Exit code:|Process exited with code) (-?\d{1,10})", re.MULTILINE)
_PROCESS = re.compile(r"^Process running with session ID (\d+)", re.MULTILINE)
_FAILED = re.compile(r"[\w/ ]{1,40} failed\b|execution error|tool call error")
_REFUSED = ("exec command rejected by user", "patch rejected by user", "user rejected MCP", "user cancelled MCP")
_ITEM_OUTCOMES = {"failed": Outcome.FAILED, "declined": Outcome.REFUSED}


class Result(NamedTuple):
    outcome: Outcome
    text: str = ""
    exit_code: int | None = None
    process: str = ""  # the id by which a command that is still running is polled


def result_of(text: str) -> Result:
    """Read a call's output."""
    return command_result(text) or Result(_outcome_of(text), text)


def command_result(text: str) -> Result | None:
    """Read an output in one of the forms in which Codex reports on a command. None if it is in no such form."""
    if text.startswith(_HEADER) and "\nOutput:" in text:
        header, _, output = text.partition("\nOutput:")
        exited, running = _EXIT_CODE.search(header), _PROCESS.search(header)
        return _exited(output.lstrip("\n"), int(exited[1]) if exited else None, running[1] if running else "")
    fields = arguments_of(text) if text.startswith("{") else {}
    if "output" in fields and not fields.keys().isdisjoint(("metadata", "exit_code", "session_id", "chunk_id")):
        code = fields.get("exit_code", object_at(fields, "metadata").get("exit_code"))
        return _exited(text_of(fields["output"]), code, str(fields.get("session_id") or ""))
    return None


def item_result(item: Record) -> Result:
    """Read the event that closes a command, a patch or an MCP call."""
    if "Ok" in object_at(item, "result") or "Err" in object_at(item, "result"):  # the legacy form
        returned = object_at(item, "result", "Ok")
        failed = "Err" in item["result"] or returned.get("isError")
        text = text_of(item["result"].get("Err") or returned.get("content"))
        return Result(Outcome.FAILED if failed else Outcome.OK, text)
    failed = item.get("exit_code") or item.get("success") is False
    outcome = _ITEM_OUTCOMES.get(item.get("status", ""), Outcome.FAILED if failed else Outcome.OK)
    output = item.get("aggregated_output") or item.get("stderr") or object_at(item, "result").get("content")
    return Result(outcome, error_text(item) or text_of(output), item.get("exit_code"))


def error_text(record: Record) -> str:
    error = record.get("error")
    return text_of(error.get("message") if isinstance(error, dict) else error)


def _exited(output: str, code: int | None, process: str) -> Result:
    if process and code is None:
        return Result(Outcome.PENDING, output, process=process)
    return Result(Outcome.FAILED if code else Outcome.OK, output, code)


def _outcome_of(text: str) -> Outcome:
    if text.startswith("aborted") or (text.startswith("Wall time") and "aborted by user" in text[:200]):
        return Outcome.CANCELLED
    is_blocked = TOOL_ERRORS[ToolError.BLOCKED].match(text)
    if text.startswith(_REFUSED) or ("rejected by user" in text[-80:] and not is_blocked):
        return Outcome.REFUSED
    if _FAILED.match(text) or any(wording.match(text) for wording in TOOL_ERRORS.values()):
        return Outcome.FAILED
    return Outcome.OK
