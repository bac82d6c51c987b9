"""When the analysis runs: once for each local date, never two at once, and late rather than never."""

from datetime import date, datetime, time, timedelta, tzinfo
from pathlib import Path

from analysis.run.analyse import analyse
from analysis.run.options import Options, Progress
from bot.app.application import App
from bot.app.config.times import WeeklyTime
from bot.app.report import write_report
from store.sqlite import backups, outbox
from store.sqlite.outbox import Push, Trouble
from store.sqlite.rescue import Damaged
from store.sqlite.runs import Run
from store.text.problem import Problem

_LAST_NIGHT = "last nightly analysis"
_LAST_SUMMARY = "last weekly summary"
_SUMMARY_ON = "weekly summary switched on"
_SUNDAY_EVENING = WeeklyTime(6, time(18))
_BACKUP_TROUBLE = "backup trouble told"


async def run_analysis(app: App, options: Options, on_progress: Progress = lambda *_: None) -> tuple[Run, Path]:
    """Analyse, write the report and back up. Raise Busy while another analysis runs, in any process."""
    async with app.config.folder.lock("analysis"):
        await app.recover()
        is_partial = len(options.workspaces) < len(app.config.workspaces)
        run = await analyse(app.db, options, on_progress, is_partial=is_partial)
        await app.recover()
        report = await write_report(app, run)
        await _back_up(app, run)
        return run, report


async def _back_up(app: App, run: Run) -> None:
    """Back up the database. A failure, or damage that the backup's check finds, is a trouble of the run."""
    try:
        await backups.back_up(app.db, datetime.fromtimestamp(run.started, app.config.zone).date())
    except Problem as problem:
        trouble = Trouble(problem.phrase, fails_run=isinstance(problem, Damaged))
        run.troubles.append(trouble)
        # The analysis has closed its own list of causes, and would have this one told anew each night.
        if await app.db.recall(_BACKUP_TROUBLE, str) != trouble.cause:
            await outbox.tell_once(app.db, [trouble])
            await app.db.remember(_BACKUP_TROUBLE, trouble.cause)
    else:
        await app.db.forget(_BACKUP_TROUBLE)


def latest_night(now: float, at: time, zone: tzinfo) -> date:
    """The date whose analysis is the last to have come due. Going by the date makes a clock change harmless."""
    today = datetime.fromtimestamp(now, zone).date()
    return today if now >= datetime.combine(today, at, zone).timestamp() else today - timedelta(days=1)


def next_night(now: float, at: time, zone: tzinfo) -> float:
    return datetime.combine(latest_night(now, at, zone) + timedelta(days=1), at, zone).timestamp()


async def night_due(app: App, now: float) -> date | None:
    night = latest_night(now, app.config.nightly_at, app.config.zone)
    done = await app.db.recall(_LAST_NIGHT, date)
    # More than a day ahead means that the clock was wrong then.
    is_done = done is not None and night <= done <= night + timedelta(days=1)
    return None if is_done else night


async def mark_done(app: App, night: date) -> None:
    await app.db.remember(_LAST_NIGHT, night)


async def summary_time(app: App) -> WeeklyTime | None:
    """When the weekly summary is sent: as configured, or else on Sunday evening if the owner has switched it on."""
    if app.config.summary_at:
        return app.config.summary_at
    return _SUNDAY_EVENING if await app.db.recall(_SUMMARY_ON, bool) else None


async def switch_summary(app: App, *, on: bool) -> None:
    async with app.db.transaction():
        await app.db.remember(_SUMMARY_ON, on)
        if not on:
            await app.db.forget(_LAST_SUMMARY)


async def queue_summary_if_due(app: App, now: float) -> None:
    """Queue the weekly summary, late rather than never. Turning it on does not bring last week's."""
    if (weekly := await summary_time(app)) is None:
        return
    latest = latest_night(now, weekly.at, app.config.zone)
    due = latest - timedelta(days=(latest.weekday() - weekly.weekday) % 7)
    async with app.db.transaction():
        done = await app.db.recall(_LAST_SUMMARY, date)
        if done == due:
            return
        is_due = done < due if done else due == datetime.fromtimestamp(now, app.config.zone).date()
        if is_due:
            await outbox.add(app.db, Push(summary=True))
        await app.db.remember(_LAST_SUMMARY, due)
