import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from store.sqlite import backups
from store.sqlite.rescue import Damaged
from tests.support.world import MISLED


def change(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def back_up(world, *days):
    async def work(app):
        for day in days:
            await backups.back_up(app.db, day)

    world.within(work)
    return sorted(path.name for path in (world.state / "backups").iterdir())


DAMAGES = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut in its header": lambda path: path.write_bytes(path.read_bytes()[:50]),
    "cut in half": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "overwritten": lambda path: path.write_text("not a database" * 100),
    "broken JSON": lambda path: change(path, "UPDATE findings SET body = substr(body, 1, 20)"),
    "another record": lambda path: change(path, "UPDATE journal SET body = '{}'"),
    "no UTF-8": lambda path: change(path, "UPDATE findings SET body = CAST(x'22ff22' AS TEXT)"),
}


def test_a_damaged_database_is_named_with_the_way_back(world):
    finding, path = world.opened(*MISLED), world.state / "reflect.db"
    [backup] = (world.state / "backups").iterdir()
    assert backup.stat().st_mode & 0o077 == 0

    for name, damage in DAMAGES.items():
        damage(path)
        for command in ("findings", "doctor"):
            code, out, err = world.cli(command)
            said = " ".join((out + err).split())
            assert (code, "Traceback" in said, backup.name in said) == (1, False, True), (name, said)
            assert ("has been emptied" if name == "emptied" else "is damaged") in said

        for part in world.state.glob("reflect.db*"):
            part.unlink()
        shutil.copy(backup, path)
        assert world.findings("open") == [finding]


def test_an_empty_file_that_a_killed_first_start_left_is_no_damage(world):
    world.state.mkdir()
    (world.state / "reflect.db").touch()
    assert world.cli("findings").code == 0


def test_a_week_of_backups_is_kept_and_one_from_the_future_goes_first(world):
    days = [date(2024, 5, 1) + timedelta(days=n) for n in range(9)]
    assert back_up(world, date(2999, 1, 1), *days) == [f"reflect-{day}.db" for day in days[2:]]


def test_a_damaged_database_replaces_no_backup(world):
    world.opened(*MISLED)
    [backup] = (world.state / "backups").iterdir()
    change(world.state / "reflect.db", "UPDATE event_bodies SET body = '{' WHERE id = 2")
    with pytest.raises(Damaged):
        back_up(world, date(2024, 5, 1))
    assert list((world.state / "backups").iterdir()) == [backup]


def test_a_backup_that_fails_is_told_once(world):
    world.state.mkdir()
    (world.state / "backups").touch()
    for _ in range(2):
        assert "cannot be written" in world.cli("analyze").err
    assert [trouble.what.key for push in world.pushes() for trouble in push.troubles] == ["file-unwritable"]


def test_a_deleted_database_is_not_started_afresh_beside_its_backups(world):
    world.opened(*MISLED)
    [backup] = (world.state / "backups").iterdir()
    for part in world.state.glob("reflect.db*"):
        part.unlink()

    for command in ("analyze", "doctor"):
        code, out, err = world.cli(command)
        said = " ".join((out + err).split())
        assert (code, "is gone" in said, backup.name in said) == (1, True, True), said
    assert not (world.state / "reflect.db").exists()

    backup.unlink()
    assert len(world.analyse()) == 1
