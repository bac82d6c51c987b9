import asyncio
from datetime import datetime, timedelta

import pytest

from bot.app.scheduler import Scheduler
from tests.support.world import HOUR


class Ticks:
    """Stands where the courier does, which every tick calls."""

    def __init__(self):
        self._seen = asyncio.Queue()

    async def deliver(self, _):
        self._seen.put_nowait(None)

    async def wait(self, count):
        async with asyncio.timeout(60):
            for _ in range(count):
                await self._seen.get()


@pytest.fixture(autouse=True)
def quick(world):
    world.configure(schedule={"collect_seconds": 0.02})


@pytest.mark.parametrize("step", [timedelta(hours=-1), timedelta(days=365)])
def test_ticks_go_on_when_the_clock_is_set(world, monkeypatch, step):
    class Stepped(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + step

    async def work(app):
        ticks = Ticks()
        async with Scheduler(app, ticks.deliver).running():
            await ticks.wait(1)
            monkeypatch.setattr("apscheduler.schedulers.base.datetime", Stepped)
            world.chat(ago=HOUR)
            while not await app.db.value("SELECT count() FROM events"):
                await ticks.wait(1)
            await ticks.wait(5)
        return await app.db.value("SELECT count() FROM sessions")

    assert world.within(work) == 1


def test_a_running_bot_recovers_at_every_tick(world):
    recovered = []

    async def work(app):
        async def recover(workspace):
            recovered.append(workspace)

        ticks = Ticks()
        scheduler = Scheduler(app, ticks.deliver)
        await scheduler.analyse_if_due()  # which recovers too
        app.engine.recover = recover
        async with scheduler.running():
            while len(recovered) < 3:
                await ticks.wait(1)

    world.within(work)
    assert set(recovered) == {"home"}


def test_a_log_that_stays_unread_is_told_once_without_waiting_for_the_night(world):
    world.chat(ago=HOUR)

    async def work(app):
        scheduler = Scheduler(app, Ticks().deliver)
        await scheduler.analyse_if_due()
        world.write("sessions/old.jsonl.gz", b"packed")
        for _ in range(4):
            await scheduler.tick()

    world.within(work)
    assert [trouble.what.key for push in world.pushes() for trouble in push.troubles] == ["log-packed"]
