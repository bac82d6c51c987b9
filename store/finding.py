"""A finding: one pattern in one workspace, and what is known about it."""

from enum import StrEnum

from msgspec import Struct

from store.phrase import Phrase

MODEL = "model"  # the sources of a finding, beside the detectors' names
IMPORT = "import"


class Mistake(StrEnum):
    """The kinds of mistake. The catalogues word a title and a diagnosis for each."""

    MISSING_PATH = "missing-path"
    WRONG_FOLDER = "wrong-folder"
    MISSING_COMMAND = "missing-command"
    UNMATCHED_GLOB = "unmatched-glob"
    STALE_EDIT = "stale-edit"
    UNREAD_EDIT = "unread-edit"
    AMBIGUOUS_EDIT = "ambiguous-edit"
    UNKNOWN_TOOL = "unknown-tool"
    BAD_ARGUMENTS = "bad-arguments"
    CLOSED_INPUT = "closed-input"
    BLOCKED = "blocked"
    FAILING_CALL = "failing-call"
    BLIND_RETRY = "blind-retry"
    RUNAWAY_TURN = "runaway-turn"
    SHELL_HABIT = "shell-habit"
    BROKEN_TOOL = "broken-tool"
    OUTAGE = "outage"
    PROVIDER_ERROR = "provider-error"
    DYING_JOB = "dying-job"
    WATCHDOG = "watchdog"
    DESCRIBED = "described"  # in a model's own words

    @property
    def needs_repair(self) -> bool:
        """The fault lies around the agent, so no instruction can fix it."""
        return self in (self.BROKEN_TOOL, self.OUTAGE, self.PROVIDER_ERROR, self.DYING_JOB, self.WATCHDOG)


class Severity(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Way(StrEnum):
    """What differed in the call that worked."""

    PATH = "path"
    COMMAND = "command"  # another program, flag or prefix
    ARGUMENT = "argument"
    TOOL = "tool"


class Rescue(Struct, frozen=True):
    way: Way
    old: str
    new: str


class Clues(Struct, frozen=True, omit_defaults=True):
    """What a detector measured. Titles, diagnoses and rules are worded from these."""

    mistake: Mistake
    tool: str = ""
    subject: str = ""  # the path, program, tool or job that it is about
    error: str = ""
    example: str = ""  # a typical failing command
    rescue: Rescue | None = None
    rescued_sessions: int = 0
    retries: int = 0  # with nothing changed in between
    context: tuple[str, ...] = ()  # loaded in most of its sessions: `skill:name`, `file:path`, `thread:name`
    scattered: bool = False  # the evidence comes from unrelated situations


class Blame(StrEnum):
    WRONG = "wrong"  # the line tells the agent to do it
    IGNORED = "ignored"  # the line already tells the agent not to


class Cause(Struct, frozen=True):
    blame: Blame
    file: str
    line: int
    text: str


class Onset(Struct, frozen=True):
    at: float
    clean_sessions: int
    sha: str = ""  # of the commit that brought in the causing line just then
    by: str = ""  # owner, agent or reflect


class Share(Struct, frozen=True):
    """Sessions with the mistake, of those in which it could have happened."""

    hits: int = 0
    sessions: int = 0


class Measure(Struct, frozen=True):
    before: Share = Share()
    since: Share = Share()
    sessions_needed: int | None = None  # more, before a verdict is likely


class Claim(Struct, frozen=True):
    """What the earlier script's model said. It is shown apart, and never added to our counts."""

    occurrences: int
    sessions: int
    words: str  # its pattern, evidence and patch, for matching


class Finding(Struct, omit_defaults=True):
    id: str
    workspace: str
    source: str
    pattern: str
    clues: Clues
    severity: Severity = Severity.MEDIUM
    exposure: tuple[str, ...] = ()  # it could happen in a session that uses any of these; none: in any
    title: str = ""  # a model's words, where there are any
    diagnosis: str = ""
    consulted_at: tuple[int, int] | None = None  # the sessions and commits there were when a model last drafted
    cause: Cause | None = None
    advice: Phrase | None = None  # why there is no patch
    onset: Onset | None = None
    measure: Measure | None = None
    claim: Claim | None = None
    twin: str = ""  # an imported finding that may be the same; the owner decides
    not_twins: tuple[str, ...] = ()


class Occurrence(Struct, frozen=True, gc=False):
    event: int
    incident: int
    quote: str
    wasted_calls: int = 0
    wasted_bytes: int = 0

    # Read from the event.
    at: float = 0.0
    loaded_at: float = 0.0
    session: int = 0
    session_name: str = ""
