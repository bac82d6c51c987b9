"""What a tool's result says. There is no error flag, and the JSON comes wrapped and annotated."""

import json
from typing import NamedTuple

from analysis.logs.agents.files import Record
from analysis.logs.agents.values import text_of
from store.records.event import Outcome

_ENVELOPE, _ENVELOPE_END = "<untrusted_tool_result", "</untrusted_tool_result>"
_TYPED, _TYPED_END = "[OUT-OF-BAND USER MESSAGE", "[/OUT-OF-BAND USER MESSAGE]"
_NOTES = (_TYPED, "[Tool loop warning:", "[Tool loop hard stop:", "[Subdirectory context discovered:")
_FAILED = ("Error executing tool", "Error: Invalid JSON arguments", "BLOCKED")
_CANCELLED = ("[Tool execution cancelled", "[Tool execution skipped", "Skipped: ")
_REFUSED = (
    "BLOCKED: User denied",
    *(f"BLOCKED: {what} denied by user" for what in ("Command", "Action", "execute_code script")),
)
_REASON, _REASON_END = 'Reason given by the user: "', '". The user has NOT'
_HELD = ("pending_approval", "approval_required")  # the command never runs in this turn, if at all
_SUBAGENT_FAILED = ("timeout", "failed", "error")
_INTERRUPTED = 130


class Result(NamedTuple):
    outcome: Outcome
    text: str
    exit_code: int | None = None
    typed: str = ""  # by the owner, while the tool ran or in answer to it
    fields: Record | None = None  # of a result that is a JSON object


def result_of(content: str) -> Result:
    payload, notes = _unwrapped(content.strip())
    try:
        value, end = json.JSONDecoder(strict=False).raw_decode(payload)
    except (ValueError, RecursionError):
        value, end = None, 0
    if isinstance(value, dict):
        result = _of_object(value, payload[:end])._replace(fields=value)
    else:
        starts = [payload.find(f"\n{note}") for note in _NOTES]
        end = min((start for start in starts if start >= 0), default=len(payload))
        result = _of_text(payload[:end].strip())
    typed = [result.typed, *_typed_in(payload[end:] + notes)]
    return result._replace(typed="\n".join(filter(None, typed)))


def is_shortened(content: str, tool: str) -> bool:
    """Whether compaction left only a stub of the result."""
    return content.startswith((f"[{tool}] ", "[Old tool output cleared", "[Duplicate tool output"))


def _unwrapped(content: str) -> tuple[str, str]:
    """The payload, and what follows its envelope. Nothing inside a web page passes for the owner's words."""
    if not content.startswith(_ENVELOPE) or _ENVELOPE_END not in content:
        return content, ""
    inside, _, after = content.rpartition(_ENVELOPE_END)
    return inside.partition("\n\n")[2].replace(_TYPED, "[").strip(), after


def _typed_in(notes: str) -> list[str]:
    blocks = (block for block in notes.split(_TYPED)[1:] if _TYPED_END in block)
    return [block.partition(_TYPED_END)[0].partition("]")[2].strip() for block in blocks]


def _of_text(text: str) -> Result:
    if text.startswith(_CANCELLED):
        return Result(Outcome.CANCELLED, text)
    if text.startswith(_REFUSED):
        return Result(Outcome.REFUSED, text, typed=text.partition(_REASON)[2].partition(_REASON_END)[0])
    unknown_tool = text.startswith("Tool '") and "' does not exist" in text[:200]
    return Result(Outcome.FAILED if unknown_tool or text.startswith(_FAILED) else Outcome.OK, text)


def _of_object(value: Record, source: str) -> Result:
    error, output, code = str(value.get("error") or ""), text_of(value.get("output")), value.get("exit_code")
    if error.startswith(_REFUSED + _CANCELLED):
        return _of_text(error)
    error = error or _error_of_parts(value.get("results"))
    text = output if error.strip() in output else "\n".join(filter(None, (output, error)))  # a script's is in both
    if not text and "output" not in value:
        text = text_of(value.get("message")) or source
    code = code if type(code) is int and code != -1 else None  # -1: it never ran
    if value.get("status") in _HELD:
        return Result(Outcome.FAILED, f"Held for approval: {value.get('description') or error or 'command flagged'}")
    if value.get("status") == "unchanged":  # the file was read before, and is not shown again
        return Result(Outcome.OK, text)
    if value.get("status") == "interrupted" or (code == _INTERRUPTED and "[Command interrupted" in output):
        return Result(Outcome.CANCELLED, text, code)
    # grep's "no match" and the like. For git, Hermes only guesses that the code is harmless.
    meaning = text_of(value.get("exit_code_meaning"))
    harmless = code == 1 and meaning and not (meaning.startswith("Non-zero exit") and _has_git_error(output))
    failed = error or value.get("success") is False or value.get("status") in ("blocked", "error")
    outcome = Outcome.FAILED if failed or (value.get("exit_code") and not harmless) else Outcome.OK
    return Result(outcome, text, code, typed=text_of(value.get("user_response")) if "question" in value else "")


def _error_of_parts(parts: object) -> str:
    """Why a call failed that reports on each subagent or page: one subagent failed, or every page."""
    if not isinstance(parts, list) or not all(isinstance(part, dict) for part in parts):
        return ""
    failed = [part for part in parts if part.get("status") in _SUBAGENT_FAILED]
    if not failed and all(part.get("error") and part.get("status") != "interrupted" for part in parts):
        failed = parts
    return "\n".join(str(part.get("error") or f"Subagent {part['status']}") for part in failed)


def _has_git_error(output: str) -> bool:
    return any(line.startswith(("error:", "fatal:", "CONFLICT")) for line in output.splitlines())
