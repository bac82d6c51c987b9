"""The records of one transcript."""

from functools import partial
from pathlib import Path
from typing import Any, TypedDict

from analysis.logs.agents.claude_code.prompts import add_prompt, add_queued_prompt
from analysis.logs.agents.claude_code.results import add_result
from analysis.logs.agents.files import Record, first_records, parser_of
from analysis.logs.agents.log import Log
from analysis.logs.agents.values import object_at, text_of
from store.records.event import Kind


def _fields(*names: str, **shapes: object) -> type:
    return TypedDict("Fields", dict.fromkeys(names, Any) | shapes, total=False)  # type: ignore[operator, no-any-return]


# Half of a transcript is a second copy of each result, and much of the rest is progress and usage. None is among these.
_NAMES = (
    *("type", "subtype", "uuid", "timestamp", "sessionId", "agentId", "cwd", "forkedFrom", "origin", "attachment"),
    *("isSidechain", "isMeta", "isCompactSummary", "isVisibleInTranscriptOnly", "isApiErrorMessage"),
    *("toolDenialKind", "entrypoint"),
)
_MESSAGE = _fields("model", "content")
_RELAYED = _fields(*_NAMES, message=_MESSAGE)
_PARSE = parser_of(_fields(*_NAMES, message=_MESSAGE, data=_fields("agentId", message=_RELAYED)))
_CONVERSATION = ("user", "assistant", "system", "attachment")
# By how the type starts.
_BOOKKEEPING = (
    *("summary", "custom-title", "ai-title", "last-prompt", "tag", "agent-", "pr-link", "mode", "permission-mode"),
    *("file-history-", "attribution-snapshot", "worktree-state", "content-replacement"),
    *("fork-context-ref", "bridge-session", "atis-latch", "api-request", "tools-used", "cost-state", "call-started"),
)
_LINES_BEFORE_FOLDER = 50


def read(log: Log) -> None:
    log.each_line(partial(_record, log), append_only=True, parse=_PARSE)


def _record(log: Log, record: Record) -> None:
    kind = record["type"]
    if kind == "progress":
        _progress(log, record)
    elif kind in _CONVERSATION:
        _conversation(log, record)
    elif kind == "queue-operation":
        log.memory.setdefault("began_queued", not log.cursor.thread.name)
    elif not kind.startswith(_BOOKKEEPING):
        log.skip()


def _progress(log: Log, record: Record) -> None:
    """Read a subagent's message that some versions relay here. Its own file, if any, gives the same keys."""
    relayed = object_at(record, "data", "message")
    if relayed.get("type") in ("user", "assistant"):
        subagent = {"isSidechain": True, "agentId": record["data"].get("agentId"), "forkedFrom": None}
        _conversation(log, record | relayed | subagent)


def _conversation(log: Log, record: Record) -> None:
    when, original = record.get("timestamp"), object_at(record, "forkedFrom")
    _place(log, record, original)
    key = original.get("messageUuid") or record.get("uuid") or f"{log.path} {when}"
    attached = "attachment" in record and object_at(record, "attachment").get("type")
    match record.get("subtype") or attached or record["type"]:
        case "assistant":
            _assistant(log, record, key)
        case "user":
            for block in _blocks(record["message"].get("content"), "tool_result"):
                add_result(log, record, block)
            add_prompt(log, record, key)
        case "queued_command":
            add_queued_prompt(log, record, key)
        case "scheduled_task_fire":
            log.memory["job_is_due"] = True
        case "compact_boundary":
            log.add(Kind.RELOAD, key, when)
        case "instructions" if log.memory.get("has_answered"):  # a resumed session found that they had changed
            log.add(Kind.RELOAD, key, when)


def _place(log: Log, record: Record, original: Record) -> None:
    """Tell the log which thread the record belongs to, and in which folder that began."""
    session = str(record.get("sessionId") or Path(log.path).stem)
    if record.get("isSidechain"):
        name, parent = f"{session}/{record.get('agentId') or 'subagent'}", session
    else:
        name, parent = session, original.get("sessionId") or ""
    if not log.cursor.root:
        # A subagent starts wherever its parent's shell happens to be.
        project = _start_of_session(Path(log.path), session) if record.get("isSidechain") else None
        log.started_in(project or record.get("cwd"))
    if name != log.cursor.thread.name:
        log.thread(name, parent=parent)


def _start_of_session(subagent_log: Path, session: str) -> object:
    """The folder in which a session began. Its log is beside its subagents' logs, or beside their folder."""
    own_folder = next((folder for folder in subagent_log.parents if folder.name == session), subagent_log)
    records = first_records(own_folder.with_name(f"{session}.jsonl"), _LINES_BEFORE_FOLDER)
    return next((record["cwd"] for record in records if record.get("cwd")), None)


def _assistant(log: Log, record: Record, key: str) -> None:
    message, when = record["message"], record.get("timestamp")
    content = message.get("content")
    log.memory["has_answered"] = True
    if record.get("isApiErrorMessage"):
        log.add(Kind.PROVIDER_ERROR, key, when, text_of(content))
    elif message.get("model") != "<synthetic>":
        log.answered_by(message.get("model"))
        if text := text_of(content):  # most records hold only a call or a thought
            log.add(Kind.REPLY, key, when, text)
        for block in _blocks(content, "tool_use"):
            log.call(block["id"], when, block["id"], block["name"], block.get("input"), folder=record.get("cwd"))


def _blocks(content: object, kind: str) -> list[Record]:
    return [block for block in content if block.get("type") == kind] if isinstance(content, list) else []
