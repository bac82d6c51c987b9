"""Loads stored sessions as transcripts."""

from collections.abc import AsyncIterator, Sequence
from fnmatch import fnmatchcase

from analysis.logs.agents import AGENTS
from analysis.logs.calls.transcript import Transcript
from analysis.logs.workspace import Workspace
from store.sqlite import events
from store.sqlite.database import Database
from store.sqlite.sessions import Session


async def transcripts(db: Database, workspace: Workspace, wanted: Sequence[Session]) -> AsyncIterator[Transcript]:
    """All but the agent's housekeeping, and the sessions that the owner has excluded."""
    left_out = AGENTS[workspace.agent].housekeeping + workspace.exclude
    for session in wanted:
        if not session.pruned and not any(fnmatchcase(session.name, pattern) for pattern in left_out):
            yield Transcript(workspace, session, await events.of_session(db, session.id))
