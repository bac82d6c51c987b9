"""The push about a fix that is gone from its file. It shows the diff, so one tap can put it back."""

from analysis.workspace.instructions import Instructions
from bot.app.application import App
from bot.cards.card import Act, Action, Button, Card, button
from bot.cards.finding_card import overwrite_line, proposal
from bot.words.blocks import heading, lines
from store.files.destination import Approval
from store.records.case import Case


async def overwritten_card(app: App, case: Case, instructions: Instructions) -> Card:
    """Build the push. It is no part of a review, so its button carries the hashes of the diff and the destination."""
    say = app.say
    blocks = [heading(app.titled(case)), *lines(overwrite_line(case, say))]
    first, whole = button(say, Act.OPEN, value=case.id), None
    if case.restores:
        proposed, approval, whole = await proposal(app, case, instructions, "")
        blocks += proposed
        first = Button(say("button-restore"), Action(Act.RESTORE, case.id, f"{approval.diff}.{approval.destination}"))
    return Card(blocks, [[first, Button(say("button-leave-out"), Action(Act.ABANDON, case.id))]], overflow=whole)


def approval_on(action: Action) -> Approval:
    diff, _, destination = action.value.partition(".")
    return Approval("", diff, destination)
