"""The connection to the Bot API, and its failures in the owner's words."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.exceptions import (
    AiogramError,
    ClientDecodeError,
    TelegramConflictError,
    TelegramForbiddenError,
    TelegramNetworkError,
    TelegramNotFound,
    TelegramRetryAfter,
    TelegramServerError,
    TelegramUnauthorizedError,
)
from aiogram.methods import GetMe, TelegramMethod

from bot.app.config import UsageProblem
from bot.app.config.schema import Telegram
from bot.telegram.network import AnyServerBot, Session
from store.text.clean import one_line
from store.text.problem import Problem
from store.text.redact import redact

Result = TypeVar("Result")

PAUSES = (0.5, 1, 2, 4)  # before each further try; what still fails then is left to the caller
_LONGEST_WAIT = 60
_TOKEN_SHAPE = re.compile(r"\d+:\S+")
_TRANSIENT = (TelegramNetworkError, TelegramServerError, ClientDecodeError)


class Unreachable(Problem):
    """Telegram cannot be reached for now, so it has said nothing of the token."""


class TokenRefused(Problem):
    """The token is wrong or was revoked."""


class RateLimited(Problem):
    """Telegram asks for a pause."""

    def __init__(self, seconds: int) -> None:
        super().__init__("telegram-rate-limited", seconds=seconds)
        self.seconds = seconds


class Refused(Problem):
    """Telegram will not take this request, though it may take others."""


class NotModified(Refused):
    """An edit was refused because the message already reads so."""


@asynccontextmanager
async def connect(settings: Telegram) -> AsyncIterator[Bot]:
    if not _TOKEN_SHAPE.fullmatch(settings.token):
        raise UsageProblem("telegram-token-shape")
    defaults = DefaultBotProperties(parse_mode="HTML", link_preview_is_disabled=True)
    async with AnyServerBot(settings.token, Session(settings), defaults) as bot:
        yield bot


async def call(bot: Bot, method: TelegramMethod[Result], *, patient: bool = True, seconds: int | None = None) -> Result:
    """Call the Bot API, or raise a Problem. A patient call first waits out a rate limit or a short outage."""
    pauses = list(PAUSES if patient else ())
    while True:
        try:
            return await bot(method, request_timeout=seconds)
        except AiogramError as error:
            wait = error.retry_after if isinstance(error, TelegramRetryAfter) else 0
            will_pass = isinstance(error, (TelegramRetryAfter, *_TRANSIENT)) and wait <= _LONGEST_WAIT
            if not (pauses and will_pass):
                raise _problem(error) from None  # the original may show the token in a URL
            await asyncio.sleep(max(pauses.pop(0), wait))


async def username_of(settings: Telegram) -> str:
    async with connect(settings) as bot:
        return (await call(bot, GetMe(), patient=False, seconds=15)).username or ""


def _problem(error: AiogramError) -> Problem:
    cause = one_line(redact(getattr(error, "message", "")), 200)
    if isinstance(error, TelegramUnauthorizedError | TelegramNotFound):
        return TokenRefused("telegram-token-refused")
    if isinstance(error, TelegramConflictError):
        return Problem("telegram-webhook" if "webhook" in cause else "telegram-conflict")
    if isinstance(error, TelegramForbiddenError) or "chat not found" in cause:
        return Problem("telegram-blocked")
    if isinstance(error, TelegramRetryAfter):
        return RateLimited(error.retry_after)
    if isinstance(error, _TRANSIENT):
        return Unreachable("telegram-unreachable", cause=cause)
    if "not modified" in cause:
        return NotModified("telegram-refused", cause=cause)
    return Refused("telegram-refused", cause=cause)
