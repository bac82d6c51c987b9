"""`reflect review`: decide on the open findings in the terminal."""

from argparse import Namespace

from bot.app import App
from bot.card import Act, Action
from bot.commands import configuration
from bot.terminal.review import TerminalReview


async def main(arguments: Namespace) -> bool:
    async with App.open(configuration(arguments), only=arguments.workspace) as app:
        if arguments.id:
            return await TerminalReview(app).run(Action(Act.OPEN, value=(await app.case(arguments.id)).id))
        return await TerminalReview(app).run(Action(Act.REVIEW))
