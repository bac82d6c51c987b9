"""Copies new events from a workspace's logs into the store. Only changed files are opened."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from analysis.logs.activity import is_database
from analysis.logs.agents import AGENTS
from analysis.logs.agents.cursor import Cursor
from analysis.logs.agents.files import note_unreadable, searching
from analysis.logs.agents.log import Log
from analysis.logs.sessions import derive_sessions
from analysis.logs.workspace import Workspace
from store import limits
from store.files import patching
from store.seconds import DAY
from store.sqlite import events, redating
from store.sqlite.database import Database, from_json, to_json
from store.sqlite.events import Reading
from store.sqlite.secrets import SecretMemory
from store.text.clean import fingerprint, visible
from store.text.phrase import Phrase, phrase
from store.text.problem import Problem
from store.text.redact import redact, redact_path

# Stored in one transaction: enough to spread its cost, little enough to keep the database free.
_BATCH_BYTES = 24 * limits.MIB
_BATCH_FILES = 200
_INSTRUCTION_FILES = 100  # that are searched for secrets. Skills come last, and there may be thousands
_AHEAD = " ahead"  # of our clock. A signature loses this ending when the clock is put right, so the log is read again


async def collect(db: Database, workspace: Workspace) -> None:
    known = await events.signatures(db, workspace.name)
    # Other settings may claim other logs, or read them otherwise.
    settings = fingerprint(f"{workspace.agent} {workspace.path} {workspace.sessions}")[:6]
    with searching() as search:
        present = await asyncio.to_thread(_signatures, workspace, settings)
    gone, still_there = [], set(map(redact_path, present))
    for path, signature in known.items():
        if signature[:6] != settings or not (path in still_there or _is_under(path, search.passed_over)):
            gone.append(path)
    if gone:
        await events.forget_logs(db, workspace.name, gone)
    await _note_passed_over(db, workspace, search.passed_over, f"{settings} unread", known)
    memory = SecretMemory(db)
    changed = [path for path, signature in present.items() if known.get(redact_path(path)) != signature]
    given = await asyncio.to_thread(_secrets_in_instructions, workspace) if changed else set()
    for paths in _batches(changed, present):
        cursors = await events.cursors(db, workspace.name, paths)
        logs = [(path, present[path], cursor) for path, cursor in zip(paths, cursors, strict=True)]
        for path, signature, cursor in logs:
            if cursor and _clock_may_have_jumped(known.get(redact_path(path), ""), signature):
                await _redate(db, workspace, path, signature, from_json(cursor, Cursor))
        readings = await asyncio.to_thread(_read_all, workspace, logs)
        await events.save(db, workspace.name, await memory.masked(readings, given))
    await memory.mask_in_files()
    await memory.erase_from_store()
    await derive_sessions(db, workspace)


def _is_under(path: str, places: dict[str, Phrase]) -> bool:
    return any(path == place or path.startswith(place + os.sep) for place in map(redact_path, places))


async def _note_passed_over(
    db: Database, workspace: Workspace, passed_over: dict[str, Phrase], signature: str, known: dict[str, str]
) -> None:
    """Each is kept as a log with a problem, and so is told like one."""
    readings = []
    for path, problem in passed_over.items():
        if known.get(redact_path(path)) != signature:
            readings.append(Reading(path, signature, 0, 0, 0, 0, to_json(Cursor()), problem, (), ()))
    if readings:
        await events.save(db, workspace.name, readings)


def _clock_may_have_jumped(before: str, now: str) -> bool:
    if now.endswith(_AHEAD) or len(before.split()) < 4:
        return False
    return before.endswith(_AHEAD) or _changed_at(now) - _changed_at(before) > DAY


async def _redate(db: Database, workspace: Workspace, path: str, signature: str, stored: Cursor) -> None:
    """Times that lay in the future of a clock that was behind were not believed. Believe them now."""
    if not stored.undated:
        return
    afresh = await asyncio.to_thread(_read, workspace, path, signature, None)
    if afresh.undated < stored.undated:
        possible = [event for event in afresh.new_events if event.at < _changed_at(signature) + DAY]
        await redating.move_later(db, workspace.name, possible)


def _signatures(workspace: Workspace, settings: str) -> dict[str, str]:
    signatures, tomorrow = {}, time.time() + DAY
    try:
        for path in AGENTS[workspace.agent].find_logs(workspace):
            if state := _state(path):
                journal = _state(f"{path}-wal") if is_database(path) else ""
                signatures[path] = f"{settings} {state} {journal}"
                if _changed_at(signatures[path]) > tomorrow:
                    signatures[path] += _AHEAD
    except OSError as error:
        raise Problem("file-unreadable", file=str(workspace.path), cause=str(error)) from error
    return signatures


def _state(path: str) -> str:
    try:
        stat = os.stat(path)
    except OSError as error:
        note_unreadable(error)
        return ""
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"


def _size(signature: str) -> int:
    return int(signature.split()[1])


def _changed_at(signature: str) -> float:
    return int(signature.split()[3]) / 1e9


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
    except (OSError, sqlite3.Error, MemoryError, Problem) as error:
        if isinstance(error, Problem):
            cause = error.phrase
        else:  # it may pass, so the next tick tries again
            cause = phrase("file-unreadable", file=name, cause=visible(str(error) or repr(error)))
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
        phrase("log-unrecognised", file=name, agent=workspace.agent) if unrecognised else None,
        log.events,
        list(log.threads.values()),
        log.secrets,
    )


def _secrets_in_instructions(workspace: Workspace) -> set[str]:
    """The secrets that the agent knows from its instructions, and so may use with no word about them."""
    found: set[str] = set()
    with suppress(OSError, Problem):  # the analysis says what is wrong with the workspace
        for instruction in islice(AGENTS[workspace.agent].instructions(workspace), _INSTRUCTION_FILES):
            with suppress(Problem):
                redact(patching.load(workspace.path, instruction.file).text, found)
    return found
