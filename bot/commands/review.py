"""`reflect review`: decide on the open findings in the terminal."""

from argparse import Namespace

from bot.app import App
from bot.commands import configuration
from bot.terminal.review import TerminalReview


async def main(arguments: Namespace) -> bool:
    async with App.open(configuration(arguments)) as app:
        return await TerminalReview(app).run()
