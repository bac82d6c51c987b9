"""`reflect note TEXT`: report a mistake, and decide on the diff that it leads to."""

from collections.abc import Sequence

from bot.app import notes
from bot.app.application import App
from bot.app.config import ConfigFile, UsageProblem
from bot.cards.card import Act, Action
from bot.terminal.review import TerminalReview


async def main(config_file: ConfigFile, *, words: Sequence[str], workspace: str | None) -> bool:
    text = notes.checked(" ".join(words).strip())
    if not text:
        raise UsageProblem("edit-empty")
    async with App.open(config_file.load_or_discover(), only=workspace) as app:
        if len(app.workspaces) > 1:
            raise UsageProblem("import-which", names=", ".join(other.name for other in app.workspaces))
        await notes.report(app, app.workspaces[0], text)  # here, so that a refusal fails the command
        return await TerminalReview(app).run(Action(Act.NOTE, value=text))
