"""Failed runs of scheduled jobs: in `cron/runs/<job>.jsonl`, or in the shared database of later versions.

That database also holds secrets, so only the tables named here are ever read.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from analysis.logs.agents.files import Record, lines, open_database, open_log, parse_json, read_object, select
from analysis.logs.agents.log import Log
from analysis.logs.agents.openclaw import places
from analysis.logs.agents.openclaw.prompts import JOB_TAG
from analysis.logs.agents.values import arguments_of, object_at, text_of
from store.records.event import Kind
from store.text.problem import Problem

DATABASE = "openclaw.sqlite"

_TASK = ("source_id", "agent_id", "label", "status", "error", "started_at", "ended_at", "detail_json")
_AGENT_IN_KEY = re.compile(r"agent:([\w-]{1,64}):")
_OPENING_LINES = 10  # of a run's transcript, among which is its prompt


def find_logs(state: Path) -> Iterator[str]:
    yield from map(str, state.glob("cron/runs/*.jsonl"))
    yield from map(str, state.glob(f"state/{DATABASE}"))


def is_history(path: Path) -> bool:
    return path.name == DATABASE or path.parts[-3:-1] == ("cron", "runs")


def read(log: Log) -> None:
    path = Path(log.path)
    if path.name == DATABASE:
        _read_database(log, path.parents[1])
    else:
        _read_file(log, path.parents[2], path.stem)


def _read_file(log: Log, state: Path, job_id: str) -> None:
    runs: list[Record] = []
    log.each_line(lambda run: runs.append(run | {"status": run["status"]}), append_only=False)
    listed = read_object(state / "cron" / "jobs.json").get("jobs")
    jobs = map(object_at, listed if isinstance(listed, list) else [])
    job = next((job for job in jobs if job.get("id") == job_id), {})
    # A run that timed out names no agent, so the job's other runs have to.
    keys = [found for run in runs if (found := _AGENT_IN_KEY.match(text_of(run.get("sessionKey"))))]
    agent = text_of(job.get("agentId")) or (keys[-1][1] if keys else "")
    failed = [run for run in runs if _error_of(run) is not None]
    if failed and _is_ours(log, state, agent):
        folders = [state, state / "agents" / (agent or "main") / "sessions"]
        name = text_of(job.get("name")) or _name_in_sessions(folders, job_id, runs)
        model = object_at(job, "payload").get("model")
        log.each(failed, lambda run: _add(log, job_id, name, {"model": model} | run))


def _read_database(log: Log, state: Path) -> None:
    log.start_over()
    ours: dict[str, bool] = {}

    def add(task: Record) -> None:
        agent = text_of(task["agent_id"])
        if agent not in ours:
            ours[agent] = _is_ours(log, state, agent)
        status = "error" if task["status"] in ("failed", "timed_out") else "ok"
        run = {"status": status, "error": task["error"], "runAtMs": task["started_at"], "ts": task["ended_at"]}
        if ours[agent]:
            _add(log, task["source_id"], text_of(task["label"]), run | arguments_of(task["detail_json"]))

    with open_database(log.path) as connection:
        log.each(select(connection, "task_runs", _TASK, "WHERE runtime = 'cron' ORDER BY ended_at"), add)


def _add(log: Log, job_id: str, name: str, run: Record) -> None:
    if (error := _error_of(run)) is None:
        return
    log.thread(f"cron:{job_id}", scheduled=True)
    log.cursor.model = ""  # a run that names no model may not have had the previous one's
    log.answered_by(run.get("model"))
    key = f"cron {job_id} {run.get('runAtMs') or run['ts']}"
    log.add(Kind.JOB_FAILURE, key, run.get("ts"), error.removeprefix("Error: "), target=name or job_id)


def _error_of(run: Record) -> str | None:
    """Why the run or the delivery of its result failed, if one did."""
    if run["status"] == "error":
        return text_of(run.get("error") or run.get("deliveryError"))
    return text_of(run.get("deliveryError")) or None


def _is_ours(log: Log, state: Path, agent: str) -> bool:
    """Whether the job's agent works in this workspace. All of a state folder's agents share one scheduler."""
    if log.workspace.sessions:
        return True
    return places.owns(state / "agents" / (agent or places.default_agent(state)), log.workspace)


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
    with suppress(OSError, ValueError, Problem), open_log(str(path)) as (stream, _):
        for line in islice(lines(stream), _OPENING_LINES):
            message = object_at(parse_json(line or b"{}"), "message")
            if tag := JOB_TAG.match(text_of(message.get("content"))):
                return tag["name"]
    return ""
