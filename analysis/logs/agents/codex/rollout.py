"""The records of one rollout, in each of its generations."""

import re
from pathlib import Path

from analysis.logs.agents.codex.calls import Calls
from analysis.logs.agents.codex.results import error_text
from analysis.logs.agents.files import Record, read_object
from analysis.logs.agents.log import Log
from analysis.logs.agents.values import arguments_of, object_at, text_of
from store.records.event import PROMPTS, Kind
from store.text.clean import fingerprint
from store.text.redact import redact

# By how the type starts.
_BOOKKEEPING = (
    *("world_state", "inter_agent_communication", "security_risk_score", "token_usage_record"),
    *("dynamic_tools_updated", "realtime_item"),
)
_BOOKKEEPING_ITEMS = (
    *("reasoning", "web_search", "tool_search", "ghost_snapshot", "compaction", "context_compaction"),
    *("image_generation", "additional_tools", "configuration_update"),
)
_INSTRUCTIONS = "# AGENTS.md instructions"
_INJECTED = (_INSTRUCTIONS, "<", "Another language model started")
_SKILL = re.compile(r"<skill>\s*<name>([^<\s]+)</name>")  # follows a prompt that names it
_TYPED_AFTER = "## My request for Codex:"
_MACHINE_PROMPTS = ("<heartbeat>", "<subagent_notification>", "<codex_internal_context", "<hook_prompt")


def read(log: Log) -> None:
    # Text is not kept between readings, so a script or a poll that was left unanswered is read again.
    if log.path.endswith(".json") or log.memory.get("unanswered"):
        log.start_over(forget=True)
    rollout = _Rollout(log)
    if log.path.endswith(".json"):  # the first generation: one object, and no time but the session's
        whole = read_object(Path(log.path))
        log.each([whole], lambda whole: log.each([whole["session"], *whole["items"]], rollout.record))
    else:
        log.each_line(rollout.record, append_only=True)
    rollout.calls.finish()


class _Rollout:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.calls = Calls(log)

    def record(self, record: Record) -> None:
        log = self.log
        kind, payload, when = record.get("type"), record.get("payload"), record.get("timestamp")
        own_from = log.memory.get("own_from", 0)
        if kind == "session_meta" or (kind is None and "id" in record):
            self._meta(payload or record, when)
        elif record.get("ordinal", own_from) < own_from:
            return  # inherited from the parent
        elif kind == "response_item":
            self._item(record["payload"], when)
        elif kind == "event_msg":
            self._event(record["payload"], when)
        elif kind == "turn_context":
            log.answered_by(record["payload"].get("model"))
            log.memory["folder"] = redact(text_of(record["payload"].get("cwd")))
        elif kind == "compacted":
            self._say(Kind.RELOAD, when)
        elif payload is None and kind:
            self._item(record, log.memory.get("started"), bare=True)
        elif not str(kind).startswith(_BOOKKEEPING) and "record_type" not in record:
            log.skip()

    def _meta(self, meta: Record, when: object) -> None:
        log = self.log
        # A copied parent's own meta line follows the fork's, so keys made from it match the parent's.
        log.memory["place"] = str(meta["id"])
        if log.cursor.thread.name:
            return
        self.calls = Calls(log)  # the log may be read from its start a second time
        subagent = object_at(meta, "source").get("subagent")
        spawned_by = object_at(subagent, "thread_spawn").get("parent_thread_id")
        parent = meta.get("forked_from_id") or spawned_by or object_at(meta, "history_base").get("thread_id") or ""
        log.thread(str(meta["id"]), parent=parent)
        log.started_in(meta.get("cwd"))
        if not log.cursor.root and log.workspace.sessions is None:
            log.cursor.foreign = True  # the oldest rollouts do not say where they ran
        own_from = int(meta.get("subagent_history_start_ordinal") or 0)
        log.memory.update(started=when, subagent=bool(subagent), own_from=own_from)

    def _item(self, item: Record, when: object, *, bare: bool = False) -> None:
        match item["type"]:
            case "message":
                self._message(item["role"], text_of(item.get("content")), when, bare=bare)
            case "agent_message":  # from another agent of the team
                self._say(Kind.MACHINE, when, text_of(item.get("content")))
            case "function_call" | "custom_tool_call" | "local_shell_call":
                call_id = self.log.memory["place"] = str(item.get("call_id") or item["id"])
                arguments = arguments_of(item.get("arguments") or item.get("input") or item.get("action"))
                self.calls.start(call_id, when, item.get("name", "local_shell"), arguments)
            case "function_call_output" | "custom_tool_call_output":
                self.calls.output(str(item["call_id"]), item.get("output"))
            case other if not other.startswith(_BOOKKEEPING_ITEMS):
                self.log.skip()

    def _message(self, role: str, text: str, when: object, *, bare: bool) -> None:
        if role == "assistant":
            self._say(Kind.REPLY, when, text)
        elif role == "user" and text.startswith(_INSTRUCTIONS) and self.log.cursor.events:
            self._say(Kind.RELOAD, when)  # as when a thread is resumed after they changed
        elif role == "user" and (skill := _SKILL.match(text)):
            self.log.loaded_with_prompt([skill[1]])
        elif role == "user" and bare and not text.startswith(_INJECTED):
            self._prompt(when, text)  # in later generations the events hold the typed text, free of context

    def _event(self, event: Record, when: object) -> None:
        kind = event["type"]
        if kind == "item_completed":
            event = object_at(event, "item")
            kind = event.get("type")
        call_id = str(event.get("call_id") or event.get("id"))
        match kind:
            case "task_started" if event.get("turn_id"):
                self.log.memory["place"] = str(event["turn_id"])
            case "user_message" | "UserMessage":
                self._prompt(when, text_of(event.get("message") or event.get("content")))
            case "exec_command_end" | "CommandExecution":
                self.calls.command_ended(call_id, event)
            case "patch_apply_end" | "FileChange":
                self.calls.patch_ended(call_id, event)
            case "mcp_tool_call_end" | "McpToolCall":
                self.calls.mcp_call_ended(call_id, event)
            case "turn_aborted":
                self.calls.turn_ended(interrupted=True)
                if event.get("reason") == "interrupted":
                    self._say(Kind.INTERRUPT, when)
            case "task_complete":
                self.calls.turn_ended(interrupted=False)
                if event.get("error"):
                    self._say(Kind.PROVIDER_ERROR, when, error_text(event))
            case "error":
                self._say(Kind.PROVIDER_ERROR, when, text_of(event.get("message")))

    def _prompt(self, when: object, text: str) -> None:
        text = text.rpartition(_TYPED_AFTER)[2]
        if text.startswith("Automation: ") and "\nAutomation ID: " in text:  # how the app starts a scheduled run
            name = text.partition("\n")[0].removeprefix("Automation: ")
            self.log.job_prompt(self._key("prompt", text), when, name, text)
            return
        by_machine = self.log.memory.get("subagent") or text.lstrip().startswith(_MACHINE_PROMPTS)
        self._say(Kind.MACHINE if by_machine else Kind.HUMAN, when, text)

    def _say(self, kind: Kind, when: object, text: str = "") -> None:
        label = "prompt" if kind in PROMPTS else kind
        self.log.add(kind, self._key(label, text), when, text)

    def _key(self, label: str, text: str) -> str:
        """The key for a text, which has no id of its own. It is made from the turn or call before it."""
        return f"{self.log.memory.get('place', self.log.path)} {label} {fingerprint(text)}"
