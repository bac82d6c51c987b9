"""Codex: one append-only rollout per thread. A fork copies its parent's lines with new times."""

import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from analysis.agents.agent import Agent, Instruction, Loaded, existing, skills
from analysis.agents.files import Record, folders_named_in, home_folder, read_object, read_text, walk
from analysis.agents.log import Log
from analysis.agents.values import arguments_of, text_of
from analysis.workspace import Workspace
from store.event import Kind, Outcome, Role
from store.text import fingerprint

TOOLS = {
    "exec_command": Role.SHELL,
    "shell_command": Role.SHELL,
    "shell": Role.SHELL,
    "local_shell": Role.SHELL,
    "apply_patch": Role.EDIT,
    "write_stdin": Role.POLL,
    "wait_agent": Role.POLL,
    "wait": Role.POLL,
}

_DEFAULT_CAP = 32 * 1024
_UNNEEDED = (
    "turn_context",
    "world_state",
    "inter_agent_communication",
    "security_risk_score",
    "token_usage_record",
)
_UNNEEDED_ITEMS = (
    "reasoning",
    "web_search",
    "tool_search",
    "ghost_snapshot",
    "compaction",
    "image_generation",
)
_INJECTED = ("# AGENTS.md instructions", "<", "Another language model started")
_TYPED_AFTER = "## My request for Codex:"
_HEADER = ("Chunk ID:", "Wall time:", "Exit code:", "Command:", "Process ")
_EXIT_CODE = re.compile(r"^(?:Exit code:|Process exited with code) (-?\d{1,10})", re.MULTILINE)
_FAILED = re.compile(
    r"[\w/ ]{1,40} failed\b|execution error|tool call error|failed to parse function|unsupported (?:custom tool )?call"
    r"|Script error"
)
_REFUSED = ("exec command rejected by user", "patch rejected", "user rejected MCP", "user cancelled MCP")
_PATCHED_FILE = re.compile(r"^\*\*\* (?:Update|Add|Delete) File: (.+)", re.MULTILINE)
_ITEM_OUTCOMES = {"failed": Outcome.FAILED, "declined": Outcome.REFUSED}


def find_workspaces() -> Iterator[Path]:
    newest = sorted((_home() / "sessions").rglob("*.jsonl"), reverse=True)[:200]
    return folders_named_in(newest, lambda record: record["payload"]["cwd"])


def find_logs(workspace: Workspace) -> Iterator[str]:
    folders = [workspace.sessions] if workspace.sessions else [_home() / "sessions", _home() / "archived_sessions"]
    for folder in folders:
        for path in walk(folder, _is_log):
            if not (path.endswith(".zst") and os.path.exists(path.removesuffix(".zst"))):
                yield path


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    settings = _settings()
    fallbacks = [str(name) for name in settings.get("project_doc_fallback_filenames", ())]
    first = [*existing(workspace, "AGENTS.override.md", "AGENTS.md", *fallbacks), "AGENTS.md"][0]
    yield Instruction(first, takes_rules=True, cap=int(settings.get("project_doc_max_bytes", _DEFAULT_CAP)))
    for file in existing(workspace, "*/AGENTS.md", "*/*/AGENTS.md"):
        yield Instruction(file, Loaded.SOMETIMES)
    yield from skills(workspace, ".agents/skills", ".codex/skills")


def read(log: Log) -> None:
    if log.path.endswith(".json"):  # the first generation: one object, and no time but the session's
        log.start_over(forget=True)
        whole = read_object(Path(log.path))
        log.each([whole], lambda whole: log.each([whole["session"], *whole["items"]], lambda r: _record(log, r)))
    else:
        log.each_line(lambda record: _record(log, record), append_only=True)


def _record(log: Log, record: Record) -> None:
    kind, payload, when = record.get("type"), record.get("payload"), record.get("timestamp")
    if kind == "session_meta" or (kind is None and "id" in record):
        _meta(log, payload or record, when)
    elif record.get("ordinal", log.memory.get("own_from", 0)) < log.memory.get("own_from", 0):
        return  # inherited from the parent
    elif kind == "response_item":
        _item(log, record["payload"], when)
    elif kind == "event_msg":
        _event(log, record["payload"], when)
    elif kind == "compacted":
        _say(log, Kind.RELOAD, when)
    elif payload is None and kind:
        _item(log, record, log.memory.get("started"), bare=True)
    elif kind not in _UNNEEDED and "record_type" not in record:
        log.skip()


def _meta(log: Log, meta: Record, when: object) -> None:
    # A copied parent's own meta line follows the fork's, so keys made from it match the parent's.
    log.memory["place"] = str(meta["id"])
    if log.cursor.thread.name:
        return
    source = meta.get("source")
    subagent = source.get("subagent") if isinstance(source, dict) else None
    spawn = subagent.get("thread_spawn", {}) if isinstance(subagent, dict) else {}
    base = meta.get("history_base") or {}
    parent = meta.get("forked_from_id") or spawn.get("parent_thread_id") or base.get("thread_id") or ""
    log.thread(str(meta["id"]), parent=parent)
    log.started_in(meta.get("cwd"))
    if not log.cursor.root and log.workspace.sessions is None:
        log.cursor.foreign = True  # the oldest rollouts do not say where they ran
    own_from = int(meta.get("subagent_history_start_ordinal") or 0)
    log.memory.update(started=when, subagent=bool(subagent), own_from=own_from)


def _item(log: Log, item: Record, when: object, *, bare: bool = False) -> None:
    match item["type"]:
        case "message" if item["role"] == "assistant":
            _say(log, Kind.REPLY, when, text_of(item.get("content")))
        case "message":  # otherwise the events hold the typed text, free of injected context
            if bare and item["role"] == "user" and not text_of(item.get("content")).startswith(_INJECTED):
                _prompt(log, when, text_of(item.get("content")))
        case "function_call" | "custom_tool_call" | "local_shell_call":
            _call(log, item, when)
        case "function_call_output" | "custom_tool_call_output":
            _output(log, item["call_id"], text_of(item.get("output")))
        case other if not other.startswith(_UNNEEDED_ITEMS):
            log.skip()


def _event(log: Log, event: Record, when: object) -> None:
    item = event.get("item") or {}
    match event["type"]:
        case "task_started" if event.get("turn_id"):
            log.memory["place"] = str(event["turn_id"])
        case "user_message":
            _prompt(log, when, text_of(event.get("message")))
        case "item_completed" if item.get("type") == "UserMessage":
            _prompt(log, when, text_of(item.get("content")))
        case "item_completed" if item.get("type") == "CommandExecution":
            _nested_command(log, item, when)
        case "item_completed" if item.get("type") == "McpToolCall" and item.get("status") in _ITEM_OUTCOMES:
            log.result(item["id"], _ITEM_OUTCOMES[item["status"]], _error_text(item))
        case "mcp_tool_call_end":
            result = event["result"]
            if "Err" in result or result["Ok"].get("isError"):
                log.result(event["call_id"], Outcome.FAILED, text_of(result.get("Err") or result["Ok"]["content"]))
        case "turn_aborted" if event.get("reason") == "interrupted":
            _say(log, Kind.INTERRUPT, when)
        case "task_complete" if event.get("error"):
            _say(log, Kind.PROVIDER_ERROR, when, _error_text(event))
        case "error":
            _say(log, Kind.PROVIDER_ERROR, when, text_of(event.get("message")))


def _say(log: Log, kind: Kind, when: object, text: str = "") -> None:
    """Text has no id of its own, so it is keyed by the turn or call before it."""
    label = "prompt" if kind in (Kind.HUMAN, Kind.MACHINE) else kind
    log.add(kind, f"{log.memory.get('place', log.path)} {label} {fingerprint(text)}", when, text)


def _prompt(log: Log, when: object, text: str) -> None:
    _say(
        log,
        Kind.MACHINE if log.memory.get("subagent") else Kind.HUMAN,
        when,
        text.rpartition(_TYPED_AFTER)[2],
    )


def _call(log: Log, item: Record, when: object) -> None:
    call_id = log.memory["place"] = str(item.get("call_id") or item["id"])
    arguments = arguments_of(item.get("arguments") or item.get("input") or item.get("action"))
    name = item.get("name", "local_shell")
    if name == "apply_patch" and (file := _PATCHED_FILE.search(text_of(arguments.get("input")))):
        arguments["path"] = file[1].strip()
    log.call(call_id, when, call_id, name, arguments)


def _nested_command(log: Log, item: Record, when: object) -> None:
    """In code mode the real commands run inside a script, and only these items show them."""
    scripts = (call for calls in log.cursor.open_calls.values() for call in calls if call.tool == "exec")
    if log.open_call(item["id"]) is None and any(scripts):
        log.call(item["id"], when, item["id"], "exec_command", {"command": item.get("command")})
        outcome = _ITEM_OUTCOMES.get(item["status"], Outcome.FAILED if item.get("exit_code") else Outcome.OK)
        log.result(item["id"], outcome, text_of(item.get("aggregated_output")), item.get("exit_code"))


def _output(log: Log, call_id: str, text: str) -> None:
    code, outcome = None, Outcome.OK
    if text.startswith('{"output"') and isinstance(wrapped := arguments_of(text).get("metadata"), dict):
        text, code = text_of(arguments_of(text)["output"]), wrapped.get("exit_code")
    elif text.startswith(_HEADER) and "\nOutput:" in text:
        header, _, text = text.partition("\nOutput:")
        text = text.lstrip("\n")
        code = int(exited[1]) if (exited := _EXIT_CODE.search(header)) else None
    elif text.startswith("aborted") or (text.startswith("Wall time") and "aborted by user" in text[:200]):
        outcome = Outcome.CANCELLED
    elif text.startswith(_REFUSED) or "rejected by user" in text[-80:]:
        outcome = Outcome.REFUSED
    elif _FAILED.match(text):
        outcome = Outcome.FAILED
    log.result(call_id, Outcome.FAILED if code else outcome, text, code)


def _error_text(record: Record) -> str:
    error = record.get("error")
    return text_of(error.get("message") if isinstance(error, dict) else error)


def _home() -> Path:
    return home_folder("CODEX_HOME", "~/.codex")


def _settings() -> Record:
    try:
        return tomllib.loads(read_text(_home() / "config.toml"))
    except ValueError:
        return {}


def _is_log(name: str) -> bool:
    if name.endswith(".json"):
        return name.startswith("rollout-")
    return name.endswith((".jsonl", ".jsonl.zst")) and name not in ("history.jsonl", "session_index.jsonl")


AGENT = Agent("codex", find_logs, read, instructions, TOOLS, find_workspaces)
