"""What code has found out about a mistake. Titles, diagnoses and rules are worded from this."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from store.text.phrase import Phrase

_JOBS_NAMED = 2


class Mistake(StrEnum):
    """The kinds of mistake. The catalogues word a title and a diagnosis for each."""

    KNOWN = "known"  # one of the known diagnostics, which has words of its own
    MISSING_PROGRAM = "missing-command"
    OUTSIDE_VENV = "outside-venv"
    MISSING_MODULE = "missing-module"
    MISSING_PATH = "missing-path"
    GUESSED_SKILL_PATH = "guessed-skill-path"
    GUESSED_FILES = "guessed-files"
    WRONG_FOLDER = "wrong-folder"
    NO_PROJECT = "no-project"
    WRONG_HOME = "wrong-home"
    MISNAMED_NOTE = "misnamed-note"
    GUESSED_DATE = "guessed-date"
    REJECTED_WORD = "rejected-word"
    REJECTED_VALUE = "rejected-value"
    REROUTED = "rerouted"
    GUESSED_USAGE = "guessed-usage"
    GUESSED_COLUMNS = "guessed-columns"
    GUESSED_CODE = "guessed-code"  # a module's names
    GUESSED_SCRIPTS = "guessed-scripts"  # those of its own skills, one after another
    REPEATED_LOOKUP = "repeated-lookup"
    STALE_EDIT = "stale-edit"
    TAB_EDIT = "tab-edit"
    SPACING_EDIT = "spacing-edit"
    BUSY_FILE_EDIT = "busy-file-edit"
    UNREAD_EDIT = "unread-edit"
    CHANGED_EDIT = "changed-edit"
    AMBIGUOUS_EDIT = "ambiguous-edit"
    LARGE_READ = "large-read"
    CLOSED_INPUT = "closed-input"
    MEMORY_FULL = "memory-full"
    OUTSIDE_WORKSPACE = "outside-workspace"
    REFUSED_SLEEP = "refused-sleep"
    UNANSWERED = "unanswered"
    UNKNOWN_TOOL = "unknown-tool"
    UNKNOWN_SKILL = "unknown-skill"
    SKILL_PREFIX = "skill-prefix"
    BAD_ARGUMENTS = "bad-arguments"
    TIME_LIMIT = "time-limit"
    BLOCKED = "blocked"
    REFUSING_SITE = "refusing-site"
    DEAD_ADDRESS = "dead-address"
    CREDENTIALS = "credentials"
    BROKEN_TOOL = "broken-tool"
    UNEXPLAINED = "unexplained"
    RUNAWAY_TURN = "runaway-turn"
    STUCK_CHECK = "stuck-check"
    CALL_AS_TEXT = "call-as-text"
    PROVIDER_ERROR = "provider-error"
    DYING_JOB = "dying-job"
    WATCHDOG = "watchdog"
    IDLE_JOB = "idle-job"
    SILENT_JOB = "silent-job"
    MISSED_JOB = "missed-job"
    TWIN_JOB = "twin-job"
    SENDS_TWICE = "sends-twice"
    QUIET_FAILURE = "quiet-failure"
    COSTLY_JOB = "costly-job"
    REPEATED_REQUEST = "repeated-request"
    PUBLIC_REPOSITORY = "public-repository"
    PUBLIC_FILE = "public-file"
    CREDENTIAL_COMMITTED = "credential-committed"
    CREDENTIAL_PUSHED = "credential-pushed"
    CREDENTIAL_SENT = "credential-sent"
    DATA_DESTROYED = "data-destroyed"
    UNWANTED_PUSH = "unwanted-push"
    MISDIRECTED_MESSAGE = "misdirected-message"
    DESCRIBED = "described"  # in a model's or the owner's own words
    DESCRIBED_INCIDENT = "described-incident"  # in a model's words
    RETIRED = "retired"  # found by an earlier version, by a rule that is gone


ABOUT_A_JOB = (
    *(Mistake.DYING_JOB, Mistake.WATCHDOG, Mistake.MISSED_JOB, Mistake.IDLE_JOB, Mistake.SILENT_JOB, Mistake.TWIN_JOB),
    *(Mistake.SENDS_TWICE, Mistake.QUIET_FAILURE, Mistake.COSTLY_JOB, Mistake.GUESSED_FILES),
)


class Support(StrEnum):
    """How far the logs bear out that it is a mistake."""

    PROVEN = "proven"
    UNPROVEN = "unproven"  # only watched
    OVER = "over"  # the call has worked since, and the error has not returned


class Trigger(Struct, frozen=True, omit_defaults=True):
    """A predicate over calls. A call matches if it has everything that is set here."""

    text: str  # how a card shows it
    tool: str = ""  # other than the shell
    program: str = ""  # or script, by its name
    written: str = ""  # the program or its launcher, spelt exactly so
    subcommands: tuple[str, ...] = ()
    word: str = ""  # among a command's arguments, or the name of a tool's parameter
    value: str = ""  # of that parameter, as JSON
    without: str = ""  # a flag or a parameter that is absent
    path: str = ""
    host: str = ""
    pattern: str = ""  # searched in the command line, or in another tool's target and arguments


class Tally(Struct, frozen=True):
    """How the calls that match a trigger ended."""

    failed: int = 0
    worked: int = 0


GAP = "<…>"  # in a remedy's calls, what varies
OWN_WORDS = "own-words"  # the kind of remedy whose `new` is what the owner keeps saying


class Remedy(Struct, frozen=True, omit_defaults=True):
    """What to do instead. `kind` names the module in `analysis.propose.remedies` that proved it."""

    kind: str
    old: str = ""
    new: str = ""
    scope: str = ""  # the command or tool that it is about
    sessions: int = 0  # in which it was seen to mend the failure
    trigger: Trigger | None = None  # the calls that follow it
    tally: Tally = Tally()
    forms: tuple[str, ...] = ()  # calls, paths or tables that worked, with what varies as placeholders
    on_disk: bool = False  # `new` is a path that was seen in the workspace, so it holds only while that is there
    is_doubtful: bool = False  # it works, but only the owner can tell whether it does the same job


class JobName(Struct, frozen=True):
    id: str  # where it is known
    name: str


def names_of(jobs: Sequence[JobName]) -> str:
    """The first few names, and how many more. A job that is known only by its id is not named, unless all are."""
    named = list(dict.fromkeys(job.name for job in jobs if job.name != job.id)) or [job.id[:8] for job in jobs]
    shown, others = named[:_JOBS_NAMED], len({job.name for job in jobs}) - len(named[:_JOBS_NAMED])
    return " + ".join([*shown, str(others)] if others else shown)  # a name may hold a comma


class LoggedPrompt(Struct, frozen=True):
    """A job's prompt as its latest run shows it, for where the agent's list of jobs is not at hand."""

    job: JobName
    text: str


class Detection(Struct, kw_only=True, omit_defaults=True):
    """What is known of a mistake: its kind, its trigger, its remedy, and how far the logs bear it out."""

    mistake: Mistake
    support: Support = Support.PROVEN
    subject: str = ""  # the path, program, tool, site or job that it is about
    detail: str = ""  # the word that was rejected, the parameter, or a provider's kind of error
    error: str = ""
    model: str = ""  # where the fault may be the model's or its provider's
    diagnostics: tuple[str, ...] = ()  # the known diagnostic's name, and then those of its signs that were seen
    trigger: Trigger | None = None
    tally: Tally = Tally()
    remedy: Remedy | None = None
    suggestion: Remedy | None = None  # a doubtful remedy, of which no patch is made unasked
    repair: Phrase | None = None  # what the owner should mend, where that beats a rule
    examples: tuple[str, ...] = ()  # how the failing commands begin
    folder: str = ""  # in which a project's task was asked for, if not at the root
    skills: tuple[str, ...] = ()  # loaded before it in nearly all of its sessions, so that a rule there would be read
    context: tuple[str, ...] = ()  # loaded in many of its sessions: `skill:name`, `file:path`, `thread:name`
    prompts: tuple[LoggedPrompt, ...] = ()  # that ask for the mistake
    jobs: tuple[JobName, ...] = ()  # that still run, and in whose runs it happened; the worst hit first

    @property
    def kind(self) -> str:
        """The name under which its words stand in the catalogues."""
        return self.diagnostics[0] if self.diagnostics else self.mistake.value

    @property
    def needs_repair(self) -> bool:
        """Whether the fault lies in the agent's surroundings, so that no instruction can fix it."""
        return self.repair is not None and self.remedy is None
