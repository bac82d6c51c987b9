"""One owner's chat: sends cards, changes them in place, and knows the bot's latest message."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from aiogram import Bot
from aiogram.methods import (
    EditMessageText,
    SendDocument,
    SendMessage,
    SendPhoto,
    TelegramMethod,
)
from aiogram.types import BufferedInputFile, Message
from msgspec import Struct
from msgspec.structs import replace

from bot.app.application import App
from bot.cards.card import Act, Attachment, Card
from bot.cards.receipts import Receipt
from bot.review.conversation import Conversation
from bot.telegram import render
from bot.telegram.client import NotModified, RateLimited, call
from bot.words.blocks import Block, paragraph
from store.sqlite import outbox
from store.text.problem import Problem


class _Screen(Struct):
    token: str = ""  # of the card under review
    messages: list[int] = []  # that card, and then the lines that point to it
    is_latest: bool = False
    sent_at: float = 0.0  # by Telegram's clock


class Chat:
    def __init__(self, app: App, bot: Bot, owner: int) -> None:
        self.conversation = Conversation(app, str(owner), owner)
        self._app = app
        self._bot = bot
        self._owner = owner
        self._screen = _Screen()
        self._sending = asyncio.Lock()
        # A chat's ids are one sequence, so those between two of ours were typed before the second was seen.
        self._gaps: deque[range] = deque(maxlen=16)
        self._last_id = 0
        self._steps = 0  # of the conversation, under way
        self._receipted: set[int] = set()  # in case the database cannot note it
        self._paused_until = 0.0

    @property
    def is_paused(self) -> bool:
        """Telegram has asked for a pause, and it is not over."""
        return time.monotonic() < self._paused_until

    async def restore(self) -> None:
        self._screen = await self._app.db.recall(f"screen of {self._owner}", _Screen) or _Screen()
        self._last_id = max(self._screen.messages, default=0)

    async def answered_by(self, message: Message) -> str:
        """The token of the card that `message` answers: the bot's latest message, sent before it."""
        async with self._sending:  # a message on its way out may have crossed this one
            if any(message.message_id in gap for gap in self._gaps):
                return ""
        screen, replied_to = self._screen, message.reply_to_message
        elsewhere = message.forward_origin or (replied_to and replied_to.message_id not in screen.messages)
        return screen.token if screen.is_latest and not elsewhere and message.date.timestamp() >= screen.sent_at else ""

    async def show_all(self, cards: AsyncGenerator[Card]) -> None:
        self._steps += 1
        try:
            async with aclosing(cards):
                async for card in cards:
                    await self.show(card)
        finally:
            self._steps -= 1

    async def show_late(self, receipt: Receipt) -> None:
        """Send a receipt from the outbox, unless the conversation has sent it or may be about to."""
        if receipt.entry in self._receipted:
            await outbox.mark_replied(self._app.db, receipt.entry)
        elif not self._steps:
            await self.show(receipt)

    async def show(self, card: Card, *, silent: bool = False) -> int:
        """Send the card, or edit the message that it replaces. Return the message's id."""
        if card.settles:
            await self._settle(card)
            return 0
        async with self._sending:
            if await self._show_in_place(card):
                return self._screen.messages[0]
            sent = await self._post(card, silent)
        if isinstance(card, Receipt):
            self._receipted.add(card.entry)
            with suppress(Problem):
                await outbox.mark_replied(self._app.db, card.entry)
        return sent.message_id

    async def _show_in_place(self, card: Card) -> bool:
        """Try to put the card into the message of the one that it replaces. Return whether that worked."""
        screen = self._screen
        if not card.replaces or card.replaces != screen.token:
            return False
        is_in_sight = screen.is_latest and render.diff_fits(card.blocks)
        if not (is_in_sight and await self.rewrite(screen.messages[0], card)):
            await self._settle(Card(card.blocks[:1], settles=screen.token))
            return False
        if card.token != screen.token:
            # An edit has no place in the chat's order. Only a new message shows what was typed after the new diff.
            screen.token, screen.is_latest = card.token, False
            await self._keep_screen()
            sent = await self._send(SendMessage(chat_id=self._owner, text=self._app.say("card-changed-above")))
            self._screen = _Screen(card.token, [*screen.messages, sent.message_id], True, sent.date.timestamp())
            await self._keep_screen()
        return True

    async def _post(self, card: Card, silent: bool) -> Message:
        self._screen.is_latest &= card.aside  # from now on, even if the send fails after it arrived
        await self._keep_screen()
        if card.attachment and card.attachment.name.endswith(".png"):
            caption = render.to_html(card.blocks, render.CAPTION_UNITS)
            return await self._send(SendPhoto(chat_id=self._owner, photo=_file(card.attachment), caption=caption))
        if card.attachment and not await self._upload(card.attachment):
            card = replace(card, blocks=card.blocks + paragraph(self._app.say("attachment-refused")))
        if card.overflow and not render.diff_fits(card.blocks) and not await self._upload(card.overflow):
            card = self._without_approval(card)
        text, buttons = self._html(card.blocks), render.keyboard(card)
        sent = await self._send(
            SendMessage(chat_id=self._owner, text=text, reply_markup=buttons, disable_notification=silent)
        )
        if card.token:
            self._screen = _Screen(card.token, [sent.message_id], True, sent.date.timestamp())
            await self._keep_screen()
        return sent

    async def _upload(self, attachment: Attachment) -> bool:
        """Send a file, and return whether it arrived. Some servers and proxies take every request but an upload."""
        caption = render.to_html(paragraph(attachment.caption), render.CAPTION_UNITS)
        try:
            await self._send(SendDocument(chat_id=self._owner, document=_file(attachment), caption=caption))
        except RateLimited:
            raise
        except Problem:  # in an outage the message fails too, and both are tried again
            return False
        return True

    def _without_approval(self, card: Card) -> Card:
        """The card for a diff that cannot be shown, and so must not be approved by a tap or a typed word."""
        rows = []
        for row in card.buttons:
            rows.append([button for button in row if button.action.act not in (Act.APPLY, Act.RESTORE)])
        blocks = render.without_diff(card.blocks, self._app.say("diff-refused"))
        return replace(card, blocks=blocks, buttons=rows, token="")

    async def edit(self, message: int, card: Card) -> None:
        """Edit a message to show the card, or raise a Problem."""
        text, buttons = self._html(card.blocks), render.keyboard(card)
        with suppress(NotModified):
            await call(
                self._bot, EditMessageText(chat_id=self._owner, message_id=message, text=text, reply_markup=buttons)
            )

    async def rewrite(self, message: int, card: Card) -> bool:
        """Edit a message to show the card. Return whether it now does; the owner may have deleted it."""
        try:
            await self.edit(message, card)
        except Problem:
            return False
        return True

    async def _settle(self, card: Card) -> None:
        if card.settles == self._screen.token:
            message, self._screen = self._screen.messages[0], _Screen()
            await self.rewrite(message, card)

    def _html(self, blocks: list[Block]) -> str:
        if not render.diff_fits(blocks):
            blocks = render.without_diff(blocks, self._app.say("card-diff-attached"))
        return render.to_html(blocks)

    async def _send(self, method: TelegramMethod[Message]) -> Message:
        try:
            sent = await call(self._bot, method)
        except RateLimited as limit:
            self._paused_until = time.monotonic() + limit.seconds
            raise
        self._gaps.append(range(self._last_id + 1 if self._last_id else sent.message_id, sent.message_id))
        self._last_id = sent.message_id
        return sent

    async def _keep_screen(self) -> None:
        with suppress(Problem):  # with a full disk the bot must still be able to say so
            await self._app.db.remember(f"screen of {self._owner}", self._screen)


def _file(attachment: Attachment) -> BufferedInputFile:
    return BufferedInputFile(attachment.data, attachment.name)
