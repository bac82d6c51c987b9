"""`reflect run`: the bot."""

import asyncio
import logging
import signal
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import BaseModel

from bot import config as configs
from bot.app import App
from bot.catalogue import Catalogue, plain
from bot.config import Config, ConfigFile, UsageProblem
from bot.discovery import agent_file_with

logger = logging.getLogger(__name__)


async def main(config_file: ConfigFile) -> bool:
    if not config_file.path.exists():
        from bot.commands import init

        await init.main(config_file)
    config = configs.load(config_file.path)
    if not config.telegram.token:
        raise UsageProblem("telegram-token-missing", file=str(config.path))
    running = asyncio.create_task(_run(config))
    for stop in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
    with suppress(asyncio.CancelledError):
        await running
    logger.info(Catalogue(config.language)("bot-stopped"))
    return True


async def _run(config: Config) -> None:
    async with App.open(config) as app, config.folder.lock("bot"):
        if file := agent_file_with(config.telegram.token, config.workspaces):
            logger.warning(plain(app.say("telegram-token-shared", file=str(file))))
        build_models_on_first_use()
        from bot.telegram.service import serve

        await serve(app)


@cache  # once in a process
def build_models_on_first_use() -> None:
    """Keep aiogram from building a validator for each of Telegram's 400 types. Call this before importing it.

    They take 100 MB and three quarters of the bot's start, and it needs about ten. aiogram asks for them through
    `model_rebuild`, passing the names that the types refer to. Here that call only notes the names. pydantic calls the
    same method when a model is first used, and then it is built.
    """
    rebuild = vars(BaseModel)["model_rebuild"].__func__
    names: dict[str, Any] = {}

    def rebuild_when_used(model: type[BaseModel], /, _types_namespace: Any = None, **options: Any) -> Any:
        if _types_namespace and model.__module__.startswith("aiogram.types."):
            names.update(_types_namespace)
            return None
        return rebuild(model, _types_namespace=_types_namespace or names, **options)

    BaseModel.model_rebuild = classmethod(rebuild_when_used)  # type: ignore[method-assign, assignment]
