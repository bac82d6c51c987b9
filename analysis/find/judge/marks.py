"""Nominates lines that deserve the model's attention. A session with one is judged, however short it is."""

from collections.abc import Iterator

from analysis.find.detectors.corrections import corrections_in
from analysis.logs.calls.transcript import Transcript
from store.records.event import Event, Kind, Outcome
from store.text import prose


def marks(transcript: Transcript) -> Iterator[tuple[Event, str]]:
    """The events that deserve attention, each with the hint that is shown beside its line."""
    for event in corrections_in(transcript):
        yield event, "owner corrects?"
    for event in transcript.events:
        if event.kind is Kind.INTERRUPT or event.outcome is Outcome.REFUSED:
            yield event, "owner interrupts"


def claims_without_acting(transcript: Transcript) -> bool:
    """Whether a turn promises or claims something with no call that worked. Too often wrong to be shown as a hint."""
    for turn in transcript.turns:
        reply = turn[-1]
        has_acted = any(event.kind is Kind.CALL and event.outcome is Outcome.OK for event in turn)
        is_idle_reply = reply.kind is Kind.REPLY and not has_acted
        if is_idle_reply and (prose.has("promise", reply.text) or prose.has("claim", reply.text)):
            return True
    return False
