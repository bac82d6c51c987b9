"""`reflect jobs`: the scheduled jobs and how their runs went, for a person or for a program."""

from typing import Any

from bot.app.application import App
from bot.app.config import ConfigFile
from bot.app.jobs import ListedJob, listed_jobs
from bot.app.upgrading import rebuild_findings
from bot.cards.jobs import jobs_card
from bot.terminal.screen import print_blocks, print_json, tell
from store.records.event import Ending
from store.records.job import Schedule
from store.sqlite.audit import iso


async def main(config_file: ConfigFile, *, workspace: str | None, json: bool) -> bool:
    async with App.open(config_file.load_or_discover(), only=workspace) as app:
        await rebuild_findings(app)
        jobs, problems = await listed_jobs(app)
        if json:
            print_json(list(map(_as_json, jobs)))
        elif jobs or not problems:
            print_blocks(jobs_card(app, jobs, None).blocks)
        tell(*(app.say.phrase(problem.phrase) for problem in problems), error=True)
    return not problems


def _as_json(listed: ListedJob) -> dict[str, Any]:
    job = listed.job
    return {
        "workspace": listed.workspace.name,
        "id": job.id,
        "name": job.name,
        "enabled": job.enabled if job.store else None,
        "schedule": _schedule(job.schedule),
        "last_run": iso(job.last_run) if job.last_run else None,
        "runs": len(listed.week),
        "failed": listed.count(Ending.FAILED),
        "undelivered": listed.count(Ending.UNDELIVERED),
        "tokens": listed.tokens,
        "findings": [case.id for case in listed.findings],
    }


def _schedule(schedule: Schedule) -> str | None:
    if schedule.every:
        return f"every {schedule.every:.0f}s"
    if schedule.once_at:
        return f"at {iso(schedule.once_at)}"
    return f"{schedule.cron} {schedule.zone}".strip() or None
