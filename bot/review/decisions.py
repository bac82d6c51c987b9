"""Carrying out what the owner decided, and saying what was done."""

import re

from analysis.identity import unite
from analysis.instructions import Instructions
from bot import describe
from bot.app import App
from bot.card import Act, Action, Button, Card, note, paragraph
from bot.catalogue import plain
from bot.review.finding_card import patch_file
from store import findings, journal
from store.case import Case, load_case
from store.journal import COMMITS, Entry, Verb
from store.phrase import Problem
from store.status import Status

_SHA = re.compile(r"[0-9a-f]{6,64}")


async def apply(app: App, case: Case, seal: str) -> Card:
    workspace, say = app.workspace_of(case), app.say
    instructions = Instructions(workspace)
    change = await instructions.check(case.patch) if case.patch else None
    entry = await app.engine.apply(case.finding, seal, instructions.caps, plain(describe.title(case, say)))
    await app.recover()
    sha = entry.sha[:7]
    blocks = paragraph(
        say("applied", file=entry.file, sha=sha), say("applied-undo", command=app.revert_command, sha=sha)
    )
    attachment = None
    if change and workspace.is_deployed(entry.file):
        blocks += paragraph(say("applied-deployed"))
        attachment = patch_file(case, change)
    return Card(blocks, [[Button(say("button-revert"), Action(Act.REVERT, value=entry.sha[:12]))]], attachment)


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


async def revert(app: App, typed: str) -> Card:
    """Only a hash that reflect itself recorded will do; git would take a branch or a search for one."""
    wanted = typed.strip().lower()
    commits = await journal.with_verbs(app.db, COMMITS) if _SHA.fullmatch(wanted) else []
    matching = [entry for entry in commits if entry.sha.startswith(wanted) or wanted.startswith(entry.sha)]
    if len(matching) != 1 or (case := await load_case(app.db, matching[0].finding)) is None:
        raise Problem("revert-unknown", sha=typed[:64])
    entry = await app.engine.revert(case.finding, matching[0])
    await app.recover()
    return note(
        app.say("reverted", old=matching[0].sha[:7], file=entry.file, sha=entry.sha[:7]), app.say("reverted-reopens")
    )
