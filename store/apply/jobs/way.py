"""What each agent's module offers, and running an agent's program."""

import asyncio
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Protocol

from store.files.git import Answer, refuse_if_foreign
from store.records.job import Job
from store.text.clean import decode, one_line, visible
from store.text.problem import Problem
from store.text.redact import redact

_PROGRAM_SECONDS = 90  # Hermes waits up to 30 for its lock, and a small server starts these programs slowly


class Way(Protocol):
    """An agent's own way to change a job. Its word that it did so is not believed: the caller reads the job back."""

    SIDE_EFFECT: str  # the message that says what else a new prompt changes, if anything

    def require(self, job: Job) -> None:
        """Raise a Problem that says why this way is not available. It starts no program and opens no connection."""

    async def set_prompt(self, job: Job, prompt: str) -> None: ...

    async def set_enabled(self, job: Job, enabled: bool) -> None: ...


class Unanswered(Problem):
    """The agent may have got the request, and may yet carry it out."""


def home_of(job: Job) -> Path:
    """The agent's folder that the job belongs to. Every agent has its store one folder down."""
    assert job.store is not None
    return job.store.parents[1]


def environment() -> dict[str, str]:
    """reflect's variables, without its own token and key."""
    return {name: value for name, value in os.environ.items() if not name.startswith("REFLECT_")}


def find_program(name: str, job: Job) -> str:
    """The path of the agent's program, if it may be run for this job."""
    refuse_if_foreign(home_of(job))
    # Installers put it into ~/.local/bin, which a service's PATH lacks.
    path = shutil.which(name) or shutil.which(name, path=Path.home() / ".local" / "bin")
    if path is None:
        raise Problem("job-program-missing", program=name)
    return path


async def run(job: Job, name: str, *arguments: str, variables: Mapping[str, str]) -> Answer:
    """Run the agent's program, with no shell. A non-zero exit status is returned, not raised."""
    program = find_program(name, job)
    try:
        process = await asyncio.create_subprocess_exec(
            program, *arguments, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, env=environment() | dict(variables)
        )
    except (OSError, ValueError) as error:
        raise refusal(job, str(error)) from error
    try:
        output, complaint = await asyncio.wait_for(process.communicate(), _PROGRAM_SECONDS)
    except TimeoutError:
        process.kill()
        raise Unanswered("job-unanswered", job=job.name) from None
    return Answer(await process.wait(), output, decode(complaint))


def refusal(job: Job, words: str) -> Problem:
    """The Problem that passes on the agent's own words."""
    return Problem("job-refused", job=job.name, cause=one_line(redact(visible(words)), 300))
