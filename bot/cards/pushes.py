"""The messages that the bot sends unasked. They are worded when sent, so they skip what is settled by then."""

from collections.abc import Sequence

from bot.app.application import App
from bot.app.refresh import refresh_patch
from bot.cards.card import Act, Card, button
from bot.cards.listing import listed
from bot.cards.overwritten import overwritten_card
from bot.cards.status import summary_card
from bot.words.blocks import heading, paragraph
from store.records.case import Case
from store.sqlite.outbox import Push
from store.text.problem import Problem

_NAMED = 3


async def push_cards(app: App, pushes: Sequence[Push]) -> dict[str, Card]:
    """Build the cards for these pushes, each under a name by which a resend can skip it."""
    announced = {finding_id for push in pushes for finding_id in push.findings}
    waiting = await app.waiting() if announced else []
    cards, news = {}, []
    for case in waiting:
        if case.id in announced and (card := await _about_overwrite(app, case)):
            cards[case.id] = card
        elif case.id in announced:
            news.append(case)
    if card := _news_card(app, news, len(waiting), pushes):
        cards["news"] = card
    if any(push.summary for push in pushes):
        cards["summary"] = await summary_card(app)
    return cards


async def _about_overwrite(app: App, case: Case) -> Card | None:
    """Return a card of its own for a finding whose fix was overwritten."""
    if not case.standing.awaits_restoring:
        return None
    try:
        case, instructions = await refresh_patch(app, case.id)
        return await overwritten_card(app, case, instructions) if case.standing.awaits_restoring else None
    except Problem:  # a workspace that cannot be read must not hold up the outbox; the finding is still named
        return None


def _news_card(app: App, news: list[Case], waiting: int, pushes: Sequence[Push]) -> Card | None:
    say, blocks = app.say, []
    if news:
        returned = sum(case.standing.fix is not None for case in news)
        if not returned:
            key = "push-new"
        elif returned == len(news):
            key = "push-back"
        else:
            key = "push-both"
        blocks = [heading(say(key, new=len(news) - returned, back=returned))]
        more = say("and-more", count=len(news) - _NAMED) if len(news) > _NAMED else ""
        blocks += paragraph(*(listed(app, case) for case in news[:_NAMED]), more)
        blocks += paragraph(say("push-waiting", count=waiting))
    troubles = {trouble.cause: trouble for push in pushes for trouble in push.troubles}
    blocks += paragraph(*(f"⚠️ {say.trouble(trouble)}" for trouble in troubles.values()))
    if not blocks:
        return None
    return Card(blocks, [[button(say, Act.REVIEW)]] if news else [])
