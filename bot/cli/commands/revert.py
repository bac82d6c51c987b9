"""`reflect revert SHA`: undo one of reflect's own commits with a new one."""

from bot.app import commits, decisions
from bot.app.application import App
from bot.app.config import ConfigFile
from bot.cards.receipts import closing_receipt, receipt_of
from bot.cli.commands import configuration
from bot.terminal.screen import print_blocks


async def main(config_file: ConfigFile, *, sha: str, reject: bool) -> bool:
    async with App.open(configuration(config_file)) as app:
        case, _ = await commits.named(app, sha)
        receipt = await receipt_of(app, await decisions.revert(app, sha))
        print_blocks(receipt.blocks)
        if reject and case.standing.rejection is None:
            print_blocks(closing_receipt(app, await decisions.reject_reverted(app, case)).blocks)
    return True
