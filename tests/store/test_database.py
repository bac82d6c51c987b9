import shutil
import sqlite3
from contextlib import closing
from typing import get_type_hints

import pytest

from store.records.finding import Finding, FindingFields
from store.sqlite.database import MIGRATIONS, Database
from store.text.problem import Problem


@pytest.fixture
def later(tmp_path):
    """The migrations of a later version."""
    return shutil.copytree(MIGRATIONS, tmp_path / "migrations")


async def test_a_migration_keeps_the_data_and_makes_a_backup_first(tmp_path, later):
    async with Database.open(tmp_path / "db") as db:
        await db.remember("owner", 7)
        assert await db.value("PRAGMA journal_mode") == "wal"
    (later / "9999_more.sql").write_text("CREATE TABLE more (x);\n")

    async with Database.open(tmp_path / "db", later) as db:
        assert (await db.recall("owner", int), await db.column("SELECT x FROM more")) == (7, [])
    [backup] = tmp_path.glob("db.v*.backup")
    async with Database.open(backup) as db:
        assert await db.recall("owner", int) == 7


async def test_a_failed_migration_changes_nothing(tmp_path, later):
    async with Database.open(tmp_path / "db") as db:
        await db.remember("owner", 7)
    (later / "9999_bad.sql").write_text("DELETE FROM state;\nNONSENSE;\n")

    with pytest.raises(Problem, match="database-failed"):
        async with Database.open(tmp_path / "db", later):
            pass
    async with Database.open(tmp_path / "db") as db:
        assert await db.recall("owner", int) == 7


def test_a_newer_database_is_refused_untouched(world):
    world.state.mkdir()
    with closing(sqlite3.connect(path := world.state / "reflect.db")) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()

    result = world.cli("analyze")

    assert (result.code, path.read_bytes()) == (1, before)
    assert "newer reflect" in result.err


def test_an_old_sqlite_is_named_before_anything_is_written(world, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    result = world.cli("analyze")
    assert (result.code, (world.state / "reflect.db").exists()) == (1, False)
    assert "needs SQLite 3.32" in result.err
    assert "needs SQLite 3.32" in world.cli("doctor").out


async def test_a_full_disk_is_a_problem_and_loses_nothing(tmp_path):
    async with Database.open(tmp_path / "db") as db:
        await db.remember("owner", 7)
        await db.run("PRAGMA max_page_count = 1")
        with pytest.raises(Problem, match="full"):
            await db.remember("owner", "x" * 1_000_000)
        assert await db.recall("owner", int) == 7


def test_the_fields_that_mypy_checks_in_an_update_are_those_of_a_finding():
    assert get_type_hints(FindingFields) | {"id": str, "workspace": str} == get_type_hints(Finding)
