"""The running bot: long polling beside the scheduler, until it is told to stop or its token is revoked."""

import asyncio
import logging
from typing import Any

from aiogram import Bot, Dispatcher
from aiogram.methods import GetMe, SetMyCommands, TelegramMethod

from bot.app.application import App
from bot.app.scheduler import Scheduler
from bot.telegram.client import RateLimited, TokenRefused, call, connect
from bot.telegram.delivery import Courier
from bot.telegram.handlers import menu, router
from bot.telegram.owners import Owners
from store.seconds import HOUR
from store.text.problem import Problem

logger = logging.getLogger(__name__)

_POLL_SECONDS = 25
_LONGEST_PAUSE = 15
_SHUTDOWN_SECONDS = 10  # for a tap that is being carried out when the bot is stopped
_RETELL_SECONDS = HOUR


class _GetRawUpdates(TelegramMethod[list[dict[str, Any]]]):
    """aiogram's own polling is stuck for good on one update that it cannot parse, and hides a revoked token."""

    __returning__ = list[dict[str, Any]]
    __api_method__ = "getUpdates"

    offset: int | None = None
    timeout: int = _POLL_SECONDS
    allowed_updates: tuple[str, ...] = ("message", "callback_query")


async def serve(app: App) -> None:
    """Poll Telegram and run the scheduler, until cancelled."""
    app.revert_command = "/revert"
    async with connect(app.config.telegram) as bot:
        owners = Owners(app, bot)
        await owners.load()
        courier = Courier(app, owners)
        dispatcher = Dispatcher(app=app, owners=owners, courier=courier, disable_fsm=True)
        dispatcher.include_router(router())
        try:
            async with Scheduler(app, courier.deliver).running():
                await _Poller(app, bot, owners, dispatcher).run()
        finally:
            await app.stop_background()


class _Poller:
    def __init__(self, app: App, bot: Bot, owners: Owners, dispatcher: Dispatcher) -> None:
        self._app = app
        self._bot = bot
        self._owners = owners
        self._dispatcher = dispatcher
        self._handling: set[asyncio.Task[None]] = set()
        self._username = ""
        self._offset: int | None = None

    async def run(self) -> None:
        told: dict[str, float] = {}
        failures = 0
        try:
            while True:
                try:
                    await self._poll()
                    failures = 0
                except TokenRefused:
                    raise
                except Problem as problem:
                    now = asyncio.get_running_loop().time()
                    if now >= told.get(problem.phrase.key, now):
                        self._app.warn(problem)
                    told[problem.phrase.key] = now + _RETELL_SECONDS
                    failures += 1
                    asked_pause = problem.seconds if isinstance(problem, RateLimited) else 0
                    await asyncio.sleep(max(min(failures, _LONGEST_PAUSE), asked_pause))
        finally:
            if self._handling:
                _, unfinished = await asyncio.wait(self._handling, timeout=_SHUTDOWN_SECONDS)
                for task in unfinished:
                    task.cancel()

    async def _poll(self) -> None:
        if not self._username:
            await self._introduce()
        if code := self._owners.offer_pairing():
            print(self._app.say("pairing-link"), f"https://t.me/{self._username}?start={code}", flush=True)
        updates = await call(self._bot, _GetRawUpdates(offset=self._offset), patient=False, seconds=_POLL_SECONDS + 15)
        # An empty answer confirms all before it. After a quiet week, ids start anew at random.
        self._offset = updates[-1]["update_id"] + 1 if updates else None
        for update in updates:
            task = asyncio.create_task(self._handle(update))
            self._handling.add(task)
            task.add_done_callback(self._handling.discard)

    async def _introduce(self) -> None:
        say = self._app.say
        me = await call(self._bot, GetMe(), patient=False)
        await call(self._bot, SetMyCommands(commands=menu(say)), patient=False)
        self._username = me.username or str(me.id)
        logger.info(say("bot-running", name=self._username))

    async def _handle(self, update: dict[str, Any]) -> None:
        try:
            await self._dispatcher.feed_raw_update(self._bot, update)
        except Problem as problem:
            self._app.warn(problem)
        except Exception:
            logger.exception("Could not handle update %s", update.get("update_id"))
