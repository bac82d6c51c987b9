"""One change to one file: whole and recorded, or absent.

The commits are built first, on no branch. Then an intent goes into the database, the file is replaced,
and the branch moves. Whoever next takes the lock, after a failure or a kill, settles the intent.
"""

from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from store.apply import commit, live, recording, recovery
from store.apply.recording import Decision, Unrecorded
from store.apply.recovery import Intent, Landed, LostTrack
from store.apply.undo import undo_applied
from store.files import masking, patching
from store.files.destination import Approval, Destination, Tracking
from store.files.git import ForeignRepository, GitFile, Staged, git, refuse_if_foreign
from store.files.patching import Document
from store.records.entry import Entry
from store.records.patch import Patch
from store.sqlite.database import Database
from store.text.problem import Problem


@dataclass(frozen=True)
class _Edit:
    """One change to make: the file's content before and after, and what to record of it."""

    decision: Decision
    old: bytes | None
    new: bytes | None
    to_commit: Document | None = None  # in place of `new`, and with no checkpoint, to keep private lines out


class FileChanger:
    """Changes the files of one workspace. The caller must hold the lock for decisions."""

    def __init__(self, db: Database, workspace: str, root: Path) -> None:
        self._db = db
        self._workspace = workspace
        self._root = root
        self._key = f"change under way in {workspace}"

    async def apply(self, decision: Decision, offered: Patch, approval: Approval, cap: int | None) -> Entry:
        change = patching.check(offered, patching.load(self._root, offered.file), cap)
        if change.diff_hash != approval.diff:
            raise Problem("diff-changed")
        destination = await Destination.find(self._root, offered.file)
        if destination.file:
            await destination.file.refuse_if_busy()
        if destination.place_hash != approval.destination:
            raise Problem("destination-changed")
        if destination.file is None:
            destination = await _create_repository(self._root, offered.file)
        return await self._change(destination, _Edit(decision, change.before.data, change.after))

    async def revert(self, decision: Decision, applied: Entry, fix: Patch | None) -> Entry:
        now, destination = patching.load(self._root, applied.file), await Destination.find(self._root, applied.file)
        if (file := destination.file) is None:
            raise Problem("revert-commit-missing", sha=applied.sha[:7])
        await file.refuse_if_busy()
        new = await undo_applied(file, applied, fix, now)
        to_commit = None
        if destination.publishes:  # and there is no card to say so
            if destination.tracking is not Tracking.HIDDEN:
                raise Problem("patch-target-private", file=applied.file)
            committed = Document.of(await file.content("HEAD"))
            to_commit = Document.of(await undo_applied(file, applied, fix, committed))
        return await self._change(destination, _Edit(decision, now.data, new, to_commit))

    async def is_under_way(self) -> bool:
        return await self._db.recall(self._key, Intent) is not None

    async def settle(self) -> None:
        """Finish or take back the change that was interrupted, if there is one."""
        if intent := await self._db.recall(self._key, Intent):
            await self._settle(intent)

    async def _change(self, destination: Destination, edit: _Edit) -> Entry:
        """Build the commits, store the intent, replace the file, move the branch, and return the record."""
        file, decision = destination.file, edit.decision
        assert file is not None
        mark = recording.new_mark()
        staged = await file.staged()
        plan = await _plan(file, destination.branch, staged, edit, mark)
        old_blob, new_blob = await commit.exact_blob(file, edit.old), await commit.exact_blob(file, edit.new)
        # All that takes room or time comes before the file is touched.
        built, folder = await commit.build(file, plan), await file.folder()
        await commit.wait_until_unlocked(file, plan.ref)
        if await file.branch() != destination.branch:
            raise Problem("destination-changed")
        intent = Intent(
            entry=replace(decision.entry, masked=plan.is_masked),
            pattern=decision.pattern,
            mark=mark,
            index_entry=staged.entry,
            old_blob=old_blob,
            new_print=recovery.content_hash(edit.new),
            new_blob=new_blob,
            plan=plan,
            parent=built.parent,
            reply=decision.reply,
        )
        await self._db.remember(self._key, intent)

        failure: Exception = Problem("file-changed-meanwhile", file=decision.entry.file)
        try:
            with live.replaced(file.top / file.name, edit.old, edit.new, keep_in=folder):
                await commit.stage(file, plan.versions[-1], plan.flags)
                await commit.land(file, plan, built)
        except live.Crossed as crossed:
            failure = crossed
            intent = replace(intent, entry=replace(intent.entry, kept=crossed.kept))
        except Exception as error:  # whatever it was, the repository alone says whether the commit was made
            failure = error
        if (recorded := await self._settle(intent)) is None:
            raise failure
        return recorded

    async def _settle(self, intent: Intent) -> Entry | None:
        """End the change under way, one way or the other. Returns its record if it was committed."""
        root, name = self._root, intent.entry.file
        if not root.is_dir():
            raise Problem("workspace-missing", path=str(root))
        try:
            file = await GitFile.find(patching.resolve(root, name))
            landed = await recovery.settle(file, intent) if file else None
        except LostTrack:
            await self._db.forget(self._key)
            raise
        except (live.Crossed, ForeignRepository):
            raise
        except (Problem, OSError) as error:
            raise Problem("change-unsettled", file=name, cause=recording.cause_of(error)) from error
        if landed is None:
            await self._db.forget(self._key)
            return None
        try:
            return await self._record(intent, landed)
        except Problem as problem:
            raise Unrecorded(
                "change-unrecorded", file=name, sha=landed.sha[:7], cause=recording.cause_of(problem)
            ) from problem

    async def _record(self, intent: Intent, landed: Landed) -> Entry:
        """Swap the intent for its journal entry, and queue the reply, in one transaction."""
        async with self._db.transaction():
            await self._db.forget(self._key)
            entry = replace(intent.entry, sha=landed.sha, swept=landed.swept)
            return await recording.record(self._db, self._workspace, intent.pattern, entry, intent.reply)


async def _plan(file: GitFile, branch: str, staged: Staged, edit: _Edit, mark: str) -> commit.Plan:
    """List the file's versions that the commits go through, from the committed one to the changed one."""
    ref = f"refs/heads/{branch}"
    committed = await file.entry(await file.tip(ref))
    versions = [committed]
    contents = [edit.to_commit.data] if edit.to_commit else [edit.old, edit.new]
    if not edit.to_commit and staged.entry not in ("", committed):  # a staged version is somebody's work too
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
    return commit.Plan(ref, tuple(versions), f"{edit.decision.message}\n{mark}", flags, is_masked)


async def _create_repository(root: Path, name: str) -> Destination:
    refuse_if_foreign(root)
    (await git(root, "init", "-q")).checked()
    return await Destination.find(root, name)
