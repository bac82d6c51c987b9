"""A transcript's entries as events. Copies keep each message's own time, but not the entry's id or time."""

import re
from pathlib import PurePath
from typing import NamedTuple

from analysis.logs.agents.files import Record
from analysis.logs.agents.log import Log
from analysis.logs.agents.openclaw import background
from analysis.logs.agents.openclaw.prompts import JOB_TAG, RETRY, read_prompt
from analysis.logs.agents.openclaw.results import add_result
from analysis.logs.agents.openclaw.wrappers import is_unsigned
from analysis.logs.agents.values import arguments_of, object_at, text_of
from store.records.event import Kind, Outcome
from store.text.clean import fingerprint

_BOOKKEEPING = (
    *("branch_summary", "custom", "custom_message", "label", "leaf", "model_change", "session_info"),
    "thinking_level_change",
)
_OTHER_ROLES = ("bashExecution", "branchSummary", "compactionSummary", "custom", "hookMessage", "system")
_CALLS = ("toolCall", "toolUse", "functionCall")
_MIRRORS = ("delivery-mirror", "gateway-injected")
_JOB_IN_KEY = re.compile(r"(?:^|:)cron:([^:]+)")
_OWN_LOG = {"subagent", "hook", "explicit", "dashboard", "acp"}  # in the key of one conversation, not of a chat
_NESTED = "openclaw.nested-tool.v1"
_UNKNOWN_TOOL = re.compile(r"Tool \S+ not found")


class Origin(NamedTuple):
    """What is known of a transcript from outside it."""

    thread: str
    key: str = ""
    parent: str = ""
    after_reset: bool = False
    is_pi: bool = False
    is_deleted: bool = False


class Transcript:
    def __init__(self, log: Log, origin: Origin, *, ours: bool) -> None:
        self.log = log
        self.origin = origin
        self.ours = ours or log.workspace.sessions is not None

    def entry(self, entry: Record) -> None:
        kind = entry["type"]
        if not self.log.cursor.thread.name:
            self._place(entry if kind == "session" else {})
        if self.log.cursor.foreign:
            return
        if kind == "message":
            self._message(entry, entry["message"])
        elif kind == "reset" or (kind == "compaction" and not self.origin.is_pi):
            self._say(Kind.RESET if kind == "reset" else Kind.RELOAD, entry, detail=str(entry.get("id")))
        elif kind not in ("session", "compaction", *_BOOKKEEPING):
            self.log.skip()

    def _place(self, header: Record) -> None:
        log, origin = self.log, self.origin
        source = text_of(header.get("parentSession") or header.get("branchedFrom"))
        parent = origin.parent or PurePath(source).name.partition(".jsonl")[0]
        if job := _JOB_IN_KEY.search(origin.key):
            log.thread(f"cron:{job[1]}", scheduled=True)
        elif origin.key.endswith(":heartbeat"):  # heartbeats that are kept out of the chat
            log.thread(origin.key, scheduled=True)
        else:
            parent_job = _JOB_IN_KEY.search(parent)
            is_chat = not origin.is_pi and _OWN_LOG.isdisjoint(origin.key.split(":"))
            log.thread(origin.thread, parent=f"cron:{parent_job[1]}" if parent_job else parent, endless=is_chat)
        log.cursor.foreign = not self.ours
        log.started_in(header.get("cwd"), ours=self.ours)

    def _message(self, entry: Record, message: Record) -> None:
        role, text = message["role"], text_of(message.get("content"))
        if role in ("user", "assistant") and not self.log.cursor.events:
            self._open(entry, text)
        if role == "user":
            self._prompt(entry, message, text)
        elif role == "assistant":
            if message.get("model") not in _MIRRORS:
                self._reply(entry, message, text)
        elif role == "toolResult":
            self._result(entry, message, text)
        elif message.get("customType") == _NESTED:
            self._nested(entry, message["details"])
        elif role not in _OTHER_ROLES:
            self.log.skip()

    def _open(self, entry: Record, text: str) -> None:
        # An old run's file has dropped out of the index, but its prompt names the job.
        if not self.origin.key and (job := JOB_TAG.match(text)):
            self.log.thread(f"cron:{job['id']}", scheduled=True)
        thread = self.log.cursor.thread
        if thread.scheduled or self.origin.after_reset:
            self._say(Kind.RELOAD if thread.scheduled else Kind.RESET, entry, detail=thread.name)

    def _prompt(self, entry: Record, message: Record, content: str) -> None:
        log, prompt = self.log, read_prompt(message, content)
        background.read_notices(log, content)
        if prompt.job:
            key = self._key(entry, f"prompt  {fingerprint(prompt.text)}")
            log.job_prompt(key, self._time(entry), prompt.job, prompt.task)
            return
        if not (log.cursor.thread.scheduled or prompt.text.startswith(RETRY)):
            log.job_ended()
        # Early versions do not mark a subagent's brief, but they delete its session when it is done.
        is_brief = self.origin.is_deleted and is_unsigned(content)
        by_machine = prompt.by_machine or is_brief or self._is_unattended()
        self._say(Kind.MACHINE if by_machine else Kind.HUMAN, entry, prompt.text)

    def _reply(self, entry: Record, message: Record, text: str) -> None:
        log, ending, content = self.log, message.get("stopReason"), message.get("content")
        log.answered_by(message.get("model"))
        self._say(Kind.REPLY, entry, text)
        blocks = content if isinstance(content, list) else []
        for index, call in enumerate(block for block in blocks if block.get("type") in _CALLS):
            call_id, arguments = str(call.get("id")), call.get("arguments", call.get("input"))
            key = self._key(entry, f"{index} {call_id} {fingerprint(repr(arguments))}")
            tool, wrapped = call["name"], arguments_of(arguments)
            if tool == "tool_call" and text_of(wrapped.get("id")):  # how all but a few tools are reached
                call_id, tool, arguments = _wrapped(call_id), wrapped["id"].rpartition(":")[2], wrapped.get("args")
            log.call(key, self._time(entry), call_id, tool, arguments)
            if ending in ("aborted", "error"):  # it never ran
                log.result(call_id, Outcome.CANCELLED, "")
        if ending == "error":
            self._say(Kind.PROVIDER_ERROR, entry, text_of(message.get("errorMessage")))
        elif ending == "aborted" and not (self._is_unattended() or log.cursor.job):
            self._say(Kind.INTERRUPT, entry)

    def _result(self, entry: Record, message: Record, text: str) -> None:
        log, call_id = self.log, str(message.get("toolCallId"))
        if log.open_call(_wrapped(call_id)):
            call_id = _wrapped(call_id)
        elif not log.open_call(call_id) and message.get("isError") and _UNKNOWN_TOOL.fullmatch(text):
            # The call of a tool that does not exist is left out of the transcript.
            log.call(self._key(entry, f"unknown {call_id}"), self._time(entry), call_id, message["toolName"], {})
        add_result(log, call_id, message)

    def _nested(self, entry: Record, nested: Record) -> None:
        """A call that another made: the one inside a `tool_call`, or one of a script's."""
        log, call_id = self.log, _wrapped(str(nested.get("parentToolCallId")))
        if not log.open_call(call_id):
            call_id = str(nested["toolCallId"])
            key = self._key(entry, f"nested {call_id}")
            log.call(key, self._time(entry), call_id, nested["toolName"], nested.get("input"))
        add_result(log, call_id, object_at(nested, "result") | {"isError": nested.get("isError")})

    def _is_unattended(self) -> bool:
        segments = self.origin.key.split(":")
        return self.log.cursor.thread.scheduled or "subagent" in segments or "hook" in segments

    def _say(self, kind: Kind, entry: Record, text: str = "", *, detail: str = "") -> None:
        label = "prompt" if kind in (Kind.HUMAN, Kind.MACHINE) else kind  # a fork may be attended or not
        self.log.add(kind, self._key(entry, f"{label} {detail} {fingerprint(text)}"), self._time(entry), text)

    def _key(self, entry: Record, detail: str) -> str:
        cursor = self.log.cursor
        stamp = entry.get("message", {}).get("timestamp") or entry.get("timestamp")
        return f"{stamp or (cursor.thread.name, cursor.events)} {detail}"

    def _time(self, entry: Record) -> float | None:
        return self.log.in_order(entry.get("timestamp") or entry.get("message", {}).get("timestamp"))


def _wrapped(call_id: str) -> str:
    """The id under which the call inside a `tool_call` waits for its result."""
    return f"inside {call_id}"
