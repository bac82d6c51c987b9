"""`log/reflect.log`: the journal's decisions, a line each. It is written from the database, so the two agree."""

import os
from datetime import UTC, datetime
from pathlib import Path

from store.files.folder import StateFolder, write_private
from store.records.case import Case
from store.records.entry import DECISIONS, Entry, Verb
from store.sqlite import journal
from store.sqlite.cases import load_case
from store.sqlite.database import Database
from store.text.clean import one_line

_WRITTEN_UP_TO = "audit log written up to"


async def catch_up(db: Database, folder: StateFolder) -> None:
    """Append a line for each decision that the audit log does not have yet."""
    async with folder.lock("audit", wait=10):
        entries = await journal.after(db, await db.recall(_WRITTEN_UP_TO, int) or 0)
        lines = []
        for entry in entries:
            if entry.verb in (*DECISIONS, Verb.DRAFTED, Verb.OPENED) and (case := await load_case(db, entry.finding)):
                lines.append(_line(entry, case))
        if text := "".join(lines).encode():
            # A kill between the write and the note of it must not double a line.
            written = _overlap(_tail(folder.audit_log, len(text)), text)
            write_private(folder.audit_log, text[written:], append=True)
        if entries:
            await db.remember(_WRITTEN_UP_TO, entries[-1].id)


def iso(at: float, precision: str = "seconds") -> str:
    """A time in ISO 8601, in UTC."""
    return datetime.fromtimestamp(at, UTC).isoformat(timespec=precision).replace("+00:00", "Z")


def _line(entry: Entry, case: Case) -> str:
    detail = f"×{case.skips_until(entry)}" if entry.verb is Verb.SKIPPED else entry.sha or entry.note
    line = f"{iso(entry.at, 'milliseconds')} {entry.verb} {case.id} [{case.finding.pattern}] {entry.file or '-'}"
    return one_line(f"{line} — {detail}" if detail else line, 1000) + "\n"


def _overlap(tail: bytes, text: bytes) -> int:
    """How many bytes of the start of `text` are at the end of `tail`."""
    size = len(tail)
    while not tail.endswith(text[:size]):
        size -= 1
    return size


def _tail(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - size, 0))
            return file.read()
    except OSError:
        return b""
