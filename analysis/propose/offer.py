"""Stores the choice for a finding. Nothing else puts a chosen patch on offer."""

import dataclasses

from msgspec.structs import replace

from analysis.propose.choose import choose
from analysis.propose.proposals import proposals_for
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.entry import Entry, Verb
from store.records.patch import Patch
from store.sqlite import findings, journal
from store.sqlite.cases import load_case
from store.sqlite.database import Database


async def offer(db: Database, finding_id: str, instructions: Instructions) -> Case | None:
    """Choose for the finding, if it needs a decision, and return the case as it stands afterwards."""
    async with db.transaction():
        case = await load_case(db, finding_id)
        if case and case.standing.undecided:
            await _choose_and_store(db, case, case.patch, instructions)
        return await load_case(db, finding_id)


async def offer_edit(db: Database, shown: Case, edit: Patch | None, instructions: Instructions) -> None:
    """Choose with the owner's new wording, or without their old one, unless the patch has changed meanwhile."""
    async with db.transaction():
        case = await load_case(db, shown.id)
        if case and case.patch == shown.patch:
            await _choose_and_store(db, case, edit, instructions)


async def _choose_and_store(db: Database, case: Case, latest: Patch | None, instructions: Instructions) -> None:
    edited, instructions = dataclasses.replace(case, patch=latest), instructions.for_finding(case.finding.detection)
    choice = choose(edited, proposals_for(edited, instructions), instructions)
    await findings.update(
        db,
        case.id,
        cause=choice.cause,
        advice=choice.advice,
        rehearsal=choice.rehearsal,
        uncorrected=choice.uncorrected,
    )
    old, new = case.patch, choice.patch
    if (old and replace(old, id=0)) == (new and replace(new, id=0)):
        return
    patch_id = await findings.offer(db, case.id, new)
    if new and not (old and new.same_change(old)):
        await journal.add(db, Entry(Verb.DRAFTED, case.id, file=new.file, patch=patch_id))
