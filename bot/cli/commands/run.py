"""`reflect run`: the bot."""

import asyncio
import logging
import signal
from contextlib import suppress

from bot.app import config as configs
from bot.app.application import App
from bot.app.config import Config, ConfigFile, UsageProblem
from bot.app.upgrading import rebuild_findings
from bot.cli.discovery import agent_file_with
from bot.words.catalogue import plain

logger = logging.getLogger(__name__)


async def main(config_file: ConfigFile) -> bool:
    if not config_file.path.exists():
        from bot.cli.commands import init

        await init.main(config_file)
    config = configs.load(config_file.path)
    if not config.telegram.token:
        raise UsageProblem("telegram-token-missing", file=str(config.path))
    running = asyncio.create_task(_run(config))
    for stop in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
    with suppress(asyncio.CancelledError):
        await running
    logger.info(config.say("bot-stopped"))
    return True


async def _run(config: Config) -> None:
    async with App.open(config) as app, config.folder.lock("bot"):
        if file := agent_file_with(config.telegram.token, config.workspaces):
            logger.warning(plain(app.say("telegram-token-shared", file=str(file))))
        await rebuild_findings(app)
        from bot.telegram.service import serve  # aiogram is slow to load

        await serve(app)
