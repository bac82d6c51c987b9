"""A transcript's entries as events. Copies keep each message's own time, but not the entry's id or time."""

import re
from pathlib import PurePath
from typing import NamedTuple

from analysis.agents.files import Record
from analysis.agents.log import Log
from analysis.agents.openclaw.prompts import is_by_machine, typed_in
from analysis.agents.openclaw.results import add_result
from analysis.agents.values import text_of
from store.event import Kind, Outcome
from store.text import fingerprint

_BOOKKEEPING = (
    *("branch_summary", "custom", "custom_message", "label", "leaf", "model_change", "session_info"),
    "thinking_level_change",
)
_OTHER_ROLES = ("bashExecution", "branchSummary", "compactionSummary", "custom", "hookMessage", "system")
_CALLS = ("toolCall", "toolUse", "functionCall")
_MIRRORS = ("delivery-mirror", "gateway-injected")
_JOB_IN_KEY = re.compile(r"(?:^|:)cron:([^:]+)")
_JOB_IN_PROMPT = re.compile(r"\[cron:([^\s\]]+)")


class Origin(NamedTuple):
    """What is known of a transcript from outside it."""

    thread: str
    key: str = ""
    parent: str = ""
    after_reset: bool = False
    reloads: bool = True  # its instruction files, at a compaction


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
        elif kind == "reset" or (kind == "compaction" and self.origin.reloads):
            self._say(Kind.RESET if kind == "reset" else Kind.RELOAD, entry, detail=str(entry.get("id")))
        elif kind not in ("session", "compaction", *_BOOKKEEPING):
            self.log.skip()

    def _place(self, header: Record) -> None:
        log, origin = self.log, self.origin
        source = text_of(header.get("parentSession") or header.get("branchedFrom"))
        parent = origin.parent or PurePath(source).name.partition(".jsonl")[0]
        if job := _JOB_IN_KEY.search(origin.key):
            log.thread(f"cron:{job[1]}", scheduled=True)
        else:
            parent_job = _JOB_IN_KEY.search(parent)
            log.thread(origin.thread, parent=f"cron:{parent_job[1]}" if parent_job else parent)
        log.cursor.foreign = not self.ours
        log.started_in(header.get("cwd"), ours=self.ours)

    def _message(self, entry: Record, message: Record) -> None:
        role, text = message["role"], text_of(message.get("content"))
        if role in ("user", "assistant") and not self.log.cursor.events:
            self._open(entry, text)
        if role == "user":
            by_machine = self._is_unattended() or is_by_machine(message, text)
            self._say(Kind.MACHINE if by_machine else Kind.HUMAN, entry, typed_in(text))
        elif role == "assistant":
            if message.get("model") not in _MIRRORS:
                self._reply(entry, message, text)
        elif role == "toolResult":
            add_result(self.log, message, text)
        elif role not in _OTHER_ROLES:
            self.log.skip()

    def _open(self, entry: Record, text: str) -> None:
        # An old run's file has dropped out of the index, but its prompt names the job.
        if not self.origin.key and (job := _JOB_IN_PROMPT.match(text)):
            self.log.thread(f"cron:{job[1]}", scheduled=True)
        thread = self.log.cursor.thread
        if thread.scheduled or self.origin.after_reset:
            self._say(Kind.RELOAD if thread.scheduled else Kind.RESET, entry, detail=thread.name)

    def _reply(self, entry: Record, message: Record, text: str) -> None:
        log, ending, content = self.log, message.get("stopReason"), message.get("content")
        self._say(Kind.REPLY, entry, text)
        blocks = content if isinstance(content, list) else []
        for index, call in enumerate(block for block in blocks if block.get("type") in _CALLS):
            call_id, arguments = str(call.get("id")), call.get("arguments", call.get("input"))
            key = self._key(entry, f"{index} {call_id} {fingerprint(repr(arguments))}")
            log.call(key, self._time(entry), call_id, call["name"], arguments)
            if ending in ("aborted", "error"):  # it never ran
                log.result(call_id, Outcome.CANCELLED, "")
        if ending == "error":
            self._say(Kind.PROVIDER_ERROR, entry, text_of(message.get("errorMessage")))
        elif ending == "aborted" and not self._is_unattended():
            self._say(Kind.INTERRUPT, entry)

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
