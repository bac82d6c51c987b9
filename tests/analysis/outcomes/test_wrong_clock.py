from store.sqlite import journal
from tests.support.clock import clock_moved
from tests.support.world import AGENTS_TEXT, DAY, HOUR, STALE_EDIT


def test_a_fix_applied_while_the_clock_was_ahead_is_still_followed(world):
    finding = world.opened(*STALE_EDIT)
    with clock_moved(30):
        world.review().tap("Apply")
        world.analyse()
    world.chats(3, *STALE_EDIT)

    [back] = world.analyse()
    assert (back["id"], back["regression"]) == (finding["id"], True)
    assert (back["outcome"]["before"]["hits"], back["outcome"]["since"]["hits"]) == (2, 3)

    world.write("AGENTS.md", AGENTS_TEXT)
    assert world.analyse()[0]["outcome"]["verdict"] == "overwritten"


def test_later_under_a_clock_that_was_ahead_lasts_a_week(world):
    world.opened(*STALE_EDIT)
    with clock_moved(365):
        world.review().tap("Evidence").tap("Later")
    world.chat(*STALE_EDIT)
    [finding] = world.analyse()
    assert finding["later"]

    with clock_moved(8):
        assert world.finding(finding["id"])["later"] is None


def test_a_fix_applied_while_the_clock_was_behind_is_not_blamed_for_older_sessions(world):
    finding = world.opened(*STALE_EDIT)
    with clock_moved(-3):
        world.review().tap("Apply")
    assert world.analyse() == []
    assert world.finding(finding["id"])["outcome"]["since"] == {"hits": 0, "sessions": 0}

    world.chat(*STALE_EDIT)
    assert "One finding opened" in world.cli("analyze").out


def test_a_clock_that_is_behind_the_logs_changes_no_date(world):
    world.chat(*STALE_EDIT, ago=5 * DAY)
    world.chat(*STALE_EDIT, ago=HOUR)
    world.analyse()
    world.review().tap("Apply")
    before = world.within(lambda app: journal.after(app.db, 0))

    with clock_moved(-3):
        world.analyse()

    assert world.within(lambda app: journal.after(app.db, 0)) == before


def test_an_analysis_under_a_clock_far_ahead_drops_no_text(world):
    world.chat(*STALE_EDIT, ago=HOUR)
    world.analyse()
    with clock_moved(400):
        world.analyse()
    world.chat(*STALE_EDIT)

    assert len(world.analyse()) == 1
    assert world.within(lambda app: app.db.value("SELECT count() FROM sessions WHERE pruned")) == 0
