"""`reflect revert SHA`: undo one of reflect's own commits with a new one."""

from bot.app import commits, decisions
from bot.app.application import App
from bot.app.config import ConfigFile
from bot.cards.receipts import closing_receipt, receipt_of
from bot.terminal.screen import print_blocks


async def main(config_file: ConfigFile, *, sha: str, reject: bool) -> bool:
    async with App.open(config_file.load_or_discover()) as app:
        case, _ = await commits.named(app, sha)
        reverted = await decisions.revert(app, sha)
        # Rejected first, so that the receipt does not say that the finding is open again.
        rejected = await decisions.reject_reverted(app, case) if reject and case.standing.rejection is None else None
        print_blocks((await receipt_of(app, reverted)).blocks)
        if rejected:
            print_blocks(closing_receipt(app, rejected).blocks)
    return True
