"""Loads stored sessions as transcripts."""

from collections.abc import AsyncIterator, Sequence

from analysis.logs.calls.transcript import Transcript
from analysis.logs.workspace import Workspace
from store.sqlite import events
from store.sqlite.database import Database
from store.sqlite.sessions import Session


async def transcripts(db: Database, workspace: Workspace, wanted: Sequence[Session]) -> AsyncIterator[Transcript]:
    for session in wanted:
        if not session.pruned and not workspace.excludes(session.name):
            yield Transcript(workspace, session, await events.of_session(db, session.id))
