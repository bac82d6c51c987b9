"""Apply and revert: one finding, one file, one commit. A change is whole and recorded, or absent.

Before the file is touched, an intent goes into the database. Whoever next takes the lock, after a
failure or a kill, looks for the intent's mark in the history: it then records the commit, or puts the
file back.
"""

import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from store import findings, journal, patch
from store.apply import commit
from store.apply.undo import undo
from store.case import Case, load_case
from store.database import Database
from store.folder import StateFolder
from store.git import GitFile, git
from store.journal import Entry, Verb
from store.patch import Author, Document, Lever
from store.phrase import Problem
from store.status import Status
from store.text import fingerprint, one_line

_INTENT = "change under way"
_LOCK_WAIT_SECONDS = 30


class DiffChanged(Problem):
    """The file or the patch is no longer what the owner saw."""


@dataclass(frozen=True)
class Targets:
    """A workspace, and the files in it that a patch may touch, each with its size cap."""

    root: Path
    caps: Mapping[str, int | None]


class _Intent(Struct, frozen=True):
    entry: Entry
    workspace: str
    pattern: str
    mark: str
    top: str
    name: str
    index_entry: str
    old_blob: str  # in the workspace's repository, because the file may hold secrets
    new_print: str


class Engine:
    def __init__(self, db: Database, folder: StateFolder) -> None:
        self._db = db
        self._folder = folder

    async def recover(self) -> None:
        if await self._db.recall(_INTENT, _Intent):
            async with self.turn():
                pass

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """No other decision is made, in any process, while this is held."""
        async with self._folder.lock("apply", wait=_LOCK_WAIT_SECONDS):
            await self._settle()
            yield

    async def apply(self, finding_id: str, seal: str, targets: Targets, title: str) -> Entry:
        """Commit the finding's patch, if it still makes the diff that `seal` stands for."""
        async with self.turn():
            case = await load_case(self._db, finding_id)
            if case is None or case.status is not Status.OPEN:
                raise Problem("finding-not-open")
            if (offered := case.patch) is None:
                raise DiffChanged("diff-changed")
            if offered.file not in targets.caps:
                raise Problem("patch-target-forbidden", file=offered.file)
            change = patch.check(offered, patch.load(targets.root, offered.file), targets.caps[offered.file])
            if change.seal != seal:
                raise DiffChanged("diff-changed")
            file = await _in_repository(targets.root, offered.file)
            entry = Entry(_verb_for(offered), finding_id, file=offered.file, patch=offered.id)
            return await self._change(case, file, change.before, change.after, entry, _message(case, title))

    async def revert(self, applied: Entry, root: Path) -> Entry:
        async with self.turn():
            case = await load_case(self._db, applied.finding)
            if case is None or case.is_undone(applied):
                raise Problem("revert-already", sha=applied.sha[:7])
            now = patch.load(root, applied.file)
            file = await GitFile.find(patch.resolve(root, applied.file))
            full_sha = file and await file.full_sha(applied.sha)
            if not file or not full_sha:
                raise Problem("revert-commit-missing", sha=applied.sha[:7])
            before, after = [Document.of(await file.content(sha)) for sha in (f"{full_sha}^", full_sha)]
            entry = Entry(Verb.REVERTED, case.id, file=applied.file, undoes=applied.id)
            message = f"reflect: revert the fix for {case.id}\n\nThis reverts commit {full_sha}.\n"
            return await self._change(case, file, now, await undo(applied.file, before, after, now), entry, message)

    async def _change(
        self, case: Case, file: GitFile, old: Document, new: bytes | None, entry: Entry, message: str
    ) -> Entry:
        await file.refuse_if_busy()
        if await file.is_private():
            raise Problem("patch-target-private", file=entry.file)
        await commit.stage(file, await file.staged_entry())  # a stale lock shows before anything is written
        old_entry, new_entry = await commit.checkpoint(file, old.data), await commit.entry_for(file, new)
        old_blob = "" if old.data is None else await commit.store_blob(file, old.data, exact=True)
        mark = f"Reflect-Change: {secrets.token_hex(8)}"
        await self._db.remember(
            _INTENT,
            _Intent(
                entry,
                case.finding.workspace,
                case.finding.pattern,
                mark,
                str(file.top),
                file.name,
                old_entry,
                old_blob,
                _print(new),
            ),
        )
        try:
            if patch.load(file.top, file.name).data != old.data:
                raise DiffChanged("diff-changed")
            commit.write(file.top / file.name, new)
            await commit.stage(file, new_entry)
            await commit.commit(file, old_entry, new_entry, f"{message}\n{mark}")
        except Problem:
            if (recorded := await self._settle()) is None:
                raise
            return recorded
        if (recorded := await self._settle()) is None:
            raise Problem("file-changed-meanwhile", file=entry.file)
        return recorded

    async def _settle(self) -> Entry | None:
        """Finish the change under way, one way or the other. Returns its record if it was committed."""
        if (intent := await self._db.recall(_INTENT, _Intent)) is None:
            return None
        file = GitFile(Path(intent.top), intent.name)
        if not file.top.is_dir():
            raise Problem("workspace-missing", path=intent.top)
        if not (sha := await file.commit_saying(intent.mark)):
            await _roll_back(file, intent)
            await self._db.forget(_INTENT)
            return None
        async with self._db.transaction():
            await self._db.forget(_INTENT)
            # By its pattern, which follows the finding through a merge that happened meanwhile.
            finding_id = (await findings.by_name(self._db, intent.workspace))[intent.pattern]
            await findings.offer(self._db, finding_id, None)
            await findings.update(self._db, finding_id, measure=None)
            return await journal.add(self._db, replace(intent.entry, finding=finding_id, sha=sha))


async def _roll_back(file: GitFile, intent: _Intent) -> None:
    path = file.top / file.name
    if commit.draft_of(path).exists():
        commit.write(commit.draft_of(path), None)
    if _print(patch.load(file.top, file.name).data) == intent.new_print:  # else somebody has written since
        blob = intent.old_blob and (await git(file.top, "cat-file", "blob", intent.old_blob)).checked()
        commit.write(path, blob.output if blob else None)
    committed = await file.entry(await file.head())
    if await file.staged_entry() not in (committed, intent.index_entry):
        await commit.stage(file, committed)


async def _in_repository(root: Path, name: str) -> GitFile:
    path = patch.resolve(root, name)
    if file := await GitFile.find(path):
        return file
    (await git(root, "init", "-q")).checked()
    return await _in_repository(root, name)


def _verb_for(offered: patch.Patch) -> Verb:
    if offered.lever is Lever.REMOVAL:
        return Verb.REMOVED
    return Verb.APPLIED_EDITED if offered.author is Author.OWNER else Verb.APPLIED


def _message(case: Case, title: str) -> str:
    return f"reflect: {one_line(title, 100)}\n\nFinding: {case.id} [{one_line(case.finding.pattern)}]"


def _print(data: bytes | None) -> str:
    return "" if data is None else fingerprint(data)
