"""reflect says when the agent is at work and cannot be read, and says nothing of one that is only unused."""

import json
import os
import sqlite3
import time
from contextlib import closing

import pytest

from analysis.logs.agents import AGENTS
from analysis.logs.collect import collect
from analysis.logs.workspace import Workspace
from analysis.run.blindness import look
from bot.cards.card import Act, Action
from store.sqlite.database import Database
from tests.support.clock import clock_moved
from tests.support.formats import WRITERS, Prompt, Reply, Session, Shell, hermes, nanobot
from tests.support.jobs import AGENTS_WITH_JOBS, Listed, Ran, daily, write_jobs
from tests.support.world import CLEAN_EDIT, DAY, HOUR, STALE_EDIT, Owner

STEPS = [Prompt("Run the tests"), Shell("make test", "12 passed"), Reply("They pass.")]
MESSAGE = json.dumps({"role": "assistant", "content": "They pass."})


def story(days_ago=3):
    return [Session(f"day{days_ago}".replace(".", ""), int(time.time() - days_ago * DAY), STEPS)]


def run_sql(path, script):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(script)


def add_messages(path, table="messages"):
    rows = f"('{MESSAGE}'), ('{MESSAGE}')"
    run_sql(path, f"CREATE TABLE IF NOT EXISTS {table} (record); INSERT INTO {table} VALUES {rows}")


class Watched:
    """An agent that was last used three days ago."""

    def __init__(self, agent, home):
        self.agent, self.home = agent, home
        self.workspace = Workspace("home", agent, WRITERS[agent](home, story()))
        self.log = home / min(AGENTS[agent].find_logs(self.workspace))

    async def sign(self):
        async with Database.open(self.home / "reflect.db") as db:
            await collect(db, self.workspace)
            blind = await look(db, self.workspace)
        return blind and blind.cause.key


@pytest.fixture(params=AGENTS)
def watched(request, home):
    return Watched(request.param, home)


async def test_a_new_database_beside_the_logs_is_noticed_until_events_arrive_again(watched):
    assert await watched.sign() is None
    add_messages(watched.log.with_name("next.sqlite3"))
    assert [await watched.sign(), await watched.sign()] == ["blind-new-file"] * 2

    WRITERS[watched.agent](watched.home, story(0))
    assert await watched.sign() is None


async def test_a_new_kind_of_log_is_noticed_at_the_first_look(watched):
    watched.log.with_name("chat.ndjson").write_text(MESSAGE)
    assert await watched.sign() == "blind-new-file"


async def test_an_opaque_file_is_noticed_once_it_has_grown_on_two_days(watched):
    signs = []
    for day in range(3):
        watched.log.with_name("chats.pack").write_bytes(bytes(1000 * (day + 1)))
        with clock_moved(day):
            signs.append(await watched.sign())
    assert signs == [None, None, "blind-new-file"]


async def test_an_idle_agent_that_tidies_its_files_is_not_blindness(watched):
    idle = ("chat.lock", "chat.checkpoint.json", "chat.jsonl.bak", "chat.tmp", "gateway.log", "auth.json", "notes.md")
    for day in range(4):
        for name in idle:
            watched.log.with_name(name).write_text(MESSAGE * 30 * (day + 1))
        watched.log.with_name("sessions.json").write_text(json.dumps({"beats": [day] * 500 * day}))
        watched.log.with_name("heartbeat").write_text(str(day))
        watched.log.touch()
        if watched.log.suffix in (".db", ".sqlite"):
            add_messages(watched.log, "message_index")
            run_sql(watched.log, "PRAGMA wal_checkpoint(TRUNCATE); VACUUM")
        with clock_moved(day):
            assert await watched.sign() is None


async def test_a_file_that_was_there_while_events_arrived_is_a_companion(home):
    watched = Watched("hermes", home)
    add_messages(companion := watched.log.with_name("responses.db"))
    os.utime(companion, (time.time() - 3 * DAY,) * 2)
    with clock_moved(-2):
        assert await watched.sign() is None
    WRITERS["hermes"](home, story(1))
    add_messages(companion)
    assert await watched.sign() is None


@pytest.mark.parametrize("agent", ["hermes", "openclaw"])
async def test_messages_that_move_to_another_table_are_noticed(agent, home):
    watched = Watched(agent, home)
    assert await watched.sign() is None
    add_messages(watched.log, "messages_v2")
    assert [await watched.sign(), await watched.sign()] == ["blind-database"] * 2


async def test_nanobots_database_may_index_its_messages_but_not_move_them(home):
    watched = Watched("nanobot", home)
    path, then = watched.workspace.path, time.time() - 2 * DAY
    nanobot.store_chat(path, "telegram:9", nanobot.at_once(then, {"role": "user", "content": "Hello"}), then)
    database = nanobot.session_folder(path) / "sessions.sqlite3"
    assert await watched.sign() is None
    for table in ("history_turns", "message_positions"):
        run_sql(database, f"CREATE TABLE {table} (key, ordinal); INSERT INTO {table} VALUES (1, 1), (1, 2), (1, 3)")
    assert await watched.sign() is None
    add_messages(database, "chat_items")
    assert await watched.sign() == "blind-database"


async def test_rows_that_the_reader_knows_and_leaves_out_are_not_blindness(home):
    watched = Watched("hermes", home)
    await watched.sign()
    with hermes.state(home / ".hermes") as database:
        for _ in range(30):
            hermes.insert(database, "messages", session_id="day3", role="user", content="chatter", observed=1)
    assert await watched.sign() is None


async def test_work_in_another_project_of_a_shared_database_is_not_blindness(home):
    watched = Watched("hermes", home)
    (project := home / "project").mkdir()
    watched.workspace = Workspace("home", "hermes", project)
    assert await watched.sign() is None
    WRITERS["hermes"](home, story(0.5))
    (home / ".hermes" / "sessions").mkdir()
    (home / ".hermes" / "sessions" / "request_dump_1.json").write_text(MESSAGE)
    assert await watched.sign() is None


async def test_files_beside_another_projects_logs_are_not_blindness(home):
    watched = Watched("codex", home)
    other = watched.log.with_name("rollout-other.jsonl")
    other.write_text(watched.log.read_text().replace(str(watched.workspace.path), "/elsewhere"))
    other.with_suffix(".context").write_text(MESSAGE)
    assert await watched.sign() is None


async def test_an_excluded_session_is_still_seen(home):
    watched = Watched("nanobot", home)
    watched.workspace = Workspace("home", "nanobot", watched.workspace.path, exclude=("*",))
    WRITERS["nanobot"](home, story(0.05))
    write_jobs("nanobot", home, Listed(runs=daily(1)))
    assert await watched.sign() is None


async def test_records_that_are_not_understood_are_noticed_until_good_ones_arrive(home):
    watched = Watched("nanobot", home)
    WRITERS["nanobot"](home, [session for days in range(4, 40) for session in story(days)])
    assert await watched.sign() is None

    def append(count):
        with watched.log.open("a") as log:
            log.write('{"speaker": "bot", "said": "Hello"}\n' * count)

    append(3)
    assert await watched.sign() is None
    append(9)
    assert [await watched.sign(), await watched.sign()] == ["blind-misread"] * 2
    WRITERS["nanobot"](home, [session for tenth in range(1, 9) for session in story(tenth / 10)])
    assert await watched.sign() is None


@pytest.mark.parametrize("agent", AGENTS_WITH_JOBS)
async def test_a_job_that_ran_and_left_nothing_is_noticed(agent, home):
    watched = Watched(agent, home)
    assert await watched.sign() is None
    write_jobs(agent, home, Listed(runs=(Ran(time.time() - 3 * DAY + 60),)))
    assert await watched.sign() is None
    write_jobs(agent, home, Listed(runs=daily(2, error="Connection error")))
    assert await watched.sign() is None
    write_jobs(agent, home, Listed(runs=daily(2)))
    assert await watched.sign() == "blind-job"


async def test_a_job_whose_runs_never_showed_in_the_logs_proves_nothing(home):
    watched = Watched("nanobot", home)
    write_jobs("nanobot", home, Listed(runs=daily(6)))
    assert await watched.sign() is None


def status(world):
    return Owner(world, "1").tap_action(Action(Act.STATUS)).text


def troubles(world):
    return [trouble.what.key for push in world.pushes() for trouble in push.troubles]


def test_blindness_is_pushed_once_fails_doctor_and_keeps_cards_fresh(world):
    world.chats(2, *STALE_EDIT, ago=DAY)
    world.analyse()
    assert world.cli("doctor").code == 0
    add_messages(new := world.path / "sessions" / "chats.db")

    for days in (3, 25):
        with clock_moved(days):
            [finding] = world.analyse()
            write_jobs("nanobot", world.home, Listed(runs=daily(1), next_run=time.time() + 30 * DAY))

    assert (troubles(world), finding["stale"]) == (["blind-new-file"], False)
    assert status(world).count(f"It now writes `{new}`") == 1
    doctor = world.cli("doctor")
    assert (doctor.code, "✗ I cannot see" in doctor.out) == (1, True)


def test_the_card_of_an_unused_agent_turns_stale_with_no_push(world):
    world.chats(2, *STALE_EDIT, ago=DAY)
    world.analyse()
    with clock_moved(25):
        [finding] = world.analyse()
        assert (troubles(world), finding["stale"], world.cli("doctor").code) == ([], True, 0)


def test_a_log_that_cannot_be_read_is_told_once_and_fails_doctor(world):
    world.chat(*CLEAN_EDIT, ago=DAY)
    world.log_of("telegram:9").write_text('{"speaker": "bot"}\n' * 20)
    world.analyse()
    assert (troubles(world), world.cli("doctor").code) == (["log-unrecognised"], 1)


def test_sessions_that_are_half_understood_do_not_prove_a_fix(world):
    world.chats(8, *STALE_EDIT, ago=HOUR)
    [finding] = world.analyse()
    world.review().tap("Apply")
    for _ in range(8):
        with world.log_of(world.chat(*CLEAN_EDIT)).open("a") as log:
            log.write('{"speaker": "tool", "said": "Error"}\n' * 3)

    world.analyse()

    outcome = world.finding(finding["id"])["outcome"]
    assert (outcome["verdict"], outcome["since"]["sessions"], troubles(world)) == ("too_early", 0, ["blind-misread"])
