"""`reflect revert SHA`: undo one of reflect's own commits with a new one."""

from argparse import Namespace

from bot.app import App
from bot.commands import configuration
from bot.review import commits
from bot.review.decisions import reject_reverted, revert
from bot.terminal.screen import print_blocks


async def main(arguments: Namespace) -> bool:
    async with App.open(configuration(arguments)) as app:
        case, _ = await commits.named(app, arguments.sha)
        print_blocks((await revert(app, arguments.sha)).blocks)
        if arguments.reject and case.standing.rejection is None:
            print_blocks((await reject_reverted(app, case)).blocks)
    return True
