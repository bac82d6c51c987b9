"""A scheduled job and its runs, in the same terms for every agent. These are read from the agent, and never stored."""

from pathlib import Path

from msgspec import Struct

from store.records.event import Ending

TARGET_PREFIX = "job:"
HEARTBEAT = "heartbeat"  # the name of the job that goes through the checklist of an always-on agent
_THREAD_PREFIX = "cron:"


class Schedule(Struct, frozen=True):
    """When a job runs. At most one of `cron`, `every` and `once_at` is set; none, where an event starts it."""

    cron: str = ""
    seconds_first: bool = False  # where the expression has a sixth field for them; else that comes last
    zone: str = ""  # of the cron expression, if the job names one
    every: float = 0.0  # seconds
    once_at: float = 0.0


class JobRun(Struct, frozen=True):
    at: float  # when it ended
    ending: Ending = Ending.OK
    error: str = ""  # as the agent recorded it, so not yet redacted
    tokens: int | None = None


class Job(Struct, frozen=True):
    id: str
    name: str  # fit to show, and as in `Event.job`
    store: Path | None = None  # the file that lists it; None if only its runs are on record
    enabled: bool = True
    given_up: bool = False  # the agent itself switched it off, after too many failures
    schedule: Schedule = Schedule()
    prompt: str = ""  # exactly as in the store, so not yet redacted
    script: str = ""  # the path of one that the scheduler itself runs for the job
    recipient: str = ""  # tells where its results go from where another job's do
    built_in: bool = False  # one of the agent's own, such as its heartbeat
    last_run: float | None = None
    next_run: float | None = None  # as the agent's scheduler has planned it
    runs: tuple[JobRun, ...] = ()  # oldest first

    @property
    def target(self) -> str:
        """The name of its prompt as the target of a patch."""
        return TARGET_PREFIX + self.id

    @property
    def editable(self) -> bool:
        return self.store is not None and not self.built_in and bool(self.prompt.strip())


def job_id_of(target: str) -> str:
    """The id of the job whose prompt a patch's target is, or nothing for a file."""
    return target.removeprefix(TARGET_PREFIX) if target.startswith(TARGET_PREFIX) else ""


def thread_of_job(job_id: str) -> str:
    """The name of the thread that holds a job's runs."""
    return _THREAD_PREFIX + job_id


def job_of_thread(thread: str) -> str:
    """The id of the job whose runs the thread holds, if any."""
    return thread.removeprefix(_THREAD_PREFIX) if thread.startswith(_THREAD_PREFIX) else ""
