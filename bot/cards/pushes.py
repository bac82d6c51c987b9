"""The messages that the bot sends unasked. They are worded when sent, so they skip what is settled by then."""

from collections.abc import Sequence

from analysis.workspace.instructions import Instructions
from bot.app.application import App
from bot.app.refresh import refresh_patch
from bot.cards.card import Act, Action, Button, Card, button
from bot.cards.finding_card import proposal
from bot.cards.news import news_card, news_of
from bot.cards.status import summary_card
from bot.words import changes
from bot.words.blocks import heading, lines
from store.files.destination import Approval
from store.records.case import Case
from store.sqlite.outbox import Push
from store.text.problem import Problem


async def push_cards(app: App, pushes: Sequence[Push]) -> dict[str, Card]:
    """Build the cards for these pushes, each under a name by which a resend can skip it."""
    announced = {finding_id for push in pushes for finding_id in push.findings}
    waiting = await app.waiting() if announced else []
    cards: dict[str, Card] = {}
    news = []
    for case in waiting:
        if case.id in announced and (card := await _about_overwrite(app, case)):
            cards[case.id] = card
        elif case.id in announced:
            news.append(case)
    troubles = {trouble.cause: trouble for push in pushes for trouble in push.troubles}
    if news or troubles:
        cards["news"] = news_card(app, news_of(app, news, troubles.values()), len(waiting))
    if any(push.summary for push in pushes):
        cards["summary"] = await summary_card(app)
    return cards


async def _about_overwrite(app: App, case: Case) -> Card | None:
    """Return a card of its own for a finding whose fix was overwritten."""
    if not case.standing.awaits_restoring:
        return None
    try:
        case, instructions = await refresh_patch(app, case.id)
        return await _overwritten_card(app, case, instructions) if case.standing.awaits_restoring else None
    except Problem:  # a workspace that cannot be read must not hold up the outbox; the finding is still named
        return None


async def _overwritten_card(app: App, case: Case, instructions: Instructions) -> Card:
    """The push about a fix that is gone from its file. It shows the diff, so one tap can put it back.

    It is no part of a review, so its button carries the hashes of the diff and the destination.
    """
    say = app.say
    blocks = [heading(app.titled(case)), *lines(changes.overwritten(case, say))]
    first, whole = button(say, Act.OPEN, value=case.id), None
    if case.restores:
        proposed, approval, whole = await proposal(app, case, instructions, "")
        blocks += proposed
        first = Button(say("button-restore"), Action(Act.RESTORE, case.id, f"{approval.diff}.{approval.destination}"))
    return Card(blocks, [[first, Button(say("button-leave-out"), Action(Act.ABANDON, case.id))]], overflow=whole)


def approval_on(action: Action) -> Approval:
    diff, _, destination = action.value.partition(".")
    return Approval("", diff, destination)
