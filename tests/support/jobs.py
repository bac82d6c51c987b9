"""Job stores in each agent's own shape, written from one description of the jobs."""

import json
import sqlite3
import time
from contextlib import closing
from typing import NamedTuple

from analysis.logs.workspace import Workspace
from tests.support.formats.story import folder, iso

HOUR, DAY = 3600, 86_400
AGENTS_WITH_JOBS = ("nanobot", "hermes", "openclaw")


class Ran(NamedTuple):
    at: float
    error: str = ""
    undelivered: str = ""
    tokens: int = 0


class Listed(NamedTuple):
    id: str = "a1b2c3d4"
    name: str = "Digest"
    prompt: str = "Sum up the news."
    cron: str = "0 7 * * *"
    enabled: bool = True
    runs: tuple = ()
    next_run: float = 0.0  # by default, in an hour


def daily(count, **fields):
    """One run on each of the last days, the latest two hours ago."""
    now = int(time.time())
    return tuple(Ran(now - 2 * HOUR - days * DAY, **fields) for days in reversed(range(count)))


def write_jobs(agent, home, *jobs):
    """Writes the jobs into the agent's home folder under `home`. Returns its workspace."""
    writer = {"nanobot": _nanobot, "hermes": _hermes, "openclaw": _openclaw}[agent]
    return Workspace("home", agent, writer(home, [job._replace(next_run=_next(job)) for job in jobs]))


def watch_jobs(world, agent, *jobs):
    """Writes the jobs, and has the world watch that agent."""
    world.configure({"agent": agent, "path": str(write_jobs(agent, world.home, *jobs).path)})


def _next(job):
    return job.next_run or time.time() + HOUR


def _ms(at):
    return int(at * 1000)


def _database(path):
    folder(path.parent)
    path.unlink(missing_ok=True)
    return closing(sqlite3.connect(path, isolation_level=None))


def _nanobot(home, jobs):
    listed = []
    with _database(home / ".nanobot" / "delivery" / "outbox.sqlite3") as outbox:
        outbox.execute("CREATE TABLE deliveries (run_id, channel, status, error)")
        for job in jobs:
            history = []
            for run in job.runs:
                run_id, status = f"{job.id}:{_ms(run.at)}:0a1b2c3d", "error" if run.error else "ok"
                history.append({"runAtMs": _ms(run.at), "status": status, "error": run.error or None, "runId": run_id})
                sent = "failed" if run.undelivered else "sent"
                outbox.execute("INSERT INTO deliveries VALUES (?, 'telegram', ?, ?)", [run_id, sent, run.undelivered])
            last = history[-1]["runAtMs"] if history else None
            state = {"nextRunAtMs": _ms(job.next_run), "lastRunAtMs": last, "runHistory": history[-20:]}
            payload = {"kind": "agent_turn", "message": job.prompt, "sessionKey": "telegram:1"}
            about = {"id": job.id, "name": job.name, "enabled": job.enabled}
            listed.append(about | {"schedule": {"kind": "cron", "expr": job.cron}, "payload": payload, "state": state})
    workspace = home / ".nanobot" / "workspace"
    (folder(workspace / "cron") / "jobs.json").write_text(json.dumps({"version": 1, "jobs": listed}, indent=2))
    return workspace


def _hermes(home, jobs):
    cron, listed = folder(home / ".hermes" / "cron"), []
    with _database(cron / "executions.db") as ledger, _database(cron.parent / "state.db") as state:
        ledger.execute("CREATE TABLE executions (id, job_id, status, claimed_at, finished_at, error)")
        state.execute("CREATE TABLE sessions (id, source, ended_at, input_tokens, output_tokens)")
        state.execute("CREATE TABLE messages (id, session_id)")
        for job in jobs:
            for run in job.runs:
                status, session = (
                    "failed" if run.error else "completed",
                    time.strftime("%Y%m%d_%H%M%S", time.gmtime(run.at)),
                )
                row = [f"{job.id}{run.at}", job.id, status, iso(run.at - 5), iso(run.at), run.error or None]
                ledger.execute("INSERT INTO executions VALUES (?, ?, ?, ?, ?, ?)", row)
                row = [f"cron_{job.id}_{session}", run.at - 1, run.tokens]
                state.execute("INSERT INTO sessions VALUES (?, 'cron', ?, ?, 0)", row)
            entry = {"id": job.id, "name": job.name, "enabled": job.enabled, "prompt": job.prompt}
            entry |= {"schedule": {"kind": "cron", "expr": job.cron}, "next_run_at": iso(job.next_run)}
            for run in job.runs[-1:]:
                entry |= {"last_run_at": iso(run.at), "last_status": "error" if run.error else "ok"}
                entry |= {"last_error": run.error or None, "last_delivery_error": run.undelivered or None}
            listed.append(entry)
    (cron / "jobs.json").write_text(json.dumps({"jobs": listed}, indent=2))
    return cron.parent


def _openclaw(home, jobs):
    folder(home / ".openclaw" / "agents" / "main")
    with _database(home / ".openclaw" / "state" / "openclaw.sqlite") as state:
        state.execute("CREATE TABLE cron_jobs (job_id, name, enabled, agent_id, job_json, state_json)")
        state.execute("CREATE TABLE task_runs (runtime, source_id, label, status, started_at, ended_at, detail_json)")
        for job in jobs:
            settings = {"schedule": {"kind": "cron", "expr": job.cron}}
            settings["payload"] = {"kind": "agentTurn", "message": job.prompt}
            times = {"nextRunAtMs": _ms(job.next_run), "lastRunAtMs": _ms(job.runs[-1].at) if job.runs else None}
            row = [job.id, job.name, job.enabled, json.dumps(settings), json.dumps(times)]
            state.execute("INSERT INTO cron_jobs VALUES (?, ?, ?, NULL, ?, ?)", row)
            for run in job.runs:
                detail = {"status": "error" if run.error else "ok", "error": run.error or None}
                detail |= {"deliveryError": run.undelivered or None, "usage": {"total_tokens": run.tokens}}
                status = "failed" if run.error else "succeeded"
                row = [job.id, job.name, status, _ms(run.at - 5), _ms(run.at), json.dumps(detail)]
                state.execute("INSERT INTO task_runs VALUES ('cron', ?, ?, ?, ?, ?, ?)", row)
    return folder(home / ".openclaw" / "workspace")
