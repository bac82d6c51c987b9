"""One reading of one log. A reader tells it what happened; it redacts, shortens and keeps the place."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import IO, Any, TypeVar

import orjson

from analysis.logs.agents.cursor import Cursor, landmark
from analysis.logs.agents.edits import edits_of, files_in
from analysis.logs.agents.files import Record, lines, open_log, parse_json
from analysis.logs.agents.mismatch import Shown
from analysis.logs.agents.shortening import shorten_arguments, shorten_output
from analysis.logs.agents.targets import take_target
from analysis.logs.agents.values import arguments_of, command_line, folder_unless_root, seconds_of
from analysis.logs.workspace import Workspace
from store.records.event import PROMPTS, Event, Kind, Outcome, Role, Thread
from store.records.masking import mask_in_context
from store.seconds import DAY
from store.text.clean import fingerprint, one_line
from store.text.redact import MASK, redact, redact_and_shorten, redact_name
from store.text.redact.answers import secrets_in_file
from store.text.redact.typed import mask_typed

Row = TypeVar("Row")

# What a record of the wrong shape raises inside a reader.
_MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError)
_FOLDER_NAMES = ("workdir", "working_dir", "cwd")
_UNTELLING_ARGUMENTS = ("description", "justification", "yield_time_ms", "max_output_tokens")
_ONLY_WORDS = (*PROMPTS, Kind.REPLY)  # and so nothing, without any
_ON_FILES = (Role.READ, Role.SEARCH, Role.EDIT)
_CLOCK_SLACK = DAY  # a wrong time zone explains less than a day; anything later is a broken clock
_OPEN_CALLS_KEPT = 64
_JOB_PROMPT_CHARACTERS = 6000  # any of its lines may be the cause of a mistake


class Log:
    """What an agent's reader talks to. It hands out the records, and gathers the events that the reader reports."""

    def __init__(self, path: str, workspace: Workspace, tools: Mapping[str, Role], cursor: Cursor) -> None:
        self.path = path
        self.workspace = workspace
        self.cursor = cursor
        self.events: list[Event] = []
        self.threads: dict[str, Thread] = {}
        self.torn = False  # the last line is unfinished, and is read again next time
        self.secrets: set[str] = set()  # all that were masked, to be masked in other logs too
        self._given: dict[str, set[str]] = {}  # those in each event's own words or arguments, by its key
        self._tools = tools
        self._now = time.time()
        self._carried = {id(call) for calls in cursor.open_calls.values() for call in calls}
        self._shown: dict[str, Shown] = defaultdict(Shown)  # by thread
        self._edits: dict[int, Record] = {}  # the whole arguments of each open edit
        self._looks_back = False

    @property
    def memory(self) -> Record:
        """The reader's own notes, kept until the next reading. They must hold no log text."""
        return self.cursor.memory

    def each_line(
        self, handle: Callable[[Record], None], *, append_only: bool, parse: Callable[[bytes], Any] = parse_json
    ) -> None:
        """Hand over each JSON line. An append-only log resumes where it stopped, unless rewritten."""
        with open_log(self.path) as (stream, seekable):
            resumable = append_only and seekable
            offset = self.cursor.offset
            if not (resumable and offset and landmark(stream, offset) == self.cursor.landmark):
                self.start_over(forget=append_only)
            if self.cursor.foreign:
                return
            resumed_at = self.cursor.offset if resumable else 0
            if resumable:
                stream.seek(resumed_at)
            unfinished = self._read_lines(stream, parse, handle)
            if resumed_at and self._looks_back:
                self.events.clear()
                self.start_over(forget=True)
                stream.seek(0)
                unfinished = self._read_lines(stream, parse, handle)
            if resumable:
                self.cursor.offset = stream.tell() - unfinished
                self.cursor.landmark = landmark(stream, self.cursor.offset)

    def each(self, rows: Iterable[Row], handle: Callable[[Row], None]) -> None:
        """Hand over records from elsewhere, such as a database. A bad one costs only itself."""
        for row in rows:
            try:
                handle(row)
            except _MISSHAPEN:
                self.skip()

    def each_changed(self, versions: Mapping[str, str], read: Callable[[str], None]) -> None:
        """Read those of a database's sessions whose version is new. The counts cover them all."""
        known, sessions = self.memory.get("sessions", {}), {}
        for name, version in versions.items():
            if name in known and known[name][0] == version:
                sessions[name] = known[name]
                continue
            self.start_over(forget=True)
            self.each([name], read)
            sessions[name] = [version, self.cursor.events, self.cursor.skipped, self.cursor.undated]
        self.cursor = Cursor(memory={"sessions": sessions})
        for _, events, skipped, undated in sessions.values():
            self.cursor.events += events
            self.cursor.skipped += skipped
            self.cursor.undated += undated

    def start_over(self, *, forget: bool = False) -> None:
        """Reset the place and the counts. With `forget`, the reader's notes go too."""
        self.cursor = Cursor(memory={} if forget else self.memory)
        self._carried.clear()
        self._shown.clear()

    def look_back(self) -> None:
        """Ask for text that lies before the place where this reading resumed. The log is then read again whole."""
        self._looks_back = True

    def in_order(self, when: object) -> float | None:
        """`when`, but no earlier than the last event, for a log whose times run backwards in places."""
        at = seconds_of(when, self.workspace.zone)
        return at and max(at, self.cursor.last_at)

    def skip(self) -> None:
        """Count a record that the reader does not know."""
        self.cursor.skipped += 1

    def started_in(self, folder: object, *, ours: bool = False) -> None:
        """Note the thread's folder. A log that was found by search and began elsewhere is not ours."""
        if isinstance(folder, str) and folder:
            self.cursor.root = one_line(redact(folder))
            self.cursor.foreign = not (ours or self.workspace.sessions or self.workspace.holds(folder))

    def thread(self, name: str, *, parent: str = "", scheduled: bool = False, endless: bool = False) -> None:
        """Say which thread the events from here on belong to."""
        self.cursor.thread = Thread(one_line(redact_name(name)), one_line(redact_name(parent)), scheduled, endless)

    def answered_by(self, model: object) -> None:
        """Say which model the replies, calls and provider errors from here on come from."""
        if isinstance(model, str) and model and model != self.cursor.model:
            self.cursor.model = one_line(redact(model), 100)

    def job_prompt(self, key: str, when: object, name: str, prompt: str) -> None:
        """Record the start of a scheduled job's turn. Its events last until the owner speaks, or `job_ended`."""
        self.cursor.job = one_line(redact_name(name), 100)
        event = self._event(Kind.MACHINE, key, when)
        event.text = redact_and_shorten(prompt.strip(), _JOB_PROMPT_CHARACTERS, 1000, self.secrets)

    def loaded_with_prompt(self, skills: Iterable[str]) -> None:
        """Say that the prompt which was just recorded brought skills that no call shows. They become its `target`."""
        listed = one_line(redact_name(" ".join(skills)))
        if listed and self.events and self.events[-1].is_prompt:
            prompt = self.events[-1]
            prompt.target = f"{prompt.target} {listed}".strip()

    def job_ended(self) -> None:
        """Say that the events from here on are no job's."""
        self.cursor.job = ""

    def add(self, kind: Kind, key: str, when: object, text: str = "", *, target: str = "") -> None:
        """Record anything but a call. `when` is the time as the log spells it."""
        text = text.strip()
        if text and kind is Kind.HUMAN:
            self.cursor.job = ""
        if text or kind not in _ONLY_WORDS:
            event = self._event(kind, key, when)
            given: set[str] = set()
            event.text = redact_and_shorten(text, 700, 300, given)
            self._note_secrets(event, given)
            if target:
                event.target = one_line(redact_name(target))

    def call(self, key: str, when: object, call_id: str, tool: str, arguments: object, *, folder: object = "") -> None:
        """Record a call. `folder` is where a command started, if the log says so outside its arguments."""
        tool = one_line(redact(tool), 100) if tool not in self._tools else tool
        role = self._tools.get(tool, Role.OTHER)
        rest = {name: value for name, value in arguments_of(arguments).items() if name not in _UNTELLING_ARGUMENTS}
        if role is Role.EDIT and not (rest.get("path") or rest.get("file_path")) and (files := files_in(rest)):
            rest["path"] = files[0]
        call_hash = fingerprint(orjson.dumps([tool, rest], option=orjson.OPT_SORT_KEYS))
        target = take_target(role, rest)
        event = self._event(Kind.CALL, key, when)
        given: set[str] = set()
        event.tool, event.role, event.target = tool, role, redact_and_shorten(command_line(target), 900, 400, given)
        if role is Role.EDIT:  # the texts are bulky, and needed only if it fails
            self._edits[id(event)] = rest
            self.secrets |= secrets_in_file(event.target, *rest.values())
            rest = {name: value if len(str(value)) < 80 else "…" for name, value in rest.items()}
        elif rest and role in (Role.OTHER, Role.POLL, Role.SHELL):
            rest = mask_typed(tool, rest, given)
        event.arguments = shorten_arguments(rest, given)
        self._note_secrets(event, given)
        if role is Role.SHELL:
            folder = next((rest[name] for name in _FOLDER_NAMES if rest.get(name)), folder)
            if isinstance(folder, str) and folder and folder != self.cursor.root:
                event.folder = folder_unless_root(one_line(redact(folder)), self.cursor.root)
        event.call_hash, event.root, event.outcome = call_hash, self.cursor.root, Outcome.PENDING
        self.cursor.open_calls.setdefault(str(call_id), []).append(event)

    def open_call(self, call_id: str) -> Event | None:
        """The call that a result with this id would answer."""
        waiting = self.cursor.open_calls.get(str(call_id), [])
        for call in waiting:
            if call.at == waiting[-1].at:  # ids repeat, so the latest message's are meant. Their results come in order
                return call
        return None

    def take_call(self, call_id: str) -> Event | None:
        """The same call, which then waits under this id no longer."""
        if call := self.open_call(call_id):
            waiting = self.cursor.open_calls[str(call_id)]
            waiting.remove(call)
            if not waiting:
                del self.cursor.open_calls[str(call_id)]
        return call

    def result(self, call_id: str, outcome: Outcome, text: str, exit_code: int | None = None) -> None:
        """Complete the open call with this id. A result that answers no call is dropped."""
        if (event := self.take_call(call_id)) is None:
            return
        event.outcome, event.size, event.result_hash = outcome, len(text), _result_hash(text)
        event.exit_code = exit_code if type(exit_code) is int and abs(exit_code) < 2**32 else None
        if outcome is not Outcome.OK:
            event.text = shorten_output(text, 800, 800, self.secrets)
        elif event.role not in _ON_FILES:
            event.text = shorten_output(text, 300, 200, self.secrets)  # a pipe may have hidden a failure
        elif event.role is Role.READ:
            self.secrets |= secrets_in_file(event.target, text)
        self._compare_with_shown(event, text)
        if id(event) in self._carried:
            self.events.append(event)
            if MASK in event.target or MASK in event.arguments:  # the result may echo what the last reading masked
                self.look_back()

    def finish(self) -> None:
        """End the reading: drop another workspace's events, date and mask the others, and bound the open calls."""
        if self.cursor.foreign:
            self.events.clear()
            self.threads.clear()
        following = 0.0  # dates the events that came before a thread's first time
        for event in reversed(self.events):
            event.at = event.at or following or min(os.path.getmtime(self.path), self._now)
            following = event.at
        found, self.cursor.expectation = mask_in_context(self.events, self._given, self.cursor.expectation)
        self.secrets |= found
        self.cursor.open_calls = dict(list(self.cursor.open_calls.items())[-_OPEN_CALLS_KEPT:])

    def _note_secrets(self, event: Event, given: set[str]) -> None:
        if given:
            self._given[event.key] = given

    def _compare_with_shown(self, call: Event, result: str) -> None:
        """Remember what the call showed of a file or wrote to it. For a failed edit, note how its old text differs."""
        shown = self._shown[call.thread]
        if call.role is Role.EDIT:
            edits = edits_of(call.target, self._edits.pop(id(call), {}))
            if call.failed:
                call.mismatch = shown.mismatch(edits, result)
                self.look_back()
            elif call.outcome is Outcome.OK:
                for edit in edits:
                    shown.add(edit.path, edit.new, replaces=edit.old)
        elif call.role is Role.SHELL or (call.role in (Role.READ, Role.SEARCH) and call.outcome is Outcome.OK):
            shown.add(call.target, result)

    def _event(self, kind: Kind, key: str, when: object) -> Event:
        cursor = self.cursor
        at = seconds_of(when, self.workspace.zone)
        if at is None or at > self._now + _CLOCK_SLACK:
            at = cursor.last_at
            cursor.undated += 1
        if not cursor.thread.name:
            self.thread(os.path.basename(self.path).partition(".")[0] or "log")
        cursor.last_at = min(at, self._now)  # nothing happened after we saw it
        cursor.events += 1
        self.threads[cursor.thread.name] = cursor.thread
        event = Event(fingerprint(key), cursor.thread.name, cursor.last_at, kind, job=cursor.job)
        if kind not in PROMPTS:
            event.model = cursor.model
        self.events.append(event)
        return event

    def _read_lines(self, stream: IO[bytes], parse: Callable[[bytes], Any], handle: Callable[[Record], None]) -> int:
        """Hand over each line, counting the bad ones. Returns the length of an unfinished last line."""
        for line in lines(stream):
            if line is None:
                self.skip()
            elif not line.isspace():
                try:
                    handle(parse(line))
                except _MISSHAPEN:
                    if not line.endswith(b"\n"):
                        self.torn = True
                        return len(line)
                    self.skip()
            if self.cursor.foreign:
                break
        return 0


def _result_hash(result: str) -> str:
    """A hash of a result's length and its ends, which tells it from others and spares hashing whole files."""
    return fingerprint(f"{len(result)} {result[:1000]} {result[-1000:]}")
