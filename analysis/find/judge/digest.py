"""A session as the model reads it: who said what, what was called, and how it ended."""

from collections.abc import Collection
from dataclasses import dataclass, field

from analysis.find.judge.marks import claims_without_acting, marks
from analysis.logs.calls import paths
from analysis.logs.calls.output import error_line
from analysis.logs.calls.transcript import Transcript, describe_call
from store.records.event import Event, Kind, Outcome, Role
from store.text.clean import one_line

_FEWEST_MESSAGES = 4  # a shorter session with nothing nominated is a greeting or one plain answer
_SPEAKERS = {Kind.HUMAN: "owner", Kind.MACHINE: "prompt", Kind.REPLY: "agent"}
# The owner's words and a turn's last reply are what promises, claims and corrections are read from.
_LENGTHS = {Kind.HUMAN: 400, Kind.MACHINE: 160, Kind.REPLY: 380}
_ASIDE_LENGTH = 160
_SHORT_OUTPUT = 200  # bytes; this little is often an error that the exit status hides
_FILE_WORK = (Role.READ, Role.SEARCH, Role.EDIT, Role.POLL)
_NAMED_IN_A_FOLD = 4


@dataclass
class Line:
    """One line of a digest. `folded` has the further events that it stands for."""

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
        mark = f" [{self.mark}]" if self.mark else ""
        return f"e{self.event.id} {self.text}{self.note}{mark}"


def digest(transcript: Transcript, counted: Collection[int]) -> list[Line]:
    """The lines of a session, or none if it is not worth reading. `counted` has the events that detectors count."""
    marked = {event.id: "counted" for event in transcript.events if event.id in counted}
    marked |= {event.id: mark for event, mark in marks(transcript)}
    is_short = len(transcript.events) + len(transcript.calls) < _FEWEST_MESSAGES
    if is_short and not marked and not claims_without_acting(transcript):
        return []
    lines: list[Line] = []
    routines: dict[tuple[object, ...], tuple[Line, int]] = {}
    for turn in transcript.turns:
        if lines and turn[0].kind is Kind.HUMAN and turn[0].id in marked and lines[-1].event.kind is Kind.REPLY:
            lines[-1].text = describe(lines[-1].event, scale=3)  # the reply that the owner objects to
        own = _lines_of(turn, marked)
        routine = (turn[0].text, turn[0].judged, *((e.tool, e.outcome, marked.get(e.id)) for e in turn))
        first, times = routines.get(routine, (own[0], 0))
        routines[routine] = first, times + 1
        if turn[0].kind is Kind.MACHINE and times:
            first.folded += turn
            first.note = f" (this turn ran {times + 1} times alike)"
        else:
            lines += own
    return lines


def describe(event: Event, *, scale: int = 1) -> str:
    """An event on one line. A larger `scale` cuts less."""
    if event.kind is not Kind.CALL:
        speaker = _SPEAKERS.get(event.kind, f"({event.kind.replace('_', ' ')})")
        return f"{speaker}: {_ends(event.text, _LENGTHS.get(event.kind, 120) * scale)}" if event.text else speaker
    if event.failed:
        error = one_line(paths.shorten(error_line(event), event.root), 120 * scale)
        return f"{_call(event, 130 * scale)} → error: {error}"
    call = _call(event, 90 * scale)
    if event.outcome is not Outcome.OK:
        return f"{call} → {event.outcome}"
    output = event.text.strip().removesuffix("Exit code: 0").strip()
    if output and event.size <= _SHORT_OUTPUT and event.role is not Role.EDIT:
        return f"{call} → ok: {_ends(paths.shorten(output, event.root), 80 * scale)}"
    return f"{call} → ok"


def _call(event: Event, limit: int) -> str:
    target = paths.shorten(event.target, event.root)
    if event.role is Role.SHELL and target:
        return f"{event.tool}({_ends(target, limit)})"
    if event.role is Role.EDIT and event.failed and event.arguments:  # the old text is what went wrong
        return f"{event.tool}({one_line(f'{target}, {event.arguments[1:-1]}', limit)})"
    return describe_call(event, limit)


def _ends(text: str, limit: int) -> str:
    """The text on one line, without its middle if it is too long."""
    line = one_line(text, 10_000)
    tail = limit // 3
    return line if len(line) <= limit else f"{line[: limit - tail - 1]}…{line[-tail:]}"


def _lines_of(turn: list[Event], marked: dict[int, str]) -> list[Line]:
    """A turn's lines. A repeated call or an aside takes none, and a run of successful reads and edits takes one."""
    lines: list[Line] = []
    for index, event in enumerate(turn):
        line = Line(event, describe(event), turn[0].id, marked.get(event.id, ""))
        last = lines[-1] if lines and lines[-1].event.judged == event.judged else None
        is_aside = event.kind is Kind.REPLY and any(later.kind is Kind.CALL for later in turn[index + 1 : index + 2])
        if is_aside:
            line.text = f"agent: {_ends(event.text, _ASIDE_LENGTH)}"
        if last is None:
            lines.append(line)
        elif (is_aside and not line.mark and not _is_worth_an_answer(last)) or _is_same_outage(last, event):
            last.folded.append(event)
        elif _repeats(last, event) or (_is_file_work(last) and _is_file_work(line)) or _looks_up_more(last, line):
            last.folded.append(event)
            last.mark = last.mark or line.mark
            _word_fold(last)
        else:
            lines.append(line)
    return lines


def _is_worth_an_answer(line: Line) -> bool:
    """Whether what the agent says next shows how it took a correction or a new kind of failure."""
    return line.mark != "counted" and (line.event.failed or bool(line.mark))


def _is_same_outage(line: Line, event: Event) -> bool:
    return line.event.kind is event.kind is Kind.PROVIDER_ERROR


def _repeats(line: Line, event: Event) -> bool:
    calls = [other for other in line.events if other.kind is Kind.CALL]
    is_same = all((call.call_hash, call.outcome) == (event.call_hash, event.outcome) for call in calls)
    return line.event.kind is event.kind is Kind.CALL and is_same


def _is_file_work(line: Line) -> bool:
    event = line.event
    return event.kind is Kind.CALL and event.outcome is Outcome.OK and event.role in _FILE_WORK and not line.mark


def _looks_up_more(last: Line, line: Line) -> bool:
    """Whether both are successful calls of one tool, such as a fetch, whose output is too long to be shown."""
    for event in (last.event, line.event):
        is_lookup = event.kind is Kind.CALL and event.role is Role.OTHER and event.size > _SHORT_OUTPUT
        if not is_lookup or event.outcome is not Outcome.OK:
            return False
    return last.event.tool == line.event.tool and not line.mark


def _word_fold(line: Line) -> None:
    """Reword a line so that it speaks for the calls that were folded into it."""
    calls = [event for event in line.events if event.kind is Kind.CALL]
    if len({call.call_hash for call in calls}) == 1:
        line.note = f" ×{len(calls)}"
        return
    if line.event.role is Role.OTHER:
        line.note = f" (+{len(calls) - 1} with other arguments)"
        return
    # Edits first: they are what a claim of work is checked against.
    calls.sort(key=lambda call: call.role is not Role.EDIT)
    names = list(dict.fromkeys(f"{call.tool}({'/'.join(call.target.split('/')[-2:])[-40:]})" for call in calls))
    more = len(names) - _NAMED_IN_A_FOLD
    line.text = ", ".join(names[:_NAMED_IN_A_FOLD]) + (f", {more} more" if more > 0 else "") + " → ok"
    line.note = ""
