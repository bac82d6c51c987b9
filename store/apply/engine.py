"""Apply and revert: one finding, one file or job, one commit. A change is whole and recorded, or absent."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Protocol

from store.apply.file_changer import FileChanger
from store.apply.jobs.changer import JobChanger
from store.apply.jobs.target import AgentJobs
from store.apply.recording import Decision
from store.files.destination import Approval
from store.files.folder import StateFolder
from store.records.case import Case
from store.records.entry import Entry, Verb
from store.records.finding import Finding
from store.records.job import TARGET_PREFIX, job_id_of
from store.records.patch import Author, Patch, PatchKind
from store.sqlite.cases import load_case
from store.sqlite.database import Database
from store.sqlite.outbox import Reply
from store.text.clean import one_line
from store.text.problem import Problem
from store.text.redact import redact

_LOCK_WAIT_SECONDS = 30


class Changer(Protocol):
    """Changes one kind of target in one workspace. The engine holds the lock for decisions meanwhile."""

    async def apply(self, decision: Decision, offered: Patch, approval: Approval, cap: int | None) -> Entry: ...

    async def revert(self, decision: Decision, applied: Entry, fix: Patch | None) -> Entry: ...


class Engine:
    """Makes the commits that the owner has approved, one at a time."""

    def __init__(
        self, db: Database, folder: StateFolder, roots: Mapping[str, Path], jobs: Mapping[str, AgentJobs]
    ) -> None:
        """`roots` has each workspace's path, and `jobs` its jobs, by its name."""
        self._db = db
        self._folder = folder
        self._files = {name: FileChanger(db, name, roots[name]) for name in roots}
        self._jobs = {name: JobChanger(db, folder, name, jobs[name]) for name in roots}

    async def recover(self, workspace: str) -> None:
        """Finish or take back the change that a kill interrupted in this workspace, if there is one."""
        if await self.is_under_way(workspace):
            async with self.turn(workspace):
                await self._jobs[workspace].settle()  # again, so that a failure is told

    async def is_under_way(self, workspace: str) -> bool:
        """Whether a change in this workspace was begun, and is neither recorded nor taken back."""
        return await self._files[workspace].is_under_way() or await self._jobs[workspace].is_under_way()

    @asynccontextmanager
    async def turn(self, workspace: str) -> AsyncIterator[None]:
        """Hold the lock that keeps out every other decision, in any process. An interrupted change is settled first."""
        if workspace not in self._files:
            raise Problem("workspace-unknown", name=workspace)
        async with self._folder.lock("apply", wait=_LOCK_WAIT_SECONDS):
            try:
                await self._files[workspace].settle()
                with suppress(Problem):  # an unreadable list of jobs must not block other decisions
                    await self._jobs[workspace].settle()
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
            case = await load_case(self._db, finding.id)
            if case is None or not case.standing.undecided:
                raise Problem("finding-not-open")
            if (offered := case.patch) is None:
                raise Problem("diff-changed")
            if offered.file not in caps:
                raise Problem("patch-target-forbidden", file=offered.file)
            entry = Entry(_verb_for(offered), case.id, file=offered.file, patch=offered.id, card=approval.card)
            decision = Decision(entry, case.finding.pattern, _message(case, title), reply)
            changer = self._changer_of(finding.workspace, offered.file)
            return await changer.apply(decision, offered, approval, caps[offered.file])

    async def pause(self, finding: Finding, job_id: str, card: str, title: str, reply: Reply | None) -> Entry:
        """Answer the finding by pausing a job. `card` is the token of the card on which that was decided."""
        async with self.turn(finding.workspace):
            case = await load_case(self._db, finding.id)
            if case is None or not case.standing.undecided:
                raise Problem("finding-not-open")
            entry = Entry(Verb.PAUSED, case.id, file=TARGET_PREFIX + job_id, card=card)
            decision = Decision(entry, case.finding.pattern, _message(case, title), reply)
            return await self._jobs[finding.workspace].pause(decision)

    async def revert(self, finding: Finding, applied: Entry, reply: Reply | None = None) -> Entry:
        """Take an earlier change out of its file or job, whatever has become of its commit."""
        async with self.turn(finding.workspace):
            case = await load_case(self._db, finding.id)
            if case is None:
                raise Problem("revert-unknown", sha=applied.sha[:7])
            _refuse_if_taken_back(case, applied)
            fix = case.patches.get(applied.patch)
            entry = Entry(Verb.REVERTED, case.id, file=applied.file, undoes=applied.id)
            message = f"reflect: revert the fix for {case.id}\n\nThis reverts commit {applied.sha}.\n"
            decision = Decision(entry, case.finding.pattern, message, reply)
            return await self._changer_of(finding.workspace, applied.file).revert(decision, applied, fix)

    def _changer_of(self, workspace: str, target: str) -> Changer:
        return self._jobs[workspace] if job_id_of(target) else self._files[workspace]


def _refuse_if_taken_back(case: Case, applied: Entry) -> None:
    for entry in case.journal:
        if entry.undoes == applied.id:
            raise Problem("revert-already", sha=applied.sha[:7], later=entry.sha[:7])
    if later := case.made_again(applied):
        raise Problem("revert-superseded", sha=applied.sha[:7], later=later.sha[:7])


def _verb_for(offered: Patch) -> Verb:
    if offered.kind is PatchKind.REMOVAL:
        return Verb.REMOVED
    return Verb.APPLIED_EDITED if offered.author is Author.OWNER else Verb.APPLIED


def _message(case: Case, title: str) -> str:
    """Word the commit's message. Raises a Problem if it would hold a secret."""
    pattern = case.finding.pattern
    if any(redact(text) != text for text in (title, pattern)):  # before a cut can halve a secret
        raise Problem("message-holds-secret")
    return f"reflect: {one_line(title, 100)}\n\nFinding: {case.id} [{one_line(pattern)}]"
