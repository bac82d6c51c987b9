"""Apply and revert: one finding, one file, one commit. A change is whole and recorded, or absent.

Before the file is touched, an intent goes into the database. Whoever next takes the lock, after a
failure or a kill, looks for the intent's mark in the history: it then records the commit, or puts the
file back.
"""

import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from store import findings, journal, patch
from store.apply import commit
from store.apply.undo import undo
from store.case import Case, load_case
from store.database import Database
from store.finding import Finding
from store.folder import StateFolder
from store.git import GitFile, git
from store.journal import Entry, Verb
from store.patch import Author, Document, Lever
from store.phrase import Problem
from store.status import Status
from store.text import fingerprint, one_line

_INTENT = "change under way in"
_LOCK_WAIT_SECONDS = 30


class _Intent(Struct, frozen=True):
    entry: Entry
    pattern: str  # unlike the id, it follows the finding through a merge that happens meanwhile
    mark: str
    index_entry: str
    old_blob: str  # in the workspace's repository, because the file may hold secrets
    new_print: str


class Engine:
    def __init__(self, db: Database, folder: StateFolder, roots: Mapping[str, Path]) -> None:
        """`roots` has each workspace's path, by its name."""
        self._db = db
        self._folder = folder
        self._roots = roots

    async def recover(self, workspace: str) -> None:
        if await self._db.recall(f"{_INTENT} {workspace}", _Intent):
            async with self.turn(workspace):
                pass

    @asynccontextmanager
    async def turn(self, workspace: str) -> AsyncIterator[None]:
        """No other decision is made, in any process, while this is held."""
        if workspace not in self._roots:
            raise Problem("workspace-unknown", name=workspace)
        async with self._folder.lock("apply", wait=_LOCK_WAIT_SECONDS):
            try:
                await self._settle(workspace)
                yield
            except OSError as error:
                raise Problem("file-unwritable", file=str(error.filename or workspace), cause=str(error)) from error

    async def apply(self, finding: Finding, seal: str, caps: Mapping[str, int | None], title: str) -> Entry:
        """Commit the finding's patch, if it still makes the diff that `seal` stands for.

        `caps` has the files that a patch may touch, each with its size cap.
        """
        async with self.turn(finding.workspace):
            case, root = await load_case(self._db, finding.id), self._roots[finding.workspace]
            if case is None or case.status is not Status.OPEN:
                raise Problem("finding-not-open")
            if (offered := case.patch) is None:
                raise Problem("diff-changed")
            if offered.file not in caps:
                raise Problem("patch-target-forbidden", file=offered.file)
            change = patch.check(offered, patch.load(root, offered.file), caps[offered.file])
            if change.seal != seal:
                raise Problem("diff-changed")
            file = await _in_repository(root, offered.file)
            entry = Entry(_verb_for(offered), case.id, file=offered.file, patch=offered.id)
            return await self._change(case.finding, file, change.before, change.after, entry, _message(case, title))

    async def revert(self, finding: Finding, applied: Entry) -> Entry:
        async with self.turn(finding.workspace):
            case, root = await load_case(self._db, finding.id), self._roots[finding.workspace]
            if case is None or case.is_undone(applied):
                raise Problem("revert-already", sha=applied.sha[:7])
            if later := case.made_again(applied):
                raise Problem("revert-superseded", sha=applied.sha[:7], later=later.sha[:7])
            now = patch.load(root, applied.file)
            file = await GitFile.find(patch.resolve(root, applied.file))
            full_sha = file and await file.full_sha(applied.sha)
            if not file or not full_sha:
                raise Problem("revert-commit-missing", sha=applied.sha[:7])
            before, after = [Document.of(await file.content(sha)) for sha in (f"{full_sha}^", full_sha)]
            entry = Entry(Verb.REVERTED, case.id, file=applied.file, undoes=applied.id)
            message = f"reflect: revert the fix for {case.id}\n\nThis reverts commit {full_sha}.\n"
            return await self._change(
                case.finding, file, now, await undo(applied.file, before, after, now), entry, message
            )

    async def _change(
        self, finding: Finding, file: GitFile, old: Document, new: bytes | None, entry: Entry, message: str
    ) -> Entry:
        await file.refuse_if_busy()
        if await file.is_private():
            raise Problem("patch-target-private", file=entry.file)
        await commit.stage(file, await file.staged_entry())  # a stale lock shows before anything is written
        old_entry, new_entry = await commit.checkpoint(file, old.data), await commit.entry_for(file, new)
        old_blob = "" if old.data is None else await commit.store_blob(file, old.data, exact=True)
        intent = _Intent(
            entry, finding.pattern, f"Reflect-Change: {secrets.token_hex(8)}", old_entry, old_blob, _print(new)
        )
        await self._db.remember(f"{_INTENT} {finding.workspace}", intent)
        failure: Exception = Problem("file-changed-meanwhile", file=entry.file)
        try:
            if patch.load(file.top, file.name).data != old.data:
                raise Problem("diff-changed")
            commit.write(file.top / file.name, new)
            await commit.stage(file, new_entry)
            await commit.commit(file, old_entry, new_entry, f"{message}\n{intent.mark}")
        except Exception as error:  # whatever it was, the history alone says whether the commit was made
            failure = error
        if (recorded := await self._settle(finding.workspace)) is None:
            raise failure
        return recorded

    async def _settle(self, workspace: str) -> Entry | None:
        """Finish the change under way, one way or the other. Returns its record if it was committed."""
        key, root = f"{_INTENT} {workspace}", self._roots[workspace]
        if (intent := await self._db.recall(key, _Intent)) is None:
            return None
        if not root.is_dir():
            raise Problem("workspace-missing", path=str(root))
        file = await GitFile.find(patch.resolve(root, intent.entry.file))
        if not (sha := file and await file.commit_saying(intent.mark)):
            if file:
                await _roll_back(file, intent)
            await self._db.forget(key)
            return None
        async with self._db.transaction():
            await self._db.forget(key)
            finding_id = (await findings.by_name(self._db, workspace))[intent.pattern]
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
