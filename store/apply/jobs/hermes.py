"""Hermes: `hermes cron`, which takes the scheduler's lock, scans a new prompt, and needs no gateway."""

from store.apply.jobs import way
from store.records.job import Job
from store.text.clean import decode

SIDE_EFFECT = ""


def require(job: Job) -> None:
    way.find_program("hermes", job)


async def set_prompt(job: Job, prompt: str) -> None:
    await _cron(job, "edit", f"--prompt={prompt}")


async def set_enabled(job: Job, enabled: bool) -> None:
    await _cron(job, "resume" if enabled else "pause")


async def _cron(job: Job, *arguments: str) -> None:
    home = way.home_of(job)
    profile = []
    if (home / "active_profile").exists():  # Hermes would go to that profile, whatever HERMES_HOME says
        profile = ["--profile", "default"]
    answer = await way.run(
        job, "hermes", *profile, "cron", *arguments, "--", job.id, variables={"HERMES_HOME": str(home)}
    )
    said = decode(answer.output)
    if answer.code or said.startswith(("Failed to", "Job not found")):  # it exits with 0 when it refuses
        raise way.refusal(job, said or answer.error[-300:])
