"""A secret that one log or file gives away is masked in every other, whichever was read first."""

import sqlite3
from contextlib import closing

import pytest

from analysis.logs.collect import collect
from store.sqlite import scrub
from tests.support.world import HOUR, Call, sh

PASSWORD = "kolotoc4471"


def tick(world):
    world.within(lambda app: collect(app.db, app.config.workspaces[0]))


def holding(world, secret):
    files = [path for path in world.state.rglob("*") if path.is_file()]
    return {path.name for path in files if secret.encode() in path.read_bytes()}


@pytest.mark.parametrize("secret", [PASSWORD, "Kolo@toc.44!", "plum tree fence"])
def test_a_secret_is_known_again_in_a_later_log_and_is_not_kept_for_that(world, secret):
    world.chat(sh(f"wx --password '{secret}' now"))
    tick(world)
    world.chat(sh(f"camtool '{secret}' snapshot", "done"))
    tick(world)
    assert holding(world, secret) == set()
    assert holding(world, "camtool '[redacted]' snapshot") == {"reflect.db"}
    assert (world.state / "secrets.key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("source", ["instructions", "settings"])
def test_a_secret_that_the_agent_read_in_a_file_is_known(world, source):
    if source == "instructions":
        world.write("AGENTS.md", f"| Device | Password |\n|---|---|\n| camera | {PASSWORD} |\n")
    else:
        world.chat(Call("read_file", {"path": ".env"}, f"CAMERA_PASSWORD={PASSWORD}\n"))
    world.chat(sh(f"camtool {PASSWORD} snapshot"))
    tick(world)
    assert holding(world, PASSWORD) == set()


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_secret_that_is_given_away_later_goes_from_all_that_was_stored(world, monkeypatch, interrupted):
    finding = world.opened(sh(f"camtool {PASSWORD}", "sh: 1: camtool: not found", 127), sh("camtool3"))
    assert len(holding(world, PASSWORD)) >= 2
    world.chat(prompt=f"The camera's password is {PASSWORD}.", ago=HOUR)
    if interrupted:
        with monkeypatch.context() as patched:
            patched.setattr(scrub, "erase", lambda *_: 1 / 0)
            with pytest.raises(ZeroDivisionError):
                tick(world)

    tick(world)

    assert holding(world, PASSWORD) == set()
    [after] = world.analyse()
    assert (after["id"], after["sessions"]) == (finding["id"], 2)
    [backup] = (world.state / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("SELECT id FROM findings").fetchall() == [(finding["id"],)]
