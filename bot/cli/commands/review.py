"""`reflect review`: decide on the open findings in the terminal."""

from bot.app.application import App
from bot.app.config import ConfigFile
from bot.app.upgrading import rebuild_findings
from bot.cards.card import Act, Action
from bot.terminal.review import TerminalReview


async def main(config_file: ConfigFile, *, finding_id: str | None, workspace: str | None) -> bool:
    async with App.open(config_file.load_or_discover(), only=workspace) as app:
        await rebuild_findings(app)
        start = Action(Act.REVIEW)
        if finding_id:
            start = Action(Act.OPEN, value=(await app.case(finding_id)).id)
        if not await TerminalReview(app).run(start):
            return False
        for reviewed in app.workspaces:
            if await app.engine.is_under_way(reviewed.name):
                return False
        return True
