"""What is kept of a rehearsal: the counts, the patch that won, and that it need not be done again."""

from store.records.case import Case
from store.records.entry import Entry, Verb
from store.records.patch import Patch
from store.records.rehearsal import Rehearsal, subject_of
from store.sqlite import finding_parts, findings, journal
from store.sqlite.cases import load_case
from store.sqlite.database import Database


async def keep(db: Database, case: Case, patch: Patch, result: Rehearsal | None) -> Case | None:
    """Offer the patch with its counts, and return the case. None if the owner has edited or decided it meanwhile."""
    async with db.transaction():
        now = await load_case(db, case.id)
        if now is None or now.patch != case.patch or now.status is not case.status:
            return None
        if patch != case.patch:
            patch_id = await findings.offer(db, case.id, patch)
            await journal.add(db, Entry(Verb.DRAFTED, case.id, file=patch.file, patch=patch_id))
            await db.remember(_winner_key(case), patch)
        await finding_parts.set_rehearsal(db, case.id, result)
        return await load_case(db, case.id)


async def has_won(db: Database, case: Case) -> bool:
    """Whether a rehearsal chose the patch on offer, so that drafting must not put its own first choice back."""
    winner = await db.recall(_winner_key(case), Patch)
    return winner is not None and case.patch is not None and winner.same_change(case.patch)


async def mark_done(db: Database, case: Case, conditions: str) -> None:
    await db.remember(_done_key(case), conditions)


async def is_done(db: Database, case: Case, conditions: str) -> bool:
    """Whether it was rehearsed under these conditions, even with no result. Else it would be paid for every night."""
    return await db.recall(_done_key(case), str) == conditions


async def drop_if_outdated(db: Database, case: Case, file_text: str) -> None:
    """Forget a rehearsal's counts if the patch on offer or its file has changed."""
    rehearsal = case.finding.rehearsal
    if rehearsal and not (case.patch and rehearsal.subject == subject_of(case.patch, file_text)):
        await finding_parts.set_rehearsal(db, case.id, None)
        await db.forget(_done_key(case))


def _winner_key(case: Case) -> str:
    return f"rehearsal's choice for {case.id}"


def _done_key(case: Case) -> str:
    return f"rehearsal of {case.id}"
