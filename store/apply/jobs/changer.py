"""One change to one job: whole and recorded, or absent.

An intent goes into the database, the agent is asked, and the job is read back. Only what is then found in the job is
committed and recorded. A request can outlive a killed reflect, so its intent is kept until it can no longer arrive.
"""

import asyncio
import time
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from store.apply import recording
from store.apply.jobs import ledger
from store.apply.jobs.target import ENABLED, PAUSED, AgentJobs, Setting, place_hash
from store.apply.jobs.way import Unanswered
from store.apply.recording import Decision, Unrecorded
from store.apply.undo import contains_change, undo_applied
from store.files import patching
from store.files.destination import Approval
from store.files.folder import StateFolder
from store.files.git import GitFile
from store.files.patching import Document
from store.records.entry import Entry, Verb
from store.records.job import Job, job_id_of
from store.records.patch import Patch
from store.sqlite.database import Database
from store.text.problem import Problem
from store.text.redact import redacted_lines, secret_spans

_INTENTS = "job changes under way in"
_ARRIVAL_SECONDS = 300  # well beyond every time limit of the ways and of the agents' programs


class Intent(Struct, frozen=True):
    """A change that the agent was asked for, or was about to be. Its texts are redacted."""

    decision: Decision
    setting: Setting
    before: str
    after: str
    mark: str  # in the commit's message

    @property
    def job_id(self) -> str:
        return job_id_of(self.decision.entry.file)

    def is_in(self, job: Job) -> bool:
        """Whether the job has this change, whatever else has been edited since."""
        now = _as_recorded(self.setting.of(job))
        return contains_change(*(Document.of(text.encode()) for text in (self.before, self.after, now)))


@dataclass(frozen=True)
class JobChanger:
    """Changes the jobs of one workspace. The caller must hold the lock for decisions."""

    db: Database
    folder: StateFolder
    workspace: str
    jobs: AgentJobs

    async def apply(self, decision: Decision, offered: Patch, approval: Approval, cap: int | None) -> Entry:
        job = await self._job(offered.file)
        change = patching.check(offered, Setting.PROMPT.of(job), cap)
        if change.diff_hash != approval.diff:
            raise Problem("diff-changed")
        if place_hash(job) != approval.destination:
            raise Problem("job-changed", job=job.name)
        return await self._change(decision, job, Setting.PROMPT, Document.of(change.after))

    async def pause(self, decision: Decision) -> Entry:
        job = await self._job(decision.entry.file)
        if not job.enabled:
            raise Problem("job-paused-already", job=job.name)
        return await self._change(decision, job, Setting.STATE, PAUSED)

    async def revert(self, decision: Decision, applied: Entry, fix: Patch | None) -> Entry:
        job = await self._job(applied.file)
        if applied.verb is Verb.PAUSED:
            if job.enabled:
                raise Problem("job-resumed-already", job=job.name)
            return await self._change(decision, job, Setting.STATE, ENABLED)
        file = await self._ledger_file(job.id, Setting.PROMPT)
        margin = job.prompt.removesuffix(job.prompt.lstrip())  # the ledger does not have it
        try:
            undone = await undo_applied(file, applied, fix, Document.of(job.prompt.lstrip().encode()))
        except Problem as problem:
            if not problem.phrase.key.startswith("revert-"):  # those speak of a file and its branch
                raise
            raise Problem("job-revert-conflict", job=job.name) from problem
        return await self._change(decision, job, Setting.PROMPT, Document.of(margin.encode() + (undone or b"")))

    async def is_under_way(self) -> bool:
        return bool(await self._intents())

    async def settle(self) -> None:
        """Record each interrupted change that has reached its job, and forget those that no longer can."""
        for intent in (await self._intents()).values():
            is_overdue = abs(time.time() - intent.decision.entry.at) > _ARRIVAL_SECONDS
            if await self._record_if_made(intent) is None and is_overdue:
                await self._keep(intent.job_id, None)

    async def _change(self, decision: Decision, job: Job, setting: Setting, new: Document) -> Entry:
        way, old = self.jobs.way_for(job), setting.of(job)
        if not new.text.strip():
            raise Problem("job-prompt-empty", job=job.name)
        is_masked = bool(secret_spans(old.text))
        decision = replace(decision, entry=replace(decision.entry, note=job.name, masked=is_masked))
        intent = Intent(decision, setting, _as_recorded(old), _as_recorded(new), recording.new_mark())
        if intent.before == intent.after:  # it is all under a mask, so it could not be read back
            raise Problem("patch-holds-secret")
        earlier = (await self._intents()).get(job.id)
        if earlier and earlier.after != intent.after:  # whichever arrived last would undo the other
            raise Problem("job-busy", job=job.name)
        await self._ledger_file(job.id, setting)  # without git, nothing is changed
        await self._keep(job.id, intent)

        failure = Problem("job-not-changed", job=job.name)
        try:
            await setting.write(way, job, new)
        except Problem as problem:  # whatever the agent said, the job alone says whether it was changed
            failure = problem
        if recorded := await self._record_if_made(intent):
            return recorded
        if not isinstance(failure, Unanswered):
            await self._keep(job.id, earlier)
        raise failure

    async def _record_if_made(self, intent: Intent) -> Entry | None:
        decision = intent.decision
        try:
            job = await asyncio.to_thread(self.jobs.find, intent.job_id)
        except Problem as problem:
            raise Problem("job-unsettled", job=decision.entry.note, cause=recording.cause_of(problem)) from problem
        if job is None or not intent.is_in(job):
            return None
        try:
            file = await self._ledger_file(job.id, intent.setting)
            sha = await ledger.add(file, intent.before, intent.after, decision.message, intent.mark)
            async with self.db.transaction():
                await self._keep(job.id, None)
                # It counts from now, since a run that began while the agent was being asked had the old prompt.
                entry = replace(decision.entry, sha=sha, at=time.time())
                return await recording.record(self.db, self.workspace, decision.pattern, entry, decision.reply)
        except (Problem, OSError) as error:
            raise Unrecorded("job-unrecorded", job=job.name, cause=recording.cause_of(error)) from error

    async def _intents(self) -> dict[str, Intent]:
        """The changes under way, by their job's id."""
        return await self.db.recall(f"{_INTENTS} {self.workspace}", dict[str, Intent]) or {}

    async def _keep(self, job_id: str, intent: Intent | None) -> None:
        """Make this the job's intent, or leave it with none."""
        intents = await self._intents()
        intents.pop(job_id, None)
        if intent:
            intents[job_id] = intent
        await self.db.remember(f"{_INTENTS} {self.workspace}", intents)

    async def _job(self, target: str) -> Job:
        return await asyncio.to_thread(self.jobs.job, job_id_of(target))

    async def _ledger_file(self, job_id: str, setting: Setting) -> GitFile:
        return await ledger.open_file(self.folder, self.workspace, f"{job_id}.{setting}")


def _as_recorded(document: Document) -> str:
    """The text without its secrets, and without the white space at its ends, which some agents strip."""
    return "\n".join(redacted_lines(document.text)).strip() + "\n"
