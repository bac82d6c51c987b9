"""What an analysis keeps of the findings that an earlier release had opened."""

from analysis.propose.remedies import stock
from store.records.entry import Entry, Verb
from store.sqlite import journal
from store.sqlite.cases import open_cases
from store.sqlite.database import UPGRADED, Database


async def keep_advice_open(db: Database) -> None:
    """A stock rule alone opens no finding now. One that was open before the upgrade is left for the owner to decide."""
    if await db.recall(UPGRADED, bool):
        for case in await open_cases(db):
            remedy = case.finding.detection.remedy
            if remedy and remedy.kind == stock.NAME and not (case.standing.wanted or case.standing.fix):
                await journal.add(db, Entry(Verb.OPENED, case.id, note="upgrade"))
