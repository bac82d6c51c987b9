"""`reflect history`: every decision, newest first."""

from argparse import Namespace

from bot.app import App
from bot.commands import configuration
from bot.review.history import history_card
from bot.terminal.screen import print_blocks


async def main(arguments: Namespace) -> bool:
    async with App.open(configuration(arguments)) as app:
        print_blocks((await history_card(app, None)).blocks)
    return True
