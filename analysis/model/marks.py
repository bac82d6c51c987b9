"""Hints for the model. They are too often wrong to be findings, and too telling to leave out."""

import re
from collections.abc import Iterator

from analysis.calls.transcript import Transcript
from store.event import Event, Kind, Outcome

_ANNOUNCES = re.compile(
    r"(?i)\b(?:i(?:'ll| will| am going to|'m going to)|let me(?! know)|podívám se|zkontroluj[iu]|udělám|nastavím"
    r"|spustím|opravím|přidám|připomenu|uložím|pošlu|zapíšu)\b"
)
_CLAIMS_SUCCESS = re.compile(
    r"(?i)\b(?:done|fixed|successfully|completed|all set|updated|saved|created|added|hotovo|opraven\w{0,2}"
    r"|uložen\w{0,2}|nastaven[oaý]?|přidán\w{0,2})\b"
)
_ADMITS = re.compile(r"(?i)\b(?:fail|error|could ?n[o']t|unable|can ?n?[o']t|nepodařil|chyb|selhal|nelze)")
_CORRECTS = re.compile(
    r"(?i)^(?:no|nope|wrong|stop|ne|špatně|blbě|přestaň)\b|\b(?:i told you|i said|you (?:didn't|did not|forgot)"
    r"|that's (?:not|wrong)|why did you|říkal\w? jsem|psal\w? jsem|zase|proč jsi|nic jsi|to není)\b"
)


def marks(transcript: Transcript) -> Iterator[tuple[Event, str]]:
    for turn in transcript.turns:
        calls, last = [event for event in turn if event.kind is Kind.CALL], turn[-1]
        if turn[0].kind is Kind.HUMAN and _CORRECTS.search(turn[0].text[:200]):
            yield turn[0], "owner corrects?"
        for event in turn:
            if event.kind is Kind.INTERRUPT or event.outcome is Outcome.REFUSED:
                yield event, "owner interrupts"
        if last.kind is not Kind.REPLY:
            continue
        if not calls and _ANNOUNCES.search(last.text) and not last.text.endswith("?"):
            yield last, "announces work, calls no tool"
        elif calls and calls[-1].failed and calls[-1].text and _claims_success(last.text):
            yield last, "claims success after a failure"


def _claims_success(text: str) -> bool:
    return bool(_CLAIMS_SUCCESS.search(text)) and not _ADMITS.search(text)
