"""Apply and revert: one finding, one file, one commit. A change is whole and recorded, or absent.

The commits are built first, on no branch. Then an intent goes into the database, the file is replaced,
and the branch moves. Whoever next takes the lock, after a failure or a kill, settles the intent.
"""

import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from store.apply import commit, live, recovery
from store.apply.recovery import Intent, Landed, LostTrack
from store.apply.undo import undo_applied
from store.files import masking, patching
from store.files.destination import Approval, Destination, Tracking
from store.files.folder import StateFolder
from store.files.git import ForeignRepository, GitFile, Staged, git, refuse_if_foreign
from store.files.patching import Document
from store.records import patch
from store.records.case import Case
from store.records.entry import Entry, Verb
from store.records.finding import Finding
from store.records.patch import Author, PatchKind
from store.sqlite import finding_parts, findings, journal, outbox
from store.sqlite.cases import load_case
from store.sqlite.database import Database
from store.sqlite.outbox import Push, Reply
from store.text.clean import one_line
from store.text.problem import Problem
from store.text.redact import redact

_INTENT = "change under way in"
_LOCK_WAIT_SECONDS = 30


class Unrecorded(Problem):
    """The change is made, but the database could not take its record yet."""


@dataclass(frozen=True)
class _Job:
    """One change to make: the file's content before and after, and what to record of it."""

    finding: Finding
    entry: Entry
    message: str
    old: bytes | None
    new: bytes | None
    reply: Reply | None
    to_commit: Document | None = None  # in place of `new`, and with no checkpoint, to keep private lines out


class Engine:
    """Makes the commits that the owner has approved, one at a time."""

    def __init__(self, db: Database, folder: StateFolder, roots: Mapping[str, Path]) -> None:
        """`roots` has each workspace's path, by its name."""
        self._db = db
        self._folder = folder
        self._roots = roots

    async def recover(self, workspace: str) -> None:
        """Finish or take back the change that a kill interrupted in this workspace, if there is one."""
        if await self.is_under_way(workspace):
            async with self.turn(workspace):
                pass

    async def is_under_way(self, workspace: str) -> bool:
        """Whether a change in this workspace was begun, and is neither recorded nor taken back."""
        return await self._db.recall(f"{_INTENT} {workspace}", Intent) is not None

    @asynccontextmanager
    async def turn(self, workspace: str) -> AsyncIterator[None]:
        """Hold the lock that keeps out every other decision, in any process. An interrupted change is settled first."""
        if workspace not in self._roots:
            raise Problem("workspace-unknown", name=workspace)
        async with self._folder.lock("apply", wait=_LOCK_WAIT_SECONDS):
            try:
                if intent := await self._db.recall(f"{_INTENT} {workspace}", Intent):
                    await self._settle(workspace, intent)
                yield
            except OSError as error:
                raise Problem("file-unwritable", file=str(error.filename or workspace), cause=str(error)) from error

    async def apply(
        self, finding: Finding, approval: Approval, caps: Mapping[str, int | None], title: str, reply: Reply | None
    ) -> Entry:
        """Commit the finding's patch, if its diff and its destination are still those approved.

        `caps` has the files that a patch may touch, each with its size cap. `reply` goes into the outbox
        together with the record.
        """
        async with self.turn(finding.workspace):
            case, root = await load_case(self._db, finding.id), self._roots[finding.workspace]
            if case is None or not case.standing.undecided:
                raise Problem("finding-not-open")
            if (offered := case.patch) is None:
                raise Problem("diff-changed")
            if offered.file not in caps:
                raise Problem("patch-target-forbidden", file=offered.file)
            change = patching.check(offered, patching.load(root, offered.file), caps[offered.file])
            if change.diff_hash != approval.diff:
                raise Problem("diff-changed")
            message = _message(case, title)
            destination = await Destination.find(root, offered.file)
            if destination.file:
                await destination.file.refuse_if_busy()
            if destination.place_hash != approval.destination:
                raise Problem("destination-changed")
            if destination.file is None:
                destination = await _create_repository(root, offered.file)
            entry = Entry(_verb_for(offered), case.id, file=offered.file, patch=offered.id, card=approval.card)
            job = _Job(case.finding, entry, message, change.before.data, change.after, reply)
            return await self._change(destination, job)

    async def revert(self, finding: Finding, applied: Entry, reply: Reply | None = None) -> Entry:
        """Take an earlier change out of its file, whatever has become of its commit."""
        async with self.turn(finding.workspace):
            case, root = await load_case(self._db, finding.id), self._roots[finding.workspace]
            if case is None:
                raise Problem("revert-unknown", sha=applied.sha[:7])
            _refuse_if_taken_back(case, applied)
            now, destination = patching.load(root, applied.file), await Destination.find(root, applied.file)
            if (file := destination.file) is None:
                raise Problem("revert-commit-missing", sha=applied.sha[:7])
            await file.refuse_if_busy()
            fix = case.patches.get(applied.patch)
            new = await undo_applied(file, applied, fix, now)
            to_commit = None
            if destination.publishes:  # and there is no card to say so
                if destination.tracking is not Tracking.HIDDEN:
                    raise Problem("patch-target-private", file=applied.file)
                committed = Document.of(await file.content("HEAD"))
                to_commit = Document.of(await undo_applied(file, applied, fix, committed))
            entry = Entry(Verb.REVERTED, case.id, file=applied.file, undoes=applied.id)
            message = f"reflect: revert the fix for {case.id}\n\nThis reverts commit {applied.sha}.\n"
            return await self._change(destination, _Job(case.finding, entry, message, now.data, new, reply, to_commit))

    async def _change(self, destination: Destination, job: _Job) -> Entry:
        """Build the commits, store the intent, replace the file, move the branch, and return the record."""
        file, workspace = destination.file, job.finding.workspace
        assert file is not None
        mark = f"Reflect-Change: {secrets.token_hex(8)}"  # by which recovery knows the commit
        staged = await file.staged()
        plan = await _plan(file, destination.branch, staged, job, mark)
        old_blob, new_blob = await commit.exact_blob(file, job.old), await commit.exact_blob(file, job.new)
        # All that takes room or time comes before the file is touched.
        built, folder = await commit.build(file, plan), await file.folder()
        await commit.wait_until_unlocked(file, plan.ref)
        if await file.branch() != destination.branch:
            raise Problem("destination-changed")
        intent = Intent(
            entry=replace(job.entry, masked=plan.is_masked),
            pattern=job.finding.pattern,
            mark=mark,
            index_entry=staged.entry,
            old_blob=old_blob,
            new_print=recovery.content_hash(job.new),
            new_blob=new_blob,
            plan=plan,
            parent=built.parent,
            reply=job.reply,
        )
        await self._db.remember(f"{_INTENT} {workspace}", intent)

        failure: Exception = Problem("file-changed-meanwhile", file=job.entry.file)
        try:
            with live.replaced(file.top / file.name, job.old, job.new, keep_in=folder):
                await commit.stage(file, plan.versions[-1], plan.flags)
                await commit.land(file, plan, built)
        except live.Crossed as crossed:
            failure = crossed
            intent = replace(intent, entry=replace(intent.entry, kept=crossed.kept))
        except Exception as error:  # whatever it was, the repository alone says whether the commit was made
            failure = error
        if (recorded := await self._settle(workspace, intent)) is None:
            raise failure
        return recorded

    async def _settle(self, workspace: str, intent: Intent) -> Entry | None:
        """End the change under way, one way or the other. Returns its record if it was committed."""
        key, root, name = f"{_INTENT} {workspace}", self._roots[workspace], intent.entry.file
        if not root.is_dir():
            raise Problem("workspace-missing", path=str(root))
        try:
            file = await GitFile.find(patching.resolve(root, name))
            landed = await recovery.settle(file, intent) if file else None
        except LostTrack:
            await self._db.forget(key)
            raise
        except (live.Crossed, ForeignRepository):
            raise
        except (Problem, OSError) as error:
            raise Problem("change-unsettled", file=name, cause=_cause(error)) from error
        if landed is None:
            await self._db.forget(key)
            return None
        try:
            return await self._record(workspace, intent, landed)
        except Problem as problem:
            raise Unrecorded("change-unrecorded", file=name, sha=landed.sha[:7], cause=_cause(problem)) from problem

    async def _record(self, workspace: str, intent: Intent, landed: Landed) -> Entry:
        """Swap the intent for its journal entry, and queue the reply, in one transaction."""
        async with self._db.transaction():
            await self._db.forget(f"{_INTENT} {workspace}")
            finding_id = (await findings.by_name(self._db, workspace))[intent.pattern]
            await findings.offer(self._db, finding_id, None)
            await finding_parts.set_measure(self._db, finding_id, None)
            entry = replace(intent.entry, finding=finding_id, sha=landed.sha, swept=landed.swept)
            entry = await journal.add(self._db, entry)
            if intent.reply:
                await outbox.add(self._db, Push(reply=replace(intent.reply, entry=entry.id)))
            return entry


async def _plan(file: GitFile, branch: str, staged: Staged, job: _Job, mark: str) -> commit.Plan:
    """List the file's versions that the commits go through, from the committed one to the changed one."""
    ref = f"refs/heads/{branch}"
    committed = await file.entry(await file.tip(ref))
    versions = [committed]
    contents = [job.to_commit.data] if job.to_commit else [job.old, job.new]
    if not job.to_commit and staged.entry not in ("", committed):  # a staged version is somebody's work too
        versions.append(staged.entry)
    known = await file.content_of(committed)
    staged_contents = [await file.content_of(entry) for entry in versions[1:]]
    is_masked = any(masking.has_new_secret(data, known) for data in (*staged_contents, *contents))
    flags = staged.flags
    if is_masked:
        versions, contents = [committed], [masking.masked(data) for data in (*staged_contents, *contents)]
        if not staged.entry:  # or tracking the file would hand its secret to the agent's next `git commit -a`
            flags = ("--skip-worktree",)
    versions += await commit.entries_for(file, staged, *contents)
    return commit.Plan(ref, tuple(versions), f"{job.message}\n{mark}", flags, is_masked)


def _refuse_if_taken_back(case: Case, applied: Entry) -> None:
    for entry in case.journal:
        if entry.undoes == applied.id:
            raise Problem("revert-already", sha=applied.sha[:7], later=entry.sha[:7])
    if later := case.made_again(applied):
        raise Problem("revert-superseded", sha=applied.sha[:7], later=later.sha[:7])


async def _create_repository(root: Path, name: str) -> Destination:
    refuse_if_foreign(root)
    (await git(root, "init", "-q")).checked()
    return await Destination.find(root, name)


def _verb_for(offered: patch.Patch) -> Verb:
    if offered.kind is PatchKind.REMOVAL:
        return Verb.REMOVED
    return Verb.APPLIED_EDITED if offered.author is Author.OWNER else Verb.APPLIED


def _message(case: Case, title: str) -> str:
    """Word the commit's message. Raises a Problem if it would hold a secret."""
    pattern = case.finding.pattern
    if any(redact(text) != text for text in (title, pattern)):  # before a cut can halve a secret
        raise Problem("message-holds-secret")
    return f"reflect: {one_line(title, 100)}\n\nFinding: {case.id} [{one_line(pattern)}]"


def _cause(error: Problem | OSError) -> str:
    return str(error.phrase.values.get("cause", error.phrase.key) if isinstance(error, Problem) else error)
