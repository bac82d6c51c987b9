"""`reflect revert SHA`: undo one of reflect's own commits with a new one."""

from bot.app import commits
from bot.app.application import App
from bot.app.config import ConfigFile
from bot.cli.commands import configuration
from bot.review.decisions import reject_reverted, revert
from bot.terminal.screen import print_blocks


async def main(config_file: ConfigFile, *, sha: str, reject: bool) -> bool:
    async with App.open(configuration(config_file)) as app:
        case, _ = await commits.named(app, sha)
        print_blocks((await revert(app, sha)).blocks)
        if reject and case.standing.rejection is None:
            print_blocks((await reject_reverted(app, case)).blocks)
    return True
