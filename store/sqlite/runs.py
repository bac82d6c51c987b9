"""What each analysis read, did and left."""

from msgspec import Struct

from store.sqlite.database import Database, from_json, to_json
from store.sqlite.events import LogTotals
from store.sqlite.outbox import Trouble
from store.text.phrase import Phrase


class Coverage(Struct):
    """How much of one workspace a run read, and how much the model judged."""

    workspace: str
    logs: LogTotals = LogTotals()
    sessions: int = 0
    tool_calls: int = 0
    judged_batches: int = 0
    waiting_batches: int = 0
    waiting_sessions: int = 0
    dropped_citations: int = 0


class Remark(Struct, frozen=True):
    """Something that the model said and code dropped or overruled."""

    workspace: str
    what: Phrase
    finding: str = ""


class Run(Struct):
    """The record of one analysis."""

    started: float
    window_start: float  # 0: everything
    finished: float = 0.0
    coverage: list[Coverage] = []
    tokens: int = 0
    cost: float | None = None  # in US dollars, where the provider states one
    opened: list[str] = []
    closed: list[str] = []  # with no decision of the owner's
    troubles: list[Trouble] = []
    remarks: list[Remark] = []

    @property
    def failed(self) -> bool:
        return any(trouble.fails_run for trouble in self.troubles)


async def add(db: Database, run: Run) -> None:
    await db.run("INSERT INTO runs (body) VALUES (?)", to_json(run))


async def last(db: Database) -> Run | None:
    body = await db.value("SELECT body FROM runs ORDER BY id DESC LIMIT 1")
    return from_json(body, Run) if body else None


async def last_id(db: Database) -> int:
    return await db.value("SELECT max(id) FROM runs") or 0
