"""A failing call, made again with nothing changed in between."""

from collections.abc import Iterator

from analysis.signals import shell
from analysis.signals.detector import Detector, Sighting
from analysis.signals.errors import error_line, is_still_going
from analysis.signals.faults import fault_of
from analysis.signals.transcript import Transcript
from store.event import Event, Kind, Outcome, Role
from store.finding import Mistake


def scan(transcript: Transcript) -> Iterator[Sighting]:
    for turn in transcript.turns:
        chains: list[list[Event]] = []
        unchanged: dict[str, list[Event]] = {}
        for call in (event for event in turn if event.kind is Kind.CALL):
            if call.failed and _is_pointless_to_repeat(call):
                if call.call_print not in unchanged:
                    chains.append(unchanged.setdefault(call.call_print, []))
                unchanged[call.call_print].append(call)
            elif call.outcome is Outcome.OK and call.role is not Role.SEARCH:
                unchanged.clear()  # even a read changes things, for an edit that was refused as unread
        for first, *retries in chains:
            if retries:
                yield Sighting(
                    retries[0],
                    Mistake.BLIND_RETRY,
                    Mistake.BLIND_RETRY,
                    first.tool,
                    error_line(first),
                    [first, *retries[1:]],
                )


def _is_pointless_to_repeat(call: Event) -> bool:
    """Asking again is right for an outage, a probe or a wait, and a second test run checks for flakiness."""
    if (fault := fault_of(call)) is None or fault.mistake is Mistake.OUTAGE:
        return False
    commands = shell.parse(call.target) if call.role is Role.SHELL else ()
    only_asks = fault.doubtful and any(command.is_check or command.inquires for command in commands)
    return not (only_asks or is_still_going(call) or any(command.waits for command in commands))


DETECTOR = Detector("retries", scan)
