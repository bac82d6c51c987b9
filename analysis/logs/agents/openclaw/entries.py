"""A transcript's entries as events. Copies keep each message's own time, but not the entry's id or time."""

import re
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path, PurePath
from typing import NamedTuple

from analysis.logs.agents.files import Record
from analysis.logs.agents.log import Log
from analysis.logs.agents.openclaw import places, processes
from analysis.logs.agents.openclaw.prompts import BRIEF, JOB_TAG, is_retry, read_prompt
from analysis.logs.agents.openclaw.results import add_result
from analysis.logs.agents.openclaw.wrappers import is_signed, is_stamped, skills_in
from analysis.logs.agents.values import arguments_of, object_at, text_of
from store.records.event import PROMPTS, Kind, Outcome
from store.records.job import thread_of_job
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
_SHARED_CHATS = {"group", "channel"}
_NEW_SESSION = "A new session was started via"
_NESTED = "openclaw.nested-tool.v1"
_UNKNOWN_TOOL = re.compile(r"Tool \S+ not found")
# Where the gateway or a model's own program gives the error as the whole reply.
_PROVIDER_ERROR = re.compile(
    r"(?:⚠️ )?(?:Agent failed before reply: |API rate limit reached\.|LLM request (?:failed|timed out|rejected)[.:]"
    r"|API Error: \d{3} |Error code: \d{3} - )"
)
_BRIEFS_MARKED_FROM = datetime(2026, 2, 17, tzinfo=UTC).timestamp()  # that day's release opens each with `BRIEF`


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
            log.thread(thread_of_job(job[1]), scheduled=True)
        elif origin.key.endswith(":heartbeat"):  # heartbeats that are kept out of the chat
            log.thread(origin.key, scheduled=True)
        else:
            parent_job = _JOB_IN_KEY.search(parent)
            is_chat = not origin.is_pi and _OWN_LOG.isdisjoint(origin.key.split(":"))
            log.thread(origin.thread, parent=thread_of_job(parent_job[1]) if parent_job else parent, endless=is_chat)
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
            self.log.thread(thread_of_job(job["id"]), scheduled=True)
        thread = self.log.cursor.thread
        if thread.scheduled or self.origin.after_reset:
            self._say(Kind.RELOAD if thread.scheduled else Kind.RESET, entry, detail=thread.name)

    def _prompt(self, entry: Record, message: Record, content: str) -> None:
        log, prompt = self.log, read_prompt(message, content)
        is_first = not log.cursor.events
        processes.read_notices(log, content)
        if prompt.job:
            key = self._key(entry, f"prompt  {fingerprint(prompt.text)}")
            log.job_prompt(key, self._time(entry), prompt.job, prompt.task)
            return
        if not (log.cursor.thread.scheduled or is_retry(prompt.text)):
            log.job_ended()
        if is_first:
            log.memory["is_subagent"] = self._is_brief(entry, content, prompt.text)
        by_owner = not prompt.by_machine and self._is_by_owner(message, content)
        skills = skills_in(content)
        self._say(Kind.HUMAN if by_owner else Kind.MACHINE, entry, prompt.text or " ".join(skills))
        log.loaded_with_prompt(skills)

    def _is_brief(self, entry: Record, content: str, text: str) -> bool:
        """Whether a session's first prompt shows that it is a subagent's, whose key may be lost by now."""
        if text.startswith(BRIEF):
            return True
        # Early versions do not mark it, but delete its session when it is done. Later ones delete old chats too.
        is_early = (self._time(entry) or 0) < _BRIEFS_MARKED_FROM
        return is_early and self.origin.is_deleted and not is_signed(content) and not text.startswith(_NEW_SESSION)

    def _is_by_owner(self, message: Record, content: str) -> bool:
        """Who wrote a prompt that may be anyone's. A stranger counts as a machine: their words may become no rule."""
        is_owner = object_at(message, "__openclaw").get("senderIsOwner")
        if is_owner is False and not self._only_owner_writes:
            return False
        if not self._is_unattended():
            return True
        if self.log.cursor.thread.scheduled:  # the owner may write into a job's session. No scheduler stamps or signs
            return is_stamped(content) or is_signed(content)
        return not self.origin.key and is_signed(content)  # it only looked like a subagent's session

    @cached_property
    def _only_owner_writes(self) -> bool:
        is_direct = bool(self.origin.key) and _SHARED_CHATS.isdisjoint(self.origin.key.split(":"))
        return is_direct and places.cannot_tell_owner(Path(self.log.path))

    def _reply(self, entry: Record, message: Record, text: str) -> None:
        log, ending, content = self.log, message.get("stopReason"), message.get("content")
        log.answered_by(message.get("model"))
        is_error = ending != "error" and _PROVIDER_ERROR.match(text)
        self._say(Kind.PROVIDER_ERROR if is_error else Kind.REPLY, entry, text)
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
        is_subagent = "subagent" in segments or self.log.memory.get("is_subagent", False)
        return self.log.cursor.thread.scheduled or is_subagent or "hook" in segments

    def _say(self, kind: Kind, entry: Record, text: str = "", *, detail: str = "") -> None:
        label = "prompt" if kind in PROMPTS else kind  # a fork may be attended or not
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
