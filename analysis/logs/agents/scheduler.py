"""What an agent's module says about that agent's scheduled jobs, and what the modules share in reading them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path

from analysis.logs.agents.files import Record, parse_json, read_object, read_small
from analysis.logs.agents.log import Log
from analysis.logs.agents.values import object_at, objects_in, seconds_of, text_of
from analysis.logs.workspace import Workspace
from store.records.event import Kind
from store.records.job import Job, JobRun, Schedule, thread_of_job
from store.text.clean import one_line, visible
from store.text.problem import Problem
from store.text.redact import redact, redact_name

JOBS_FILE = "jobs.json"

_NAME_CHARACTERS = 100


@dataclass(frozen=True)
class Scheduler:
    """How to find and read one agent's jobs."""

    find_stores: Callable[[Workspace], Iterable[Path]]  # the files that list jobs, as far as they exist
    read_store: Callable[[Workspace, Path], Iterable[Job]]  # without their runs, which take longer to read
    read_runs: Callable[[Workspace], Iterable[Job]]  # each job that has any on record, with only its id, name and runs
    send_tool: str  # with which the agent sends a message itself
    quiet_replies: tuple[str, ...]  # with which a run says that it has nothing to deliver
    run_command: str = ""  # that runs a job at once, given its id
    # Given a prompt, the words for which the agent would refuse it, if any.
    refused_for: Callable[[str], str] | None = None
    watchdog: re.Pattern[str] | None = None  # the error of a run that was killed while the model was still answering


def cron_folders(workspace: Workspace, *homes: Path) -> list[Path]:
    """The `cron` folders of the homes, and the one that is in or beside the logs where the owner has named those."""
    named = [workspace.sessions, workspace.sessions.parent] if workspace.sessions else []
    folders = dict.fromkeys((home / "cron").resolve() for home in [*homes, *named])
    return [folder for folder in folders if folder.is_dir()]


def listed_in(store: Path) -> list[Record]:
    """The jobs in a `jobs.json`. Raises a Problem if it is there and cannot be read."""
    try:
        content = parse_json(read_small(store))
    except FileNotFoundError:
        return []
    except (OSError, ValueError) as error:
        raise Problem("jobs-unreadable", file=visible(str(store)), cause=one_line(redact(str(error)))) from error
    jobs = content.get("jobs", []) if isinstance(content, dict) else content
    if not isinstance(jobs, list):
        raise Problem("jobs-not-listed", file=visible(str(store)))
    return [job for job in objects_in(jobs) if job.get("id")]


def jobs_in(folder: Path) -> dict[str, Record]:
    """The jobs in a `cron` folder by their ids, or none if their list cannot be read."""
    return {str(job.get("id")): job for job in objects_in(read_object(folder / JOBS_FILE).get("jobs"))}


def shown_name(name: object, job_id: str) -> str:
    return one_line(redact_name(text_of(name)), _NAME_CHARACTERS) or one_line(job_id, _NAME_CHARACTERS)


def number_of(value: object) -> float:
    """A positive number, or 0 for anything else."""
    return value if isinstance(value, int | float) and not isinstance(value, bool) and value > 0 else 0


def listed_job(listed: Record, store: Path, zone: tzinfo) -> Job:
    """All of a job that nanobot and OpenClaw list alike."""
    payload, state = object_at(listed, "payload"), object_at(listed, "state")
    return Job(
        str(listed["id"]),
        shown_name(listed.get("name"), str(listed["id"])),
        store,
        enabled=listed.get("enabled") is not False,
        schedule=_schedule(object_at(listed, "schedule"), zone),
        prompt=text_of(payload.get("message") or payload.get("text")),
        last_run=seconds_of(state.get("lastRunAtMs"), zone),
        next_run=seconds_of(state.get("nextRunAtMs"), zone),
    )


def _schedule(listed: Record, zone: tzinfo) -> Schedule:
    match listed.get("kind"):
        case "cron":
            return Schedule(cron=text_of(listed.get("expr")), zone=text_of(listed.get("tz")))
        case "every":
            return Schedule(every=number_of(listed.get("everyMs")) / 1000)
        case "at":
            return Schedule(once_at=seconds_of(listed.get("at") or listed.get("atMs"), zone) or 0.0)
    return Schedule()


def add_failure(log: Log, job_id: str, name: str, key: str, run: JobRun, model: object = "") -> None:
    """Record a run that went wrong. `key` tells it from the job's other runs."""
    log.thread(thread_of_job(job_id), scheduled=True)
    log.cursor.model = ""  # a run that names no model may not have had the previous one's
    log.answered_by(model)
    log.add(Kind.JOB_FAILURE, f"cron {job_id} {key}", run.at, run.error, target=name or job_id)
    log.events[-1].ending = run.ending
