"""Logs that cannot be read, are huge, or are collected under a wrong clock."""

import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
import tracemalloc
from contextlib import closing
from typing import Any, TypedDict

import pytest

from analysis.logs.agents.files import parse_json, parser_of
from analysis.logs.collect import collect
from store import limits
from tests.support.world import DAY, HOUR, MISLED, REFLECT


@pytest.fixture
def run_as_user():
    """Runs a command that permissions hold for, even where the tests run as root."""
    prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    if prefix and (not shutil.which("setpriv") or subprocess.run([*prefix, "true"]).returncode):
        pytest.skip("root reads everything")
    return lambda *command: subprocess.run([*prefix, *command], capture_output=True, text=True)


def told(world):
    return [trouble.what.key for push in world.pushes() for trouble in push.troubles]


@pytest.mark.parametrize(("folder", "mode", "status"), [("", 0, 1), ("old", 0, 0), ("old", 0o400, 0)])
def test_a_folder_that_cannot_be_read_is_told_once(world, run_as_user, folder, mode, status):
    world.chats(2, ago=HOUR)
    (old := world.path / "sessions" / "old").mkdir()
    world.log_of("telegram:1").rename(old / "telegram_1.jsonl")
    (locked := world.path / "sessions" / folder).chmod(mode)
    results = [run_as_user(*REFLECT, "analyze") for _ in range(2)]
    locked.chmod(0o700)

    assert [result.returncode for result in results] == [status, status]
    assert "cannot be read (Permission denied)" in " ".join(results[1].stderr.split())
    assert told(world) == ["file-unreadable"]
    again = world.cli("analyze")
    assert (again.err, "2 logs" in again.out) == ("", True)


def test_a_packed_log_is_told_once(world):
    world.chats(2, ago=HOUR)
    log = world.log_of("telegram:1")
    log.with_suffix(".jsonl.gz").write_bytes(gzip.compress(log.read_bytes()))
    assert world.cli("analyze").err == ""  # its plain twin is read
    log.unlink()
    for _ in range(2):
        assert "telegram_1.jsonl.gz" in world.cli("analyze").err
    assert told(world) == ["log-packed"]


def test_a_closed_database_is_read_in_a_read_only_folder(tmp_path, run_as_user):
    (folder := tmp_path / "agent").mkdir()
    with closing(sqlite3.connect(folder / "state.db")) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (x); INSERT INTO t VALUES (7);")
    folder.chmod(0o500)
    reader = """
import sys
from analysis.logs.agents.files import open_database, select
with open_database(sys.argv[1]) as database:
    print(list(select(database, "t", ["x"])))
"""
    result = run_as_user(sys.executable, "-c", reader, folder / "state.db")
    folder.chmod(0o700)
    assert (result.stdout, result.stderr) == ("[{'x': 7}]\n", "")


def peak_of(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("parse", [parse_json, parser_of(TypedDict("Line", {"a": Any}))])
def test_a_huge_line_takes_bounded_memory(parse, monkeypatch):
    monkeypatch.setattr(limits, "JSON_VALUES", 10_000, raising=False)
    crowded = json.dumps({"a": [{"b": 1}] * 200_000}).encode()
    text = 'one, [two], {"three"}\n' * 100_000
    long = json.dumps({"a": text}).encode()

    def refuse():
        with pytest.raises(ValueError, match="too many"):
            parse(crowded)

    assert peak_of(refuse) < len(crowded)
    assert peak_of(lambda: parse(long)) < 4 * len(long)
    assert parse(long) == {"a": text}


def test_logs_collected_while_the_clock_was_behind_get_their_dates_back(world, monkeypatch):
    world.chats(2, *MISLED, ago=HOUR)
    now = time.time()
    with monkeypatch.context() as clock:
        clock.setattr(time, "time", lambda: now - 30 * DAY)
        world.within(lambda app: collect(app.db, app.config.workspaces[0]))

    [finding] = world.analyse()

    assert finding["sessions"] == 2
    earliest = world.within(lambda app: app.db.value("SELECT min(started) FROM sessions"))
    assert earliest == pytest.approx(now - HOUR, abs=60)


@pytest.mark.timeout(60)
@pytest.mark.parametrize(
    "file", ["sessions/a.jsonl", "sessions/sessions.sqlite3", "cron/jobs.json", "../config.json", "AGENTS.md"]
)
def test_a_named_pipe_holds_nothing_up(world, file):
    world.chats(2, *MISLED, ago=HOUR)
    (pipe := world.path / file).parent.mkdir(exist_ok=True)
    pipe.unlink(missing_ok=True)
    os.mkfifo(pipe)
    result = world.cli("analyze")
    assert len(world.findings("open")) == 1
    assert not file.startswith("sessions") or f"{pipe.name}` cannot be read" in result.out + result.err
