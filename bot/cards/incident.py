"""What is said of an incident. What to do now comes first, since the harm may still be growing."""

from bot.app.application import App
from bot.words import describe
from bot.words.blocks import Block, heading, lines, paragraph
from bot.words.catalogue import Catalogue, code
from store.records.case import Case


def explained(case: Case, say: Catalogue) -> list[Block]:
    """The top of its card: what to do, and then when and how it happened."""
    blocks = paragraph(_what_to_do(case, say))
    if case.last_seen is not None:
        when = say("incident-when", count=len(case.occurrences), when=say.when(case.last_seen))
        blocks += paragraph(f"{when} {describe.diagnosis(case, say)}")
        blocks += lines(f"▸ {code(case.occurrences[-1].quote)}")
    return blocks


def announced(app: App, cases: list[Case]) -> list[Block]:
    """The top of a push, which is enough to act on without opening the review."""
    blocks = [heading(app.say("push-incident"))] if cases else []
    for case in cases:
        blocks += paragraph(app.titled(case), _what_to_do(case, app.say))
    return blocks


def _what_to_do(case: Case, say: Catalogue) -> str:
    advice = case.finding.detection.repair or case.finding.advice
    return f"{say('incident-now')} {say.phrase(advice)}" if advice else ""
