"""A server or a proxy that takes every request but an upload holds nothing up."""

import pytest

from bot.cards.card import Act, Attachment, Card, button
from bot.telegram import client
from bot.telegram.chat import Chat
from bot.telegram.client import connect
from bot.words.blocks import Block, Style
from tests.bot.telegram.test_service import running
from tests.support.world import HOUR, MISLED, STALE_EDIT


@pytest.fixture
def owner(world, api, monkeypatch):
    monkeypatch.setattr(client, "PAUSES", ())
    world.configure(
        workspace={"deployed": ["*"]},
        telegram={"token": api.token, "api_base": api.url, "allowed_users": [7]},
        schedule={"collect_seconds": 0.1},
    )
    api.fail_next("sendDocument", 502, times=1000)
    return api.user(7)


def test_the_receipt_and_the_next_push_arrive_without_the_file(world, owner):
    world.chats(2, *MISLED, ago=HOUR)
    with running(world):
        owner.tap(owner.expect("A new recurring mistake"), "Review")
        owner.tap(owner.expect("1/1"), "Apply")
        receipt = owner.expect("Telegram did not take the file")
        world.chats(2, *STALE_EDIT)
        owner.say("/reflect now")
        owner.expect("A new recurring mistake")
    assert world.git("rev-parse", "--short=7", "HEAD") in receipt.text


def test_a_diff_that_cannot_be_shown_cannot_be_approved(world, owner):
    async def show(app):
        buttons = [[button(app.say, Act.APPLY, "token"), button(app.say, Act.SKIP, "token")]]
        card = Card([Block(Style.DIFF, "+x\n" * 3000)], buttons, overflow=Attachment("a.patch", b"+x"), token="token")
        async with connect(app.config.telegram) as bot:
            await Chat(app, bot, 7).show(card)

    world.within(show)

    [message] = owner.messages
    assert ("run reflect review" in message.text, message.labels) == (True, ["⏭ Skip"])
