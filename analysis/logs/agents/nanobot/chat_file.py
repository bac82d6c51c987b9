"""Up to 0.3.5: one JSON-lines file for each chat, rewritten whole at every save and erased by `/new`."""

import base64
from pathlib import Path

from analysis.logs.agents.files import Record
from analysis.logs.agents.log import Log
from analysis.logs.agents.nanobot.chat import Header, read_chat, unmarked_jobs
from analysis.logs.agents.nanobot.installation import Installation
from analysis.logs.agents.values import object_at, text_of
from store.records.event import Kind
from store.records.job import HEARTBEAT


def read(log: Log) -> None:
    records: list[Record] = []
    log.each_line(records.append, append_only=False)
    if not records:
        return
    first = object_at(records[0])
    key = text_of(first.get("key")) if first.get("_type") == "metadata" else ""
    with Installation(log) as installation:
        project = installation.other_project(object_at(first, "metadata"))
        header = Header(key or _key_from_name(log.path), project)
        read_chat(log, installation, header, records, unmarked_jobs(log, installation, records))
    _notice_erasure(log)


def _notice_erasure(log: Log) -> None:
    """Record a reset if the last message that we saw is gone. In a file only `/new` does that: compaction keeps it."""
    if log.torn:
        return
    last_seen = log.memory.get("last")
    newest = [log.events[-1].key, log.events[-1].at] if log.events else None
    if last_seen and all(event.key != last_seen[0] for event in log.events):
        log.job_ended()
        log.add(Kind.RESET, f"reset after {last_seen[0]}", last_seen[1] + 0.001)
    log.memory["last"] = newest


def _key_from_name(path: str) -> str:
    stem = Path(path).name.partition(".jsonl")[0]
    try:
        key = base64.urlsafe_b64decode(stem + "=" * (-len(stem) % 4)).decode()
    except ValueError:
        key = ""
    is_key = key.isprintable() and (":" in key or key == HEARTBEAT)
    return key if is_key else stem.replace("_", ":", 1)
