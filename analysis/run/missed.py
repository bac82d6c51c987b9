"""Notes the times that a job has missed. No log tells of those, since a scheduler that has stopped writes nothing.

A time counts as missed when the agent's own store still names it as the next run, long after it has passed. So a job
that was paused or rescheduled misses nothing.
"""

import asyncio
import time
from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from math import ceil
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from analysis.logs.agents.cursor import Cursor
from analysis.logs.agents.log import Log
from analysis.logs.agents.scheduler import add_failure
from analysis.logs.workspace import Workspace
from analysis.workspace.jobs import is_overdue, jobs_of, overdue_before
from store.records.event import Ending
from store.records.job import Job, JobRun, Schedule
from store.seconds import DAY, HOUR
from store.sqlite import events
from store.sqlite.database import Database, to_json
from store.sqlite.events import Reading
from store.text.problem import Problem

_ABANDONED_SECONDS = 30 * DAY  # whoever has not missed a job for so long has stopped the agent on purpose


async def note_missed_runs(db: Database, workspace: Workspace) -> None:
    """Store an event for each newly missed time. Collecting the logs then gives those their sessions."""
    try:
        jobs = await asyncio.to_thread(jobs_of, workspace)
    except Problem:  # the analysis tells of a store that cannot be read
        return
    log = Log(f"{workspace.path} (missed runs)", workspace, {}, Cursor())
    for job in jobs:
        if not (job.next_run and is_overdue(job, workspace)) or job.next_run < time.time() - _ABANDONED_SECONDS:
            continue
        noted = {run.at for run in await events.job_failures(db, workspace.name, job.id, job.next_run)}
        for due in _missed_times(job, job.next_run, workspace):
            if due not in noted:
                error = f"Not started at {datetime.fromtimestamp(due, UTC):%Y-%m-%d %H:%M} UTC"
                add_failure(log, job.id, job.name, f"missed {due}", JobRun(due, Ending.MISSED, error))
    if log.events:
        reading = Reading(log.path, "", 0, 0, 0, 0, to_json(Cursor()), None, log.events, list(log.threads.values()))
        await events.save(db, workspace.name, [reading])


def _missed_times(job: Job, first: float, workspace: Workspace) -> Iterator[float]:
    """The first missed time, one an hour later, and then one a day, so that a frequent job does not flood the store."""
    due: float | None = first
    last, gap = overdue_before(job, workspace), HOUR
    while due is not None and due < last:
        yield due
        due, gap = _next_time(job.schedule, due, gap, workspace.zone), DAY - HOUR


def _next_time(schedule: Schedule, due: float, gap: float, zone: tzinfo) -> float | None:
    """The first time of the schedule that is at least `gap` seconds after `due`, if that can be told."""
    from croniter import croniter  # most ticks find nothing overdue

    if schedule.every:
        return due + schedule.every * ceil(gap / schedule.every)
    try:
        start = datetime.fromtimestamp(due + gap - 1, ZoneInfo(schedule.zone) if schedule.zone else zone)
        return float(croniter(schedule.cron, start, second_at_beginning=schedule.seconds_first).get_next(float))
    except (ValueError, ZoneInfoNotFoundError):
        return None
