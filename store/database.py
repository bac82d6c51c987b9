"""The SQLite file: opening it, migrating it, and sharing one connection between tasks."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
import msgspec

from store.phrase import Problem

Value = TypeVar("Value")
MIGRATIONS = Path(__file__).with_name("migrations")
_BUSY_SECONDS = 60


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(body: str, kind: type[Value]) -> Value:
    return msgspec.json.decode(body, type=kind)


class Database:
    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self.path = path
        self._connection = connection
        self._lock = asyncio.Lock()
        self._holder: asyncio.Task[Any] | None = None

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, migrations: Path = MIGRATIONS) -> AsyncIterator["Database"]:
        try:
            _create_private(path)
            connection = await aiosqlite.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise Problem("database-failed", file=str(path), cause=str(error)) from error
        try:
            database = cls(connection, path)
            await database._migrate(sorted(migrations.glob("*.sql")))
            yield database
        finally:
            await connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        """All or nothing. Inside another transaction of the same task it is part of that one."""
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
        async with self._turn():
            return list(await self._connection.execute_fetchall(sql, values))

    async def insert(self, sql: str, *values: object) -> int:
        """Run an INSERT and return the new row's id. `RETURNING` would need SQLite 3.35."""
        async with self._turn(), self._connection.execute(sql, values) as cursor:
            return cursor.lastrowid or 0

    async def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        async with self._turn():
            await self._connection.executemany(sql, rows)

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self.run(sql, *values)]

    async def value(self, sql: str, *values: object) -> Any:
        return next(iter(await self.column(sql, *values)), None)

    async def recall(self, key: str, kind: type[Value]) -> Value | None:
        body = await self.value("SELECT body FROM state WHERE key = ?", key)
        return None if body is None else from_json(body, kind)

    async def remember(self, key: str, value: object) -> None:
        await self.run("INSERT OR REPLACE INTO state VALUES (?, ?)", key, to_json(value))

    async def forget(self, key: str) -> None:
        await self.run("DELETE FROM state WHERE key = ?", key)

    async def check(self) -> None:
        """Raises a Problem if the file is damaged or cannot be written."""
        async with self.transaction():
            if (verdict := await self.value("PRAGMA quick_check")) != "ok":
                raise Problem("database-failed", file=str(self.path), cause=verdict)

    async def copy_to(self, path: Path) -> None:
        _create_private(path, afresh=True)
        await self.run("VACUUM INTO ?", str(path))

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
                raise Problem("database-failed", file=str(self.path), cause=str(error)) from error
            finally:
                self._holder = None

    async def _migrate(self, scripts: list[Path]) -> None:
        version = await self.value("PRAGMA user_version")
        if version > len(scripts):
            raise Problem("database-newer", file=str(self.path), found=version, known=len(scripts))
        if 0 < version < len(scripts):
            await self.copy_to(self.path.with_name(f"{self.path.name}.v{version}.backup"))
        await self._use_write_ahead_log()
        await self.run("PRAGMA foreign_keys = ON")
        await self.run("PRAGMA cache_size = -16000")  # kB: a batch of events fits without spilling
        if version < len(scripts):
            async with self.transaction():
                # Asked again, because another process may have got here first.
                for script in scripts[await self.value("PRAGMA user_version") :]:
                    for statement in _statements(script.read_text(encoding="utf-8")):
                        await self.run(statement)
                await self.run(f"PRAGMA user_version = {len(scripts)}")

    async def _use_write_ahead_log(self) -> None:
        # Two processes that switch a new file at once are refused without the usual wait.
        for _ in range(20):
            try:
                await self._connection.execute_fetchall("PRAGMA journal_mode = WAL")
            except sqlite3.OperationalError:
                await asyncio.sleep(0.05)
            else:
                return
        await self.run("PRAGMA journal_mode = WAL")


def _create_private(path: Path, *, afresh: bool = False) -> None:
    if afresh:
        path.unlink(missing_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


def _statements(script: str) -> Iterable[str]:
    """`executescript` would commit the transaction that makes a migration all or nothing."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
