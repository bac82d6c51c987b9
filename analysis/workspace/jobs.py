"""A workspace's scheduled jobs, read afresh from the agent's own records."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from analysis.logs.agents import AGENTS
from analysis.logs.agents.scheduler import Scheduler
from analysis.logs.workspace import Workspace
from store.records.job import Job
from store.seconds import HOUR
from store.text.clean import visible
from store.text.problem import Problem

_LATE_SECONDS = HOUR  # a long run of this job or of another may hold it up


def scheduler_of(workspace: Workspace) -> Scheduler | None:
    return AGENTS[workspace.agent].scheduler


def jobs_of(workspace: Workspace) -> list[Job]:
    """The jobs that exist now, without their runs. Raises a Problem if their store cannot be read."""
    if (scheduler := scheduler_of(workspace)) is None:
        return []
    jobs: dict[str, Job] = {}
    for store in scheduler.find_stores(workspace):
        with _reading(str(store)):
            for job in scheduler.read_store(workspace, store):
                jobs.setdefault(job.id, job)
    return list(jobs.values())


def has_job_store(workspace: Workspace) -> bool:
    """Whether the agent's list of jobs is at hand. With only a copy of its logs, no job is known to be gone."""
    scheduler = scheduler_of(workspace)
    return scheduler is not None and any(scheduler.find_stores(workspace))


def jobs_with_runs(workspace: Workspace) -> list[Job]:
    """The jobs that exist now, with their runs. Where no store tells which do, all whose runs are on record."""
    if (scheduler := scheduler_of(workspace)) is None:
        return []
    jobs = jobs_of(workspace)
    with _reading(str(workspace.path)):
        recorded = {job.id: job for job in scheduler.read_runs(workspace)}
    if not has_job_store(workspace):
        return [replace(job, last_run=job.runs[-1].at) for job in recorded.values() if job.runs]
    return [replace(job, runs=recorded.get(job.id, job).runs) for job in jobs]


def is_overdue(job: Job, workspace: Workspace) -> bool:
    """Whether the scheduler has let the job's time pass. The agent's own jobs are its own affair."""
    is_planned = job.enabled and not job.built_in
    return is_planned and job.next_run is not None and job.next_run < overdue_before(job, workspace)


def overdue_before(job: Job, workspace: Workspace) -> float:
    """The time before which a run should have started. Logs that the owner names may be a copy, made long ago."""
    if workspace.sessions and job.store and job.store.exists():
        return job.store.stat().st_mtime - _LATE_SECONDS
    return time.time() - _LATE_SECONDS


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Problem("jobs-unreadable", file=visible(place), cause=visible(str(error))) from error
