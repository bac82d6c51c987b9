"""Jobs and their failed runs. One run may be in the ledger, in an output file and in jobs.json; the first counts."""

import os
import re
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import NamedTuple

from analysis.logs.agents.files import Record, read_text, rows_in
from analysis.logs.agents.hermes.home import Scope
from analysis.logs.agents.log import Log
from analysis.logs.agents.scheduler import JOBS_FILE, add_failure, jobs_in
from analysis.logs.agents.values import seconds_of, text_of
from store.records.event import Ending
from store.records.job import JobRun, thread_of_job

_LEDGER = "executions.db"
_OUTPUT_NAME = re.compile(r"(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)-(\d\d)\.md")
_RUN_SESSION = re.compile(r"cron_(.+)_\d{8}_\d{6}")
_SCRIPT_ERROR = re.compile(r"^## Script Error\n.*\n\n```\n((?s:.*?))\n```\n", re.MULTILINE)
_NEVER_RAN = re.compile(r"^\*\*Status:\*\* (?:script failed|BLOCKED)\n", re.MULTILINE)
_NO_ANSWER = ("API call failed", "(No response generated)", "(empty)", "⚠️ No reply: ")
_DIED = ("failed", "unknown")  # unknown: the scheduler's own process ended during the run
_DELIVERY_TIME = timedelta(minutes=10)  # jobs.json is written only after the failure has been announced


class _Output(NamedTuple):
    """What a run's output file says."""

    job_name: str
    error: str | None  # that ended the run
    script_error: str  # of the pre-run script. The run goes on, and Hermes counts it a success


def job_of(session: str) -> str:
    """The id of the job whose run the session is, if any."""
    run = _RUN_SESSION.fullmatch(session)
    return run[1] if run else ""


def thread_of(session: str) -> str:
    """The name of a session's thread. All the runs of a job share one."""
    return thread_of_job(job_of(session)) if job_of(session) else session


def name_of(job_id: str, folder: Path, jobs: dict[str, Record]) -> str:
    """The name of one of the folder's `jobs`, if it has any. For one that was removed, its output may still tell."""
    if name := jobs.get(job_id, {}).get("name"):
        return str(name)
    latest = max(_outputs_of(folder, job_id), default="")
    return latest and _output_in(folder / "output" / job_id / latest).job_name


def is_record(name: str) -> bool:
    return name in (_LEDGER, JOBS_FILE) or _OUTPUT_NAME.fullmatch(name) is not None


def ledger_in(folder: Path, clause: str = "", *values: str) -> list[Record]:
    columns = ("id", "job_id", "status", "claimed_at", "finished_at", "error")
    return rows_in(folder / _LEDGER, "executions", columns, clause, *values)


def run_of_row(row: Record, zone: tzinfo) -> JobRun | None:
    """The run in a row of the ledger, unless it is still under way."""
    ended = seconds_of(row["finished_at"] or row["claimed_at"], zone) or 0.0
    if row["status"] in _DIED:
        return JobRun(ended, Ending.FAILED, text_of(row["error"]))
    return JobRun(ended) if row["status"] == "completed" else None


def run_in(output_file: Path, zone: tzinfo) -> JobRun:
    output, ended = _output_in(output_file), _time_of(output_file.name).replace(tzinfo=zone).timestamp()
    if output.error is None and not output.script_error:
        return JobRun(ended)
    return JobRun(ended, Ending.FAILED, output.error or output.script_error)


def last_run_of(job: Record, zone: tzinfo) -> JobRun | None:
    """The one run that jobs.json tells of. Nothing else says that a result was not delivered."""
    if (ended := seconds_of(job.get("last_run_at"), zone)) is None:
        return None
    if job.get("last_status") == "error":
        return JobRun(ended, Ending.FAILED, text_of(job.get("last_error")))
    if error := text_of(job.get("last_delivery_error")):
        return JobRun(ended, Ending.UNDELIVERED, error)
    return JobRun(ended)


def read(log: Log) -> None:
    log.start_over(forget=True)
    path = Path(log.path)
    if path.name == _LEDGER:
        runs = _Runs(log, path.parent)
        log.each(ledger_in(path.parent), runs.from_ledger)
    elif path.name == JOBS_FILE:
        runs = _Runs(log, path.parent)
        log.each(runs.jobs, runs.from_job)
    elif (output := _output_in(path)).error is not None or output.script_error:
        log.each([path], _Runs(log, path.parent.parent.parent).from_output)


class _Runs:
    def __init__(self, log: Log, folder: Path) -> None:
        self.log = log
        self.folder = folder
        self.jobs = jobs_in(folder)
        self.scope = Scope(log.workspace, folder.parent)

    def from_ledger(self, row: Record) -> None:
        run = run_of_row(row, self.log.workspace.zone)
        if run and run.ending is Ending.FAILED:
            self._add(row["job_id"], row["id"], run)

    def from_output(self, path: Path) -> None:
        job_id, when, output = path.parent.name, _time_of(path.name), _output_in(path)
        ended = when.replace(tzinfo=self.log.workspace.zone).timestamp()
        if output.script_error:
            self._add(job_id, f"{path.name} script", JobRun(ended, Ending.FAILED, output.script_error), output.job_name)
        if output.error is not None and not self._in_ledger(job_id, when):
            self._add(job_id, path.name, JobRun(ended, Ending.FAILED, output.error), output.job_name)

    def from_job(self, job_id: str) -> None:
        job = self.jobs[job_id]
        run = last_run_of(job, self.log.workspace.zone)
        if run is None or run.ending is Ending.OK:
            return
        when = _wall_clock(job["last_run_at"])
        if run.ending is Ending.UNDELIVERED or not (self._in_ledger(job_id, when) or self._in_output(job_id, when)):
            self._add(job_id, job["last_run_at"], run)

    def _in_ledger(self, job_id: str, when: datetime) -> bool:
        """Whether the ledger has the run. Runs enter it before they start, so it lacks only those before its first."""
        clause = "WHERE job_id = ? AND claimed_at IS NOT NULL ORDER BY claimed_at LIMIT 1"
        first = ledger_in(self.folder, clause, job_id)
        return any(_wall_clock(run["claimed_at"]) <= when for run in first)

    def _in_output(self, job_id: str, when: datetime) -> bool:
        near = [name for name in _outputs_of(self.folder, job_id) if abs(when - _time_of(name)) <= _DELIVERY_TIME]
        return any(_output_in(self.folder / "output" / job_id / name).error is not None for name in near)

    def _add(self, job_id: str, key: str, run: JobRun, name: str = "") -> None:
        job = self.jobs.get(job_id, {})
        if self.scope.holds(job.get("workdir")):
            add_failure(self.log, job_id, text_of(job.get("name")) or name, key, run, job.get("model"))


def _outputs_of(folder: Path, job_id: str) -> list[str]:
    """The names of the job's output files. There may be thousands."""
    try:
        return list(filter(_OUTPUT_NAME.fullmatch, os.listdir(folder / "output" / job_id)))
    except (OSError, ValueError):
        return []


def _output_in(path: Path) -> _Output:
    title, _, body = read_text(path).partition("\n")
    header = body.partition("\n## Prompt\n")[0]
    _, answered, response = body.rpartition("\n## Response\n")
    error = None
    if title.endswith(" (FAILED)"):
        error = body.rpartition("\n## Error\n")[2].strip().removeprefix("```").removesuffix("```")
    elif status := _NEVER_RAN.search(header[:500]):
        error = header[status.end() :]
    elif answered and response.strip().startswith(_NO_ANSWER):
        error = response
    # A prompt may quote another job's output whole, its script's error included.
    script = _SCRIPT_ERROR.search(body.partition("\n## Output from job ")[0])
    return _Output(title.removeprefix("# Cron Job: ").removesuffix(" (FAILED)"), error, script[1] if script else "")


def _time_of(output_name: str) -> datetime:
    return _wall_clock(_OUTPUT_NAME.sub(r"\1T\2:\3:\4", output_name))


def _wall_clock(text: str) -> datetime:
    """A time without its zone. All three records use Hermes' own, but a file's name does not say which that is."""
    return datetime.fromisoformat(text).replace(tzinfo=None, microsecond=0)
