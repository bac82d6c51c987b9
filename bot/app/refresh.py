"""The step before a card is rendered. It may write to the finding; rendering only reads."""

import asyncio

from analysis.propose.offer import offer
from analysis.workspace.instructions import Instructions
from bot.app.application import App
from store.records.case import Case
from store.sqlite.cases import load_case
from store.text.problem import Problem


async def refresh_patch(app: App, finding_id: str) -> tuple[Case, Instructions]:
    """Check an undecided finding's patch against the files as they are now, and store a new one if it no longer fits.

    Return the case as it then stands, and the files that were read. The case may need no decision any more, as when
    the owner has corrected its last file by hand.
    """
    case = await load_case(app.db, finding_id)
    if case is None:
        raise Problem("finding-not-open")
    instructions = await asyncio.to_thread(Instructions, app.workspace_of(case))
    case = await offer(app.db, case.id, instructions) or case
    return case, instructions.for_finding(case.finding.detection)
