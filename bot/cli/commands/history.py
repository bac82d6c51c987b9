"""`reflect history`: every decision, newest first."""

from bot.app.application import App
from bot.app.config import ConfigFile
from bot.cards.history import history_card
from bot.terminal.screen import print_blocks


async def main(config_file: ConfigFile) -> bool:
    async with App.open(config_file.load_or_discover()) as app:
        print_blocks((await history_card(app, None)).blocks)
    return True
