"""The push that names findings. It is edited as they are fixed, recover or come back, which rings no phone."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.app.application import App
from bot.cards import incident
from bot.cards.card import Act, Card, button
from bot.words import outcomes
from bot.words.blocks import Block, heading, paragraph
from bot.words.outcomes import Fate
from store.records.case import Case
from store.sqlite.outbox import Trouble

_NAMED = 3


class Item(Struct):
    """One finding in a push."""

    entry: int  # any of its journal's, which still leads to it after a merge
    text: str
    fate: Fate = Fate.UNCHANGED


class News(Struct):
    """A push, in the words in which it was sent."""

    harms: list[Block]
    title: str
    items: list[Item]
    troubles: list[str]
    message: int = 0


class NewsCard(Card, frozen=True, kw_only=True):
    news: News


def news_of(app: App, cases: Sequence[Case], troubles: Iterable[Trouble]) -> News:
    warnings = [f"⚠️ {app.say.trouble(trouble)}" for trouble in troubles]
    harms = incident.announced(app, [case for case in cases if case.policy.is_incident])
    mistakes = [case for case in cases if not case.policy.is_incident]
    items = [Item(case.journal[-1].id, _listed(app, case)) for case in mistakes]
    return News(harms, _title(app, mistakes), items, warnings)


def news_card(app: App, news: News, waiting: int) -> NewsCard:
    """Build the message. `waiting` is the number of cards that a review would show."""
    say, blocks, buttons = app.say, list(news.harms), []
    if news.items:
        named = [item for place, item in enumerate(news.items) if place < _NAMED or item.fate is not Fate.UNCHANGED]
        more = say("and-more", count=len(news.items) - len(named)) if len(named) < len(news.items) else ""
        blocks += [heading(news.title), *paragraph(*(item.text for item in named), more)]
    if blocks and waiting:
        blocks += paragraph(say("push-waiting", count=waiting))
        buttons = [[button(say, Act.REVIEW)]]
    return NewsCard(blocks + paragraph(*news.troubles), buttons, news=news)


def bring_up_to_date(app: App, item: Item, case: Case) -> bool:
    """Reword the item if its finding has met another fate. Return whether it has."""
    fate = outcomes.fate_of(case)
    if fate is item.fate:
        return False
    item.fate = fate
    item.text = f"• {app.titled(case)}" if fate is Fate.UNCHANGED else outcomes.line(case, app.titled(case), app.say)
    return True


def _title(app: App, cases: Sequence[Case]) -> str:
    new = sum(not outcomes.has_come_back(case) for case in cases)
    back = len(cases) - new
    if not back:
        return app.say("push-new", new=new)
    if new:
        return app.say("push-both", new=new, back=back)
    if all(case.standing.fix for case in cases):
        return app.say("push-back", back=back)
    return app.say("push-again", back=back)


def _listed(app: App, case: Case) -> str:
    if outcomes.has_come_back(case):
        return f"{app.say('fate-back')} {app.titled(case)}"
    return f"• {app.titled(case)}"
