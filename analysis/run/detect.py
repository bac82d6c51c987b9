"""Runs the diagnosis over a workspace's sessions, and stores what it finds."""

import asyncio

from msgspec import Struct

from analysis.find import detectors
from analysis.find.evidence.history import History
from analysis.find.identity import Registry, exposure
from analysis.find.sighting import Sighting
from analysis.logs.calls.transcript import Transcript
from analysis.logs.transcripts import transcripts
from analysis.logs.workspace import Workspace
from analysis.propose.diagnose import diagnose
from analysis.workspace.instructions import Instructions
from store.sqlite import sessions
from store.sqlite.database import Database
from store.sqlite.runs import Coverage
from store.sqlite.sessions import Session
from store.text.clean import fingerprint


class _LastCount(Struct):
    inputs: str  # a fingerprint of all that the count depends on
    calls: dict[int, int]  # by session


async def detect(db: Database, workspace: Workspace, since: float) -> Coverage:
    """Count anew in the sessions that ended after `since`, together with all that were counted before."""
    due = await sessions.to_scan(db, workspace.name, since)
    instructions = await asyncio.to_thread(Instructions, workspace)
    key, inputs = f"last count of {workspace.name}", await _inputs(db, workspace, due, instructions)
    count = await db.recall(key, _LastCount)
    if count is None or count.inputs != inputs:
        loaded = [transcript async for transcript in transcripts(db, workspace, due)]
        found = await asyncio.to_thread(lambda: list(diagnose(History(instructions, loaded))))
        count = _LastCount(inputs, {transcript.session.id: len(transcript.calls) for transcript in loaded})
        async with db.transaction():
            await _record(db, workspace, due, loaded, found)
            await db.remember(key, count)
    in_window = [session.id for session in due if session.ended >= since and session.id in count.calls]
    return Coverage(workspace.name, sessions=len(in_window), tool_calls=sum(map(count.calls.__getitem__, in_window)))


async def _inputs(db: Database, workspace: Workspace, due: list[Session], instructions: Instructions) -> str:
    texts = [source.text for source in instructions.sources.values()]
    texts += [f"{job.id} {job.name} {job.enabled} {job.next_run}" for job in instructions.jobs]
    changed_at = await sessions.last_change(db, workspace.name)
    return fingerprint(repr((detectors.VERSION, workspace, [session.id for session in due], changed_at, texts)))


async def _record(
    db: Database, workspace: Workspace, due: list[Session], loaded: list[Transcript], found: list[Sighting]
) -> None:
    for session in due:
        session.scanned_by = ""
    for transcript in loaded:
        triggers = {exposure(sighting)[0] for sighting in found if transcript.session.id in sighting.exposed}
        transcript.session.uses, transcript.session.scanned_by = transcript.uses | triggers, detectors.VERSION
    await sessions.save_scans(db, due)
    registry = await Registry.open(db, workspace.name, recounted=[session.id for session in due])
    await registry.record(found)
    await registry.close_unsupported()
