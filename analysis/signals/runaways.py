"""A turn that goes round in circles, or runs into the iteration limit."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from analysis.signals import shell
from analysis.signals.detector import Detector, Sighting
from analysis.signals.errors import is_still_going
from analysis.signals.transcript import Transcript
from store.event import Event, Kind, Outcome, Role
from store.finding import Mistake

_REPEATS = 5  # agents look at one thing three or four times in honest work
_LAPS = 3  # of a cycle; two laps are a mere double check
_CYCLE_LENGTHS = (2, 3, 4)


def scan(transcript: Transcript) -> Iterator[Sighting]:
    for turn in transcript.turns:
        limit = next((event for event in turn if event.kind is Kind.ITERATION_LIMIT), None)
        loop = max((_repeats(run) or _cycle(run) for run in _runs(turn)), key=len, default=[])
        if loop:
            yield Sighting(loop[-1], Mistake.RUNAWAY_TURN, Mistake.RUNAWAY_TURN, loop[-1].tool, others=loop[1:-1])
        elif limit:
            yield Sighting(limit, Mistake.RUNAWAY_TURN, Mistake.RUNAWAY_TURN)


def _runs(turn: list[Event]) -> Iterator[list[Event]]:
    """The stretches of calls in which nothing is edited or waited for."""
    run: list[Event] = []
    for call in turn:
        if call.kind is not Kind.CALL or call.outcome not in (Outcome.OK, Outcome.FAILED):
            continue
        if _may_change_things(call):
            yield run
            run = []
        else:
            run.append(call)
    yield run


def _may_change_things(call: Event) -> bool:
    if call.role is Role.SHELL:
        return any(command.waits or (command.writes and not call.failed) for command in shell.parse(call.target))
    return call.role is Role.POLL or (call.role is Role.EDIT and not call.failed)


def _repeats(run: list[Event]) -> list[Event]:
    alike = defaultdict(list)
    for call in run:
        alike[call.call_print, call.result_print].append(call)
    results = Counter(call_print for call_print, _ in alike)
    if max(results.values(), default=0) >= _LAPS:  # another call keeps giving news, as when paging
        return []
    loops = (calls for calls in alike.values() if len(calls) >= _REPEATS and not any(map(is_still_going, calls)))
    return max(loops, key=len, default=[])


def _cycle(run: list[Event]) -> list[Event]:
    steps = [(call.call_print, call.result_print) for call in run]
    for length in _CYCLE_LENGTHS:
        streak = 0
        for index in range(length, len(steps)):
            streak = streak + 1 if steps[index] == steps[index - length] else 0
            loop = run[index + 1 - length * _LAPS : index + 1] if streak == length * (_LAPS - 1) else []
            if loop and not any(map(is_still_going, loop)):
                return loop
    return []


DETECTOR = Detector("runaways", scan)
