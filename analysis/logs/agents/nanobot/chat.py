"""One chat's log as events."""

import base64
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from analysis.logs.agents.files import Record
from analysis.logs.agents.log import Log
from analysis.logs.agents.nanobot.jobs import HEARTBEAT, Jobs, sent_on_schedule, unwrapped
from analysis.logs.agents.nanobot.results import result_of
from analysis.logs.agents.values import seconds_of, text_of, without_blocks
from store.records.event import Kind
from store.text.clean import fingerprint

_SCHEDULED_KEYS = ("cron:", HEARTBEAT, "dream:")
_ONE_CONVERSATION_KEYS = ("websocket:",)  # the web UI gives each conversation a key of its own
_MACHINE_FLAGS = ("_automation_turn", "_command", "injected_event")
_MACHINE_PROMPTS = ("[Subagent '", "[System: ")
_CONTEXT, _CONTEXT_END = "[Runtime Context", "[/Runtime Context]"
_PROVIDER_ERROR = re.compile(
    r"Error calling [\w .-]{1,40}:|\[Assistant reply unavailable due to model error"
    r"|Sorry, I encountered an error|I've completed processing but have no response to give"
    r"|I completed the tool steps but couldn't produce a final answer|The AI provider rejected the request"
)
_ITERATION_LIMIT = "I reached the maximum number of tool call iterations"
_SAVED_TOGETHER = 0.1  # seconds


def read(log: Log) -> None:
    records: list[Record] = []
    log.each_line(records.append, append_only=False)
    chat = _Chat(log, records)
    log.each(records, chat.record)
    chat.notice_erasure()


class _Chat:
    def __init__(self, log: Log, records: list[Record]) -> None:
        self.log = log
        self.seen: Counter[str] = Counter()
        self.jobs = Jobs(log.workspace.path.parent, log.workspace.path)
        self.unmarked_jobs = self._unmarked_jobs(records)

    def record(self, record: Record) -> None:
        log = self.log
        if not log.cursor.thread.name:
            self._start_thread(record)
        if "_type" in record or record.get("_hidden_history"):
            return
        text = text_of(record.get("content"))
        match record.get("role"):
            case "user":
                self._prompt(record, _without_context(record, text))
            case "assistant":
                self._reply(record, text)
            case "tool":
                self._result(record, text)
            case "system":
                pass
            case _:
                log.skip()

    def notice_erasure(self) -> None:
        """Record a reset if the last message that we saw is gone. Only `/new` does that: compaction keeps it."""
        log = self.log
        last_seen = log.memory.get("last")
        newest = [log.events[-1].key, log.events[-1].at] if log.events else None
        if not log.cursor.thread.name or log.torn:
            return
        if last_seen and all(event.key != last_seen[0] for event in log.events):
            log.job_ended()
            log.add(Kind.RESET, f"reset after {last_seen[0]}", last_seen[1] + 0.001)
        log.memory["last"] = newest

    def _start_thread(self, first: Record) -> None:
        key = first.get("key") if first.get("_type") == "metadata" else None
        name = key if isinstance(key, str) and key else _key_from_name(self.log.path)
        scheduled = name.startswith(_SCHEDULED_KEYS)
        self.log.thread(
            name, scheduled=scheduled, endless=not scheduled and not name.startswith(_ONE_CONVERSATION_KEYS)
        )

    def _unmarked_jobs(self, records: list[Record]) -> set[str]:
        """The jobs' prompts that old versions left in the chat with no mark. Those saved a turn all at once."""
        zone, prompts = self.log.workspace.zone, []
        for record, following in pairwise(record for record in records if isinstance(record, dict)):
            if record.get("role") == "user" and (at := seconds_of(record.get("timestamp"), zone)):
                answered = seconds_of(following.get("timestamp"), zone)
                if answered and abs(answered - at) < _SAVED_TOGETHER:
                    prompts.append((text_of(record.get("content")).strip(), at))
        return sent_on_schedule(prompts) | self.jobs.prompts.intersection(text for text, _ in prompts)

    def _key(self, record: Record, detail: str) -> str:
        key = f"{record.get('timestamp') or self.log.cursor.thread.name} {record['role']} {detail}"
        self.seen[key] += 1
        return f"{key} {self.seen[key]}"

    def _say(self, kind: Kind, record: Record, text: str) -> None:
        self.log.add(kind, self._key(record, fingerprint(text[:60])), record.get("timestamp"), text)

    def _prompt(self, record: Record, text: str) -> None:
        thread = self.log.cursor.thread
        if not text:
            return
        if text.startswith(_MACHINE_PROMPTS) or record.get("injected_event"):
            if not thread.scheduled:
                self.log.job_ended()
            self._say(Kind.MACHINE, record, text)
        elif thread.scheduled or record.get("_cron_turn") or text in self.unmarked_jobs or unwrapped(text):
            job = self.jobs.of_turn(thread.name, record, text)
            self.log.job_prompt(self._key(record, fingerprint(text[:60])), record.get("timestamp"), *job)
        else:
            self.log.job_ended()
            self._say(Kind.MACHINE if any(map(record.get, _MACHINE_FLAGS)) else Kind.HUMAN, record, text)

    def _reply(self, record: Record, text: str) -> None:
        when = record.get("timestamp")
        if not record.get("tool_calls"):
            # Of the oldest versions' calls only the tools' names are left, so their outcome stays unknown.
            for tool in record.get("tools_used") or ():
                key = self._key(record, f"used {tool}")
                self.log.call(key, when, key, tool, {})
        if text.startswith(_ITERATION_LIMIT):
            self._say(Kind.ITERATION_LIMIT, record, text)
        elif _PROVIDER_ERROR.match(text):
            self._say(Kind.PROVIDER_ERROR, record, text)
        elif not (record.get("_command") or record.get("injected_event")):
            self._say(Kind.REPLY, record, _without_context(record, text) if text.startswith(_CONTEXT) else text)
        for call in record.get("tool_calls") or ():
            function, call_id = call["function"], str(call.get("id"))
            self.log.call(self._key(record, call_id), when, call_id, function["name"], function.get("arguments"))

    def _result(self, record: Record, text: str) -> None:
        call_id = str(record.get("tool_call_id"))
        if call := self.log.open_call(call_id):
            self.log.result(call_id, *result_of(text, call.role))


def _without_context(record: Record, text: str) -> str:
    """The text less the runtime's note of the time and the chat."""
    context = record.get("_runtime_context")
    if isinstance(context, dict):
        text = text.removesuffix(text_of(context.get("suffix")))
    text = without_blocks(text, _CONTEXT, _CONTEXT_END)
    if text.startswith(_CONTEXT):  # older versions close it with a blank line
        return text.partition("\n\n")[2].strip()
    return text.partition(f"\n\n{_CONTEXT}")[0]


def _key_from_name(path: str) -> str:
    stem = Path(path).name.partition(".jsonl")[0]
    try:
        key = base64.urlsafe_b64decode(stem + "=" * (-len(stem) % 4)).decode()
    except ValueError:
        key = ""
    is_key = key.isprintable() and (":" in key or key == HEARTBEAT)
    return key if is_key else stem.replace("_", ":", 1)
