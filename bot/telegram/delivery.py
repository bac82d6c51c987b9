"""Sends the outbox. A push stays there until every owner has it, and a reply until its one owner has."""

import asyncio
from collections.abc import Sequence

from msgspec.structs import replace

from bot.app.application import App
from bot.cards.news import NewsCard
from bot.cards.pushes import push_cards
from bot.cards.receipts import late_receipt
from bot.telegram.chat import Chat
from bot.telegram.client import Refused
from bot.telegram.earlier_pushes import EarlierPushes
from bot.telegram.owners import Owners
from store.sqlite import outbox
from store.sqlite.outbox import Push, Trouble


class Courier:
    def __init__(self, app: App, owners: Owners) -> None:
        self._app = app
        self._owners = owners
        self._lock = asyncio.Lock()
        self._sent: set[tuple[int, int | str]] = set()  # in case the database cannot note it
        self._arrived: dict[tuple[int, tuple[int, ...]], set[str]] = {}
        self._earlier = EarlierPushes(app)

    async def deliver(self, unstored: Sequence[Trouble] = ()) -> None:
        async with self._lock:
            for owner, chat in list(self._owners.chats.items()):
                if chat.is_paused:
                    continue
                waits = self._app.say("push-undelivered", owner=str(owner))
                with self._app.warning_once(f"delivery to {owner}", waits):
                    await self._deliver_to(owner, chat, unstored)

    async def _deliver_to(self, owner: int, chat: Chat, unstored: Sequence[Trouble]) -> None:
        if news := tuple(trouble for trouble in unstored if (owner, trouble.cause) not in self._sent):
            await self._send(owner, chat, [Push(troubles=news)])
            self._sent.update((owner, trouble.cause) for trouble in news)
        refusal = None
        for reply in await outbox.replies_to(self._app.db, owner):
            try:
                await chat.show_late(await late_receipt(self._app, reply))
            except Refused as problem:  # it may never be taken, and must not hold up the rest
                refusal = problem
        waiting = [push for push in await outbox.waiting(self._app.db) if owner not in push.delivered_to]
        unsent = [push for push in waiting if (owner, push.id) not in self._sent]
        await self._send(owner, chat, [self._without_told(owner, push) for push in unsent])
        self._sent.update((owner, push.id) for push in waiting)
        self._sent -= {(owner, trouble.cause) for push in unsent for trouble in push.troubles}
        for push in waiting:
            await outbox.mark_delivered(self._app.db, push, owner, set(self._owners.chats))
        await self._earlier.update(owner, chat)
        if refusal:
            raise refusal

    def _without_told(self, owner: int, push: Push) -> Push:
        """Leave out the troubles that were sent while the database could not store them."""
        troubles = tuple(trouble for trouble in push.troubles if (owner, trouble.cause) not in self._sent)
        return replace(push, troubles=troubles)

    async def _send(self, owner: int, chat: Chat, pushes: list[Push]) -> None:
        """Send the pushes' messages. If one fails, the next try leaves out those that arrived."""
        batch = (owner, tuple(push.id for push in pushes))
        arrived = self._arrived.setdefault(batch, set())
        for name, card in (await push_cards(self._app, pushes)).items():
            if name not in arrived:
                message = await chat.show(card, silent=True)
                arrived.add(name)
                if isinstance(card, NewsCard) and card.news.items:
                    await self._earlier.add(owner, replace(card.news, message=message))
        del self._arrived[batch]
