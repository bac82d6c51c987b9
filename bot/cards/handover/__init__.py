"""Copy for my agent: one request that holds all that an agent needs to make a repair. reflect never sends it itself."""

from datetime import datetime

from analysis.workspace.instructions import Instructions
from bot.app.application import App
from bot.cards import job_parts
from bot.cards.handover import quotes
from bot.cards.handover.places import places
from bot.cards.handover.task import check, task
from bot.words import describe
from bot.words.catalogue import Catalogue, plain
from store.records.case import Case
from store.records.finding import AWAITS_MODEL, WAS_REVERTED
from store.records.status import Status
from store.sqlite import events
from store.text.clean import visible

_TURN_EVENTS = 60  # how far from a call the start and the end of its turn are sought
_ROOM = 3600  # characters; the request has to fit one message of Telegram's, in which an emoji counts twice
_NOTHING_TO_REPAIR = (AWAITS_MODEL.key, "advice-exists-now", "advice-rule-is-there")


def needs_handover(case: Case, instructions: Instructions) -> bool:
    """Whether the card asks for something that Apply cannot do."""
    if case.status is not Status.OPEN or case.policy.is_incident:  # undoing harm is not left to the agent that did it
        return False
    advice = case.finding.advice
    if advice == WAS_REVERTED and not case.policy.is_counted_by_code:  # no failing call is there to be put right
        return False
    has_repair = advice is not None and advice.key not in _NOTHING_TO_REPAIR
    return has_repair or job_parts.why_not_applied(case, instructions) is not None


async def handover(app: App, case: Case, instructions: Instructions) -> str | None:
    """The request, as plain text. Everything in it that comes from a log is quoted, and is said to be data."""
    if not needs_handover(case, instructions):
        return None
    say = app.say
    latest = _latest_typical(case)
    nearby = await events.around(app.db, latest, _TURN_EVENTS)
    event = next((event for event in nearby if event.id == latest), None)
    opening = [
        [say("handover-opening"), say("handover-limits")],  # first, where no cut can take them off
        [*_problem(case, say), *places(case, event, instructions, say)],
        [*quotes.occasion(event, nearby, say), *quotes.failure(case, event, instructions, say)],
    ]
    background = [quotes.other_calls(case, event, say), quotes.sequel(event, nearby, say)]
    ending = [task(case, instructions, say), [check(case, event, instructions, say)]]
    while background and len(_joined(*opening, *background, *ending)) > _ROOM:
        background.pop()
    return _joined(*opening, *background, *ending)


def _joined(*paragraphs: list[str]) -> str:
    texts = ["\n".join(filter(None, lines)) for lines in paragraphs]
    return visible(plain("\n\n".join(filter(None, texts))))


def _latest_typical(case: Case) -> int:
    """The last event with the usual error, which is the one that the problem's description quotes."""
    usual = case.finding.detection.error[: describe.ERROR_START]
    typical = [occurrence for occurrence in case.occurrences if usual in occurrence.quote] or case.occurrences
    return typical[-1].event if typical else 0


def _problem(case: Case, say: Catalogue) -> list[str]:
    lines = [f"{say('handover-problem')} {describe.title(case, say)}", describe.diagnosis(case, say)]
    if case.last_seen:
        when = f"{datetime.fromtimestamp(case.last_seen, say.zone):%Y-%m-%d %H:%M %Z}"
        lines.append(say("handover-count", times=len(case.occurrences), when=when))
    return lines
