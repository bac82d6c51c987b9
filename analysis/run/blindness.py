"""Notices when the agent is plainly at work and reflect cannot read it. An agent that is merely unused shows no sign.

Silence means that all is well, so it must not be what a new log format looks like. The signs, in the order in which
they are named:

- a log that cannot be read has changed since the last event;
- a new kind of file has appeared among the logs, and holds messages or grows from day to day;
- a database gains messages of which its reader notices nothing;
- much of what arrives is not understood;
- a scheduled job has run, and left nothing in the logs.
"""

import asyncio
import os
import time
from contextlib import suppress
from pathlib import Path

from analysis.logs import activity
from analysis.logs.activity import UnreadFile
from analysis.logs.agents import AGENTS
from analysis.logs.collect import collect
from analysis.logs.workspace import Workspace
from analysis.workspace.jobs import jobs_with_runs
from store.records.event import Ending
from store.seconds import HOUR
from store.sqlite import blindness, events
from store.sqlite.blindness import Blindness, Growth, LogState, Sight
from store.sqlite.database import Database
from store.text.clean import fingerprint, visible
from store.text.phrase import phrase
from store.text.problem import Problem
from store.text.redact import MASK, redact_path

_AFTERMATH_SECONDS = 600  # an agent tidies its files for a while after a turn
_JOB_LAG_SECONDS = HOUR  # a run's end is recorded after its last event, and after its result is delivered
_FEWEST_ROWS = 2  # a prompt and a reply
_GROWTH_BYTES, _GROWTH_DAYS, _NEXT_DAY_SECONDS = 512, 2, 12 * HOUR
# A log in a known format has hardly any odd records. One whose tool results alone are unknown has over a quarter.
_SAMPLE_RECORDS, _FEWEST_SKIPPED, _SKIPPED_SHARE = 20, 10, 0.25
_FILES_SAMPLED = 20


async def look(db: Database, workspace: Workspace) -> Blindness | None:
    """Find out whether reflect can see the workspace, whose logs have just been collected, and store the answer."""
    before = await blindness.recall(db, workspace.name)
    sight = await _Look(db, workspace, before).take()
    if sight.blindness:  # the agent may only have written something since the logs were collected
        await collect(db, workspace)
        sight = await _Look(db, workspace, before).take()
    await blindness.remember(db, workspace.name, sight)
    return sight.blindness


class _Look:
    def __init__(self, db: Database, workspace: Workspace, before: Sight) -> None:
        self._db = db
        self._workspace = workspace
        self._before = before
        self._now = Sight(looked_at=time.time())
        self._logs: list[LogState] = []
        self._newest = 0.0  # the time of the newest event

    async def take(self) -> Sight:
        self._logs = await blindness.log_states(self._db, self._workspace.name)
        if any(MASK in log.path for log in self._logs):
            real = await asyncio.to_thread(activity.real_paths, self._workspace)
            self._logs = [log._replace(path=real.get(log.path, log.path)) for log in self._logs]
        self._newest = await blindness.newest_event_time(self._db, self._workspace.name)
        # Each of these notes what the next look needs, so all of them run.
        signs = [
            self._unreadable_log(),
            await asyncio.to_thread(self._new_kind_of_file),
            await self._unnoticed_rows(),
            await self._misread_records(),
        ]
        self._now.blindness = next(filter(None, signs), None) or await self._unseen_job()
        return self._now

    def _unreadable_log(self) -> Blindness | None:
        for log in self._logs:
            if log.problem is None or log.problem.key == "log-packed":  # which is done to old logs
                continue
            if activity.changed_at(log.path) > self._newest + _AFTERMATH_SECONDS:
                return Blindness(log.problem, self._newest)
        return None

    def _new_kind_of_file(self) -> Blindness | None:
        before, now, found = self._before, self._now, None
        has_read_since = self._newest > before.looked_at
        now.familiar = before.familiar | before.unfamiliar.keys() if has_read_since else before.familiar
        for kind, files in activity.unread_files(self._workspace).items():
            if kind in now.familiar:
                continue
            now.unfamiliar[kind] = _grown(before.unfamiliar.get(kind), files)
            if self._is_new_log(files, now.unfamiliar[kind]):
                found = Blindness(phrase("blind-new-file", file=visible(files[-1].path)), self._newest)
        return found

    def _is_new_log(self, files: list[UnreadFile], growth: Growth) -> bool:
        """Whether these files of one kind came after all that can be read, and look like what has taken its place."""
        latest = files[-1]
        if latest.changed_at <= self._newest + _AFTERMATH_SECONDS:
            return False
        explained_until = max(self._newest, self._work_elsewhere(latest.folder))
        if latest.changed_at <= explained_until + _AFTERMATH_SECONDS:
            return False
        older = [file for file in files if file.changed_at <= explained_until]
        if activity.holds_conversation(latest.path):
            return not any(activity.holds_conversation(file.path) for file in older[-_FILES_SAMPLED:])
        return growth.days >= _GROWTH_DAYS and not older and not latest.path.endswith(".json")

    def _work_elsewhere(self, folder: str) -> float:
        """When the agent last wrote another workspace's log near this folder. That has files beside it too."""
        times = [0.0]
        for log in self._logs:
            is_inside = log.is_foreign and log.path.startswith(folder + os.sep)
            is_beside = self._is_shared(log) and log.path.startswith(os.path.dirname(folder) + os.sep)
            if is_inside or is_beside:
                times.append(activity.changed_at(log.path))
        return max(times)

    def _is_shared(self, log: LogState) -> bool:
        shares = AGENTS[self._workspace.agent].shares_database
        return activity.is_database(log.path) and shares(self._workspace, Path(log.path))

    async def _unnoticed_rows(self) -> Blindness | None:
        found = None
        for log in self._logs:
            if log.problem or not activity.is_database(log.path) or self._is_shared(log):
                continue
            rows = await asyncio.to_thread(activity.conversation_rows, log.path)
            [cursor] = await events.cursors(self._db, self._workspace.name, [log.path])
            name, place = _name_of(log), fingerprint(cursor or "")
            place_before, rows_noticed = self._before.rows.get(name, ("", 0))
            if place != place_before:  # the reader has moved on
                rows_noticed = rows if log.events or log.skipped else 0
            self._now.rows[name] = (place, min(rows, rows_noticed))
            if rows - rows_noticed >= _FEWEST_ROWS:
                found = Blindness(phrase("blind-database", file=name), self._newest)
        return found

    async def _misread_records(self) -> Blindness | None:
        """Judge the records that have arrived since the last sample, once they are enough for another."""
        before, now = self._before, self._now
        skipped = {_name_of(log): log.skipped for log in self._logs if log.skipped and not log.is_foreign}
        newly = {path: max(count - before.skipped.get(path, 0), 0) for path, count in skipped.items()}
        unknown = max(sum(skipped.values()) - sum(before.skipped.values()), 0)  # a renamed log adds none
        known, last_event = await blindness.events_after(self._db, self._workspace.name, before.sampled_event)
        is_misread = unknown >= _FEWEST_SKIPPED and unknown >= _SKIPPED_SHARE * (known + unknown)
        if not is_misread and known + unknown < _SAMPLE_RECORDS:
            now.skipped, now.sampled_event = before.skipped, before.sampled_event
            now.misread = before.misread if sum(skipped.values()) >= _FEWEST_SKIPPED else None
            return now.misread
        now.skipped, now.sampled_event = skipped, last_event
        if is_misread:
            worst = max(newly, key=newly.__getitem__)
            cause = phrase("blind-misread", skipped=unknown, total=known + unknown, file=worst)
            since = await blindness.newest_event_time(self._db, self._workspace.name, before.sampled_event)
            now.misread = Blindness(cause, before.misread.since if before.misread else since)
        return now.misread

    async def _unseen_job(self) -> Blindness | None:
        jobs = []
        if time.time() > self._newest + _JOB_LAG_SECONDS:
            with suppress(Problem):  # a job store that cannot be read is told of elsewhere
                jobs = await asyncio.to_thread(jobs_with_runs, self._workspace)
        for job in jobs:
            if job.script or not job.editable:  # such a run may end without waking the agent
                continue
            ended = [run.at for run in job.runs if run.ending is Ending.OK]
            if not ended or ended[-1] <= self._newest + _JOB_LAG_SECONDS:
                continue
            is_new = ended[0] > self._newest
            if is_new or await blindness.has_read_job(self._db, self._workspace.name, job.name):
                return Blindness(phrase("blind-job", job=job.name), self._newest)
        return None


def _name_of(log: LogState) -> str:
    return visible(redact_path(log.path))


def _grown(before: Growth | None, files: list[UnreadFile]) -> Growth:
    size, now = sum(file.size for file in files), time.time()
    if before is None:
        return Growth(size, now)
    if size >= before.size + _GROWTH_BYTES and now >= before.at + _NEXT_DAY_SECONDS:
        return Growth(size, now, before.days + 1)
    return before
