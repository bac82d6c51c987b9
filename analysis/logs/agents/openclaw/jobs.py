"""Jobs and their runs: in `cron/jobs.json` and `cron/runs/<job>.jsonl`, or in the shared database of later versions.

That database also holds secrets, so only the tables named here are ever read.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from analysis.logs.agents.files import (
    Record,
    first_records,
    read_object,
    records_in,
    rows_in,
)
from analysis.logs.agents.log import Log
from analysis.logs.agents.openclaw import places
from analysis.logs.agents.openclaw.prompts import JOB_TAG
from analysis.logs.agents.scheduler import (
    JOBS_FILE,
    Scheduler,
    add_failure,
    jobs_in,
    listed_in,
    listed_job,
    number_of,
    shown_name,
)
from analysis.logs.agents.values import arguments_of, object_at, seconds_of, text_of
from analysis.logs.workspace import Workspace
from store.records.event import Ending
from store.records.job import Job, JobRun

DATABASE = "openclaw.sqlite"

_JOB = ("job_id", "name", "enabled", "agent_id", "job_json", "state_json")
_TASK = ("source_id", "agent_id", "label", "status", "error", "started_at", "ended_at", "detail_json")
_AGENT_IN_KEY = re.compile(r"agent:([\w-]{1,64}):")
_CRON_FIELDS = 5  # without the seconds
_OPENING_LINES = 10  # of a run's transcript, among which is its prompt
_BUILT_IN = ("heartbeat", "skill-collection-review:")  # how the declarations of its own jobs begin
# Older versions call the run a failure, although only its delivery was.
_DELIVERY_ERROR = re.compile(
    r"(?i)announce delivery failed|^Delivering to |^Channel is required|^No active \w+ Web lis"
)


def find_logs(state: Path) -> Iterator[str]:
    yield from map(str, state.glob("cron/runs/*.jsonl"))
    yield from map(str, state.glob(f"state/{DATABASE}"))


def is_history(path: Path) -> bool:
    return path.name == DATABASE or path.parts[-3:-1] == ("cron", "runs")


def read(log: Log) -> None:
    """Report the runs that failed, and those whose result was not delivered."""
    path, workspace = Path(log.path), log.workspace
    if path.name == DATABASE:
        log.start_over()
        log.each(_runs_in_database(path, workspace), lambda record: _add(log, record))
        return
    records_in_file: list[Record] = []
    log.each_line(lambda run: records_in_file.append(run | {"status": run["status"]}), append_only=False)
    if any(_ending_of(record) in (Ending.FAILED, Ending.UNDELIVERED) for record in records_in_file):
        log.each(_with_their_job(records_in_file, path, workspace), lambda record: _add(log, record))


def find_stores(workspace: Workspace) -> Iterator[Path]:
    for state in states_of(workspace):
        database, file = state / "state" / DATABASE, state / "cron" / JOBS_FILE
        if file.exists():  # a version that keeps its jobs in the database has moved this away
            yield file
        elif database.exists():
            yield database


def read_store(workspace: Workspace, store: Path) -> Iterator[Job]:
    is_ours = _ownership(workspace, store.parents[1])
    for listed in _listed_in_database(store) if store.name == DATABASE else _listed_in_file(store):
        if not is_ours(text_of(listed.get("agentId"))):
            continue
        job = listed_job(listed, store, workspace.zone)
        is_heartbeat = object_at(listed, "payload").get("kind") == "heartbeat"
        yield replace(
            job,
            given_up=bool(object_at(listed, "state").get("autoDisabled")),
            schedule=replace(job.schedule, seconds_first=len(job.schedule.cron.split()) > _CRON_FIELDS),
            recipient=repr((listed.get("delivery"), listed.get("sessionKey"))),
            built_in=is_heartbeat or text_of(listed.get("declarationKey")).startswith(_BUILT_IN),
        )


def read_runs(workspace: Workspace) -> Iterator[Job]:
    by_job: dict[str, list[Record]] = defaultdict(list)
    for state in states_of(workspace):
        for path in map(Path, find_logs(state)):
            for record in _runs_in(path, workspace):
                by_job[record["jobId"]].append(record)
    for job_id, records in by_job.items():
        runs = sorted((_run(record, workspace) for record in records), key=lambda run: run.at)
        yield Job(job_id, shown_name(records[-1]["jobName"], job_id), runs=tuple(run for run in runs if run.at))


def states_of(workspace: Workspace) -> list[Path]:
    """The state folders whose scheduler may run jobs in this workspace."""
    if workspace.sessions:
        return [workspace.sessions]
    return sorted({agent.parent.parent for agent in places.owners_of(workspace)})


def _ownership(workspace: Workspace, state: Path) -> Callable[[str], bool]:
    """Tells whether a job's agent works in this workspace. All of a state folder's agents share one scheduler."""

    @cache
    def is_ours(agent: str) -> bool:
        folder = state / "agents" / (agent or places.default_agent(state))
        return workspace.sessions is not None or places.owns(folder, workspace)

    return is_ours


def _listed_in_file(store: Path) -> Iterator[Record]:
    states = object_at(read_object(store.with_name("jobs-state.json")), "jobs")  # some versions keep these apart
    for listed in listed_in(store):
        yield listed | {"state": object_at(states, str(listed["id"]), "state") or listed.get("state")}


def _listed_in_database(store: Path) -> Iterator[Record]:
    for row in rows_in(store, "cron_jobs", _JOB):
        columns = {"id": row["job_id"], "name": row["name"], "enabled": bool(row["enabled"])}
        state = arguments_of(row["state_json"])
        yield arguments_of(row["job_json"]) | columns | {"agentId": row["agent_id"], "state": state}


def _runs_in(path: Path, workspace: Workspace) -> Iterable[Record]:
    if path.name == DATABASE:
        return _runs_in_database(path, workspace)
    return _with_their_job(list(records_in(path)), path, workspace)


def _runs_in_database(path: Path, workspace: Workspace) -> Iterator[Record]:
    """Each run, in the shape that the files of older versions give it."""
    is_ours = _ownership(workspace, path.parents[1])
    for task in rows_in(path, "task_runs", _TASK, "WHERE runtime = 'cron' ORDER BY ended_at"):
        status = "error" if task["status"] in ("failed", "timed_out") else "ok"
        run = {"status": status, "error": task["error"], "runAtMs": task["started_at"], "ts": task["ended_at"]}
        if is_ours(text_of(task["agent_id"])):
            job = {"jobId": str(task["source_id"]), "jobName": text_of(task["label"])}
            yield run | arguments_of(task["detail_json"]) | job


def _with_their_job(records: list[Record], path: Path, workspace: Workspace) -> list[Record]:
    """The runs in one job's file, each with the job's id, name and model. None, if it is another workspace's job."""
    state, job_id = path.parents[2], path.stem
    job = jobs_in(state / "cron").get(job_id, {})
    # A run that timed out names no agent, so the job's other runs have to.
    keys = [found for run in records if (found := _AGENT_IN_KEY.match(text_of(run.get("sessionKey"))))]
    agent = text_of(job.get("agentId")) or (keys[-1][1] if keys else "")
    if not _ownership(workspace, state)(agent):
        return []
    folders = [state, state / "agents" / (agent or "main") / "sessions"]
    name = text_of(job.get("name")) or _name_in_sessions(folders, job_id, records)
    model = object_at(job, "payload").get("model")
    return [{"model": model} | record | {"jobId": job_id, "jobName": name} for record in records]


def _add(log: Log, record: Record) -> None:
    run = _run(record, log.workspace)
    if run.ending in (Ending.FAILED, Ending.UNDELIVERED):
        key = str(record.get("runAtMs") or record["ts"])
        add_failure(log, record["jobId"], record["jobName"], key, run, record.get("model"))


def _run(record: Record, workspace: Workspace) -> JobRun:
    usage = object_at(record, "usage")
    sent_and_received = number_of(usage.get("input_tokens")) + number_of(usage.get("output_tokens"))
    tokens = int(max(number_of(usage.get("total_tokens")), sent_and_received))
    ended = seconds_of(record.get("ts"), workspace.zone) or 0.0
    return JobRun(ended, _ending_of(record), _error_of(record), tokens or None)


def _ending_of(record: Record) -> Ending:
    if record.get("status") == "error":
        return Ending.UNDELIVERED if _DELIVERY_ERROR.search(_error_of(record)) else Ending.FAILED
    if record.get("deliveryError"):
        return Ending.UNDELIVERED
    return Ending.SKIPPED if record.get("status") == "skipped" else Ending.OK


def _error_of(record: Record) -> str:
    own = record.get("error") if record.get("status") == "error" else None
    return text_of(own or record.get("deliveryError")).removeprefix("Error: ")


def _name_in_sessions(folders: list[Path], job_id: str, runs: list[Record]) -> str:
    """The name of a job that is no longer listed, from the index of sessions or from a run's prompt."""
    sessions = {text_of(run.get("sessionId")) for run in runs}
    for folder in folders:
        index = read_object(folder / "sessions.json")
        for key in index:
            if f":cron:{job_id}" in key and (label := text_of(object_at(index, key).get("label"))):
                return label.removeprefix("Cron: ")
        for path in sorted(folder.glob("*.jsonl*")):
            if path.name.partition(".")[0] in sessions and (name := _name_in_transcript(path)):
                return name
    return ""


def _name_in_transcript(path: Path) -> str:
    for record in first_records(path, _OPENING_LINES):
        if tag := JOB_TAG.match(text_of(object_at(record, "message").get("content"))):
            return tag["name"]
    return ""


SCHEDULER = Scheduler(find_stores, read_store, read_runs, "message", ("NO_REPLY", "HEARTBEAT_OK"), "openclaw cron run")
