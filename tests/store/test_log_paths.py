"""A token in the name of a log, or of a folder above it, is not stored, and the log is followed like any other."""

import os
import sqlite3
import time
from contextlib import closing

import pytest

from analysis.logs import collect
from analysis.logs.agents import AGENTS
from tests.support import release
from tests.support.formats import WRITERS, Prompt, Reply, Session
from tests.support.world import DAY, HOUR, MISLED

TOKEN = "ghp_" + "aB3dE5gH7jK9" * 3


def holding_token(world):
    files = [path for path in world.state.rglob("*") if path.is_file()]
    return {path.name for path in files if TOKEN.lower().encode() in path.read_bytes().lower()}


@pytest.mark.parametrize("agent", AGENTS)
def test_a_token_in_a_folder_above_the_logs_is_not_stored(world, monkeypatch, agent):
    (home := world.home / TOKEN).mkdir()
    monkeypatch.setenv("HOME", str(home))
    path = WRITERS[agent](home, [Session("monday", int(time.time() - DAY), [Prompt("Hello"), Reply("Hello.")])])
    world.configure(workspace={"agent": agent, "path": str(path)})

    assert "1 session" in world.cli("analyze").out
    assert holding_token(world) == set()


def test_logs_whose_names_differ_only_in_a_token_are_each_read_once(world, monkeypatch):
    for ending in "ab":
        world.chat(*MISLED, key=f"api:{TOKEN}{ending}", ago=HOUR)
    [finding] = world.analyse()
    assert (finding["sessions"], holding_token(world)) == (2, set())

    monkeypatch.setattr(collect, "_read", lambda *_: pytest.fail("an unchanged log was opened"))
    world.analyse()


@pytest.mark.parametrize("name", [f"{TOKEN}.jsonl", f"api_{TOKEN}.jsonl"], ids=["alone", "after a word"])
def test_an_unreadable_log_is_watched_and_named_without_its_token(world, name):
    world.chat(ago=DAY)
    os.mkfifo(world.path / "sessions" / name)

    world.cli("analyze")

    assert "[redacted].jsonl` cannot be read" in world.cli("doctor").out
    assert holding_token(world) == set()


def test_a_log_with_a_token_in_its_name_can_show_that_reflect_is_blind(world):
    world.chat(ago=DAY)
    world.write(f"sessions/{TOKEN}.jsonl", '["hologram"]\n' * 3)
    world.write(f"sessions/{TOKEN}.db", "")

    world.cli("analyze")

    assert (world.cli("doctor").code, holding_token(world)) == (1, set())


def test_the_upgrade_takes_a_token_out_of_a_stored_path(world):
    release.restore_format_3(world)
    for file in (world.state / "reflect.db", *(world.state / "backups").iterdir()):
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("UPDATE logs SET path = CAST(replace(path, 'telegram_1.', ?) AS BLOB)", [f"{TOKEN}."])

    assert world.cli("history").code == 0
    assert holding_token(world) == set()
