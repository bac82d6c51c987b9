"""One chat's messages as events."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from analysis.logs.agents.files import Record
from analysis.logs.agents.log import Log
from analysis.logs.agents.nanobot.calls import Calls
from analysis.logs.agents.nanobot.installation import Installation, Requests
from analysis.logs.agents.nanobot.prompts import sent_on_schedule, unwrapped
from analysis.logs.agents.values import object_at, seconds_of, text_of, without_blocks
from store.records.event import Kind
from store.records.job import HEARTBEAT
from store.text.clean import fingerprint

_SCHEDULED_KEYS = ("cron:", HEARTBEAT, "dream:")
_ONE_CONVERSATION_KEYS = ("websocket:", "subagent:")  # each conversation has a key of its own
_MACHINE_FLAGS = ("_automation_turn", "_command", "injected_event")
_MACHINE_PROMPTS = ("[Subagent '", "[System: ")
_CONTEXT, _CONTEXT_END = "[Runtime Context", "[/Runtime Context]"
_NAMED_SKILL = re.compile(r"^### Skill: ([\w-]{1,64})$", re.MULTILINE)
_PROVIDER_ERROR = re.compile(
    r"Error calling [\w .()-]{1,60}:|\[Assistant reply unavailable due to model error"
    r"|Sorry, I encountered an error|I've completed processing but have no response to give"
    r"|I completed the tool steps but couldn't produce a final answer|The AI provider rejected the request"
    r"|Azure OpenAI API Error \d|Error: (?:Error code: \d|HTTP \d|[{<]|API returned empty choices)"
)
_ERROR_BEFORE_ANY_CALL = re.compile(r"Error: |HTTP [45]\d\d: ")  # after one, the agent may be telling of its result
_ITERATION_LIMITS = ("I reached the maximum number of tool call iterations", "Task stopped at its iteration limit")
_SAVED_TOGETHER = 0.1  # seconds
_UNDATED_STEP = 0.001  # seconds between a subagent's messages, which have no times


class Header(NamedTuple):
    """What is known of a chat apart from its messages."""

    key: str
    project: str = ""  # the folder in which it works, if not the workspace
    parent: str = ""
    is_subagent: bool = False
    created: float | None = None
    after_reset: bool = False


def unmarked_jobs(log: Log, installation: Installation, records: Iterable[object]) -> set[str]:
    """The jobs' prompts that old versions left in the chat with no mark. Those saved a turn all at once."""
    zone, prompts = log.workspace.zone, []
    for record, following in pairwise(record for record in records if isinstance(record, dict)):
        if record.get("role") == "user" and (at := seconds_of(record.get("timestamp"), zone)):
            answered = seconds_of(following.get("timestamp"), zone)
            if answered and abs(answered - at) < _SAVED_TOGETHER:
                prompts.append((text_of(record.get("content")).strip(), at))
    if not prompts:
        return set()
    return sent_on_schedule(prompts) | (installation.jobs.name_by_prompt.keys() & {text for text, _ in prompts})


def read_chat(log: Log, installation: Installation, header: Header, records: Iterable[Record], jobs: set[str]) -> None:
    """Report the messages. `jobs` are the prompts that count as a job's though nothing marks them."""
    scheduled = header.key.startswith(_SCHEDULED_KEYS)
    endless = not scheduled and not header.key.startswith(_ONE_CONVERSATION_KEYS)
    log.thread(header.key, parent=header.parent, scheduled=scheduled, endless=endless)
    log.started_in(header.project, ours=True)
    if header.after_reset:
        log.add(Kind.RESET, f"reset {header.key} {header.created}", header.created)
    log.each(records, _Chat(log, installation, header, jobs).record)


class _Chat:
    def __init__(self, log: Log, installation: Installation, header: Header, jobs: set[str]) -> None:
        self.log = log
        self.installation = installation
        self.header = header
        self.calls = Calls(log)
        self.seen: Counter[str] = Counter()
        self.unmarked_jobs = jobs
        self.when: object = None  # of the record in hand
        self.turn_started = 0.0
        self.rounds = 0  # of calls, in this turn
        self.requests: Requests | None = None  # of this turn

    def record(self, record: Record) -> None:
        if "_type" in record or record.get("_hidden_history"):
            return
        text = text_of(record.get("content"))
        match record.get("role"):
            case "user":
                self._date(record)
                self._prompt(record, _without_context(record, text))
            case "assistant":
                self._date(record)
                self._reply(record, text)
            case "tool":
                self.calls.result(str(record.get("tool_call_id")), text)
            case "system":
                pass
            case _:
                self.log.skip()

    def _date(self, record: Record) -> None:
        if self.header.is_subagent:
            record.pop("timestamp", None)  # its task has one at first, and loses it: the key must stay the same
            self.when = max(self.log.cursor.last_at, self.header.created or 0) + _UNDATED_STEP
        elif self.header.created:  # prompts are stamped in UTC and the rest in local time, which may not be ours
            self.when = self.log.in_order(record.get("timestamp"))
        else:
            self.when = record.get("timestamp")

    def _key(self, record: Record, detail: str) -> str:
        key = f"{record.get('timestamp') or self.log.cursor.thread.name} {record['role']} {detail}"
        self.seen[key] += 1
        return f"{key} {self.seen[key]}"

    def _say(self, kind: Kind, record: Record, text: str, *, preceded_by: str = "") -> None:
        self.log.add(kind, self._key(record, fingerprint(text[:60])), self.when, f"{preceded_by}{text}")

    def _prompt(self, record: Record, text: str) -> None:
        log, thread = self.log, self.log.cursor.thread
        self.turn_started = seconds_of(self.when, log.workspace.zone) or 0.0
        self.rounds, self.requests = 0, None
        if not text.strip():
            return
        if text.startswith(_MACHINE_PROMPTS) or record.get("injected_event") or self.header.is_subagent:
            if not thread.scheduled:
                log.job_ended()
            self._say(Kind.MACHINE, record, text)
        elif thread.scheduled or record.get("_cron_turn") or text in self.unmarked_jobs or unwrapped(text):
            job = self.installation.jobs.of_turn(thread.name, record, text)
            log.job_prompt(self._key(record, fingerprint(text[:60])), self.when, *job)
        else:
            log.job_ended()
            self._say(Kind.MACHINE if _is_machines(record) else Kind.HUMAN, record, text)
        log.events[-1].root = log.cursor.root  # on a prompt it says that the turn is in another project
        if skills := _NAMED_SKILL.findall(_context_of(record)):  # `$name` in a message loads one
            log.loaded_with_prompt(skills)

    def _reply(self, record: Record, text: str) -> None:
        calls = record.get("tool_calls") or ()
        if self._is_providers_error(text, has_calls=bool(calls or record.get("tools_used"))):
            self._provider_error(record, text)
        else:
            self._name_model(self._requests().answered_by)
            self._words(record, text, has_calls=bool(calls))
        self.rounds += bool(calls)
        for call in calls:
            function, call_id = call["function"], str(call.get("id"))
            self.calls.call(self._key(record, call_id), self.when, call_id, function["name"], function.get("arguments"))

    def _words(self, record: Record, text: str, *, has_calls: bool) -> None:
        if not has_calls:
            # Of the oldest versions' calls only the tools' names are left, so their outcome stays unknown.
            for tool in record.get("tools_used") or ():
                key = self._key(record, f"used {tool}")
                self.log.call(key, self.when, key, tool, {})
        if text.startswith(_ITERATION_LIMITS):
            self._say(Kind.ITERATION_LIMIT, record, text)
        elif not (record.get("_command") or record.get("injected_event")):
            # At the limit the model is asked for closing words, and nothing marks them.
            if self.rounds and not has_calls and self.rounds == self.installation.iteration_limit:
                self.log.add(Kind.ITERATION_LIMIT, self._key(record, "limit"), self.when)
            self._say(Kind.REPLY, record, _without_context(record, text) if text.startswith(_CONTEXT) else text)
        if not has_calls:
            self.rounds = 0

    def _is_providers_error(self, text: str, *, has_calls: bool) -> bool:
        is_first_answer = not self.rounds and not has_calls
        return bool(_PROVIDER_ERROR.match(text) or (is_first_answer and _ERROR_BEFORE_ANY_CALL.match(text)))

    def _provider_error(self, record: Record, text: str) -> None:
        requests = self._requests()
        self._name_model(requests.failed_on or requests.answered_by)
        self._say(Kind.PROVIDER_ERROR, record, text, preceded_by=f"{requests.error}: " if requests.error else "")

    def _requests(self) -> Requests:
        """A turn's messages are all stamped as it ends, so the first of them tells how long it took."""
        if self.requests is None:
            ended = seconds_of(self.when, self.log.workspace.zone)
            is_timed = self.turn_started and ended and not self.header.is_subagent
            self.requests = self.installation.requests(self.turn_started, ended) if is_timed and ended else Requests()
        return self.requests

    def _name_model(self, model: str) -> None:
        if model:
            self.log.answered_by(model)
        else:
            self.log.cursor.model = ""  # the last turn's may not be this one's


def _is_machines(record: Record) -> bool:
    from_another_chat = "session_message" in (object_at(record, "_runtime_context").get("sources") or ())
    return from_another_chat or any(map(record.get, _MACHINE_FLAGS))


def _context_of(record: Record) -> str:
    """What the runtime added to a prompt, where it says so."""
    context = object_at(record, "_runtime_context")
    return text_of(context.get("suffix") or context.get("blocks"))


def _without_context(record: Record, text: str) -> str:
    """The text less the runtime's note of the time and the chat."""
    text = without_blocks(text.removesuffix(_context_of(record)), _CONTEXT, _CONTEXT_END)
    if text.startswith(_CONTEXT):  # older versions close it with a blank line
        return text.partition("\n\n")[2].strip()
    return text.partition(f"\n\n{_CONTEXT}")[0]
