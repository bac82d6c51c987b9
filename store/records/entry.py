"""An entry of the journal: a decision of the owner's, or something that reflect did or saw."""

import time
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct, field


class Verb(StrEnum):
    """What an entry of the journal says has happened."""

    # The owner's decisions.
    APPLIED = "APPLIED"
    APPLIED_EDITED = "APPLIED-EDITED"
    REMOVED = "REMOVED"  # a rule that did nothing
    PAUSED = "PAUSED"  # a scheduled job; it is watched like a fix
    REVERTED = "REVERTED"
    SKIPPED = "SKIPPED"
    REJECTED = "REJECTED"
    UNREJECTED = "UNREJECTED"
    GOOD_ENOUGH = "GOOD-ENOUGH"
    HANDLED = "HANDLED"  # by the owner, some other way; it is watched like a fix
    POSTPONED = "POSTPONED"
    LEFT_OUT = "LEFT-OUT"  # an overwritten fix is not wanted back
    OPENED = "OPENED"  # on the owner's word or an imported file's, whatever the logs show
    # What reflect did or saw.
    DRAFTED = "DRAFTED"
    ANNOUNCED = "ANNOUNCED"
    RETURNED = "RETURNED"  # it is open again too soon after a push, so the next one waits
    CLOSED = "CLOSED"  # the logs no longer bear it out, so it is news if it opens again
    NAMED = "NAMED"  # by the model, and not yet compared with the known patterns
    MATCHED = "MATCHED"
    HELD = "HELD"  # back by the model, as ordinary work
    RELEASED = "RELEASED"
    MEASURED = "MEASURED"  # the verdict changed; the note names it
    RELAPSED = "RELAPSED"
    OVERWRITTEN = "OVERWRITTEN"
    RESTORED = "RESTORED"
    AWAY = "AWAY"  # a branch without the fix was checked out for a while


FIXES = (Verb.APPLIED, Verb.APPLIED_EDITED)
COMMITS = (*FIXES, Verb.REMOVED, Verb.PAUSED)
CLOSINGS = (Verb.REJECTED, Verb.HANDLED)  # they can be taken back
DEFERRALS = (Verb.SKIPPED, Verb.POSTPONED)
DECISIONS = (*COMMITS, Verb.REVERTED, *CLOSINGS, *DEFERRALS, Verb.UNREJECTED, Verb.GOOD_ENOUGH, Verb.LEFT_OUT)


class Verdict(StrEnum):
    """What became of a fix."""

    TOO_EARLY = "too_early"
    WORKED = "worked"
    NO_EFFECT = "no_effect"
    WORSE = "worse"
    OVERWRITTEN = "overwritten"


class Entry(Struct, frozen=True, omit_defaults=True):
    verb: Verb
    finding: str
    at: float = field(default_factory=lambda: time.time())
    file: str = ""
    sha: str = ""
    patch: int = 0
    note: str = ""
    undoes: int = 0  # the entry that a revert or an Undo takes back
    last_intact: float = 0.0  # when an overwritten fix was last seen in its file
    back_at: float = 0.0  # when a fix that was away came back
    card: str = ""  # the token of the card on which it was decided
    swept: bool = False  # somebody else's commit took the change along, and `sha` is that commit
    masked: bool = False  # the file holds a secret that was kept out of the commit
    kept: str = ""  # where a write that crossed this one was saved
    last_event: int = 0  # the newest that had been collected by then, which places the entry whatever the clock said
    id: int = 0

    def precedes(self, event: int, loaded_at: float) -> bool:
        """Whether the agent read its instructions for this event after the entry was made."""
        return event > self.last_event and loaded_at > self.at


def absences(entries: Iterable[Entry]) -> list[tuple[float, float]]:
    """From when to when a fix was out of its file, before it came back. A mistake made then is not the fix's."""
    spans, gone_since = [], None
    for entry in entries:
        if entry.verb is Verb.AWAY:
            spans.append((entry.last_intact, entry.back_at))
        elif entry.verb is Verb.OVERWRITTEN:
            gone_since = entry.last_intact
        elif entry.verb is Verb.RESTORED and gone_since is not None:
            spans.append((gone_since, entry.at))
    return spans


def was_absent(entries: Iterable[Entry], at: float) -> bool:
    return any(start < at < end for start, end in absences(entries))
