"""Copies new events from a workspace's logs into the store. Only changed files are opened."""

import asyncio
import os
import sqlite3
from collections.abc import Iterator

from analysis.agents import AGENTS
from analysis.agents.log import Cursor, Log
from analysis.sessions import derive_sessions
from analysis.workspace import Workspace
from store import events, limits
from store.database import Database, from_json, to_json
from store.events import Reading
from store.phrase import Problem, phrase
from store.text import fingerprint, visible

# Stored in one transaction: enough to spread its cost, little enough to keep the database free.
_BATCH_BYTES = 24 * limits.MIB
_BATCH_FILES = 200
_DATABASES = (".db", ".sqlite")


async def collect(db: Database, workspace: Workspace) -> None:
    known = await events.signatures(db, workspace.name)
    # Other settings may claim other logs, or read them otherwise.
    settings = fingerprint(f"{workspace.agent} {workspace.path} {workspace.sessions}")[:6]
    present = await asyncio.to_thread(_signatures, workspace, settings)
    if gone := [path for path, signature in known.items() if path not in present or signature[:6] != settings]:
        await events.forget_logs(db, workspace.name, gone)
    for paths in _batches([path for path, signature in present.items() if known.get(path) != signature], present):
        cursors = await events.cursors(db, workspace.name, paths)
        logs = [(path, present[path], cursor) for path, cursor in zip(paths, cursors, strict=True)]
        await events.save(db, workspace.name, await asyncio.to_thread(_read_all, workspace, logs))
    await derive_sessions(db, workspace)


def _signatures(workspace: Workspace, settings: str) -> dict[str, str]:
    signatures = {}
    try:
        for path in AGENTS[workspace.agent].find_logs(workspace):
            if state := _state(path):
                journal = _state(f"{path}-wal") if path.endswith(_DATABASES) else ""
                signatures[path] = f"{settings} {state} {journal}"
    except OSError as error:
        raise Problem("file-unreadable", file=str(workspace.path), cause=str(error)) from error
    return signatures


def _state(path: str) -> str:
    try:
        stat = os.stat(path)
    except OSError:
        return ""
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"


def _size(signature: str) -> int:
    return int(signature.split()[1])


def _batches(paths: list[str], signatures: dict[str, str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for path in sorted(paths):
        batch.append(path)
        size += _size(signatures[path])
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_FILES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _read_all(workspace: Workspace, logs: list[tuple[str, str, str | None]]) -> list[Reading]:
    return [_read(workspace, *log) for log in logs]


def _read(workspace: Workspace, path: str, signature: str, stored: str | None) -> Reading:
    agent = AGENTS[workspace.agent]
    log = Log(path, workspace, agent.tools, from_json(stored, Cursor) if stored else Cursor())
    size, name = _size(signature), visible(path)
    try:
        agent.read(log)
        log.finish()
    except (OSError, sqlite3.Error, Problem) as error:
        if isinstance(error, Problem):
            cause = error.phrase
        else:  # it may pass, so the next tick tries again
            cause = phrase("file-unreadable", file=name, cause=visible(str(error)))
            signature = signature.partition(" ")[0]
        return Reading(path, signature, size, 0, 0, 0, stored or to_json(Cursor()), cause, (), ())
    cursor = log.cursor
    skipped = cursor.skipped + log.torn
    unrecognised = not cursor.foreign and not cursor.events and (cursor.skipped or (log.torn and size > 4096))
    return Reading(
        path,
        signature,
        0 if cursor.foreign else size,
        cursor.events,
        skipped,
        cursor.undated,
        to_json(cursor),
        phrase("log-unrecognised", file=name, agent=agent.name) if unrecognised else None,
        log.events,
        list(log.threads.values()),
    )
