"""A finding: one pattern in one workspace, and what is known about it."""

from enum import StrEnum
from typing import TypedDict

from msgspec import Struct

from store.records.detection import Detection
from store.records.proposal import Cause, Proposal
from store.records.rehearsal import Rehearsal
from store.text.phrase import Phrase

MODEL = "model"  # the sources of a finding, beside the detectors' names
IMPORT = "import"
OWNER = "owner"

# The kinds of advice that others act on.
AWAITS_MODEL = Phrase("advice-awaits-model")
WORDS_EXHAUSTED = Phrase("advice-words-exhausted")
WAS_REVERTED = Phrase("advice-reverted")
SUGGESTS = "advice-suggestion"  # only the key, since it has values


class Severity(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Onset(Struct, frozen=True):
    """When a mistake began, after sessions that were free of it."""

    at: float
    clean_sessions: int
    sha: str = ""  # of the commit that brought in the causing line just then
    by: str = ""  # owner, agent or reflect


class Share(Struct, frozen=True):
    """Sessions with the mistake, of those in which it could have happened."""

    hits: int = 0
    sessions: int = 0


class Measure(Struct, frozen=True):
    """How often the mistake happened before its fix, and since."""

    before: Share = Share()
    since: Share = Share()
    sessions_needed: int | None = None  # more, before a verdict is likely
    right_first_tries: int = 0  # sessions since, up to the number that proves it, if every one before began wrongly
    calls_saved: int = 0


class Claim(Struct, frozen=True):
    """What an imported finding says of itself. It is shown apart, and never added to our counts."""

    occurrences: int
    sessions: int
    words: str  # its pattern, evidence and patch, for matching


class Opinion(Struct, frozen=True, omit_defaults=True):
    """What the model has said of a finding's evidence. It outlives each night's new detection."""

    noticed: tuple[str, ...] = ()  # while it judged the logs
    confirmed: bool = False  # it is a mistake, even if the logs alone do not prove that
    split_off: tuple[int, ...] = ()  # the events that belong to another finding
    compared: bool = False  # with the other findings, for duplicates


class Finding(Struct, omit_defaults=True):
    """A mistake with an id, which the owner decides on. Its status is not stored: see `status.py`."""

    id: str
    workspace: str
    source: str
    pattern: str
    detection: Detection
    severity: Severity = Severity.MEDIUM
    exposure: tuple[str, ...] = ()  # it could happen in a session that uses any of these; none: in any
    title: str = ""  # a model's words, where there are any
    diagnosis: str = ""
    consulted_at: tuple[int, int] | None = None  # the sessions and commits there were when a model last drafted
    opinion: Opinion = Opinion()
    proposal: Proposal | None = None  # the model's. Code's are made afresh, and the owner's is the patch on offer
    rehearsals: tuple[Rehearsal, ...] = ()  # of the patches that were last tried out
    # What was chosen.
    rehearsal: Rehearsal | None = None
    cause: Cause | None = None
    uncorrected: tuple[str, ...] = ()  # the files that held the wrong line at the last drafting
    advice: Phrase | None = None  # what to repair, or why there is no patch
    # What else is known.
    onset: Onset | None = None
    measure: Measure | None = None
    claim: Claim | None = None
    twin: str = ""  # an imported finding that may be the same; the owner decides
    not_twins: tuple[str, ...] = ()


class FindingFields(TypedDict, total=False):
    """The fields of a `Finding` that can be changed, so that mypy checks their new values."""

    source: str
    pattern: str
    detection: Detection
    severity: Severity
    exposure: tuple[str, ...]
    title: str
    diagnosis: str
    consulted_at: tuple[int, int] | None
    opinion: Opinion
    proposal: Proposal | None
    rehearsals: tuple[Rehearsal, ...]
    rehearsal: Rehearsal | None
    cause: Cause | None
    uncorrected: tuple[str, ...]
    advice: Phrase | None
    onset: Onset | None
    measure: Measure | None
    claim: Claim | None
    twin: str
    not_twins: tuple[str, ...]


class StoredOccurrence(Struct, frozen=True, gc=False):
    """What is kept of one time that a finding's mistake happened."""

    event: int
    incident: int  # the event that stands for the whole incident, which a finding counts once
    quote: str
    wasted_calls: int = 0
    wasted_bytes: int = 0

    # Read from the event.
    at: float = 0.0
    loaded_at: float = 0.0  # when the agent had last read its instructions
    session: int = 0
    session_name: str = ""
