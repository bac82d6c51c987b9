"""Claude Code: one append-only transcript per session or subagent, a line per content block."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from analysis.agents.agent import Agent, Instruction, Loaded, existing, skills
from analysis.agents.files import Record, folders_named_in, home_folder, parser_of, read_text, walk
from analysis.agents.log import Log
from analysis.agents.values import text_of, without_blocks
from analysis.workspace import Workspace
from store.event import Kind, Outcome, Role

TOOLS = {
    "Bash": Role.SHELL,
    "PowerShell": Role.SHELL,
    "Read": Role.READ,
    "Edit": Role.EDIT,
    "MultiEdit": Role.EDIT,
    "Write": Role.EDIT,
    "NotebookEdit": Role.EDIT,
    "Grep": Role.SEARCH,
    "Glob": Role.SEARCH,
    "TaskOutput": Role.POLL,
    "BashOutput": Role.POLL,
    "TaskList": Role.POLL,
    "Skill": Role.SKILL,
}

# Half of a transcript is a second copy of each result, which is not among these.
_PARSE = parser_of(
    *("type", "subtype", "uuid", "timestamp", "sessionId", "agentId", "cwd", "forkedFrom", "origin", "message"),
    *("attachment", "isSidechain", "isMeta", "isCompactSummary", "isVisibleInTranscriptOnly", "isApiErrorMessage"),
    "toolDenialKind",
)
_BOOKKEEPING = frozenset(
    {
        *("summary", "custom-title", "ai-title", "last-prompt", "tag", "agent-name", "pr-link", "mode"),
        *("permission-mode", "file-history-snapshot", "attribution-snapshot", "worktree-state"),
        *("content-replacement", "queue-operation", "progress", "fork-context-ref"),
    }
)
_NOT_A_PROMPT = (
    "<local-command-",
    "<bash-",
    "Base directory for this skill:",
    "This session is being continued",
)
_MACHINE_PROMPTS = ("<task-notification>", "<tick>", "Stop hook feedback:")
_INTERRUPTED = "[Request interrupted by user"
_REFUSED = (
    "The user doesn't want to",
    "Claude requested permissions to",
    "Permission for this tool use was denied",
)
_CANCELLED = ("Sibling tool call errored", "Cancelled: parallel tool call", "Error: Streaming fallback")
_DENIALS = {
    "user-rejected": Outcome.REFUSED,
    "interrupted": Outcome.CANCELLED,
    "cancelled": Outcome.CANCELLED,
}
_EXIT_CODE = re.compile(r"Exit code (-?\d{1,10})\s*")
_FEEDBACK = re.compile(r"[Tt]he user said:")
_ANSWERS = "User has answered your questions:"
_IMPORT = re.compile(r"(?<!\S)@([\w./-]+)")
_FOLDER_NAME_LENGTH = 200


def find_workspaces() -> Iterator[Path]:
    logs = (log for folder in _projects() for log in islice(folder.glob("*.jsonl"), 3))
    return folders_named_in(logs, lambda record: record.get("cwd"))


def find_logs(workspace: Workspace) -> Iterator[str]:
    if workspace.sessions:
        yield from walk(workspace.sessions, _is_log)
        return
    # A folder's name only narrows the search; the records' `cwd` decides.
    names = {
        re.sub(r"[^A-Za-z0-9]", "-", str(path))[:_FOLDER_NAME_LENGTH]
        for path in (workspace.path, workspace.path.resolve())
    } | {os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME", "")}
    for folder in _projects():
        if any(name and folder.name.startswith(name) for name in names):
            yield from walk(folder, _is_log)


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    own = existing(workspace, "CLAUDE.md", ".claude/CLAUDE.md")
    # Newer versions load AGENTS.md only while there is no CLAUDE.md, so creating one would shadow it.
    for file in own or existing(workspace, "AGENTS.md") or ["CLAUDE.md"]:
        yield Instruction(file, takes_rules=True)
        for imported in _IMPORT.findall(read_text(workspace.path / file)):
            path = os.path.normpath(Path(file).parent / imported.rstrip("."))
            if (workspace.path / path).is_file():
                yield Instruction(path)
    for file in existing(workspace, "CLAUDE.local.md"):
        yield Instruction(file, takes_rules=True)
    for file in existing(workspace, ".claude/rules/**/*.md"):
        front_matter = read_text(workspace.path / file).partition("\n---")[0]
        scoped = front_matter.startswith("---") and "\npaths:" in front_matter
        yield Instruction(file, Loaded.SOMETIMES if scoped else Loaded.ALWAYS)
    for file in existing(workspace, "*/CLAUDE.md", "*/*/CLAUDE.md"):
        yield Instruction(file, Loaded.SOMETIMES)
    yield from skills(workspace, ".claude/skills")


def read(log: Log) -> None:
    log.each_line(lambda record: _record(log, record), append_only=True, parse=_PARSE)


def _record(log: Log, record: Record) -> None:
    kind = record.get("type")
    if kind in _BOOKKEEPING:
        return
    if kind not in ("user", "assistant", "system", "attachment"):
        log.skip()
        return
    _place(log, record)
    when = record.get("timestamp")
    key = (record.get("forkedFrom") or {}).get("messageUuid") or record.get("uuid") or f"{log.path} {when}"
    if kind == "assistant":
        _assistant(log, record, key)
    elif kind == "user":
        _user(log, record, key)
    elif record.get("subtype") == "compact_boundary":
        log.add(Kind.RELOAD, key, when)
    elif (queued := record.get("attachment") or {}).get("type") == "queued_command":
        typed = queued.get("commandMode") == "prompt" and not queued.get("isMeta") and _by_human(queued)
        log.add(Kind.HUMAN if typed else Kind.MACHINE, key, when, text_of(queued.get("prompt")))


def _place(log: Log, record: Record) -> None:
    if not log.cursor.root:
        log.started_in(record.get("cwd"))
    session = str(record.get("sessionId") or Path(log.path).stem)
    if record.get("isSidechain"):
        name, parent = f"{session}/{record.get('agentId') or 'subagent'}", session
    else:
        name, parent = session, (record.get("forkedFrom") or {}).get("sessionId") or ""
    if name != log.cursor.thread.name:
        log.thread(name, parent=parent)


def _assistant(log: Log, record: Record, key: str) -> None:
    message, when = record["message"], record.get("timestamp")
    content = message.get("content")
    if record.get("isApiErrorMessage"):
        log.add(Kind.PROVIDER_ERROR, key, when, text_of(content))
    elif message.get("model") != "<synthetic>":
        log.add(Kind.REPLY, key, when, text_of(content))
        for block in _blocks(content, "tool_use"):
            log.call(block["id"], when, block["id"], block["name"], block.get("input"))


def _user(log: Log, record: Record, key: str) -> None:
    content, when = record["message"].get("content"), record.get("timestamp")
    for block in _blocks(content, "tool_result"):
        _result(log, record, block)
    if record.get("isMeta") or record.get("isCompactSummary") or record.get("isVisibleInTranscriptOnly"):
        return
    text = without_blocks(text_of(content), "<system-reminder>", "</system-reminder>")
    if text.startswith(_INTERRUPTED):
        log.add(Kind.INTERRUPT, key, when)
    elif text.startswith(("<command-name>", "<command-message>")):
        log.add(Kind.HUMAN, key, when, f"{_tag(text, 'command-name')} {_tag(text, 'command-args')}")
    elif text and not text.startswith(_NOT_A_PROMPT):
        typed = _by_human(record) and not record.get("isSidechain") and not text.startswith(_MACHINE_PROMPTS)
        log.add(Kind.HUMAN if typed else Kind.MACHINE, key, when, text)


def _result(log: Log, record: Record, block: Record) -> None:
    call_id, text = block["tool_use_id"], text_of(block.get("content"))
    if not block.get("is_error"):
        log.result(call_id, Outcome.OK, text)
        if text.startswith(_ANSWERS):
            log.add(Kind.HUMAN, f"{call_id} answer", record.get("timestamp"), text.removeprefix(_ANSWERS))
        return
    text = without_blocks(text, "<system-reminder>", "</system-reminder>")
    text = text.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>")
    exited = _EXIT_CODE.match(text)
    if denial := record.get("toolDenialKind"):
        outcome = _DENIALS.get(denial, Outcome.FAILED)
    elif text.startswith(_REFUSED):
        outcome = Outcome.REFUSED
    else:
        outcome = Outcome.CANCELLED if text.startswith(_CANCELLED) or _INTERRUPTED in text else Outcome.FAILED
    log.result(call_id, outcome, text[exited.end() :] if exited else text, int(exited[1]) if exited else None)
    if not exited and (said := _FEEDBACK.search(text)):
        log.add(Kind.HUMAN, f"{call_id} feedback", record.get("timestamp"), text[said.end() :])


def _blocks(content: object, kind: str) -> list[Record]:
    return [block for block in content if block.get("type") == kind] if isinstance(content, list) else []


def _by_human(record: Record) -> bool:
    return (record.get("origin") or {}).get("kind", "human") in ("human", "channel")


def _tag(text: str, name: str) -> str:
    return text.partition(f"<{name}>")[2].partition(f"</{name}>")[0]


def _projects() -> list[Path]:
    return sorted((home_folder("CLAUDE_CONFIG_DIR", "~/.claude") / "projects").glob("*/"))


def _is_log(name: str) -> bool:
    return name.endswith((".jsonl", ".jsonl.zst")) and ".superseded-" not in name


AGENT = Agent("claude-code", find_logs, read, instructions, TOOLS, find_workspaces)
