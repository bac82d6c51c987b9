"""Failed cron runs. One run may be in the ledger, in an output file and in jobs.json; the first counts."""

import re
from datetime import datetime, timedelta
from pathlib import Path

from analysis.agents.files import Record, open_database, read_object, read_text, select
from analysis.agents.hermes.home import Scope
from analysis.agents.log import Log
from store.event import Kind

_LEDGER = "executions.db"
_JOBS = "jobs.json"
_OUTPUT_NAME = re.compile(r"(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)-(\d\d)\.md")
_DIED = ("failed", "unknown")  # unknown: the scheduler's own process ended during the run
_DELIVERY_TIME = timedelta(minutes=10)  # jobs.json is written only after the failure has been announced


def is_record(name: str) -> bool:
    return name in (_LEDGER, _JOBS) or _OUTPUT_NAME.fullmatch(name) is not None


def jobs_in(folder: Path) -> dict[str, Record]:
    jobs = read_object(folder / _JOBS).get("jobs")
    listed = jobs if isinstance(jobs, list) else []
    return {str(job.get("id")): job for job in listed if isinstance(job, dict)}


def read(log: Log) -> None:
    log.start_over(forget=True)
    path = Path(log.path)
    if path.name == _LEDGER:
        runs = _Runs(log, path.parent)
        log.each(runs.ledger(), runs.from_ledger)
    elif path.name == _JOBS:
        runs = _Runs(log, path.parent)
        log.each(runs.jobs, runs.from_job)
    elif _failure_in(path):
        log.each([path], _Runs(log, path.parent.parent.parent).from_output)


class _Runs:
    def __init__(self, log: Log, folder: Path) -> None:
        self.log = log
        self.folder = folder
        self.jobs = jobs_in(folder)
        self.scope = Scope(log.workspace, folder.parent)

    def ledger(self, clause: str = "", *values: str) -> list[Record]:
        if not (self.folder / _LEDGER).is_file():
            return []
        columns = ("id", "job_id", "status", "claimed_at", "finished_at", "error")
        with open_database(self.folder / _LEDGER) as database:
            return list(select(database, "executions", columns, clause, *values))

    def from_ledger(self, run: Record) -> None:
        if run["status"] in _DIED:
            self._add(run["job_id"], run["id"], run["finished_at"] or run["claimed_at"], run["error"])

    def from_output(self, path: Path) -> None:
        job_id, when = path.parent.name, _time_of(path)
        if (failure := _failure_in(path)) and not self._in_ledger(job_id, when):
            name, error = failure
            self._add(job_id, path.name, when.isoformat(), error, name)

    def from_job(self, job_id: str) -> None:
        job = self.jobs[job_id]
        if job.get("last_status") == "error":
            when = _wall_clock(job["last_run_at"])
            if not self._in_ledger(job_id, when) and not self._in_output(job_id, when):
                self._add(job_id, job["last_run_at"], job["last_run_at"], job.get("last_error"))

    def _in_ledger(self, job_id: str, when: datetime) -> bool:
        """A run enters the ledger before it starts, so only older runs than the job's first are missing."""
        first = self.ledger("WHERE job_id = ? AND claimed_at IS NOT NULL ORDER BY claimed_at LIMIT 1", job_id)
        return any(_wall_clock(run["claimed_at"]) <= when for run in first)

    def _in_output(self, job_id: str, when: datetime) -> bool:
        files = (path for path in (self.folder / "output" / job_id).glob("*.md") if is_record(path.name))
        return any(abs(when - _time_of(path)) <= _DELIVERY_TIME and _failure_in(path) for path in files)

    def _add(self, job_id: str, run: str, when: str, error: object, name: str = "") -> None:
        job = self.jobs.get(job_id, {})
        if self.scope.holds(job.get("workdir")):
            self.log.thread(f"cron:{job_id}", scheduled=True)
            target = str(job.get("name") or name or job_id)
            self.log.add(Kind.JOB_FAILURE, f"cron {job_id} {run}", when, str(error or ""), target=target)


def _failure_in(path: Path) -> tuple[str, str] | None:
    """The job's name and the error, if this is the output of a failed run."""
    title, _, body = read_text(path).partition("\n")
    if not title.endswith(" (FAILED)"):
        return None
    error = body.rpartition("\n## Error\n")[2].strip().removeprefix("```").removesuffix("```")
    return title.removeprefix("# Cron Job: ").removesuffix(" (FAILED)"), error


def _time_of(output: Path) -> datetime:
    return _wall_clock(_OUTPUT_NAME.sub(r"\1T\2:\3:\4", output.name))


def _wall_clock(text: str) -> datetime:
    """All three records use Hermes' time zone, but a file's name does not say which that is."""
    return datetime.fromisoformat(text).replace(tzinfo=None, microsecond=0)
