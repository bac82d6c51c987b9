"""Stand-ins for the job commands of Hermes 0.19.0 and OpenClaw 2026.9.6, as `tests/live/` finds them to behave.

    python job_programs.py FOLDER hermes|openclaw ARGUMENTS...

`FOLDER/fault` may name a `Fault`. Each call's variables are saved as `FOLDER/variables`.
"""

import argparse
import hashlib
import json
import os
import sqlite3
import sys
from contextlib import closing
from enum import StrEnum
from pathlib import Path


class Fault(StrEnum):
    NONE = ""
    REFUSES = "refuses"
    IGNORES = "ignores"  # it says that it made the change
    DOWN = "down"
    HANGS_UP = "hangs up"  # on getting the request, which it does not carry out
    HANGS_UP_AFTER = "hangs up after"  # it has made the change
    RACED = "raced"  # somebody else edits the prompt between two calls


def edit(agent, home, job_id, prompt=None, enabled=None):
    """Changes a job in the store under the agent's home. Only Hermes keeps the white space around a prompt."""
    if agent == "openclaw":
        _edit_database(home, job_id, prompt, enabled)
        return
    store = home / "cron" / "jobs.json"
    stored = json.loads(store.read_text())
    [job] = [job for job in stored["jobs"] if job["id"] == job_id]
    if enabled is not None:
        job["enabled"] = enabled
    if prompt is not None and agent == "hermes":
        job["prompt"] = prompt
    elif prompt is not None:
        job["payload"]["message"] = prompt.strip()
    store.write_text(json.dumps(stored))


def _connect(home):
    return closing(sqlite3.connect(home / "state" / "openclaw.sqlite", isolation_level=None))


def _edit_database(home, job_id, prompt, enabled):
    with _connect(home) as database:
        if enabled is not None:
            database.execute("UPDATE cron_jobs SET enabled = ? WHERE job_id = ?", [enabled, job_id])
        if prompt is not None:
            update = "UPDATE cron_jobs SET job_json = json_set(job_json, '$.payload.message', ?) WHERE job_id = ?"
            database.execute(update, [prompt.strip(), job_id])


def hermes(arguments, fault):
    parser = argparse.ArgumentParser()
    for name in ("command", "action", "id", "--prompt", "--profile"):
        parser.add_argument(name)
    given = parser.parse_intermixed_args(arguments)
    home = Path(os.environ["HERMES_HOME"])
    if (home / "active_profile").exists() and given.profile != "default":
        print(f"Job not found: {given.id}")
    elif fault is Fault.REFUSES:
        print("Failed to update job: Blocked: not allowed")
    else:
        if fault is not Fault.IGNORES:
            edit("hermes", home, given.id, given.prompt, {"pause": False, "resume": True}.get(given.action))
        print(f"Updated job: {given.id}")


def openclaw(arguments, fault):
    home, method = Path(os.environ["OPENCLAW_STATE_DIR"]), arguments[2]
    request = json.loads(arguments[-1].removeprefix("--params="))
    if fault is Fault.DOWN:
        _fail("gateway_transport_error", "Gateway not reachable at ws://127.0.0.1:1 (ECONNREFUSED).")
    if method == "cron.list":  # one job to a page
        jobs, offset = list(_listed(home).values()), request["offset"]
        print(json.dumps({"jobs": jobs[offset : offset + 1], "nextOffset": offset + 1 if jobs[offset + 1 :] else None}))
        return
    if fault is Fault.RACED:
        edit("openclaw", home, request["id"], "By the agent.")
    revision = _listed(home)[request["id"]]["configRevision"]
    if request.get("expectedConfigRevision", revision) != revision:
        _fail("gateway_request_error", "cron job definition no longer matches the loaded version")
    if fault is Fault.REFUSES:
        _fail("gateway_request_error", "not allowed")
    if fault not in (Fault.IGNORES, Fault.HANGS_UP):
        patch = request["patch"]
        edit("openclaw", home, request["id"], patch.get("payload", {}).get("message"), patch.get("enabled"))
    if fault in (Fault.HANGS_UP, Fault.HANGS_UP_AFTER):
        _fail("gateway_transport_error", "gateway closed (1006)")
    print(json.dumps(_listed(home)[request["id"]]))


def _listed(home):
    jobs = {}
    with _connect(home) as database:
        for job_id, settings in database.execute("SELECT job_id, job_json FROM cron_jobs"):
            revision = hashlib.sha256(settings.encode()).hexdigest()
            jobs[job_id] = json.loads(settings) | {"id": job_id, "configRevision": revision}
    return jobs


def _fail(kind, message):
    print(json.dumps({"ok": False, "error": {"type": kind, "message": message}}))
    sys.exit(1)


if __name__ == "__main__":
    folder, program = Path(sys.argv[1]), {"hermes": hermes, "openclaw": openclaw}[sys.argv[2]]
    (folder / "variables").write_text(json.dumps(dict(os.environ)))
    program(sys.argv[3:], Fault((folder / "fault").read_text()))
