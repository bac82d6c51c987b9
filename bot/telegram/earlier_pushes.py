"""Keeps earlier pushes true: the latest about each finding is edited when that is fixed, closes or comes back."""

from contextlib import suppress
from copy import deepcopy

from bot.app.application import App
from bot.cards.news import News, bring_up_to_date, news_card
from bot.telegram.chat import Chat
from bot.telegram.client import Refused
from bot.words.outcomes import Fate, fate_of
from store.records.case import Case
from store.records.status import Status
from store.sqlite import blindness, journal, runs
from store.sqlite.cases import live_cases
from store.text.problem import Problem


class EarlierPushes:
    def __init__(self, app: App) -> None:
        self._app = app
        self._shown: dict[int, tuple[int, int]] = {}  # by owner, the last entry and run that their pushes show

    async def add(self, owner: int, news: News) -> None:
        with suppress(Problem):  # with a full disk it has arrived all the same, and must not be sent again
            await self._app.db.remember(_key_of(owner), [*await self._recall(owner), news])

    async def update(self, owner: int, chat: Chat) -> None:
        """Edit the messages whose findings have met another fate. After a failure, the next call tries again."""
        db = self._app.db
        latest = (await journal.last_id(db), await runs.last_id(db))
        if self._shown.get(owner) == latest:
            return
        pushes = await self._recall(owner)
        if pushes and (updated := await self._updated(chat, deepcopy(pushes))) != pushes:
            await db.remember(_key_of(owner), updated)
        self._shown[owner] = latest

    async def _recall(self, owner: int) -> list[News]:
        return await self._app.db.recall(_key_of(owner), list[News]) or []

    async def _updated(self, chat: Chat, pushes: list[News]) -> list[News]:
        """Edit the messages, and return those that are still the latest about some finding."""
        cases = self._app.configured(await live_cases(self._app.db))
        by_entry = {entry.id: case for case in cases for entry in case.journal}
        blind, waiting = await blindness.by_workspace(self._app.db), sum(case.waits for case in cases)
        kept: list[News] = []
        told_later: set[str] = set()
        for news in reversed(pushes):
            has_changed, its_findings = False, set()
            for item in news.items:
                case = by_entry.get(item.entry)
                if case is None or case.id in told_later:
                    continue
                its_findings.add(case.id)
                if not (case.finding.workspace in blind and _has_ended(case)):
                    has_changed |= bring_up_to_date(self._app, item, case)
            if has_changed:
                with suppress(Refused):  # the owner may have deleted it
                    await chat.edit(news.message, news_card(self._app, news, waiting))
            if its_findings:
                kept.insert(0, news)
            told_later |= its_findings
        return kept


def _key_of(owner: int) -> str:
    return f"pushes to {owner}"


def _has_ended(case: Case) -> bool:
    """Whether it seems to be over, which logs that are read only in part cannot show."""
    return case.status is not Status.OPEN and fate_of(case) is not Fate.UNCHANGED
