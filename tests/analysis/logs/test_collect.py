import codecs
import json
import os
import shutil
import tempfile
import time
from pathlib import Path

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.logs.agents import files
from analysis.logs.collect import collect
from bot.app.config import find_workspaces
from store import limits
from tests.support.formats import WRITERS, Prompt, Reply, Session, Shell
from tests.support.formats.story import iso
from tests.support.world import DAY, HOUR, MISLED, RIGHT_PATH, WRONG_PATH, World, sh


def tick(world):
    world.within(lambda app: collect(app.db, app.config.workspaces[0]))


def counts(world, *flags):
    world.analyse(*flags)
    return [(finding["occurrences"], finding["sessions"]) for finding in world.findings()]


def test_what_new_erases_is_kept_and_starts_a_session(world):
    key = world.chat(*MISLED, ago=HOUR)
    tick(world)
    world.log_of(key).unlink()
    world.chat(*MISLED, key=key)
    assert counts(world) == [(2, 2)]


def test_what_idle_compaction_erases_is_kept_in_the_same_session(world):
    key = world.chat(*MISLED, ago=HOUR)
    tick(world)
    head, *messages = world.log_of(key).read_text().splitlines(keepends=True)
    world.log_of(key).write_text(head + "".join(messages[-2:]))
    world.chat(*MISLED, key=key)
    assert counts(world) == [(2, 1)]


def test_a_moved_or_forked_log_adds_no_count(world):
    key = world.chat(*MISLED, ago=HOUR)
    tick(world)
    world.log_of("web:fork").write_text(world.log_of(key).read_text().replace(key, "web:fork"))
    world.chat(*MISLED, key="web:fork")
    assert counts(world) == [(2, 1)]

    world.write(".nanobot/workspace-id", "abc123\n")
    shutil.move(world.path / "sessions", world.path.parent / "sessions" / "abc123")
    assert counts(world) == [(2, 1)]
    assert "2 logs" in world.cli("analyze").out


@pytest.mark.parametrize(
    ("key", "gap", "sessions"),
    [("telegram:1", 5 * HOUR, 1), ("telegram:1", 7 * HOUR, 2), ("cron:a", HOUR / 2, 1), ("cron:a", HOUR, 2)],
)
def test_a_long_lived_log_splits_into_sessions(world, key, gap, sessions):
    for ago in (0, gap):
        world.chat(*MISLED, key=key, ago=3 * DAY - ago)
        tick(world)
    assert counts(world) == [(2, sessions)]


def test_housekeeping_and_excluded_sessions_are_left_out(world):
    world.configure(workspace={"exclude": ["cli:*"]})
    for key in ("dream:1", "reflect:1", "cli:test", "telegram:1"):
        world.chat(*MISLED, key=key, ago=HOUR)
    assert counts(world) == [(1, 1)]


def test_a_wider_window_picks_up_older_events_and_a_narrower_keeps_them(world):
    world.chats(2, *MISLED, ago=40 * DAY)
    assert counts(world) == []
    shutil.rmtree(world.path / "sessions")
    assert counts(world, "--window-days", 0) == [(2, 2)]
    assert counts(world) == [(2, 2)]
    assert world.findings()[0]["stale"]


def test_only_changed_files_are_opened(world, monkeypatch):
    world.chats(3, *MISLED, ago=HOUR)
    tick(world)
    key, opened, real = world.chat(*MISLED), [], files.open_log
    monkeypatch.setattr("analysis.logs.agents.log.open_log", lambda path: opened.append(path) or real(path))
    tick(world)
    assert opened == [str(world.log_of(key))]


def test_times_without_a_zone_are_the_configured_zones(world):
    world.configure(timezone="Asia/Tokyo")
    log = world.log_of(world.chat(*MISLED, ago=DAY))
    log.write_text(log.read_text().replace("+00:00", ""))
    world.analyse()
    assert world.findings()[0]["last_seen"][:13] == iso(time.time() - DAY - 9 * HOUR)[:13]


def _with_first_message(change):
    def damage(data):
        head, first, rest = data.split(b"\n", 2)
        return b"\n".join([head, json.dumps(json.loads(first) | change).encode(), rest])

    return damage


FORMS = {
    "byte-order mark": (lambda data: codecs.BOM_UTF8 + data, 0),
    "UTF-16": (lambda data: data.decode().encode("utf-16"), 0),
    "CRLF and blank lines": (lambda data: data.replace(b"\n", b"\r\n\r\n"), 0),
    "no final newline": (bytes.rstrip, 0),
    "invalid UTF-8": (lambda data: data.replace(b"Please", b"Pl\xe9ase"), 0),
    "lone surrogate": (_with_first_message({"content": "\ud83d"}), 0),
    "NaN": (_with_first_message({"cost": float("nan")}), 0),
    "null text": (_with_first_message({"content": None}), 0),
    "list text": (_with_first_message({"content": [{"type": "text", "text": "hi"}, 5]}), 0),
    "no time": (_with_first_message({"timestamp": None}), 0),
    "future time": (_with_first_message({"timestamp": "2999-01-01T00:00:00"}), 0),
    "torn last line": (lambda data: data + b'{"role": "us', 1),
    "a line of rubbish": (lambda data: data + b"rubbish\n[1]\n", 2),
    "deep nesting": (lambda data: data + b"[" * 100_000 + b"\n", 1),
    "a line over the limit": (lambda data: data + b"x" * limits.LOG_LINE_BYTES + b"\n", 1),
}


@pytest.mark.parametrize(("form", "skipped"), FORMS.values(), ids=FORMS)
def test_a_log_as_it_really_is(world, form, skipped):
    world.chat(*MISLED, ago=2 * HOUR)
    log = world.log_of(world.chat(*MISLED, ago=HOUR))
    log.write_bytes(form(log.read_bytes()))
    assert counts(world) == [(2, 2)]
    assert json.loads(world.cli("stats", "--json").out)["skipped_records"] == skipped


def test_a_log_in_which_nothing_is_recognised_is_named(world):
    world.write("sessions/odd.jsonl", '{"speaker": "me"}\n')
    result = world.cli("analyze")
    assert result.code == 1
    assert "odd.jsonl" in result.err


def test_a_log_that_unpacks_past_the_limit_is_refused_by_name(world, monkeypatch):
    monkeypatch.setattr(limits, "DECOMPRESSED_BYTES", limits.MIB)
    world.chats(2, *MISLED, ago=HOUR)
    world.write("sessions/bomb.jsonl.zst", zstandard.compress(b"x" * 8 * limits.MIB))
    result = world.cli("analyze")
    assert "bomb.jsonl.zst` unpacks to more" in result.err
    assert world.findings("open")


def test_a_file_name_that_is_no_text_does_no_harm(world):
    world.chats(2, *MISLED, ago=HOUR)
    world.log_of("telegram:1").rename(world.path / "sessions" / os.fsdecode(b"\xff\x1b[2J.jsonl"))
    assert counts(world) == [(2, 2)]


@pytest.mark.parametrize("agent", WRITERS)
def test_the_same_story_gives_the_same_finding_in_every_format(world, agent):
    steps = [
        Prompt("Build the site"),
        Shell("sh build.sh all", "sh: 0: cannot open build.sh: No such file", 2),
        Shell("sh tools/build.sh all", "built"),
        Shell("grep -r TODO .", "", 1),
        Reply("Built."),
    ]
    path = WRITERS[agent](
        world.home, [Session(name, time.time() - ago, steps) for name, ago in (("a", DAY), ("b", HOUR))]
    )
    world.configure(workspace={"agent": agent, "path": str(path)})

    [finding] = world.analyse()

    assert (finding["pattern"], finding["occurrences"], finding["sessions"]) == ("missing-path:build.sh", 2, 2)
    assert "Use `tools/build.sh`" in finding["patch"]["new_text"]
    assert "Committed" in world.review().tap("Apply").text


@settings(max_examples=12)
@given(st.sampled_from(["nanobot", "claude-code", "codex", "kimi", "openclaw"]), st.data())
def test_any_pieces_in_any_order_or_twice_give_the_same_counts(agent, data):
    world = World(Path(tempfile.mkdtemp()))
    steps = [Prompt("Go"), *[Shell("frob", "sh: 1: frob: not found", 127)] * 2, Reply("No.")] * 2
    elsewhere = Path(tempfile.mkdtemp())
    WRITERS[agent](elsewhere, [Session(f"s{n}", time.time() - DAY * (n + 1), steps) for n in range(3)])
    world.configure(workspace={"agent": agent, "sessions": str(world.home / "logs")})
    pieces = [
        (log, cut)
        for log in sorted(elsewhere.rglob("*.jsonl"))
        for cut in data.draw(st.lists(st.integers(0, log.stat().st_size), max_size=3))
    ]
    shutil.copytree(elsewhere, world.home / "logs", ignore=shutil.ignore_patterns("*.jsonl"))

    written = {}
    for log, cut in [*data.draw(st.permutations(pieces)), *((log, 10**9) for log in elsewhere.rglob("*.jsonl"))]:
        written[log] = max(cut, written.get(log, 0))
        (world.home / "logs" / log.relative_to(elsewhere)).write_bytes(log.read_bytes()[: written[log]])
        tick(world)

    assert counts(world) == counts(world) == [(12, 3)]


@pytest.mark.parametrize("agent", ["nanobot", "claude-code", "codex", "hermes", "openclaw"])
def test_a_workspace_is_found_on_this_machine(home, agent):
    path = WRITERS[agent](home, [Session("a", time.time(), [Prompt("Hello")])])
    assert (agent, str(path)) in [(entry["agent"], entry["path"]) for entry in find_workspaces()]


def test_old_text_is_pruned_and_no_count_changes(world):
    world.configure(analysis={"keep_days": 30})
    world.chats(2, *[sh(f"echo filler{n}") for n in range(6)], WRONG_PATH, RIGHT_PATH, ago=60 * DAY)
    world.analyse("--window-days", 0)
    world.analyse()
    before, evidence = world.findings(), world.review().tap("Evidence").text

    def bodies():
        return "".join(world.within(lambda app: app.db.column("SELECT body FROM event_bodies")))

    assert "filler0" in bodies()  # old, but collected only today
    world.within(lambda app: app.db.run("UPDATE sessions SET changed_at = changed_at - ?", 31 * DAY))
    world.analyse()
    world.log_of("telegram:1").touch()
    world.analyse("--window-days", 0)
    world.analyse()

    assert "filler0" not in bodies()
    assert (world.findings(), world.review().tap("Evidence").text) == (before, evidence)
