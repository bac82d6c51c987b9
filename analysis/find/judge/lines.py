"""One event as one line that the model can read and cite."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from analysis.logs.calls import paths
from analysis.logs.calls.output import error_line
from analysis.logs.calls.transcript import Transcript, describe_call
from store.records.event import Event, Kind, Outcome, Role
from store.text.clean import one_line

SHORT_OUTPUT = 200  # bytes; this little is often an error that the exit status hides

_SPEAKERS = {Kind.HUMAN: "owner", Kind.MACHINE: "prompt", Kind.REPLY: "agent"}
# The owner's words and a turn's last reply are what promises, claims and corrections are read from.
_LENGTHS = {Kind.HUMAN: 330, Kind.MACHINE: 130, Kind.REPLY: 240}
_HALF_A_WORD_AT_END = re.compile(r"[\w.+@-]{1,40}$", re.ASCII)
_HALF_A_WORD_AT_START = re.compile(r"^[\w.+@-]{1,40}", re.ASCII)


class Rerun(NamedTuple):
    """A further turn of the same job, which went alike and is not shown."""

    transcript: Transcript
    lines: list["Line"]


@dataclass
class Line:
    """One line of a digest. `folded` has the further events that it stands for."""

    event: Event
    text: str
    turn: int  # the id of its turn's first event
    mark: str = ""
    folded: list[Event] = field(default_factory=list)
    note: str = ""
    time: str = ""  # where it begins a turn
    reruns: list[Rerun] = field(default_factory=list)  # of the turn that it begins

    @property
    def events(self) -> list[Event]:
        own = [self.event, *self.folded]
        return own + [event for rerun in self.reruns for line in rerun.lines for event in line.events]

    def __str__(self) -> str:
        count = f" (this turn ran {len(self.reruns) + 1} times alike)" if self.reruns else ""
        mark = f" [{self.mark}]" if self.mark else ""
        return " ".join(filter(None, (f"e{self.event.id}", self.time, f"{self.text}{self.note}{count}{mark}")))


def describe(event: Event, *, scale: float = 1, with_output: bool = False) -> str:
    """An event on one line. A larger `scale` cuts less. A long output of a call that worked must be asked for."""
    if event.kind is not Kind.CALL:
        speaker = _SPEAKERS.get(event.kind, f"({event.kind.replace('_', ' ')})")
        return f"{speaker}: {ends(event.text, _LENGTHS.get(event.kind, 120) * scale)}" if event.text else speaker
    if event.failed:
        return describe_failure(event, scale)
    call = _call(event, int(90 * scale))
    if event.outcome is not Outcome.OK:
        return f"{call} → {event.outcome}"
    if event.role is not Role.EDIT and (with_output or event.size <= SHORT_OUTPUT) and (output := output_of(event)):
        return f"{call} → ok: {ends(output, 120 if with_output or scale > 1 else 60)}"
    return f"{call} → ok"


def describe_failure(call: Event, scale: float) -> str:
    """A call with its error, whatever its exit status was."""
    error = one_line(paths.shorten(error_line(call), call.root), int(120 * scale))
    return f"{_call(call, int(120 * scale))} → error: {error}"


def output_of(call: Event) -> str:
    return paths.shorten(call.text.strip().removesuffix("Exit code: 0").strip(), call.root)


def ends(text: str, limit: float) -> str:
    """The text on one line, without its middle if it is too long."""
    line, tail = one_line(text, 10_000), int(limit / 3)
    if len(line) <= limit:
        return line
    # Half an address would not be known for one, and would go out unmasked.
    start, end = line[: int(limit) - tail - 1], line[-tail:]
    return f"{_HALF_A_WORD_AT_END.sub('', start) or start}…{_HALF_A_WORD_AT_START.sub('', end)}"


def _call(event: Event, limit: int) -> str:
    target = paths.shorten(event.target, event.root)
    if event.role is Role.SHELL and target:
        return f"{event.tool}({ends(target, limit)})"
    if event.role is Role.EDIT and event.failed and event.arguments:  # the old text is what went wrong
        return f"{event.tool}({one_line(f'{target}, {event.arguments[1:-1]}', limit)})"
    return describe_call(event, limit)
