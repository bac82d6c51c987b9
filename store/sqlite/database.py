"""The SQLite file: opening it, migrating it, and sharing one connection between tasks."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
import msgspec

from store.files.folder import StateFolder, writing
from store.sqlite import redacting, rescue
from store.sqlite.scrub import BUSY_SECONDS
from store.text.problem import Problem

Value = TypeVar("Value")
MIGRATIONS = Path(__file__).with_name("migrations")
OLDEST_SQLITE = (3, 32, 0)  # for `iif`
UPGRADED = "findings to rebuild after an upgrade"


class RecordDamaged(Problem):
    """A row's JSON is not what was stored."""

    def __init__(self, cause: str) -> None:
        super().__init__("database-record-damaged", cause=cause)
        self.cause = cause


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(body: str | bytes, kind: type[Value]) -> Value:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise RecordDamaged(str(error)) from error


class Database:
    """One connection, which tasks take turns to use."""

    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self.path = path
        self._connection = connection
        self._lock = asyncio.Lock()
        self._holder: asyncio.Task[Any] | None = None

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, migrations: Path = MIGRATIONS) -> AsyncIterator["Database"]:
        """Open the file, creating or migrating it if need be."""
        _require_sqlite()
        try:
            rescue.refuse_if_lost(path)
            _create_private(path)
            connection = await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise rescue.problem_of(path, error) from error
        try:
            database = cls(connection, path)
            await database._migrate(sorted(migrations.glob("*.sql")))
            await database._finish_upgrade()
            yield database
        except RecordDamaged as record:
            raise rescue.damaged(path, record.cause) from record
        finally:
            await connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        """Commit the block's statements all together or not at all. A nested block is part of the outer one."""
        if self._holder is asyncio.current_task():
            yield
            return
        async with self._turn():
            try:
                await self._connection.execute_fetchall("BEGIN IMMEDIATE")
                yield
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise

    async def run(self, sql: str, *values: object) -> list[Any]:
        """Run a statement and return its rows."""
        async with self._turn():
            return list(await self._connection.execute_fetchall(sql, values))

    async def insert(self, sql: str, *values: object) -> int:
        """Run an INSERT and return the new row's id. `RETURNING` would need SQLite 3.35."""
        async with self._turn(), self._connection.execute(sql, values) as cursor:
            return cursor.lastrowid or 0

    async def run_many(self, sql: str, rows: Collection[Sequence[object]]) -> None:
        if rows:
            async with self._turn():
                await self._connection.executemany(sql, rows)

    async def column(self, sql: str, *values: object) -> list[Any]:
        """Run a query and return the first value of each row."""
        return [row[0] for row in await self.run(sql, *values)]

    async def value(self, sql: str, *values: object) -> Any:
        """Run a query and return the first value of its first row, or None."""
        return next(iter(await self.column(sql, *values)), None)

    async def recall(self, key: str, kind: type[Value]) -> Value | None:
        """Read what `remember` stored under a key, or None."""
        body = await self.value("SELECT body FROM state WHERE key = ?", key)
        return None if body is None else from_json(body, kind)

    async def remember(self, key: str, value: object) -> None:
        """Store a value as JSON in the `state` table."""
        await self.run("INSERT OR REPLACE INTO state VALUES (?, ?)", key, to_json(value))

    async def forget(self, key: str) -> None:
        await self.run("DELETE FROM state WHERE key = ?", key)

    async def check(self) -> None:
        """Raises a Problem if the file is damaged or cannot be written."""
        async with self.transaction():
            if (verdict := await self.value("PRAGMA quick_check")) != "ok":
                raise rescue.damaged(self.path, verdict)

    async def copy_to(self, path: Path) -> None:
        """Copy the database to `path`. The copy appears whole, or not at all."""
        draft = path.with_name(".unfinished-copy")
        try:
            with writing(path):
                draft.unlink(missing_ok=True)
                _create_private(draft)
                await self.run("VACUUM INTO ?", str(draft))
                with draft.open("rb") as file:
                    await asyncio.to_thread(os.fsync, file.fileno())
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """Keeps one task's statements out of another's transaction."""
        if self._holder is asyncio.current_task():
            yield
            return
        async with self._lock:
            self._holder = asyncio.current_task()
            try:
                yield
            except sqlite3.DatabaseError as error:
                raise rescue.problem_of(self.path, error) from error
            finally:
                self._holder = None

    async def _migrate(self, scripts: list[Path]) -> None:
        version = await self.value("PRAGMA user_version")
        if version > len(scripts):
            raise Problem("database-newer", file=str(self.path), found=version, known=len(scripts))
        await self._use_write_ahead_log()
        await self.run("PRAGMA foreign_keys = ON")
        await self.run("PRAGMA secure_delete = ON")  # text may turn out to be a secret after it was moved or deleted
        await self.run("PRAGMA cache_size = -16000")  # kB: a batch of events fits without spilling
        if version == 0:
            await self._run_scripts(scripts)
        elif version < len(scripts):
            # Under a lock, or a second process could replace the backup with the upgraded database.
            async with StateFolder(self.path.parent).lock("apply", wait=BUSY_SECONDS):
                if await self.value("PRAGMA user_version") == version:
                    await self.copy_to(self.path.with_name(f"{self.path.name}.v{version}.backup"))
                await self._run_scripts(scripts)

    async def _run_scripts(self, scripts: list[Path]) -> None:
        async with self.transaction():
            version = await self.value("PRAGMA user_version")  # another process may have got here first
            if 0 < version < len(scripts):
                await self.remember(UPGRADED, True)
            if 0 < version <= redacting.LAST_LEAKY_FORMAT:
                await self.remember(redacting.PENDING, True)
            for script in scripts[version:]:
                for statement in _statements(script.read_text(encoding="utf-8")):
                    await self.run(statement)
            await self.run(f"PRAGMA user_version = {len(scripts)}")

    async def _finish_upgrade(self) -> None:
        """Redact what an earlier format stored, if that is still to be done."""
        if await self.recall(redacting.PENDING, bool):
            try:
                await asyncio.to_thread(redacting.redact_all, self.path)
            except (OSError, sqlite3.Error) as error:
                raise rescue.problem_of(self.path, error) from error

    async def _use_write_ahead_log(self) -> None:
        # Two processes that switch a new file at once are refused without the usual wait.
        for _ in range(20):
            try:
                await self._connection.execute_fetchall("PRAGMA journal_mode = WAL")
            except sqlite3.DatabaseError:
                await asyncio.sleep(0.05)
            else:
                return
        await self.run("PRAGMA journal_mode = WAL")


def _require_sqlite() -> None:
    """Raise a Problem if this Python's SQLite is too old, or lacks the JSON functions."""
    with closing(sqlite3.connect(":memory:")) as probe:
        try:
            has_json = bool(probe.execute("SELECT json_valid('1')").fetchone())
        except sqlite3.OperationalError:  # before 3.38 it could be left out
            has_json = False
    if sqlite3.sqlite_version_info < OLDEST_SQLITE or not has_json:
        raise Problem("sqlite-too-old", found=sqlite3.sqlite_version, needed=".".join(map(str, OLDEST_SQLITE[:2])))


def _create_private(path: Path) -> None:
    if not path.exists():
        path.touch(mode=0o600)


def _statements(script: str) -> Iterable[str]:
    """Split a script into statements. `executescript` would commit the migration's transaction halfway."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
