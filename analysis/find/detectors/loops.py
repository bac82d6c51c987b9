"""A turn that goes round in circles: one call with one result, a short cycle, or a check that edits do not move.

Not flagged: waiting, paging, and asking again until the answer changes.
"""

from collections import Counter
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, grouped, most_usual
from analysis.logs.calls import shell
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import error_line, is_still_going
from store.records.detection import Mistake
from store.records.event import Role
from store.records.finding import Severity

_REPEATS = 5  # agents look at one thing three or four times in honest work
_LAPS = 3  # of a cycle; two laps are a mere double check
_CYCLE_LENGTHS = (2, 3, 4)
_FEWEST_IN_HUNDRED = 3  # sessions; a loop once in a long while is not worth a standing rule


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    by_event = {attempt.call.id: attempt for attempt in attempts}
    runaways, stuck = [], []
    for transcript in history.transcripts:
        for turn in transcript.turns:
            calls = [by_event[event.id] for event in turn if event.id in by_event]
            loops = [_repeats(run) or _cycle(run) for run in _unchanged_runs(calls)]
            if loop := max(loops, key=len, default=[]):
                runaways.append(_incident(loop))
            elif laps := _stuck_check(calls):
                stuck.append(_incident(laps))
    for mistake, failures in ((Mistake.RUNAWAY_TURN, runaways), (Mistake.STUCK_CHECK, stuck)):
        if failures:
            sighting = Sighting(mistake, mistake, failures, subject=most_usual(f.event.tool for f in failures))
            sighting.is_proven = sighting.sessions * 100 >= _FEWEST_IN_HUNDRED * len(history.transcripts)
            sighting.severity = Severity.MEDIUM if mistake is Mistake.RUNAWAY_TURN else Severity.LOW
            yield sighting


def _incident(loop: list[Attempt]) -> Occurrence:
    last = loop[-1].call
    line = f"{error_line(last)} ×{len(loop)}" if last.failed else f"×{len(loop)}"
    others = [attempt.call for attempt in loop[1:-1]]
    return Occurrence(last, loop[-1].transcript, line, loop[-1], others=others)


def _unchanged_runs(calls: list[Attempt]) -> Iterator[list[Attempt]]:
    """The stretches of calls in which nothing is edited or waited for."""
    steps = Counter((attempt.call.call_hash, attempt.call.result_hash) for attempt in calls)
    if len(calls) < _REPEATS or max(steps.values()) < _LAPS:  # no loop fits, so nothing need be parsed
        return
    run: list[Attempt] = []
    for attempt in calls:
        if attempt.changes_things or _waits(attempt):
            yield run
            run = []
        else:
            run.append(attempt)
    yield run


def _waits(attempt: Attempt) -> bool:
    is_unparsed = attempt.is_shell and shell.is_powershell(attempt.call.target)
    return attempt.call.role is Role.POLL or is_unparsed or any(command.waits for command in attempt.commands)


def _repeats(run: list[Attempt]) -> list[Attempt]:
    """The longest series of one call with one result, if it is long enough to be a loop."""
    by_call = grouped(run, lambda attempt: attempt.call.call_hash)
    results = [len({attempt.call.result_hash for attempt in alike}) for alike in by_call.values()]
    if max(results, default=0) >= _LAPS:  # another call keeps giving news, as when paging
        return []
    loops = [alike for alike, count in zip(by_call.values(), results, strict=True) if count == 1]
    loops = [alike for alike in loops if len(alike) >= _REPEATS and not is_still_going(alike[0].call)]
    return max(loops, key=len, default=[])


def _cycle(run: list[Attempt]) -> list[Attempt]:
    """The first short cycle of calls that goes round several times with the same results."""
    steps = [(attempt.call.call_hash, attempt.call.result_hash) for attempt in run]
    for length in _CYCLE_LENGTHS:
        streak = 0
        for index in range(length, len(steps)):
            streak = streak + 1 if steps[index] == steps[index - length] else 0
            if streak != length * (_LAPS - 1):
                continue
            loop = run[index + 1 - length * _LAPS : index + 1]
            calls = {attempt.call.call_hash for attempt in loop}
            ends_in_news = len({step for step in steps if step[0] in calls}) > len(calls)
            if len(calls) > 1 and not ends_in_news and not any(is_still_going(attempt.call) for attempt in loop):
                return loop
    return []


def _stuck_check(calls: list[Attempt]) -> list[Attempt]:
    """The runs of one failing command that gave the very same output, although files were edited in between."""
    failed = [attempt for attempt in calls if attempt.is_shell and attempt.call.failed and attempt.call.text]
    for laps in grouped(failed, lambda attempt: (attempt.call.call_hash, attempt.call.result_hash)).values():
        between = laps[0].thread[laps[0].index : laps[-1].index]
        edits = sum(attempt.call.role is Role.EDIT for attempt in between)
        if len(laps) >= _REPEATS and edits >= len(laps) - 1:
            return laps
    return []
