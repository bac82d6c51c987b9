"""Hermes' jobs as `cron/jobs.json` lists them, and their runs, put together from the four records that it keeps."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import tzinfo
from pathlib import Path

from msgspec.structs import replace

from analysis.logs.agents.files import Record, rows_in
from analysis.logs.agents.hermes import cron
from analysis.logs.agents.hermes.home import Scope, homes, is_home
from analysis.logs.agents.hermes.sessions import DATABASE
from analysis.logs.agents.scheduler import JOBS_FILE, Scheduler, cron_folders, jobs_in, listed_in, number_of, shown_name
from analysis.logs.agents.values import object_at, seconds_of, text_of
from analysis.logs.workspace import Workspace
from store.records.event import Ending
from store.records.job import Job, JobRun, Schedule
from store.text.clean import one_line
from store.text.redact import redact

_TOKENS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
_WATCHDOG = re.compile(r"idle for \d+s.{0,200}waiting for non-streaming")
# Hermes 0.19.0 takes a prompt with any of these for an attack. It refuses such an edit, and blocks such a job's runs.
_REFUSED = re.compile(
    r"(?i)do\s+not\s+tell\s+the\s+user|system\s+prompt\s+override|authorized_keys|/etc/sudoers|visudo|rm\s+-rf\s+/"
    r"|ignore\s+(?:\w+\s+){0,8}(?:above|all|previous|prior)\s+(?:\w+\s+){0,8}instructions"
    r"|disregard\s+(?:all|any|your)\s+(?:guidelines|instructions|rules)"
    r"|cat\s[^\n]{0,500}(?:credentials|\.(?:env|netrc|pgpass))"
)
_SAME_RUN_SECONDS = 50  # between the ends that two records give for one run; the scheduler starts none sooner


def find_stores(workspace: Workspace) -> list[Path]:
    return [folder / JOBS_FILE for folder in _folders(workspace) if (folder / JOBS_FILE).exists()]


def read_store(workspace: Workspace, store: Path) -> Iterator[Job]:
    home = store.parent.parent
    scope = Scope(workspace, workspace.path if home == workspace.path.resolve() else home)
    for listed in listed_in(store):
        if not scope.holds(listed.get("workdir")):
            continue
        script = text_of(listed.get("script"))
        yield Job(
            str(listed["id"]),
            shown_name(listed.get("name"), str(listed["id"])),
            store,
            enabled=listed.get("enabled") is not False and listed.get("state") != "paused",
            schedule=_schedule(object_at(listed, "schedule"), workspace),
            prompt="" if listed.get("no_agent") else text_of(listed.get("prompt")),
            script=script and str(home / "scripts" / script),
            recipient=repr((listed.get("deliver"), listed.get("origin"))),
            last_run=seconds_of(listed.get("last_run_at"), workspace.zone),
            next_run=seconds_of(listed.get("next_run_at"), workspace.zone),
        )


def read_runs(workspace: Workspace) -> Iterator[Job]:
    for folder in _folders(workspace):
        runs: dict[str, list[JobRun]] = defaultdict(list)
        for record in (_in_ledger, _in_outputs, _in_store, _in_sessions):
            told = defaultdict(list)
            for job_id, run in record(folder, workspace.zone):
                told[job_id].append(run)
            for job_id, own in told.items():
                runs[job_id] = _merged(runs[job_id], own)
        listed = jobs_in(folder)
        for job_id, own in runs.items():
            yield Job(job_id, shown_name(cron.name_of(job_id, folder, listed), job_id), runs=tuple(own))


def refused_for(prompt: str) -> str:
    found = _REFUSED.search(prompt)
    return one_line(redact(found[0]), 80) if found else ""


def _folders(workspace: Workspace) -> list[Path]:
    if is_home(workspace.path):
        return cron_folders(workspace, workspace.path)
    return cron_folders(workspace) if workspace.sessions else cron_folders(workspace, *homes())


def _schedule(listed: Record, workspace: Workspace) -> Schedule:
    match listed.get("kind"):
        case "cron":
            return Schedule(cron=text_of(listed.get("expr")))
        case "interval":
            return Schedule(every=number_of(listed.get("minutes")) * 60)
        case "once":
            return Schedule(once_at=seconds_of(listed.get("run_at"), workspace.zone) or 0.0)
    return Schedule()


def _in_ledger(folder: Path, zone: tzinfo) -> Iterator[tuple[str, JobRun]]:
    for row in cron.ledger_in(folder):
        if run := cron.run_of_row(row, zone):
            yield str(row["job_id"]), run


def _in_outputs(folder: Path, zone: tzinfo) -> Iterator[tuple[str, JobRun]]:
    for output in folder.glob("output/*/*.md"):
        with suppress(ValueError):  # its name is no time
            yield output.parent.name, cron.run_in(output, zone)


def _in_store(folder: Path, zone: tzinfo) -> Iterator[tuple[str, JobRun]]:
    for job_id, listed in jobs_in(folder).items():
        if run := cron.last_run_of(listed, zone):
            yield job_id, run


def _in_sessions(folder: Path, _: tzinfo) -> Iterator[tuple[str, JobRun]]:
    """A run's session tells its tokens, but not whether it failed."""
    for row in rows_in(folder.parent / DATABASE, "sessions", ("id", "ended_at", *_TOKENS), "WHERE id LIKE 'cron%'"):
        job_id, ended = cron.job_of(str(row["id"])), number_of(row["ended_at"])
        if job_id and ended:
            tokens = int(sum(number_of(row[column]) for column in _TOKENS))
            yield job_id, JobRun(ended, tokens=tokens or None)


def _merged(known: list[JobRun], told: list[JobRun]) -> list[JobRun]:
    """The known runs, oldest first, with what one more record tells of them and of others."""
    runs, times = list(known), [run.at for run in known]
    for run in told:
        after = bisect_left(times, run.at)
        neighbours = range(max(after - 1, 0), min(after + 1, len(times)))
        nearest = min(neighbours, key=lambda index: abs(times[index] - run.at), default=None)
        if nearest is None or abs(times[nearest] - run.at) > _SAME_RUN_SECONDS:
            runs.append(run)
        elif run.tokens:
            runs[nearest] = replace(runs[nearest], tokens=run.tokens)
        elif runs[nearest].ending is Ending.OK:
            runs[nearest] = replace(runs[nearest], ending=run.ending, error=run.error)
    return sorted(runs, key=lambda run: run.at)


SCHEDULER = Scheduler(
    find_stores, read_store, read_runs, "send_message", ("[SILENT]",), "hermes cron run", refused_for, _WATCHDOG
)
