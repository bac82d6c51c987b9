"""What the owner hears after a push: by an edit of that message, and by a new one at most once a week."""

from datetime import UTC, datetime

import pytest

from bot.app import nightly
from bot.cards.card import Act, Action
from bot.telegram import client
from bot.telegram.client import connect
from bot.telegram.delivery import Courier
from bot.telegram.owners import Owners
from store.sqlite import outbox
from store.sqlite.outbox import Trouble
from store.text.phrase import phrase
from tests.support.clock import clock_moved
from tests.support.world import HOUR, MISLED, RIGHT_PATH, SKILL, STALE_EDIT, Owner, read, sh

NO_JQ = sh("jq . plants.json", "sh: 1: jq: not found", 127)
WITH_JQ = sh("jq . plants.json", "{}")


@pytest.fixture
def owner(world, api, monkeypatch):
    monkeypatch.setattr(client, "PAUSES", ())
    world.configure(telegram={"token": api.token, "api_base": api.url, "allowed_users": [7]})
    return api.user(7)


def night(world):
    """Analyses and delivers, in a bot that has just started."""

    async def deliver(app):
        async with connect(app.config.telegram) as bot:
            owners = Owners(app, bot)
            await owners.load()
            await Courier(app, owners).deliver()

    world.analyse()
    world.within(deliver)


def pushed(world, owner, *calls):
    world.chats(2, *calls, ago=HOUR)
    night(world)
    [push] = owner.messages
    return push


def test_a_fix_that_has_worked_is_shown_in_the_push_that_announced_the_mistake(world, owner):
    push = pushed(world, owner, *MISLED)
    world.review().tap("Apply")
    world.chats(4, read(SKILL), RIGHT_PATH)
    night(world)
    assert push.edits == 0

    world.chat(read(SKILL), RIGHT_PATH)
    night(world)
    night(world)

    assert (owner.messages, push.edits, push.labels) == ([push], 1, [])
    assert "✅ Fixed: Uses the wrong path" in push.text


def test_a_card_that_closes_says_so_and_is_called_again_when_it_returns(world, owner):
    push = pushed(world, owner, NO_JQ)
    world.chat(WITH_JQ)
    night(world)
    assert "✅ Recovered, it no longer fails: Runs jq" in push.text
    assert "✅ Recovered" in Owner(world, "1").tap_action(Action(Act.STATUS)).text

    with clock_moved(8):
        world.chats(3, NO_JQ)
        night(world)

    assert owner.messages[1].text.startswith("A mistake is happening again\n\n🔁 Again: Runs jq")
    assert "✅ Recovered" in push.text


def test_a_card_that_the_logs_no_longer_bear_out_says_so(world, owner):
    push = pushed(world, owner, *STALE_EDIT)
    world.configure(workspace={"exclude": ["telegram:*"]})
    night(world)
    assert (owner.messages, "☑️ Closed" in push.text) == ([push], True)


def test_a_finding_is_pushed_at_most_once_a_week(world, owner):
    push = pushed(world, owner, *STALE_EDIT)
    world.review().tap("Apply")
    for day in (1, 6):
        with clock_moved(day):
            world.chat(*STALE_EDIT)
            night(world)
    assert (owner.messages, "🔁 Again:" in push.text, push.labels) == ([push], True, ["Review"])

    for day in (7.1, 15):
        with clock_moved(day):
            night(world)
    assert [message.text.split("\n")[0] for message in owner.messages[1:]] == ["A mistake is back after its fix"]


def test_a_return_that_the_owner_has_seen_is_not_pushed_later(world, owner):
    push = pushed(world, owner, *STALE_EDIT)
    world.review().tap("Apply")
    world.chat(*STALE_EDIT)
    night(world)
    world.review().tap("Skip")
    with clock_moved(8):
        night(world)
    assert owner.messages == [push]


def test_an_edit_that_an_outage_prevented_is_made_later(world, api, owner):
    push = pushed(world, owner, NO_JQ)
    world.chat(WITH_JQ)
    api.fail_next("editMessageText", 502)
    night(world)
    assert push.edits == 0
    night(world)
    assert "✅ Recovered" in push.text


def test_a_button_switches_the_weekly_summary_on_and_off(world):
    def summaries(day):
        sunday_evening = datetime(2031, 6, day, 19, tzinfo=UTC).timestamp()
        world.within(lambda app: nightly.queue_summary_if_due(app, sunday_evening))
        return sum(push.summary for push in world.pushes())

    assert summaries(1) == 0
    answer = Owner(world, "1").tap_action(Action(Act.STATUS)).tap("Send a weekly summary")
    assert (answer.text, summaries(8)) == ("You will get a summary every Sunday at 18:00.", 1)
    answer.tap("Stop the weekly summary")
    assert summaries(15) == 1


def test_a_trouble_that_was_sent_before_it_could_be_stored_is_not_sent_again(world, owner):
    trouble = Trouble(phrase("workspace-missing", path="/gone"), "home")

    async def deliver(app):
        async with connect(app.config.telegram) as bot:
            owners = Owners(app, bot)
            await owners.load()
            courier = Courier(app, owners)
            await courier.deliver([trouble])
            await outbox.tell_once(app.db, [trouble])
            await courier.deliver()

    world.within(deliver)

    assert (len(owner.messages), world.pushes()) == (1, [])
