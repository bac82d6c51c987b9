"""The two things about a job that reflect changes. Each can be read as text, replaced, and read back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from store.apply.jobs import WAYS
from store.apply.jobs.way import Way, home_of
from store.files.patching import Document
from store.records.job import Job
from store.text.clean import fingerprint
from store.text.problem import Problem

ENABLED, PAUSED = Document.of(b"enabled"), Document.of(b"paused")


class Setting(StrEnum):
    PROMPT = "prompt"
    STATE = "state"  # ENABLED or PAUSED

    def of(self, job: Job) -> Document:
        if self is Setting.PROMPT:
            return Document.of(job.prompt.encode())
        return ENABLED if job.enabled else PAUSED

    async def write(self, way: Way, job: Job, new: Document) -> None:
        if self is Setting.PROMPT:
            await way.set_prompt(job, (new.data or b"").decode(errors="replace"))
        else:
            await way.set_enabled(job, new == ENABLED)


@dataclass(frozen=True)
class AgentJobs:
    """One workspace's jobs. `read` gives them as they are now, or raises a Problem."""

    agent: str
    read: Callable[[], Sequence[Job]]
    only_around: Path | None = None  # if set, a store may be a copy unless its agent's folder holds this one

    def find(self, job_id: str) -> Job | None:
        for job in self.read():
            if job.id == job_id and job.store:
                return job
        return None

    def job(self, job_id: str) -> Job:
        if (job := self.find(job_id)) is None:
            raise Problem("job-gone")
        return job

    def way_for(self, job: Job) -> Way:
        """The agent's way to change this job. Raises a Problem that says why there is none."""
        if job.store is None:
            raise Problem("job-gone")
        if job.built_in or self.agent not in WAYS:
            raise Problem("job-built-in", job=job.name)
        if self.only_around and not self.only_around.resolve().is_relative_to(home_of(job).resolve()):
            raise Problem("job-store-copied", file=str(job.store))
        WAYS[self.agent].require(job)
        return WAYS[self.agent]


def place_hash(job: Job) -> str:
    """A hash of the job's store and whole prompt, which ties a decision to the job as it was then."""
    return fingerprint(f"{job.store}\n{job.prompt}")
