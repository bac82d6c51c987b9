"""A stored message, and how to tell it from the copies that compaction and branching insert."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from typing import NamedTuple

from analysis.logs.agents.files import Record, parse_json
from analysis.logs.agents.log import Log
from analysis.logs.agents.values import arguments_of, seconds_of, text_of
from store.text.clean import fingerprint

_PARTS = "\x00json:"
_SUMMARIES = ("[CONTEXT COMPACTION", "[CONTEXT SUMMARY]:", "[PRIOR CONTEXT")
_MARK_CHARACTERS = 60  # a copy keeps the start of its text, but may gain or lose at the end
_LONGEST_HEAD = 20  # compaction keeps the first three messages by default
_ONE_TRANSACTION = 1e-4  # seconds; rows inserted together are stamped a microsecond apart
_LONGEST_PAUSE = 30.0  # seconds; `/branch` copies row by row, but a later repeat really happened
# Some providers number their calls (`call_0`, `functions.terminal:3`), and those ids recur in any session.
_COUNTED_ID = re.compile(r"[A-Za-z_.:-]*\d{0,4}(?:[_:-]\d{1,4})?")


class Call(NamedTuple):
    id: str
    tool: str
    arguments: Record

    @property
    def is_shortened(self) -> bool:
        return "...[truncated]" in str(self.arguments)

    @property
    def has_unique_id(self) -> bool:
        return not _COUNTED_ID.fullmatch(self.id)

    def unwrapped(self) -> "Call":
        """The call that a `tool_call` makes. Any other is itself, and so is a batch, which has only one result."""
        if self.tool != "tool_call":
            return self
        inner = self.arguments.get("calls", self.arguments)
        if isinstance(inner, str):
            inner = arguments_of(f'{{"calls": {inner}}}').get("calls")
        if isinstance(inner, list) and len(inner) == 1:
            inner = inner[0]
        if not isinstance(inner, dict) or not text_of(inner.get("name")):
            return self
        return Call(self.id, text_of(inner["name"]), arguments_of(inner.get("arguments")))


class Message(NamedTuple):
    id: int
    role: str
    at: float | None
    text: str  # less any summary
    calls: list[Call]
    answers: str  # the id of a call
    summary: str  # a fingerprint, if a compaction wrote one into this message
    archived: bool

    @property
    def mark(self) -> str:
        """What a copy shares with its original."""
        calls = " ".join(f"{call.id} {call.tool}" for call in self.calls)
        start = self.text.strip().partition("\n")[0][:_MARK_CHARACTERS]
        return f"{self.role} {calls or start}"


def messages_of(log: Log, rows: Iterable[Record]) -> list[Message]:
    """The conversation in these rows. A bad row is counted in `log`."""
    messages: list[Message | None] = []
    log.each(rows, lambda row: messages.append(_message_of(row, log.workspace.zone)))
    return [message for message in messages if message]


def _message_of(row: Record, zone: tzinfo) -> Message | None:
    """None for a row that is no part of the conversation, or mirrors what another session sent."""
    role, content = row["role"], row.get("content")
    if role in ("system", "session_meta") or row.get("observed") or row.get("mirror"):
        return None
    if role not in ("user", "assistant", "tool"):
        raise ValueError("unknown role")
    if isinstance(content, str) and content.startswith(_PARTS):
        content = parse_json(content.removeprefix(_PARTS))
    text, summary = text_of(content), ""
    if role != "tool" and text.startswith(_SUMMARIES):
        text, summary = _beside_summary(text), fingerprint(text)
    calls = row.get("tool_calls") or []
    return Message(
        id=row.get("id") or 0,
        role=role,
        at=seconds_of(row.get("timestamp"), zone),
        text=text,
        calls=[_call_of(call) for call in (parse_json(calls) if isinstance(calls, str) else calls)],
        answers=str(row.get("tool_call_id") or ""),
        summary=summary,
        archived=bool(row.get("compacted")),
    )


def originals(messages: Sequence[Message], inherited: Sequence[Message]) -> Iterator[Message]:
    """A session's messages less the copies. Results all stay: one whose call is gone answers nothing."""
    history = _History()
    for message in inherited:
        history.add(message)
    starts = _copy_starts(messages) | ({0} if inherited else set())
    stretch = None
    for index, message in enumerate(messages):
        if index in starts:
            stretch = _CopiedStretch(history)
        if stretch and stretch.repeats(message):
            if message.summary:
                yield message._replace(text="", calls=[])
        else:
            history.add(message)
            yield message


class _History:
    """The original messages so far, indexed by their marks."""

    def __init__(self) -> None:
        self.positions: defaultdict[str, list[int]] = defaultdict(list)
        self.by_time: dict[tuple[str, float | None], int] = {}
        self.messages: list[Message] = []
        self.latest = 0.0

    def add(self, message: Message) -> None:
        self.latest = max(self.latest, message.at or 0)
        if _is_spoken(message):
            self.positions[message.mark].append(len(self.messages))
            self.by_time.setdefault((message.mark, message.at), len(self.messages))
            self.messages.append(message)


class _CopiedStretch:
    """Re-inserted messages: some of the history, in its order. Call ids repeat, so a mark is not enough."""

    def __init__(self, history: _History) -> None:
        self.history = history
        self.next, self.end = 0, len(history.messages)
        self.stamped = 0.0  # the newest time that was given out during the stretch
        self.longest_pause = _LONGEST_PAUSE

    def repeats(self, message: Message) -> bool:
        """Whether the message is a copy that continues this stretch. A pause ends the stretch."""
        at = message.at or 0
        pause = at - (self.stamped or at)
        if pause > self.longest_pause:
            self.end = 0
        elif 0 < pause < _ONE_TRANSACTION:
            self.longest_pause = _ONE_TRANSACTION
        if at > self.history.latest:
            self.stamped = max(self.stamped, at)
        if not self.end or not _is_spoken(message):
            return False
        if (position := self._original_of(message)) is not None:
            self.next = position + 1
        elif pause > _ONE_TRANSACTION:
            self.end = 0
        return position is not None

    def _original_of(self, message: Message) -> int | None:
        at_same_time = self.history.by_time.get((message.mark, message.at), -1)
        if self.next <= at_same_time < self.end:
            return at_same_time
        positions = self.history.positions[message.mark]
        shortened = any(call.is_shortened for call in message.calls)
        for position in positions[bisect_left(positions, self.next) : bisect_left(positions, self.end)]:
            if shortened or self.history.messages[position].calls == message.calls:
                return position
        return None


def _copy_starts(messages: Sequence[Message]) -> set[int]:
    """Where each compaction in place begins: with the session's first messages, then the summary."""
    spoken = [index for index, message in enumerate(messages) if _is_spoken(message) or message.summary]
    said = [messages[index] for index in spoken]
    starts = set()
    for place, message in enumerate(said):
        if message.summary:
            starts.add(spoken[place - _head_before(said, place)])
    # The flags show only the latest compaction, but need no summary.
    if archived := [index for index, message in enumerate(messages) if message.archived]:
        starts.add(archived[-1] + 1)
    return starts


def _head_before(said: Sequence[Message], summary: int) -> int:
    """How many of the messages before the summary are copies of the session's first ones."""
    since = (said[summary].at or 0) - _LONGEST_PAUSE

    def is_copy(copy: Message, original: Message) -> bool:
        return copy.mark == original.mark and (copy.at == original.at or (copy.at or 0) >= since)

    sizes = range(min(_LONGEST_HEAD, summary // 2) + 1)
    return max(size for size in sizes if all(map(is_copy, said[summary - size : summary], said)))


def _is_spoken(message: Message) -> bool:
    return message.role != "tool" and bool(message.calls or message.text.strip())


def _call_of(item: Record) -> Call:
    function = item.get("function") or item
    return Call(str(item.get("id") or ""), function["name"], arguments_of(function.get("arguments")))


def _beside_summary(text: str) -> str:
    """The real message that a summary was merged into, if any."""
    if text.startswith("[PRIOR CONTEXT"):
        return text.partition("]")[2].partition("[END OF PRIOR CONTEXT")[0].strip()
    return text.partition("--- END OF CONTEXT SUMMARY")[2].partition("\n")[2].strip()
