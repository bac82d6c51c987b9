import asyncio
from collections import Counter
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.app import nightly
from bot.app.application import options_of
from bot.app.scheduler import Scheduler
from store.files.folder import Busy
from store.sqlite import runs
from tests.support.world import DAY, HOUR, MISLED


@pytest.mark.parametrize("zone", ["Europe/Prague", "Europe/Helsinki"])
@pytest.mark.parametrize("at", ["02:30", "03:30"])
@pytest.mark.parametrize("start", [datetime(2026, 10, 23, 12, tzinfo=UTC), datetime(2027, 3, 26, 12, tzinfo=UTC)])
def test_once_per_local_date_across_clock_changes(world, zone, at, start):
    world.configure(timezone=zone, schedule={"analysis": at})

    async def four_days(app):
        ran = Counter()
        for now in range(int(start.timestamp()), int(start.timestamp()) + 4 * DAY, 900):
            if night := await nightly.night_due(app, now):
                await nightly.mark_done(app, night)
                ran[datetime.fromtimestamp(now, ZoneInfo(zone)).date()] += 1
        return list(ran.values())

    assert world.within(four_days) == [1] * 5


def test_the_next_night_is_in_the_owners_zone():
    noon = datetime(2026, 7, 1, 12, tzinfo=UTC).timestamp()
    assert nightly.next_night(noon, time(3, 30), ZoneInfo("Europe/Prague")) == noon + 13.5 * HOUR


def test_a_missed_night_is_caught_up_once(world):
    async def deliver(_):
        pass

    async def start(app):
        await Scheduler(app, deliver).analyse_if_due()
        return (await runs.last(app.db)).started

    first = world.within(start)
    assert world.within(start) == first
    world.within(lambda app: nightly.mark_done(app, datetime.fromtimestamp(first - 5 * DAY, UTC).date()))
    assert first < world.within(start) == world.within(start)


def test_never_two_at_once(world):
    world.chats(2, *MISLED, ago=HOUR)

    async def both(app):
        return await asyncio.gather(
            *(nightly.run_analysis(app, options_of(app.config)) for _ in "ab"), return_exceptions=True
        )

    assert [isinstance(result, Busy) for result in world.within(both)] == [False, True]


@pytest.mark.parametrize(("setting", "counts"), [("", [0, 0, 0, 0, 0]), ("sun 18:00", [0, 0, 1, 1, 2])])
def test_the_summary_is_off_by_default_and_else_comes_once_a_week(world, setting, counts):
    world.configure(schedule={"summary": setting})
    queued = []
    for moment in ("03-04 12:00", "03-08 17:59", "03-08 18:00", "03-09 19:00", "03-17 08:00"):  # the 8th is a Sunday
        now = datetime.fromisoformat(f"2026-{moment}Z").timestamp()
        world.within(lambda app, now=now: nightly.queue_summary_if_due(app, now))
        queued.append(sum(push.summary for push in world.pushes()))
    assert queued == counts
