"""Carrying out what the owner decided."""

from contextlib import suppress

from analysis.identity import unite
from analysis.instructions import Instructions
from bot import describe
from bot.app import App
from bot.card import Act, Action, Button, Card, paragraph
from bot.catalogue import plain
from bot.review import commits, warnings
from bot.review.receipts import receipt_of
from store import findings, journal
from store.case import Case, load_case
from store.destination import Approval
from store.journal import Entry, Verb
from store.outbox import Reply
from store.phrase import Problem
from store.status import Status


async def apply(app: App, case: Case, approval: Approval, chat: int | None) -> Card:
    workspace = app.workspace_of(case)
    instructions = Instructions(workspace)
    change = instructions.check(case.patch) if case.patch else None
    patch_file = change.unified if change and workspace.is_deployed(change.file) else ""
    reply = None if chat is None else Reply(chat, patch_file)
    title = plain(describe.title(case, app.say))
    entry = await app.engine.apply(case.finding, approval, instructions.caps, title, reply)
    await app.recover()
    with suppress(Problem):  # the commit is made, and its answer matters more
        await warnings.remember_place(app, instructions, entry.file)
    return await receipt_of(app, entry, patch_file)


async def record(app: App, case: Case, verb: Verb, reason: str = "") -> Entry:
    """A decision that changes no file."""
    async with app.engine.turn(case.finding.workspace):
        now = await load_case(app.db, case.id)
        if now is None or now.status is not Status.OPEN:
            raise Problem("finding-not-open")
        entry = await journal.add(app.db, Entry(verb, case.id, file=case.patch.file if case.patch else "", note=reason))
    await app.recover()
    return entry


async def reject(app: App, case: Case, reason: str) -> Card:
    entry = await record(app, case, Verb.REJECTED, reason)
    undo = Button(app.say("button-undo"), Action(Act.UNDO, value=str(entry.id)))
    return Card(paragraph(app.say("rejected", reason=entry.note)), [[undo]])


async def undo_rejection(app: App, entry_id: str) -> str:
    """Returns the finding's id."""
    async with app.db.transaction():
        entries = await journal.with_verbs(app.db, (Verb.REJECTED, Verb.UNREJECTED))
        rejection = next((e for e in entries if str(e.id) == entry_id and e.verb is Verb.REJECTED), None)
        if rejection is None or any(entry.undoes == rejection.id for entry in entries):
            raise Problem("undo-already")
        await journal.add(app.db, Entry(Verb.UNREJECTED, rejection.finding, undoes=rejection.id))
    await app.recover()
    return rejection.finding


async def settle_twin(app: App, case: Case, *, same: bool) -> None:
    twin = case.finding.twin
    async with app.db.transaction():
        await findings.update(app.db, case.id, twin="", not_twins=(*case.finding.not_twins, twin))
        if same and await findings.get(app.db, twin):
            await unite(app.db, {case.id, twin})


async def revert(app: App, typed: str, chat: int | None = None) -> Card:
    case, applied = await commits.named(app, typed)
    entry = await app.engine.revert(case.finding, applied, None if chat is None else Reply(chat))
    await app.recover()
    return await receipt_of(app, entry)
