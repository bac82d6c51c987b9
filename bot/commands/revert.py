"""`reflect revert SHA`: undo one of reflect's own commits with a new one."""

from argparse import Namespace

from bot.app import App
from bot.commands import configuration
from bot.review.decisions import revert
from bot.terminal.screen import print_blocks


async def main(arguments: Namespace) -> bool:
    async with App.open(configuration(arguments)) as app:
        print_blocks((await revert(app, arguments.sha)).blocks)
    return True
