"""One reading of one log. A reader tells it what happened; it redacts, shortens and keeps the place."""

import os
import shlex
import time
from collections.abc import Callable, Iterable, Mapping
from typing import IO, Any, TypeVar

import orjson
from msgspec import Struct

from analysis.agents.files import Record, lines, open_log, parse_json
from analysis.agents.values import arguments_of, seconds_of
from analysis.workspace import Workspace
from store.event import Event, Kind, Outcome, Role, Thread
from store.redact import redact, redact_and_shorten
from store.text import fingerprint, one_line

Row = TypeVar("Row")

# What a record of the wrong shape raises inside a reader.
_MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError)
_TARGET_NAMES = {
    Role.SHELL: ("command", "cmd"),
    Role.SKILL: ("skill", "name"),
    Role.READ: ("file_path", "path"),
    Role.EDIT: ("file_path", "path", "notebook_path"),
    Role.SEARCH: ("path", "file_path"),
}
_UNTELLING_ARGUMENTS = ("description", "justification", "yield_time_ms", "max_output_tokens")
_CLOCK_SLACK = 86_400  # a wrong time zone explains less than a day; anything later is a broken clock
_LANDMARK_BYTES = 512
_OPEN_CALLS_KEPT = 64


class Cursor(Struct):
    """What the next reading of the log needs to know of this one."""

    offset: int = 0
    landmark: str = ""  # of the bytes at the start and before `offset`: a rewrite changes it
    memory: Record = {}
    open_calls: dict[str, list[Event]] = {}
    thread: Thread = Thread("")
    root: str = ""
    last_at: float = 0.0
    events: int = 0
    skipped: int = 0
    undated: int = 0
    foreign: bool = False


class Log:
    def __init__(self, path: str, workspace: Workspace, tools: Mapping[str, Role], cursor: Cursor) -> None:
        self.path = path
        self.workspace = workspace
        self.cursor = cursor
        self.events: list[Event] = []
        self.threads: dict[str, Thread] = {}
        self.torn = False  # the last line is unfinished, and is read again next time
        self._tools = tools
        self._now = time.time()
        self._carried = {id(call) for calls in cursor.open_calls.values() for call in calls}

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
            if not (resumable and self.cursor.offset and self._landmark(stream) == self.cursor.landmark):
                self.start_over(forget=append_only)
            if self.cursor.foreign:
                return
            if resumable:
                stream.seek(self.cursor.offset)
            unfinished = self._read_lines(stream, lambda line: handle(parse(line)))
            if resumable:
                self.cursor.offset = stream.tell() - unfinished
                self.cursor.landmark = self._landmark(stream)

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
        events, skipped, undated = (sum(counts[i] for counts in sessions.values()) for i in (1, 2, 3))
        self.cursor = Cursor(memory={"sessions": sessions}, events=events, skipped=skipped, undated=undated)

    def start_over(self, *, forget: bool = False) -> None:
        self.cursor = Cursor(memory={} if forget else self.memory)
        self._carried.clear()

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

    def thread(self, name: str, *, parent: str = "", scheduled: bool = False) -> None:
        """Say which thread the events from here on belong to."""
        self.cursor.thread = Thread(one_line(redact(name)), one_line(redact(parent)), scheduled)

    def add(self, kind: Kind, key: str, when: object, text: str = "", *, target: str = "") -> None:
        """Record anything but a call. `when` is the time as the log spells it."""
        text = text.strip()
        if text or kind not in (Kind.HUMAN, Kind.MACHINE, Kind.REPLY):
            event = self._event(kind, key, when)
            event.text = (
                redact_and_shorten(text, 700, 300) if kind is Kind.HUMAN else redact_and_shorten(text, 300, 100)
            )
            if target:
                event.target = one_line(redact(target))

    def call(self, key: str, when: object, call_id: str, tool: str, arguments: object) -> None:
        tool = one_line(redact(tool), 100) if tool not in self._tools else tool
        role = self._tools.get(tool, Role.OTHER)
        rest = {name: value for name, value in arguments_of(arguments).items() if name not in _UNTELLING_ARGUMENTS}
        call_print = fingerprint(orjson.dumps([tool, rest], option=orjson.OPT_SORT_KEYS))
        target = next((rest.pop(name) for name in _TARGET_NAMES.get(role, ()) if name in rest), "")
        target = redact_and_shorten(_command_line(target), 600, 200)
        if role is Role.EDIT:  # the texts are bulky, and no detector reads them
            rest = {name: value for name, value in rest.items() if len(str(value)) < 80}
        brief = _brief(rest)
        event = self._event(Kind.CALL, key, when)
        event.tool, event.role, event.target, event.arguments = tool, role, target, brief
        event.call_print, event.root, event.outcome = call_print, self.cursor.root, Outcome.PENDING
        self.cursor.open_calls.setdefault(str(call_id), []).append(event)

    def open_call(self, call_id: str) -> Event | None:
        """The call that a result with this id would answer."""
        waiting = self.cursor.open_calls.get(str(call_id))
        if not waiting:
            return None
        # Ids repeat, so the latest message's calls are meant; among those, results come in order.
        return next(call for call in waiting if call.at == waiting[-1].at)

    def result(self, call_id: str, outcome: Outcome, text: str, exit_code: int | None = None) -> None:
        if (event := self.open_call(call_id)) is None:
            return
        waiting = self.cursor.open_calls[str(call_id)]
        waiting.remove(event)
        if not waiting:
            del self.cursor.open_calls[str(call_id)]
        event.outcome, event.size, event.result_print = outcome, len(text), _print_of(text)
        event.exit_code = exit_code if type(exit_code) is int and abs(exit_code) < 2**32 else None
        if outcome is not Outcome.OK:
            event.text = redact_and_shorten(text, 800, 800)
        elif event.role not in (Role.READ, Role.SEARCH, Role.EDIT):
            event.text = redact_and_shorten(text, 200, 200)  # a pipe may have hidden a failure
        if id(event) in self._carried:
            self.events.append(event)

    def finish(self) -> None:
        if self.cursor.foreign:
            self.events.clear()
            self.threads.clear()
        following = 0.0  # dates the events that came before a thread's first time
        for event in reversed(self.events):
            following = event.at = event.at or following or min(os.path.getmtime(self.path), self._now)
        self.cursor.open_calls = dict(list(self.cursor.open_calls.items())[-_OPEN_CALLS_KEPT:])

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
        event = Event(fingerprint(key), cursor.thread.name, cursor.last_at, kind)
        self.events.append(event)
        return event

    def _read_lines(self, stream: IO[bytes], handle: Callable[[bytes], None]) -> int:
        """Returns the length of an unfinished last line."""
        for line in lines(stream):
            if line is None:
                self.skip()
            elif not line.isspace():
                try:
                    handle(line)
                except _MISSHAPEN:
                    if not line.endswith(b"\n"):
                        self.torn = True
                        return len(line)
                    self.skip()
            if self.cursor.foreign:
                break
        return 0

    def _landmark(self, stream: IO[bytes]) -> str:
        size = min(self.cursor.offset, _LANDMARK_BYTES)
        stream.seek(0)
        start = stream.read(size)
        stream.seek(self.cursor.offset - size)
        return fingerprint(start + stream.read(size))


def _print_of(result: str) -> str:
    """Its length and its ends tell one result from another, and spare hashing whole files."""
    return fingerprint(f"{len(result)} {result[:1000]} {result[-1000:]}")


def _is_plain(value: str) -> bool:
    """Short and the same in JSON, or as tiny as a Ctrl-C, which JSON's escape keeps readable."""
    return len(value) <= 12 or (len(value) <= 120 and value.isprintable() and '"' not in value)


def _command_line(target: Any) -> str:
    if not isinstance(target, list):
        return "" if target is None else str(target)
    words = [str(word) for word in target]
    return words[2] if len(words) == 3 and words[1] in ("-c", "-lc") else shlex.join(words)


def _brief(arguments: Record) -> str:
    if not arguments:
        return ""
    # Values are redacted before JSON escapes their quotes and line ends, and again beside their names.
    short = {
        name: redact_and_shorten(value, 120, 0) if isinstance(value, str) and not _is_plain(value) else value
        for name, value in arguments.items()
    }
    return redact_and_shorten(orjson.dumps(short).decode(), 400, 0)
