"""The owner's words for the model's work: titles and advice for its prompts, and the report of what was dropped."""

from collections import Counter

from analysis.model.voice import Voice
from bot import describe
from bot.card import Block, heading, paragraph
from bot.catalogue import Catalogue, plain
from store.records.case import Case
from store.sqlite.cases import load_case
from store.sqlite.database import Database
from store.sqlite.runs import Run


def voice_of(say: Catalogue) -> Voice:
    """What the prompts need of the owner's language: its name, and a finding's title and advice as a card has them."""

    def title(case: Case) -> str:
        return plain(describe.title(case, say))

    def advice(case: Case) -> str:
        return plain(say.phrase(case.finding.advice)) if case.finding.advice else ""

    return Voice(say.english_name, title, advice)


async def remarks(db: Database, run: Run, say: Catalogue) -> list[Block]:
    """The report's section on what was dropped or overruled, or nothing."""
    lines: Counter[str] = Counter()
    for remark in run.remarks:
        case = await load_case(db, remark.finding) if remark.finding else None
        subject = f"{remark.workspace} · {describe.title(case, say)}" if case else remark.workspace
        lines[f"{subject}: {say.phrase(remark.what)}"] += 1
    if not lines:
        return []
    counted = (f"{line} (×{times})" if times > 1 else line for line, times in lines.items())
    return [heading(say("report-remarks")), *paragraph(*counted)]
