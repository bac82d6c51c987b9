"""Recording a change once it is made, whether to a file or to a job."""

import secrets

from msgspec import Struct
from msgspec.structs import replace

from store.records.entry import Entry
from store.sqlite import findings, journal, outbox
from store.sqlite.database import Database
from store.sqlite.outbox import Push, Reply
from store.text.problem import Problem


class Decision(Struct, frozen=True):
    """What is to be recorded of a change."""

    entry: Entry
    pattern: str  # unlike the id, it follows the finding through a merge that happens meanwhile
    message: str  # of the commit
    reply: Reply | None


class Unrecorded(Problem):
    """The change is made, but its record could not be stored yet."""


def new_mark() -> str:
    """A last line for a commit's message, by which recovery knows the commit."""
    return f"Reflect-Change: {secrets.token_hex(8)}"


async def record(db: Database, workspace: str, pattern: str, entry: Entry, reply: Reply | None) -> Entry:
    """Add the entry to the journal and queue the reply. Call it in the transaction that drops the intent."""
    finding_id = (await findings.by_name(db, workspace))[pattern]
    await findings.offer(db, finding_id, None)
    await findings.update(db, finding_id, measure=None)
    entry = await journal.add(db, replace(entry, finding=finding_id))
    if reply:
        await outbox.add(db, Push(reply=replace(reply, entry=entry.id)))
    return entry


def cause_of(error: Problem | OSError) -> str:
    return str(error.phrase.values.get("cause", error.phrase.key) if isinstance(error, Problem) else error)
