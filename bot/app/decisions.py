"""Carrying out what the owner decided."""

from contextlib import suppress

from analysis.find.identity import unite
from analysis.workspace.instructions import Instructions
from bot.app import commits
from bot.app.application import App
from bot.words import describe
from bot.words.catalogue import plain
from store.files.destination import Approval
from store.records.case import Case
from store.records.entry import CLOSINGS, Entry, Verb
from store.records.job import job_id_of
from store.records.status import Status
from store.sqlite import findings, journal
from store.sqlite.cases import load_case
from store.sqlite.outbox import Reply
from store.text.clean import fingerprint
from store.text.problem import Problem


async def apply(app: App, case: Case, approval: Approval, chat: int | None) -> tuple[Entry, str]:
    """Commit the approved patch. Returns its entry, and the diff if a deploy will overwrite the file."""
    workspace = app.workspace_of(case)
    instructions = Instructions(workspace)
    change = instructions.check(case.patch) if case.patch else None
    patch_file = ""
    if change and not job_id_of(change.file) and workspace.is_deployed(change.file):
        patch_file = change.for_git_apply
    reply = None if chat is None else Reply(chat, patch_file)
    title = plain(describe.title(case, app.say))
    entry = await app.engine.apply(case.finding, approval, instructions.caps, title, reply)
    await app.recover()
    if not job_id_of(entry.file):
        with suppress(Problem):  # the commit is made, and its answer matters more
            await commits.remember_place(app, workspace, entry.file)
    return entry, patch_file


async def pause(app: App, case: Case, job_id: str, card: str, chat: int | None) -> Entry:
    """Pause a job. `card` is the token of the card on which that was decided. A revert resumes the job."""
    title = plain(describe.title(case, app.say))
    entry = await app.engine.pause(case.finding, job_id, card, title, None if chat is None else Reply(chat))
    await app.recover()
    return entry


async def record(app: App, case: Case, verb: Verb, reason: str = "") -> Entry:
    """Record a decision that changes no file."""
    async with app.engine.turn(case.finding.workspace):
        now = await load_case(app.db, case.id)
        if now is None or not _allows(now, verb):
            raise Problem("finding-not-open")
        async with app.db.transaction():
            entry = await journal.add(
                app.db, Entry(verb, case.id, file=now.patch.file if now.patch else "", note=reason)
            )
            if verb is Verb.HANDLED:  # as after a commit, the count starts anew
                await findings.offer(app.db, case.id, None)
                await findings.update(app.db, case.id, measure=None)
    await app.recover()
    return entry


def _allows(case: Case, verb: Verb) -> bool:
    standing = case.standing
    special = {
        Verb.OPENED: case.status is Status.WATCH,
        Verb.GOOD_ENOUGH: standing.regression,
        Verb.LEFT_OUT: standing.awaits_restoring,
        Verb.REJECTED: standing.undecided or (standing.reopened and standing.rejection is None),
    }
    return special.get(verb, standing.undecided)


async def reject_reverted(app: App, case: Case) -> Entry:
    return await record(app, case, Verb.REJECTED, app.say("reason-reverted"))


def key_of(closing: Entry) -> str:
    """What an Undo button names its decision by. The id alone is used again after a backup is restored."""
    return f"{closing.id}.{fingerprint(repr(closing.at))[:8]}"


async def take_back(app: App, key: str) -> str:
    """Undo a rejection or an "already handled". Returns the finding's id."""
    async with app.db.transaction():
        entries = await journal.with_verbs(app.db, (*CLOSINGS, Verb.UNREJECTED))
        closing = next((e for e in entries if key_of(e) == key and e.verb in CLOSINGS), None)
        if closing is None:
            raise Problem("card-outdated")
        if any(entry.undoes == closing.id for entry in entries):
            raise Problem("undo-already")
        await journal.add(app.db, Entry(Verb.UNREJECTED, closing.finding, undoes=closing.id))
    await app.recover()
    return closing.finding


async def settle_twin(app: App, case: Case, *, same: bool) -> None:
    twin = case.finding.twin
    async with app.db.transaction():
        await findings.update(app.db, case.id, twin="", not_twins=(*case.finding.not_twins, twin))
        if same and await findings.get(app.db, twin):
            await unite(app.db, {case.id, twin})


async def revert(app: App, typed: str, chat: int | None = None) -> Entry:
    case, applied = await commits.named(app, typed)
    entry = await app.engine.revert(case.finding, applied, None if chat is None else Reply(chat))
    await app.recover()
    return entry
