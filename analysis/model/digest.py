"""A session as the model reads it: who said what, what was called and how it ended, and no tool output."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from analysis.calls import paths
from analysis.calls.output import error_line
from analysis.calls.transcript import Transcript, describe_call
from analysis.model.marks import marks
from store.event import Event, Kind, Outcome, Role
from store.text import one_line

_FEWEST_MESSAGES = 5  # a shorter session with no mark is a greeting or one plain answer
_SPEAKERS = {Kind.HUMAN: "owner", Kind.MACHINE: "prompt", Kind.REPLY: "agent"}
# The owner's words and a turn's last reply are what promises and corrections are read from.
_LENGTHS = {Kind.HUMAN: 280, Kind.MACHINE: 100, Kind.REPLY: 220}
_ASIDE_LENGTH = 70


@dataclass
class Line:
    event: Event
    text: str
    turn: int  # the id of its turn's first event
    mark: str = ""
    folded: list[Event] = field(default_factory=list)
    note: str = ""

    @property
    def events(self) -> list[Event]:
        return [self.event, *self.folded]

    def __str__(self) -> str:
        return f"e{self.event.id} {self.text}{self.note}{f' [{self.mark}]' if self.mark else ''}"


def digest(transcript: Transcript, counted: Collection[int]) -> list[Line]:
    """No lines for a session that is not worth reading. `counted` has the events that detectors count."""
    marked = {event.id: "counted" for event in transcript.events if event.id in counted}
    marked |= {event.id: mark for event, mark in marks(transcript)}
    if len(transcript.events) + len(transcript.calls) < _FEWEST_MESSAGES and not marked:
        return []
    lines: list[Line] = []
    routines: dict[tuple[object, ...], Line] = {}
    for turn in transcript.turns:
        own = list(_fold([Line(e, describe(e, last=e is turn[-1]), turn[0].id, marked.get(e.id, "")) for e in turn]))
        routine = (turn[0].text, turn[0].judged, *((e.tool, e.outcome, marked.get(e.id)) for e in turn))
        if turn[0].kind is Kind.MACHINE and (first := routines.setdefault(routine, own[0])) is not own[0]:
            first.folded += turn
            first.note = f" (this turn ran {1 + len(first.folded) // len(turn)} times alike)"
        else:
            lines += own
    return lines


def describe(event: Event, *, last: bool = True) -> str:
    if event.kind is Kind.CALL:
        call = describe_call(event, 60 if event.outcome is Outcome.OK else 120)
        call = f"{event.tool}({call})" if event.role is Role.SHELL and event.target else call
        if event.failed:
            return f"{call} → error: {one_line(paths.shorten(error_line(event), event.root), 120)}"
        return f"{call} → {event.outcome}" + (f", {_size(event.size)}" if event.outcome is Outcome.OK else "")
    length = _ASIDE_LENGTH if event.kind is Kind.REPLY and not last else _LENGTHS.get(event.kind, 120)
    speaker = _SPEAKERS.get(event.kind, f"({event.kind.replace('_', ' ')})")
    return f"{speaker}: {one_line(event.text, length)}" if event.text else speaker


def _fold(lines: list[Line]) -> Iterator[Line]:
    """A call made again, or a run of successful look-ups with one tool, takes one line."""
    first, identical = lines[0], True
    for line in lines[1:]:
        a, b = first.event, line.event
        same = (a.call_print, a.outcome) == (b.call_print, b.outcome)
        lookups = a.outcome is b.outcome is Outcome.OK and a.role not in (Role.SHELL, Role.EDIT) and not line.mark
        if a.kind is b.kind is Kind.CALL and a.tool == b.tool and a.judged == b.judged and (same or lookups):
            first.folded.append(b)
            first.mark, identical = first.mark or line.mark, identical and a.call_print == b.call_print
            more = len(first.folded)
            first.note = f" ×{more + 1}" if identical else f" (+{more} with other arguments)"
        else:
            yield first
            first, identical = line, True
    yield first


def _size(size: int) -> str:
    return f"{size}B" if size < 1000 else f"{round(size / 1000)}kB"
