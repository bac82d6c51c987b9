"""Looking for events by their text, within given sessions."""

from collections.abc import Sequence

from store.records.event import Event
from store.sqlite import events
from store.sqlite.database import Database, to_json

_AMONG = "session IN (SELECT value FROM json_each(?))"
_TEXTS = " || ' ' || ".join(
    f"coalesce(json_extract(body, '$.{name}'), '')" for name in ("tool", "target", "arguments", "text")
)


async def is_among(db: Database, event: int, sessions: Sequence[int]) -> bool:
    return bool(await db.value(f"SELECT 1 FROM events WHERE id = ? AND {_AMONG}", event, to_json(sessions)))


async def holding(db: Database, words: str, sessions: Sequence[int], limit: int) -> list[Event]:
    """The newest events that hold the words, in any case."""
    condition = f"{_AMONG} AND instr(lower({_TEXTS}), lower(?)) ORDER BY at DESC, id DESC LIMIT ?"
    return await events.select(db, condition, to_json(sessions), words, limit)
