"""`reflect history`: every decision, newest first."""

from bot.app import App
from bot.commands import configuration
from bot.config import ConfigFile
from bot.review.history import history_card
from bot.terminal.screen import print_blocks


async def main(config_file: ConfigFile) -> bool:
    async with App.open(configuration(config_file)) as app:
        print_blocks((await history_card(app, None)).blocks)
    return True
