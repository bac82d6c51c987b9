"""Tells when two turns that a scheduler began went alike, so that the model reads only one of them."""

import re
from collections.abc import Hashable, Sequence

from analysis.find.judge.lines import Line, Rerun
from analysis.logs.calls.output import complains, error_line, masked
from store.records.event import Event, Kind, Outcome, Role

_STOCK_REPLY = 30  # characters; one so short only says that there is nothing to report
_NUMBER = re.compile(r"\b[\da-f]{7,}\b|\d+")
_PHRASE = re.compile(r'"[^"]*"|\'[^\']*\'')
ONLY_LOOK = (Role.READ, Role.SEARCH, Role.POLL, Role.SKILL)


def course_of(turn: Sequence[Event], lines: Sequence[Line]) -> Hashable:
    """What is equal for turns that went alike: the prompt, what was done and how that ended, and the kind of reply."""
    steps = frozenset(_step(event) for event in turn if event.kind not in (Kind.REPLY, Kind.MACHINE)) - {""}
    replies = [event.text for event in turn if event.kind is Kind.REPLY]
    reply = without_numbers(replies[-1]) if replies and is_idle(turn) else bool(replies)
    is_judged = all(event.judged for event in turn)
    return without_numbers(turn[0].text), steps, reply, frozenset(line.mark for line in lines), is_judged


def is_idle(turn: Sequence[Event]) -> bool:
    """Whether a scheduler began the turn, and it told the owner nothing."""
    replies = [event.text for event in turn if event.kind is Kind.REPLY]
    return turn[0].kind is Kind.MACHINE and all(len(reply) <= _STOCK_REPLY for reply in replies[-1:])


def counterparts(lines: Sequence[Line], rerun: Rerun) -> list[Line]:
    """The rerun's lines that say the same as these but for their numbers, or none if any of them is missing."""
    own = {without_numbers(line.text): line for line in rerun.lines}
    wanted = [without_numbers(line.text) for line in lines]
    return [own[text] for text in wanted] if own.keys() >= set(wanted) else []


def without_numbers(text: str) -> str:
    return _NUMBER.sub("#", text)


def _step(event: Event) -> str:
    if event.kind is not Kind.CALL:
        return "" if event.kind is Kind.RELOAD else f"{event.kind} {masked(event.text)}"
    if event.outcome is Outcome.OK and event.role in ONLY_LOOK:
        return ""
    call = event.target if event.role is Role.EDIT else f"{event.target} {event.arguments}"
    ending = masked(error_line(event)) if event.failed else f"{event.outcome} {complains(event.text)}"
    if event.role is Role.SHELL and len(event.target) < 200:  # in a longer one, what is quoted may be a script
        call = _PHRASE.sub("#", event.target)
    return without_numbers(f"{event.tool} {call} {ending}")
