import json
import time

import pytest

from bot.cards.card import Act, Action
from bot.cards.jobs import schedule_in_words
from bot.words.catalogue import Catalogue, plain
from store.records.job import Schedule
from tests.support.jobs import AGENTS_WITH_JOBS, DAY, HOUR, Listed, Ran, daily, watch_jobs
from tests.support.world import RIGHT_PATH, WRONG_PATH, Owner


@pytest.mark.parametrize("agent", AGENTS_WITH_JOBS)
def test_the_week_of_each_job_as_json(world, agent):
    *good, failed, lost = daily(9, tokens=1000)
    runs = (*good, failed._replace(error="disk is full"), lost._replace(undelivered="no such chat"))
    watch_jobs(world, agent, Listed("b", "Asleep", enabled=False), Listed(runs=runs))
    digest, asleep = json.loads(world.cli("jobs", "--json").out)
    assert digest.pop("last_run").startswith(time.strftime("%Y-%m-%dT%H:%M", time.gmtime(lost.at)))
    assert digest == {
        "workspace": "home",
        "id": "a1b2c3d4",
        "name": "Digest",
        "enabled": True,
        "schedule": "0 7 * * *",
        "runs": 7,
        "failed": 1,
        "undelivered": 1,
        "tokens": None if agent == "nanobot" else 7000,
        "findings": [],
    }
    assert (asleep["enabled"], asleep["last_run"], asleep["runs"], asleep["tokens"]) == (False, None, 0, None)


def test_the_list_in_czech_shows_troubles_first_and_no_secret(world):
    world.configure(language="cs")
    runs = (*daily(3, tokens=60_000)[:2], Ran(time.time() - HOUR, "login failed: password=hunter2hunter2", tokens=1000))
    late = Listed("c", "Zálohy", next_run=time.time() - DAY)
    watch_jobs(world, "hermes", Listed("a", "Alfa", enabled=False), Listed("b", "Počasí", runs=runs), late)
    text = Owner(world, "1").type("úlohy").text
    assert text.index("Počasí") < text.index("Zálohy") < text.index("Měla běžet") < text.index("Alfa")
    assert "✅✅❌\nZa 7 dní 3 běhy, 1× chyba, 121 tis. tokenů\n▸ `login failed: password=[redacted]`" in text
    assert "Pozastavená" in world.cli("jobs").out


def test_a_result_that_hermes_no_longer_calls_undelivered_keeps_its_mark(world):
    first, second = daily(2)
    watch_jobs(world, "hermes", Listed(prompt="", runs=(first._replace(undelivered="no such chat"),)))
    world.analyse()
    watch_jobs(world, "hermes", Listed(prompt="", runs=(first, second)))
    assert "📭✅" in world.cli("jobs").out


def test_a_job_whose_runs_end_well_points_to_the_open_finding_that_names_it(world):
    watch_jobs(world, "nanobot", Listed("b", "Alpha"), Listed(runs=daily(2)))
    for days in (2, 1):
        prompt = "Scheduled cron job triggered: Digest\n\nWater the plants."
        world.chat(WRONG_PATH, RIGHT_PATH, key="cron:a1b2c3d4", ago=days * DAY, prompt=prompt)
    [finding] = world.analyse()

    def findings_by_job():
        return [(job["name"], job["findings"]) for job in json.loads(world.cli("jobs", "--json").out)]

    assert findings_by_job() == [("Digest", [finding["id"]]), ("Alpha", [])]
    owner = Owner(world, "1").type("jobs")
    assert f"⚠️ Open finding `{finding['id']}`: Uses the wrong path bin/water.sh" in owner.text
    owner.tap("Uses the wrong path").type("reject: no")
    assert findings_by_job() == [("Alpha", []), ("Digest", [])]


def test_many_jobs_have_pages(world):
    watch_jobs(world, "nanobot", *(Listed(str(number), f"Job {number}") for number in range(9)))
    owner = Owner(world, "1").tap_action(Action(Act.JOBS))
    assert "Job 8" not in owner.text
    assert "Job 8" in owner.tap("Next").text


def test_a_broken_store_is_named(world):
    assert "no scheduled job" in world.cli("jobs").out
    world.write("cron/jobs.json", '{"jobs": [],}')
    result = world.cli("jobs", "--json")
    assert (result.code, result.out, "cron/jobs.json" in result.err) == (1, "[]\n", True)
    assert "cron/jobs.json" in Owner(world, "1").type("jobs").text


@pytest.mark.parametrize(
    ("schedule", "words"),
    [
        (Schedule(cron="5 7,19 * * *", zone="Europe/Prague"), "daily at 07:05, 19:05 (Europe/Prague)"),
        (Schedule(cron="0 9 * * 1-5"), "on weekdays at 09:00"),
        (Schedule(cron="*/5 * * * *"), "`*/5 * * * *`"),
        (Schedule(every=5400), "every 90 minutes"),
        (Schedule(every=3600), "every hour"),
        (Schedule(), ""),
    ],
)
def test_a_schedule_in_words(schedule, words):
    assert plain(schedule_in_words(schedule, Catalogue("en"))) == words
