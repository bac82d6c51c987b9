"""nanobot's jobs and their runs: `cron/jobs.json`, a file for each run in `cron/runs/`, and the outbox of results."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from analysis.logs.agents.files import Record, read_object, rows_in
from analysis.logs.agents.log import Log
from analysis.logs.agents.nanobot.places import data_folder_of
from analysis.logs.agents.scheduler import (
    JOBS_FILE,
    Scheduler,
    add_failure,
    cron_folders,
    listed_in,
    listed_job,
    number_of,
    shown_name,
)
from analysis.logs.agents.values import object_at, seconds_of, text_of
from analysis.logs.workspace import Workspace
from store.records.event import Ending
from store.records.job import Job, JobRun

_OUTBOX = "delivery/outbox.sqlite3"
_RUN_FILE = re.compile(r"(?P<job>.+)_(?P<started>\d{13})_[0-9a-f]{8}\.json")
_OLDER_RUNS = 700  # of a job's, beyond the twenty in the store: a week of quarter hours
_ENDINGS = {"ok": Ending.OK, "error": Ending.FAILED, "skipped": Ending.SKIPPED}
# A run that the model's provider ended has only one of these for its error.
_MODEL_ERRORS = (
    *("authentication", "billing", "connection", "context_window_exceeded", "empty", "error", "http", "model"),
    *("oauth_auth_required", "provider", "rate_limit", "server_error", "timeout"),
)


def find_stores(workspace: Workspace) -> list[Path]:
    homes = [workspace.path]
    if workspace.path.name == "workspace":  # older versions keep the jobs beside it
        homes.append(workspace.path.parent)
    stores = [folder / JOBS_FILE for folder in cron_folders(workspace, *homes)]
    return [store for store in stores if store.exists()][:1]


def find_logs(workspace: Workspace) -> list[str]:
    """The files that tell of runs that went wrong."""
    stores, outbox = find_stores(workspace), data_folder_of(workspace) / _OUTBOX
    return list(map(str, [*stores, outbox] if stores and outbox.is_file() else stores))


def is_record(path: str) -> bool:
    return Path(path).name in (JOBS_FILE, Path(_OUTBOX).name)


def read(log: Log) -> None:
    """Report the runs that failed, and those whose result was not delivered."""
    log.start_over(forget=True)
    undelivered = _undelivered(log.workspace)
    for store in find_stores(log.workspace):
        for listed in listed_in(store):
            for started, run in _runs_in_store(listed, undelivered, log.workspace).items():
                if run.ending in (Ending.FAILED, Ending.UNDELIVERED):
                    add_failure(log, str(listed["id"]), text_of(listed.get("name")), str(started), run)


def read_store(workspace: Workspace, store: Path) -> Iterator[Job]:
    for listed in listed_in(store):
        job, payload = listed_job(listed, store, workspace.zone), object_at(listed, "payload")
        recipient = repr([payload.get(part) for part in ("sessionKey", "channel", "to")])
        yield replace(job, recipient=recipient, built_in=payload.get("kind") == "system_event")


def read_runs(workspace: Workspace) -> Iterator[Job]:
    undelivered = _undelivered(workspace)
    for store in find_stores(workspace):
        files = sorted((store.parent / "runs").glob("*.json"))
        for listed in listed_in(store):
            job_id, latest = str(listed["id"]), _runs_in_store(listed, undelivered, workspace)
            older = _runs_in_files(files, job_id, min(latest, default=0), undelivered, workspace)
            yield Job(job_id, shown_name(listed.get("name"), job_id), runs=(*older, *latest.values()))


def _runs_in_store(listed: Record, undelivered: dict[str, str], workspace: Workspace) -> dict[int, JobRun]:
    """The job's latest runs, by the millisecond at which each started."""
    state = object_at(listed, "state")
    history = state.get("runHistory")
    if not isinstance(history, list):  # older versions keep only the last
        history = [
            {"runAtMs": state.get("lastRunAtMs"), "status": state.get("lastStatus"), "error": state.get("lastError")}
        ]
    runs = {}
    for record in map(object_at, history):
        started = int(number_of(record.get("runAtMs")))
        ended = started + number_of(record.get("durationMs"))
        if started and (run := _run(record, seconds_of(ended, workspace.zone), undelivered)):
            runs[started] = run
    return runs


def _runs_in_files(
    files: list[Path], job_id: str, before: int, undelivered: dict[str, str], workspace: Workspace
) -> Iterator[JobRun]:
    """The job's runs that started before that millisecond."""
    older = []
    for path in files:
        name = _RUN_FILE.fullmatch(path.name)
        if name and name["job"] == job_id and int(name["started"]) < before:
            older.append(path)
    for record in map(read_object, older[-_OLDER_RUNS:]):
        if run := _run(record, seconds_of(record.get("updated_at_ms"), workspace.zone), undelivered):
            yield run


def _run(record: Record, ended: float | None, undelivered: dict[str, str]) -> JobRun | None:
    ending, error = _ENDINGS.get(text_of(record.get("status"))), text_of(record.get("error"))
    if ending is None or ended is None:
        return None
    run_id = text_of(record.get("runId") or record.get("run_id"))
    if ending is Ending.OK and run_id in undelivered:
        return JobRun(ended, Ending.UNDELIVERED, undelivered[run_id])
    return JobRun(ended, ending, f"Model request failed: {error}" if error in _MODEL_ERRORS else error)


def _undelivered(workspace: Workspace) -> dict[str, str]:
    """By a run's id, why its result was not sent."""
    errors = {}
    for row in rows_in(data_folder_of(workspace) / _OUTBOX, "deliveries", ("run_id", "channel", "status", "error")):
        if row["status"] == "failed":
            errors[row["run_id"]] = f"Delivery to {row['channel']} failed: {row['error']}"
    return errors


SCHEDULER = Scheduler(find_stores, read_store, read_runs, "message", quiet_replies=())
