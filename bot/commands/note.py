"""`reflect note TEXT`: report a mistake, and decide on the diff that it leads to."""

from argparse import Namespace

from bot.app import App
from bot.card import Act, Action
from bot.commands import configuration
from bot.config import UsageProblem
from bot.review import notes
from bot.terminal.review import TerminalReview


async def main(arguments: Namespace) -> bool:
    text = notes.checked(" ".join(arguments.text).strip())
    if not text:
        raise UsageProblem("edit-empty")
    async with App.open(configuration(arguments), only=arguments.workspace) as app:
        if len(app.workspaces) > 1:
            raise UsageProblem("import-which", names=", ".join(workspace.name for workspace in app.workspaces))
        await notes.report(app, app.workspaces[0], text)  # here, so that a refusal fails the command
        return await TerminalReview(app).run(Action(Act.NOTE, value=text))
