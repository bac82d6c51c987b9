"""What happened in an agent's logs, in the same terms for every agent."""

from enum import StrEnum

from msgspec import Struct, field


class Kind(StrEnum):
    HUMAN = "human"  # words that a person typed
    MACHINE = "machine"  # a prompt from a scheduler, a parent agent or the runtime
    REPLY = "reply"
    CALL = "call"
    RESET = "reset"  # the owner started afresh in the same thread
    RELOAD = "reload"  # the instruction files were read again, as after a compaction
    INTERRUPT = "interrupt"
    ITERATION_LIMIT = "iteration_limit"
    PROVIDER_ERROR = "provider_error"
    JOB_FAILURE = "job_failure"  # a scheduled run went wrong as `ending` says; `target` names the job


PROMPTS = (Kind.HUMAN, Kind.MACHINE)


class Role(StrEnum):
    """What a tool is for. Nothing outside `analysis.logs.agents` knows a tool by its name."""

    SHELL = "shell"
    READ = "read"
    EDIT = "edit"
    SEARCH = "search"
    POLL = "poll"
    SKILL = "skill"
    OTHER = "other"


class Outcome(StrEnum):
    PENDING = "pending"
    OK = "ok"
    FAILED = "failed"  # includes a refusal by a guard, a hook or a policy
    REFUSED = "refused"  # by the owner
    CANCELLED = "cancelled"


class Ending(StrEnum):
    """What became of one of a job's runs."""

    OK = "ok"
    FAILED = "failed"
    UNDELIVERED = "undelivered"  # it did its work, and the result did not reach the owner
    SKIPPED = "skipped"  # on purpose, as in quiet hours
    MISSED = "missed"  # its time passed, and the scheduler did not start it


class Mismatch(StrEnum):
    """How the old text of a failed edit differs from what the agent had been shown."""

    UNKNOWN = ""
    TABS = "tabs"  # only in the indentation of lines that are indented with tabs
    WHITESPACE = "whitespace"  # only in other white space
    WORDS = "words"  # the file was read, but does not say that
    UNREAD = "unread"  # the file was never shown
    NOTHING = "nothing"  # every line is as it was shown, so the file has changed since


class Event(Struct, omit_defaults=True, gc=False):
    """One thing in a log: a prompt, a reply, or a call together with its result."""

    key: str  # the same in every copy of the event, so that a re-read or a fork adds nothing
    thread: str
    at: float
    kind: Kind
    text: str = ""  # the words, or a call's result; redacted and shortened
    model: str = ""  # that answered or failed, where the log says
    job: str = ""  # the name of the scheduled job whose turn this is
    ending: Ending = Ending.FAILED  # of a job's failure

    tool: str = ""
    role: Role = Role.OTHER
    target: str = ""  # the command, path or skill that a call is about
    arguments: str = ""  # the others, as a JSON object whose values are shortened
    outcome: Outcome = Outcome.OK
    exit_code: int | None = None
    size: int = 0  # of the whole result
    call_hash: str = field(default="", name="call_print")  # equal for calls with the same tool and arguments
    result_hash: str = field(default="", name="result_print")
    root: str = ""  # the folder in which the thread started
    folder: str = ""  # in which a command started, where the log says and it is not `root`
    mismatch: Mismatch = Mismatch.UNKNOWN

    # Set by the store.
    id: int = 0
    judged: bool = False

    @property
    def failed(self) -> bool:
        return self.outcome is Outcome.FAILED

    @property
    def is_prompt(self) -> bool:
        return self.kind in PROMPTS


class Thread(Struct, frozen=True):
    """One conversation as the agent keeps it. Sessions are derived from threads."""

    name: str
    parent: str = ""  # of a fork or a subagent
    scheduled: bool = False
    endless: bool = False  # a chat that keeps one log for ever, so that only a pause ends a session
