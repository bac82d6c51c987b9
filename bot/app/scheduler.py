"""The bot's scheduler: recover, collect and deliver every `collect_seconds` (a tick), and analyse each night."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from datetime import date

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from analysis.logs.collect import collect
from analysis.run.analyse import guarded
from analysis.run.missed import note_missed_runs
from bot.app import nightly
from bot.app.application import App, options_of
from bot.app.report import summary
from bot.words.catalogue import plain
from store.files.folder import Busy
from store.sqlite import events, outbox, redating
from store.sqlite.outbox import Trouble
from store.text.problem import Problem

logger = logging.getLogger(__name__)


class Scheduler:
    """Runs the periodic work. `deliver` sends the outbox, and with it the troubles that the database could not take."""

    def __init__(self, app: App, deliver: Callable[[Sequence[Trouble]], Coroutine[None, None, None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._logged: set[str] = set()
        self._unread_before: set[str] = set()
        self._failed_night: date | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        config = self._app.config

        # It only starts the work, so that stopping the app ends that in one place.
        async def night() -> None:
            self._app.in_background("night", self.analyse_if_due())

        calendar = AsyncIOScheduler(timezone=config.zone, job_defaults={"misfire_grace_time": None})
        calendar.add_job(night, "cron", hour=config.nightly_at.hour, minute=config.nightly_at.minute)
        calendar.start()
        ticking = asyncio.create_task(self._keep_ticking())
        try:
            yield
        finally:
            ticking.cancel()
            calendar.shutdown(wait=False)

    async def _keep_ticking(self) -> None:
        """Tick by the loop's clock. APScheduler goes by the wall clock, which stalls or floods it when set."""
        while True:
            self._app.in_background("recovery", self._app.recover())
            self._app.in_background("tick", self.tick())
            self._app.in_background("delivery", self._deliver(()))
            await asyncio.sleep(self._app.config.collect_seconds)

    async def tick(self) -> None:
        troubles: list[Trouble] = []
        unread: list[Trouble] = []
        for workspace in self._app.config.workspaces:
            with guarded(troubles, workspace.name):
                await note_missed_runs(self._app.db, workspace)
                await collect(self._app.db, workspace)
                workspace.require_folder()
                problems = await events.log_problems(self._app.db, workspace.name)
                unread += [Trouble(problem, workspace.name) for problem in problems]
        # A log that was only locked or half written for a moment is no news.
        troubles += [trouble for trouble in unread if trouble.cause in self._unread_before]
        self._unread_before = {trouble.cause for trouble in unread}
        with guarded(troubles, ""):
            await redating.bring_back_entries(self._app.db)
            await nightly.queue_summary_if_due(self._app, time.time())
        await self._tell(troubles)
        # Also here, because the scheduler does not catch up after downtime, a suspended host or a step of the clock.
        self._app.in_background("night", self.analyse_if_due())

    async def analyse_if_due(self) -> None:
        night = await nightly.night_due(self._app, time.time())
        if night is None or night == self._failed_night:
            return
        troubles: list[Trouble] = []
        with guarded(troubles, ""):
            try:
                run, _ = await nightly.run_analysis(self._app, options_of(self._app.config))
            except Busy:
                return
            await nightly.mark_done(self._app, night)
            for line in (*summary(run, self._app.say), *map(self._app.say.trouble, run.troubles)):
                logger.info(plain(line))
        self._failed_night = night if troubles else None
        await self._tell(troubles)
        await self._deliver(())

    async def _tell(self, troubles: list[Trouble]) -> None:
        for trouble in troubles:
            if trouble.cause not in self._logged:
                logger.warning(plain(self._app.say.trouble(trouble)))
        self._logged = {trouble.cause for trouble in troubles}
        try:
            if troubles:
                await outbox.tell_once(self._app.db, troubles)
        except Problem:
            await self._deliver(troubles)
