"""What holds for every agent."""

import codecs
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from analysis.logs.agents import AGENTS
from analysis.logs.agents.cursor import Cursor
from analysis.logs.agents.log import Log
from analysis.logs.workspace import Workspace
from store.records.event import Kind, Outcome, Role
from tests.support.formats import WRITERS, Prompt, Reply, Session, Shell
from tests.support.formats.hermes import insert
from tests.support.reading import Reading

START = 1_750_000_000
STEPS = [
    Prompt("Run the tests"),
    Shell("make tset", "make: no such target", 2),
    Shell("make tset", "make: no such target", 2),
    Shell("make test", "12 passed"),
    Reply("They pass."),
]
STORY = [Session("monday", START, STEPS), Session("tuesday", START + 86_400, STEPS)]
EVENTS = [
    (Kind.HUMAN, Role.OTHER, "", Outcome.OK, "Run the tests"),
    (Kind.CALL, Role.SHELL, "make tset", Outcome.FAILED, "make: no such target"),
    (Kind.CALL, Role.SHELL, "make tset", Outcome.FAILED, "make: no such target"),
    (Kind.CALL, Role.SHELL, "make test", Outcome.OK, "12 passed"),
    (Kind.REPLY, Role.OTHER, "", Outcome.OK, "They pass."),
] * 2
IN_DATABASES = {
    "hermes": ("messages", "content", {"session_id": "monday", "role": "hologram"}),
    "openclaw": ("transcript_events", "event_json", {"session_id": "monday", "seq": 99}),
}


@pytest.fixture(params=AGENTS)
def agent(request):
    return request.param


@pytest.fixture
def path(agent, home):
    return WRITERS[agent](home, STORY)


def test_an_agent_is_registered_under_its_own_name(agent):
    assert AGENTS[agent].name == agent


def told(reading):
    return [(event.kind, event.role, event.target, event.outcome, event.text) for event in reading.events]


def first_log(agent, path):
    return Path(min(Reading(agent, path).cursors))


def add_record(agent, path, text):
    log = first_log(agent, path)
    if agent in IN_DATABASES:
        table, column, row = IN_DATABASES[agent]
        with closing(sqlite3.connect(log, isolation_level=None)) as database:
            insert(database, table, **row, **{column: text})
    else:
        first, rest = log.read_text().split("\n", 1)
        log.write_text(f"{first}\n{text}\n{rest}")


def test_the_story_is_found_from_the_workspace_alone(agent, path):
    reading = Reading(agent, path)
    assert told(reading) == EVENTS
    assert [event.at for event in reading.events] == [at for session in STORY for _, at, _ in session.timed()]
    assert [call.exit_code for call in reading.calls if call.failed] == [2] * 4
    assert len(reading.threads) == 2
    assert reading.skipped == 0


def test_logs_under_sessions_belong_to_any_workspace(agent, path, home):

    assert told(Reading(agent, home / "elsewhere", sessions=home)) == EVENTS


def test_another_workspace_gets_none_of_it(agent, path, home):
    assert Reading(agent, home / "elsewhere").events == []


def test_keys_are_the_same_in_every_reading(agent, path):
    reading = Reading(agent, path)
    reading.again()
    assert reading.events == Reading(agent, path).events


def test_a_growing_log_gives_the_same_events(agent, home):
    reading = Reading(agent, WRITERS[agent](home, []))
    for length in range(1, len(STEPS) + 1):
        path = WRITERS[agent](home, [session._replace(steps=STEPS[:length]) for session in STORY])
        reading.again()
    assert reading.events == Reading(agent, path).events


def test_no_text_is_remembered_between_readings(agent, path):
    memory = repr([cursor.memory for cursor in Reading(agent, path).cursors.values()])
    assert not any(step[0] in memory for step in STEPS)


@pytest.mark.parametrize("record", ['{"type": "hologram", "role": "hologram"}', '{"type": "us', "[]", "null"])
def test_a_bad_record_is_counted_and_costs_only_itself(agent, path, record):
    add_record(agent, path, record)
    reading = Reading(agent, path)
    reading.again()
    assert (told(reading), reading.skipped) == (EVENTS, 1)


@pytest.mark.parametrize("agent", sorted(set(AGENTS) - set(IN_DATABASES)))
@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: codecs.BOM_UTF8 + data, id="byte-order mark"),
        pytest.param(lambda data: data.replace(b"\n", b"\r\n\r\n"), id="CRLF and blank lines"),
        pytest.param(lambda data: data.decode().encode("utf-16"), id="UTF-16"),
        pytest.param(lambda data: data + b'{"type": "us', id="torn last line"),
        pytest.param(lambda data: data.replace(b"{", b'{"x": NaN, "y": "\xff\\ud800", ', 1), id="bad values"),
    ],
)
def test_a_file_as_editors_save_it_reads_the_same(agent, path, damage):
    log = first_log(agent, path)
    log.write_bytes(damage(log.read_bytes()))
    reading = Reading(agent, path)
    assert (told(reading), reading.skipped) == (EVENTS, 0)


def test_null_where_text_is_usual_costs_only_that_message(agent, home):
    steps = [Prompt(None), *STEPS, Reply(None)]
    path = WRITERS[agent](home, [session._replace(steps=steps) for session in STORY])
    assert told(Reading(agent, path)) == EVENTS


def test_the_first_instruction_file_takes_rules(agent, path):
    reading = Reading(agent, path)
    assert next(iter(reading.agent.instructions(reading.workspace))).takes_rules


@pytest.mark.timeout(20)
def test_a_named_pipe_in_a_logs_place_is_refused(agent, path):
    (log := first_log(agent, path)).unlink()
    os.mkfifo(log)
    list(AGENTS[agent].find_workspaces())
    with pytest.raises(OSError, match="Not a regular file"):
        AGENTS[agent].read(Log(str(log), Workspace("test", agent, path), {}, Cursor()))
