"""Who may use the bot: the configured users, or else the one account that opened the pairing link."""

import secrets
import time
from collections import Counter

from aiogram import Bot

from bot.app.application import App
from bot.telegram.chat import Chat
from store.seconds import HOUR

CODE_SECONDS = HOUR
GUESSES_EACH = 5
_GUESSES_IN_ALL = 50
_PAIRED = "paired owner"


class Owners:
    def __init__(self, app: App, bot: Bot) -> None:
        self.chats: dict[int, Chat] = {}
        self._app = app
        self._bot = bot
        self._code = ""
        self._expires = 0.0
        self._guesses: Counter[int] = Counter()

    async def load(self) -> None:
        paired = await self._app.db.recall(_PAIRED, int)
        for owner in self._app.config.telegram.allowed_users or ([paired] if paired else []):
            await self._admit(owner)

    def offer_pairing(self) -> str:
        """While there is no owner, return a new code whenever the last one has expired."""
        if not self.chats and time.time() >= self._expires:
            self._code, self._expires = secrets.token_urlsafe(16), time.time() + CODE_SECONDS
            self._guesses.clear()
            return self._code
        return ""

    async def pair(self, user: int, code: str) -> bool:
        if not self._code or time.time() >= self._expires or self._guesses[user] >= GUESSES_EACH:
            return False
        if not secrets.compare_digest(code.encode(errors="replace"), self._code.encode()):
            self._guesses[user] += 1
            if self._guesses.total() >= _GUESSES_IN_ALL:
                self._expires = 0.0
            return False
        self._code = ""
        await self._app.db.remember(_PAIRED, user)
        await self._admit(user)
        return True

    async def _admit(self, owner: int) -> None:
        chat = Chat(self._app, self._bot, owner)
        await chat.restore()
        self.chats[owner] = chat
