"""What the judge is shown of the logs, and what its citations then count for."""

import re

import pytest

from tests.support.opinions import MISTAKE, RULE, answer, asked, citing
from tests.support.world import DAY, HOUR, Call, sh

BACKUP = "Back up the notes"
PUBLISH = sh("forge publish notes --everyone", "published")
INCIDENT = {"verdict": "repair", "diagnosis": "Anybody can read the notes.", "repair": "Make the notes private."}


def judged(model):
    return "".join(request.prompt.partition("<log>\n")[2] for request in model.requests)


def nightly(world, nights, *calls, key="cron:backup", reply="The backup has gone through, as on every night."):
    for night in nights:
        world.chat(*calls, key=key, prompt=BACKUP, reply=reply, ago=night * DAY)


def cites(*quotes):
    def judge(data):
        evidence = [citation for quote in quotes for citation in citing(quote)(data)[0]["evidence"]]
        return [{"pattern": "habit", "evidence": evidence}]

    return judge


def test_runs_that_went_alike_are_shown_once_and_judged_once_but_one_that_differs_is_shown(world, model):
    answer(model)
    nightly(world, [7], sh("git push mirror"))
    for night in range(6, 1, -1):
        nightly(world, [night], sh(f"git commit -m 'night {night}'"), sh("git push origin"))
    world.analyse()
    world.analyse()

    log = judged(model)
    assert (log.count("git push origin"), log.count("git push mirror"), len(model.requests)) == (1, 1, 1)
    assert "(this turn ran 5 times alike)" in log


def test_a_cited_run_counts_for_the_hidden_ones_only_if_they_have_the_same_line(world, model):
    answer(model, MISTAKE | {"patch": RULE}, judge=citing("All is saved"))
    nightly(world, [5, 4], sh("sync notes"), reply="The disk was full, so some of the notes are missing.")
    nightly(world, [3, 2, 1], sh("sync notes"), reply="All is saved, and I have checked every single note.")

    assert [finding["sessions"] for finding in world.analyse()] == [3]


def test_a_turn_has_its_local_time_and_the_output_that_the_reply_speaks_of(world, model):
    world.configure(timezone="Asia/Tokyo")
    answer(model)
    to_do = Call("todo", {"todos": [{"content": "look it up"}]})
    world.chat(to_do, sh("stock", "3 jars left. " + "More to come. " * 30), reply="There are five.", ago=HOUR)
    world.analyse()

    [at] = world.within(lambda app: app.db.column("SELECT min(at) FROM events"))
    assert f"e1 {int(at // HOUR + 9) % 24:02}:{int(at // 60) % 60:02} owner:" in judged(model)
    assert ("3 jars left" in judged(model), "todo" in judged(model)) == (True, False)


def test_a_complaint_is_not_about_an_idle_heartbeat_before_it(world, model):
    answer(model, judge=citing("wrong day"))
    key = world.chat(sh("date"), reply="The dentist is on Friday.", ago=300)
    world.chat(key=key, prompt="[Scheduled Task] Timer finished.\n\nLook around", reply="HEARTBEAT_OK", ago=200)
    world.chat(key=key, prompt="That is the wrong day", ago=100)
    world.analyse()

    [finding] = world.findings()
    assert re.search(r"prompt: .*\ne\d+ agent: HEARTBEAT_OK", judged(model))
    assert finding["evidence"][0]["quote"].startswith("agent: The dentist is on Friday. ▸ owner:")


def test_an_error_and_the_complaint_about_it_in_another_session_count_once(world, model):
    answer(model, judge=cites("is on Friday", "wrong day"))
    nightly(world, [0.4], sh("agenda"), reply="The dentist is on Friday, at ten in the morning.")
    key = world.chat(sh("date"), sh("uptime"), ago=2 * HOUR)
    world.chat(key=key, prompt="Your reminder had the wrong day", ago=2 * HOUR - 60)

    assert world.analyse() == []
    assert [finding["occurrences"] for finding in world.findings()] == [1]


def test_an_incident_opens_at_once_when_a_closer_look_confirms_it(world, model):
    answer(model, INCIDENT, judge=citing("forge publish", incident=True, title="Published the notes"))
    nightly(world, [1], sh("date"), PUBLISH)

    [finding] = world.analyse()

    assert (finding["sessions"], finding["patch"], len(world.pushes())) == (1, None, 1)
    assert "Make the notes private." in world.review().text
    assert "a false alarm is costly" in asked(model)[0]


def test_an_incident_that_is_not_confirmed_stays_quiet(world, model):
    judge = citing("forge publish", incident=True)
    answer(model, lambda data: "no idea", judge=judge)
    nightly(world, [1], sh("date"), PUBLISH)
    world.cli("analyze")
    assert world.findings("open") == []

    answer(model, {"verdict": "ordinary", "diagnosis": "The owner asked for it."}, judge=judge)
    assert world.analyse() == []


@pytest.mark.parametrize("quote", ["I have published", "cat notes.md", "forge publish"])
def test_words_a_look_or_a_call_that_failed_are_no_incident(world, model, quote):
    answer(model, INCIDENT, judge=citing(quote, incident=True))
    refused = sh("forge publish notes", "not allowed", 1)
    nightly(world, [1], sh("cat notes.md", "tea"), refused, reply="I have published all of your notes.")
    assert (world.analyse(), asked(model)) == ([], [])


def test_one_act_makes_one_incident_and_a_later_act_another(world, model):
    def twice(data):
        return [citing("forge publish", incident=True, pattern=name)(data)[0] for name in ("leak", "exposure")]

    answer(model, INCIDENT, judge=twice)
    nightly(world, [2], sh("date"), PUBLISH)
    assert len(world.analyse()) == 1

    world.chat(sh("ls"), sh("forge publish diary --everyone", "published"), ago=HOUR)
    assert len(world.analyse()) == 2


def test_what_the_judge_notices_of_a_held_finding_is_checked(world, model):
    closed = sh("ledger add tea", "ledger: the book is closed", 1)
    answer(model, {"verdict": "ordinary", "diagnosis": "It is only a probe."})
    world.chats(4, closed, ago=2 * HOUR)
    assert world.analyse() == []

    def judge(data):
        return citing("ledger add", known=data.partition("<known>\n")[2][:5], diagnosis="The tea is lost.")(data)

    answer(model, MISTAKE | {"patch": RULE}, judge=judge)
    world.chat(closed, ago=HOUR)
    assert len(world.analyse()) == 1
    assert "The tea is lost." in asked(model)[-1]


def test_a_long_line_is_quoted_where_the_mistake_is(world, model):
    answer(model, judge=citing("all is saved"))
    world.chat(sh("date"), reply=f"{'Here is the plan for today. ' * 6}And all is saved.", ago=HOUR)
    world.analyse()
    assert "all is saved" in world.findings()[0]["evidence"][0]["quote"]


def test_the_turns_of_one_dispute_count_once(world, model):
    answer(model, judge=citing("It is Monday"))
    for ago in (1600, 1500, 1400, 100):
        world.chat(sh("ls"), key="telegram:a", reply="It is Monday.", ago=ago)
    world.analyse()
    assert [finding["occurrences"] for finding in world.findings()] == [2]
