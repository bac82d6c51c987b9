"""nanobot from 0.4.0: the database of chats, what it imported, subagents, and the record of requests."""

import base64
import json
import sqlite3
import time
import zlib
from contextlib import closing
from zoneinfo import ZoneInfo

import pytest

from store.records.event import Kind, Outcome
from tests.support.formats.nanobot import at_once, connect, session_folder, store_chat, used
from tests.support.formats.story import folder, iso, write_lines
from tests.support.reading import Reading
from tests.support.world import DAY, HOUR, MISLED

START = 1_750_000_000
MODEL_ERROR = "[Assistant reply unavailable due to model error.]"


@pytest.fixture
def workspace(home):
    return folder(home / ".nanobot" / "workspace")


def turn(at, prompt, *between, reply="Done."):
    """The prompt is stamped as it comes, and the rest as the turn ends."""
    return at_once(at, {"role": "user", "content": prompt}) + at_once(
        at + 10, *between, {"role": "assistant", "content": reply}
    )


def misled(at):
    return turn(
        at, "What is due?", *[record for call in MISLED for record in used(call.tool, call.result, **call.arguments)]
    )


def write_file(workspace, key, records, created):
    name = base64.urlsafe_b64encode(key.encode()).decode().rstrip("=")
    header = {"_type": "metadata", "key": key, "created_at": iso(created)}
    write_lines(session_folder(workspace) / f"{name}.jsonl", [header, *records])


def kinds(reading):
    return [kind for kind, _ in reading.said]


def test_an_archived_chat_reads_like_a_live_one(workspace):
    prompt, *rest = turn(START, "Run it", *used("exec", "no\nExit code: 2", command="make"))
    store_chat(workspace, "telegram:1", [prompt, *[zlib.compress(json.dumps(r).encode()) for r in rest]], START)
    reading = Reading("nanobot", workspace)
    assert reading.said == [(Kind.HUMAN, "Run it"), (Kind.CALL, "make"), (Kind.REPLY, "Done.")]
    assert (reading.calls[0].outcome, reading.skipped) == (Outcome.FAILED, 0)


@pytest.mark.parametrize(
    "record", ['{"role": "hologram"}', '{"role": "us', "[]", b"not zlib", zlib.compress(b"{}")[:4]]
)
def test_a_bad_record_is_counted_and_costs_only_itself(workspace, record):
    store_chat(workspace, "telegram:1", [record, *turn(START, "Hello")], START)
    reading = Reading("nanobot", workspace)
    reading.again()
    assert (kinds(reading), reading.skipped) == ([Kind.HUMAN, Kind.REPLY], 1)


def test_only_changed_chats_are_read_again_and_no_key_is_remembered(workspace):
    store_chat(workspace, "whatsapp:420123456789", turn(START, "Hello"), START)
    store_chat(workspace, "telegram:1", turn(START + 100, "Hi"), START)
    reading = Reading("nanobot", workspace)
    store_chat(workspace, "telegram:1", turn(START + 100, "Hi") + turn(START + 200, "Bye"), START)
    assert {event.thread for event in reading.again()} == {"telegram:1"}
    assert "420123456789" not in repr(reading.cursors)


def test_a_change_that_is_only_in_the_write_ahead_log_is_collected(world):
    now = time.time()
    with closing(connect(world.path)) as gateway:
        gateway.execute("SELECT * FROM sessions").fetchall()  # while it is open, the database's own file stays as it is
        store_chat(world.path, "websocket:a", misled(now - 2 * HOUR), now - DAY)
        assert world.analyse() == []
        store_chat(world.path, "websocket:b", misled(now - HOUR), now - DAY)
        assert len(world.analyse()) == 1


def test_a_database_of_another_shape_is_reported(world):
    with closing(connect(world.path)) as database:
        database.execute("ALTER TABLE sessions RENAME TO conversations")
    result = world.cli("analyze")
    assert "sessions.sqlite3" in result.out + result.err


@pytest.mark.parametrize("read_before_upgrade", [True, False])
def test_imported_history_counts_once(world, read_before_upgrade):
    now = time.time()
    chats = {"websocket:a": misled(now - 3 * HOUR), "websocket:b": misled(now - 2 * HOUR)}
    for key, records in chats.items():
        write_file(world.path, key, records, now - DAY)
    if read_before_upgrade:
        world.analyse()
    for key, records in (chats | {"websocket:c": misled(now - HOUR)}).items():
        store_chat(world.path, key, records, now - DAY)
    [finding] = world.analyse()
    assert (finding["occurrences"], finding["sessions"]) == (3, 3)


@pytest.mark.parametrize(("created", "between"), [(START + 50, [Kind.RESET]), (START, [])], ids=["/new", "edited"])
@pytest.mark.parametrize("first_stored", [store_chat, write_file])
def test_new_is_a_reset_and_an_edited_prompt_is_not(workspace, first_stored, created, between):
    first_stored(workspace, "telegram:1", turn(START, "Helo"), START)
    reading = Reading("nanobot", workspace)
    store_chat(workspace, "telegram:1", turn(START + 100, "Hello"), created)
    reading.again()
    assert kinds(reading) == [Kind.HUMAN, Kind.REPLY, *between, Kind.HUMAN, Kind.REPLY]


def test_a_reply_follows_its_prompt_where_nanobots_time_zone_is_not_ours(workspace):
    prompt = {"role": "user", "content": "Hello", "timestamp": "2025-06-15T08:00:00+00:00"}
    reply = {"role": "assistant", "content": "Hi", "timestamp": "2025-06-15T08:00:05"}
    store_chat(workspace, "telegram:1", [prompt, reply], START - DAY)
    assert kinds(Reading("nanobot", workspace, zone=ZoneInfo("Europe/Prague"))) == [Kind.HUMAN, Kind.REPLY]


def test_a_subagent_has_a_parent_a_time_and_one_task_that_is_not_the_owners(workspace):
    task, about = (
        {"role": "user", "content": "Count"},
        {"session_type": "subagent", "parent_session_key": "websocket:a"},
    )
    store_chat(workspace, "subagent:1", at_once(START, task), START, **about)
    reading = Reading("nanobot", workspace)
    store_chat(workspace, "subagent:1", [task, *used("exec", "3\nExit code: 0", command="wc")], START, **about)
    reading.again()
    assert reading.said == [(Kind.MACHINE, "Count"), (Kind.CALL, "wc")]
    assert START < reading.events[0].at < reading.events[1].at < START + 1
    assert reading.threads["subagent:1"].parent == "websocket:a"


@pytest.mark.parametrize(
    ("requests", "reply", "model", "words"),
    [
        ([("large", "user", None), ("small", "dream", None)], "Hi", "large", "Hi"),
        ([("large", "user", 429), ("spare", "user", None)], "Hi", "spare", "Hi"),
        ([("large", "user", None), ("other", "cron", None)], "Hi", "", "Hi"),
        ([("large", "user", 402)], MODEL_ERROR, "large", f"HTTP 402: {MODEL_ERROR}"),
        ([], MODEL_ERROR, "", MODEL_ERROR),
    ],
)
def test_the_record_of_requests_names_the_model_and_its_error(workspace, requests, reply, model, words):
    rows = [((START - 99) * 1000, "earlier", "user", "stop", None)]
    rows += [((START + 1) * 1000, name, source, "error" if code else "stop", code) for name, source, code in requests]
    with closing(sqlite3.connect(workspace.parent / "llm_usage.sqlite3", isolation_level=None)) as usage:
        usage.execute(
            "CREATE TABLE llm_calls (started_at_ms, model, source, finish_reason, error_status_code, error_kind)"
        )
        usage.executemany("INSERT INTO llm_calls VALUES (?, ?, ?, ?, ?, NULL)", rows)
    store_chat(workspace, "telegram:1", turn(START - 100, "Hi") + turn(START, "Hello", reply=reply), START - 100)
    last = Reading("nanobot", workspace).events[-1]
    assert (last.model, last.text) == (model, words)


def test_a_broken_record_of_requests_costs_only_the_models_name(workspace):
    (workspace.parent / "llm_usage.sqlite3").write_text("not a database, but long enough to be taken for one" * 9)
    store_chat(workspace, "telegram:1", turn(START, "Hello"), START)
    assert kinds(Reading("nanobot", workspace)) == [Kind.HUMAN, Kind.REPLY]


def test_a_rule_for_a_subagent_tells_its_parent_to_pass_it_on(world):
    world.write("bin/sum.sh", "echo 3\n")
    for number in range(3):
        at, parent = time.time() - (number + 1) * HOUR, f"websocket:{number}"
        failed = used("exec", "sh: 0: cannot open sum.sh: No such file\nExit code: 2", command="sh sum.sh")
        records = [
            {"role": "user", "content": "Count"},
            *failed,
            *used("exec", "Exit code: 0", command="sh bin/sum.sh"),
        ]
        store_chat(world.path, parent, turn(at, "Have them counted"), at)
        store_chat(
            world.path, f"subagent:{number}", records, at + 1, session_type="subagent", parent_session_key=parent
        )
    [finding] = world.analyse()
    assert "- A subagent does not see this file, so write this into each task" in finding["patch"]["new_text"]
    assert ("`bin/sum.sh`" in finding["patch"]["new_text"], finding["patch"]["odds"]) == (True, 40)


def long_chat(workspace):
    """Five days of hourly turns, read once. The first reads a file, and the last leaves a command running."""
    records = ["not JSON", *turn(START, "Look", *used("read_file", "1| ferns", path="list.md"))]
    for hour in range(1, 120):
        records += turn(START + hour * HOUR, f"Hour {hour}")
    records += turn(START + 5 * DAY, "Build", *used("exec", "Process running. session_id: a1", command="make"))
    store_chat(workspace, "telegram:1", records, START)
    return records, Reading("nanobot", workspace)


def assert_as_if_read_whole(reading):
    whole = Reading("nanobot", reading.workspace.path)
    # A poll that is read again without its command differs, but the store keeps its first reading.
    events = [event for event in whole.events if event.tool != "exec_session"]
    assert [reading.by_key[event.key] for event in events] == events
    [cursor], [fresh] = reading.cursors.values(), whole.cursors.values()
    assert (cursor.events, cursor.skipped) == (fresh.events, fresh.skipped)


@pytest.fixture
def short_is_long(monkeypatch):
    monkeypatch.setattr("analysis.logs.agents.nanobot.database._LONG_CHAT_MESSAGES", 20)


@pytest.mark.usefixtures("short_is_long")
def test_only_the_last_day_of_a_long_chat_is_read_again(workspace):
    records, reading = long_chat(workspace)
    for day in (8, 9):
        records += turn(START + day * DAY, "Well?", *used("exec_session", "no\nExit code: 2", session_id=f"a{day - 7}"))
        store_chat(workspace, "telegram:1", records, START)
        assert min(event.at for event in reading.again()) >= START + 4 * DAY
        assert_as_if_read_whole(reading)
    assert reading.calls[1].outcome is Outcome.FAILED


@pytest.mark.usefixtures("short_is_long")
@pytest.mark.parametrize("kept", [slice(None), slice(50), slice(3, None)], ids=["all", "edited", "shifted"])
@pytest.mark.parametrize("calls", [[], used("edit_file", "Error: old_text not found", path="list.md", old_text="ivy")])
def test_a_long_chat_that_was_rewritten_or_has_a_failed_edit_reads_as_if_whole(workspace, kept, calls):
    records, reading = long_chat(workspace)
    store_chat(workspace, "telegram:1", records[kept] + turn(START + 6 * DAY, "Change it", *calls), START)
    reading.again()
    assert_as_if_read_whole(reading)
