"""Opening a database that the release wrote."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from analysis.logs.collect import collect
from store.records.patch import PatchKind
from tests.support import release
from tests.support.formats.story import iso
from tests.support.release import APPLIED, CITED, REJECTED, SKIPPED
from tests.support.world import MISLED, SKILL, SKILL_TEXT

COUNTS = {APPLIED: (2, 2), REJECTED: (2, 2), SKIPPED: (2, 2), CITED: (2, 2)}


@pytest.fixture
def world(world):
    release.restore(world)
    return world


def sql(world, statement):
    with closing(sqlite3.connect(world.state / "reflect.db", isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def stored(world):
    return sql(world, "SELECT thread, at, kind, judged FROM events ORDER BY at, id")


def left_of_the_release(world):
    return sql(world, "SELECT thread, count() FROM events WHERE key GLOB 'v1 *' GROUP BY thread")


def tick(world):
    world.within(lambda app: collect(app.db, app.config.workspaces[0]))


def counts(world):
    return {finding["id"]: (finding["occurrences"], finding["sessions"]) for finding in world.findings()}


def decisions(world):
    """Without the titles, which follow what the analysis finds."""
    return [line.rpartition(" · ")[0] for line in world.cli("history").out.splitlines() if line.startswith("15 Jun")]


def test_every_decision_survives_and_the_applied_one_is_reverted(world):
    history = decisions(world)

    world.analyse()

    statuses = {finding["id"]: finding["status"] for finding in world.findings()}
    assert statuses == {APPLIED: "applied", REJECTED: "rejected", SKIPPED: "open", CITED: "open"}
    assert counts(world) == COUNTS
    assert decisions(world) == history != []
    assert "Not worth a rule" in world.cli("history").out
    assert world.read(SKILL) != SKILL_TEXT
    assert world.cli("revert", world.git("rev-parse", "--short", "HEAD")).code == 0
    assert world.read(SKILL) == SKILL_TEXT


def test_a_stored_patch_keeps_its_kind(world):
    case = world.within(lambda app: app.case(APPLIED))

    assert case.fix.kind is PatchKind.CORRECTION


@pytest.mark.parametrize(
    "difference",
    [
        pytest.param("", id="same keys"),
        pytest.param("UPDATE events SET key = 'other' || key", id="other keys"),
        pytest.param(
            """UPDATE events SET key = 'other' || key, kind = replace(kind, 'human', 'machine');
               UPDATE event_bodies SET body = json_set(body, '$.text', 'misread')""",
            id="other keys, kinds and words",
        ),
        pytest.param("DELETE FROM event_bodies; UPDATE sessions SET pruned = 1", id="pruned"),
    ],
)
def test_each_event_is_replaced_and_keeps_its_citations_and_its_mark(world, difference):
    before = stored(world)
    assert all(judged for *_, judged in before)
    for statement in difference.split(";"):
        sql(world, statement)

    tick(world)

    assert (stored(world), left_of_the_release(world), counts(world)) == (before, [], COUNTS)
    assert sql(world, "SELECT count() FROM sessions WHERE judged AND scanned_by != '' AND NOT pruned") == [(8,)]
    assert sql(world, "SELECT count() FROM sessions") == [(8,)]


def test_what_is_no_event_today_goes(world):
    head, prompt, _call, _result, *rest = world.log_of("telegram:5").read_text().splitlines(keepends=True)
    world.log_of("telegram:5").write_text("".join([head, prompt, *rest]))
    tick(world)
    assert (left_of_the_release(world), counts(world)[SKIPPED]) == ([], (1, 1))


def test_events_whose_log_is_gone_stay_and_count_once_when_it_returns(world):
    before = stored(world)
    shutil.move(world.log_of("telegram:1"), world.home / "away")
    world.analyse()
    assert (stored(world), left_of_the_release(world), counts(world)) == (before, [("telegram:1", 5)], COUNTS)

    shutil.move(world.home / "away", world.log_of("telegram:1"))
    world.analyse()
    assert (stored(world), left_of_the_release(world), counts(world)) == (before, [], COUNTS)


def test_what_new_erased_stays_although_the_chat_repeats_it(world):
    [(ended,)] = sql(world, "SELECT max(at) FROM events")
    world.log_of("telegram:1").unlink()
    log = world.log_of(world.chat(*MISLED, key="telegram:1"))
    head, *messages = map(json.loads, log.read_text().splitlines())
    soon = [message | {"timestamp": iso(ended + 60 + index)} for index, message in enumerate(messages)]
    log.write_text("".join(f"{json.dumps(record)}\n" for record in [head, *soon]))

    world.analyse()

    assert counts(world) == COUNTS | {APPLIED: (3, 3)}


def test_what_a_compaction_erased_stays_in_its_session(world):
    before = stored(world)
    head, *messages = world.log_of("telegram:1").read_text().splitlines(keepends=True)
    world.log_of("telegram:1").write_text("".join([head, *messages[-3:]]))

    world.analyse()

    assert (stored(world), counts(world)) == (before, COUNTS)


def test_a_copy_that_the_release_counted_goes(world):
    shutil.rmtree(world.state)
    release.restore_hermes(world)
    assert sql(world, "SELECT count() FROM occurrences") == [(2,)]

    assert world.analyse() == []

    assert (list(counts(world).values()), left_of_the_release(world)) == ([(1, 1)], [])
