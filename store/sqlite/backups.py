"""A copy of the database from each of the last days, and the check that keeps a damaged one out of them."""

from datetime import date
from typing import Any

from store.files.folder import writing
from store.records.entry import Entry
from store.records.event import Event
from store.records.finding import Finding
from store.records.patch import Patch
from store.sqlite.database import Database, RecordDamaged, from_json
from store.sqlite.outbox import Push
from store.sqlite.rescue import BACKUP_FOLDER, damaged, nightly_backups
from store.sqlite.runs import Run

KEPT = 7
_ROWS_AT_ONCE = 2000
_RECORDS: dict[str, tuple[str, Any]] = {
    "event_bodies": ("body", Event),
    "findings": ("body", Finding),
    "patches": ("body", Patch),
    "journal": ("body", Entry),
    "runs": ("body", Run),
    "outbox": ("body", Push),
    "sessions": ("uses", list[str]),
    "logs": ("cursor", dict),
}


async def verify(db: Database) -> None:
    """Raises a Problem if the file or any record in it is damaged."""
    await db.check()
    try:
        for body in await db.column("SELECT body FROM state"):
            from_json(body, object)
        for table, (column, kind) in _RECORDS.items():
            query, last = f"SELECT rowid, {column} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?", -1
            while rows := await db.run(query, last, _ROWS_AT_ONCE):
                for _, body in rows:
                    from_json(body, kind)
                last = rows[-1][0]
    except RecordDamaged as record:
        raise damaged(db.path, record.cause) from record


async def back_up(db: Database, today: date) -> None:
    """Make today's backup, unless there is one, and drop the oldest."""
    path = db.path.parent / BACKUP_FOLDER / f"{db.path.stem}-{today}.db"
    if path.exists():
        return
    await verify(db)
    with writing(path):
        path.parent.mkdir(mode=0o700, exist_ok=True)
        await db.copy_to(path)
        others = [backup for backup in nightly_backups(db.path) if backup != path]
        for backup in others[KEPT - 1 :]:
            backup.unlink()
