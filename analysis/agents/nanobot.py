"""nanobot: one JSON-lines file per chat, rewritten whole at every save and erased by `/new`."""

import base64
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from analysis.agents.agent import Agent, Instruction, Loaded, existing, skills
from analysis.agents.files import Record, read_object, read_text, walk
from analysis.agents.log import Log
from analysis.agents.values import text_of, without_blocks
from analysis.workspace import Workspace
from store.event import Kind, Outcome, Role
from store.text import fingerprint

TOOLS = {
    "exec": Role.SHELL,
    "read_file": Role.READ,
    "edit_file": Role.EDIT,
    "write_file": Role.EDIT,
    "apply_patch": Role.EDIT,
    "grep": Role.SEARCH,
    "find_files": Role.SEARCH,
    "glob": Role.SEARCH,
    "list_dir": Role.SEARCH,
    "write_stdin": Role.POLL,
    "exec_session": Role.POLL,
    "list_exec_sessions": Role.POLL,
}

_RETRY_HINT = "[Analyze the error above and try a different approach.]"
_EXIT_CODE = re.compile(r"Exit code: (-?\d{1,10})$")
_FAILED = ("Error", "(MCP tool call failed", "(MCP tool call timed out")
_CANCELLED = ("Error: Task interrupted before", "(MCP tool call was cancelled)", "[Tool result unavailable")
_SCHEDULED_KEYS = ("cron:", "heartbeat", "dream:")
_MACHINE_FLAGS = ("_automation_turn", "_cron_turn", "_command", "injected_event")
_MACHINE_PROMPTS = ("[Scheduled Task]", "Scheduled cron job triggered")
_PROVIDER_ERRORS = ("Error calling LLM", "[Assistant reply unavailable due to model error")
_ITERATION_LIMIT = "I reached the maximum number of tool call iterations"
_ALWAYS_ON = re.compile(r"""\balways["']?: ?true""")


def home() -> Path:
    return Path.home() / ".nanobot"


def setting(section: object, *path: str) -> object:
    """A value from config.json, whose keys are camelCase or snake_case."""
    for name in path:
        if not isinstance(section, dict):
            return None
        camel = re.sub(r"_(.)", lambda match: match[1].upper(), name)
        section = section.get(camel, section.get(name))
    return section


def find_workspaces() -> Iterator[Path]:
    configured = setting(read_object(home() / "config.json"), "agents", "defaults", "workspace")
    path = Path(configured).expanduser() if isinstance(configured, str) else home() / "workspace"
    if path.is_dir():
        yield path


def find_logs(workspace: Workspace) -> Iterator[str]:
    if workspace.sessions:
        yield from walk(workspace.sessions, _is_log)
        return
    yield from walk(workspace.path / "sessions", _is_log)
    identity = _first_line(workspace.path / ".nanobot" / "workspace-id")
    for root in {workspace.path.parent.resolve(), home().resolve()}:
        for folder in (root / "sessions").glob("*/"):
            if folder.name == identity or _first_line(folder / ".workspace") == str(workspace.path.resolve()):
                yield from walk(folder, _is_log)
        if workspace.path.resolve() == root / "workspace":  # the oldest layout
            yield from map(str, (root / "sessions").glob("*.jsonl"))


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    yield Instruction("AGENTS.md", takes_rules=True)
    for file in existing(workspace, "SOUL.md", "USER.md"):
        yield Instruction(file, takes_rules=True)
    for file in existing(workspace, "memory/MEMORY.md"):  # the consolidator would overwrite a rule here
        yield Instruction(file)
    for file in existing(workspace, "HEARTBEAT.md"):
        yield Instruction(file, Loaded.SOMETIMES, thread="heartbeat")
    for skill in skills(workspace, "skills"):
        front_matter = read_text(workspace.path / skill.file).partition("\n---")[0]
        always = front_matter.startswith("---") and _ALWAYS_ON.search(front_matter)
        yield Instruction(skill.file, skill=skill.skill) if always else skill


def read(log: Log) -> None:
    reader = _Reader(log)
    log.each_line(reader.record, append_only=False)
    reader.notice_erasure()


class _Reader:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.seen: Counter[str] = Counter()

    def record(self, record: Record) -> None:
        log = self.log
        if not log.cursor.thread.name:
            key = record.get("key") if record.get("_type") == "metadata" else None
            name = key if isinstance(key, str) and key else _key_from_name(log.path)
            log.thread(name, scheduled=name.startswith(_SCHEDULED_KEYS))
        if "_type" in record or record.get("_hidden_history"):
            return
        text = text_of(record.get("content"))
        match record.get("role"):
            case "user":
                self._prompt(record, text)
            case "assistant":
                self._reply(record, text)
            case "tool":
                self._result(record, text)
            case "system":
                pass
            case _:
                log.skip()

    def notice_erasure(self) -> None:
        """Compaction keeps the newest messages, so only `/new` erases the last one that we saw."""
        log = self.log
        last_seen = log.memory.get("last")
        newest = [log.events[-1].key, log.events[-1].at] if log.events else None
        if not log.cursor.thread.name or log.torn:
            return
        if last_seen and all(event.key != last_seen[0] for event in log.events):
            log.add(Kind.RESET, f"reset after {last_seen[0]}", last_seen[1] + 0.001)
        log.memory["last"] = newest

    def _key(self, record: Record, detail: str) -> str:
        key = f"{record.get('timestamp') or self.log.cursor.thread.name} {record['role']} {detail}"
        self.seen[key] += 1
        return f"{key} {self.seen[key]}"

    def _say(self, kind: Kind, record: Record, text: str) -> None:
        self.log.add(kind, self._key(record, fingerprint(text[:60])), record.get("timestamp"), text)

    def _prompt(self, record: Record, text: str) -> None:
        context = record.get("_runtime_context")
        if isinstance(context, dict):
            text = text.removesuffix(text_of(context.get("suffix")))
        text = without_blocks(text, "[Runtime Context", "[/Runtime Context]")
        by_machine = (
            self.log.cursor.thread.scheduled
            or text.startswith(_MACHINE_PROMPTS)
            or any(record.get(flag) for flag in _MACHINE_FLAGS)
        )
        self._say(Kind.MACHINE if by_machine else Kind.HUMAN, record, text)

    def _reply(self, record: Record, text: str) -> None:
        if text.startswith(_ITERATION_LIMIT):
            self._say(Kind.ITERATION_LIMIT, record, text)
        elif text.startswith(_PROVIDER_ERRORS):
            self._say(Kind.PROVIDER_ERROR, record, text)
        elif not (record.get("_command") or record.get("injected_event")):
            self._say(Kind.REPLY, record, text)
        for call in record.get("tool_calls") or ():
            function, call_id = call["function"], str(call.get("id"))
            key = self._key(record, call_id)
            self.log.call(key, record.get("timestamp"), call_id, function["name"], function.get("arguments"))

    def _result(self, record: Record, text: str) -> None:
        call_id = str(record.get("tool_call_id"))
        call = self.log.open_call(call_id)
        body = text.rstrip().removesuffix(_RETRY_HINT).rstrip()
        ran = _EXIT_CODE.search(body[-30:]) if call and call.role in (Role.SHELL, Role.POLL) else None
        if body.startswith(_CANCELLED):
            self.log.result(call_id, Outcome.CANCELLED, body)
        elif ran:
            output = body.removesuffix(ran[0]).replace("STDERR:\n", "", 1).strip()
            self.log.result(call_id, Outcome.FAILED if int(ran[1]) else Outcome.OK, output, int(ran[1]))
        else:
            failed = text.rstrip().endswith(_RETRY_HINT) or body.startswith(_FAILED)
            self.log.result(call_id, Outcome.FAILED if failed else Outcome.OK, body)


def _is_log(name: str) -> bool:
    return name.endswith((".jsonl", ".jsonl.zst"))


def _key_from_name(path: str) -> str:
    stem = Path(path).name.partition(".jsonl")[0]
    try:
        key = base64.urlsafe_b64decode(stem + "=" * (-len(stem) % 4)).decode()
    except ValueError:
        key = ""
    is_key = key.isprintable() and (":" in key or key == "heartbeat")
    return key if is_key else stem.replace("_", ":", 1)


def _first_line(path: Path) -> str:
    return read_text(path).partition("\n")[0].strip()


AGENT = Agent("nanobot", find_logs, read, instructions, TOOLS, find_workspaces, reloads_every_turn=True)
