"""A finding's title and advice in the owner's words, for the model's prompts."""

from analysis.find.judge.voice import Voice
from bot.words import describe
from bot.words.catalogue import Catalogue, plain
from store.records.case import Case


def voice_of(say: Catalogue) -> Voice:
    """What the prompts need of the owner's language: its name, and a finding's title and advice as a card has them."""

    def title(case: Case) -> str:
        return plain(describe.title(case, say))

    def advice(case: Case) -> str:
        return plain(say.phrase(case.finding.advice)) if case.finding.advice else ""

    return Voice(say.english_name, title, advice)
