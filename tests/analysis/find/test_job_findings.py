"""The findings about scheduled jobs: from each agent's own records where those matter, and else from stories."""

import pytest

from analysis.find.repairs import CAUSES, repair_for
from analysis.logs.calls.output import message_in
from bot.words.catalogue import LANGUAGES, Catalogue, plain
from store.records.event import Kind
from tests.support.history import FIRST_DAY, opened, refused, run, said, times, tool
from tests.support.jobs import AGENTS_WITH_JOBS, DAY, HOUR, Listed, Ran, daily, watch_jobs, write_jobs

each_agent = pytest.mark.parametrize("agent", AGENTS_WITH_JOBS)
ANSWER, QUIET = said(Kind.REPLY, "Here you are."), said(Kind.REPLY, "NO_REPLY")
SEND = tool("message", action="send", target="55", message="Good morning")
UNLINKED = "No active WhatsApp Web listener (account: default). Link it again."
BROKEN_FEED = run("python3 feed.py", "Error: the feed is invalid", 1)


def job(*steps, name="Digest", prompt="Write the digest."):
    own = [step._replace(fields={**(step.fields or {}), "job": name}) for step in steps]
    return [said(Kind.MACHINE, prompt, job=name), *own]


def died(error, name="Digest"):
    return said(Kind.JOB_FAILURE, error, target=name)


def advice(sighting):
    return plain(Catalogue("en").phrase(sighting.repair))


@each_agent
def test_a_job_that_keeps_failing_has_a_card_until_it_is_removed_or_paused(world, agent):
    failing = Listed(
        runs=daily(3, error="Traceback (most recent call last):\n  File \"/srv/feed.py\"\nKeyError: 'url'")
    )
    watch_jobs(world, agent, failing, Listed("b", "Fine", prompt="", runs=daily(3)))
    [finding] = world.analyse()
    assert (finding["title"], finding["occurrences"]) == ("Runs of `Digest` fail: `KeyError: 'url'`", 3)
    assert finding["advice"].startswith("The code of `/srv/feed.py` has a bug")
    for now in ([failing._replace(enabled=False)], []):
        watch_jobs(world, agent, *now)
        assert world.analyse() == []


@each_agent
def test_undelivered_results_of_two_jobs_are_one_card(world, agent):
    runs = daily(2, undelivered="chat not found")
    for count in (1, 2):  # Hermes tells only of the latest run
        watch_jobs(world, agent, *(Listed(name, name, prompt="", runs=runs[:count]) for name in ("Digest", "Weather")))
        findings = world.analyse()
    [finding] = findings
    assert finding["title"].startswith("Results of `Digest + Weather` do not reach you")
    assert (finding["occurrences"], "the id of a chat" in finding["advice"]) == (4, True)


@each_agent
def test_jobs_that_stopped_running_are_one_card_which_closes_when_they_run_again(world, agent):
    due = daily(3)[0].at
    jobs = Listed(next_run=due, cron="0 * * * *"), Listed("b", "Weather", "Look out", next_run=due + DAY)
    watch_jobs(world, agent, *jobs, Listed("c", "Asleep", "Wait", enabled=False, next_run=due))
    [finding] = world.analyse()
    assert finding["title"] == "Scheduled jobs have stopped running: `Digest + Weather`"
    assert world.analyse()[0]["occurrences"] == finding["occurrences"] < 8
    assert "⌛" in world.cli("jobs").out
    watch_jobs(world, agent, *(each._replace(next_run=0) for each in jobs))
    assert world.analyse() == []


@pytest.mark.parametrize(("late", "cron"), [(HOUR / 2, "* * * * *"), (3 * HOUR, "0 0 1 1 *"), (40 * DAY, "0 * * * *")])
def test_a_job_that_is_merely_late_or_long_abandoned_has_no_card(world, late, cron):
    watch_jobs(world, "nanobot", Listed(next_run=daily(1)[0].at + 2 * HOUR - late, cron=cron))
    assert world.analyse() == []


def test_nanobots_runs_that_die_of_billing_are_the_providers_fault(world):
    watch_jobs(world, "nanobot", Listed(runs=daily(4, error="billing")))
    world.chats(30, ago=DAY)
    [finding] = world.analyse()
    assert (finding["pattern"], finding["occurrences"]) == ("provider-error:credit", 4)


def test_failures_without_a_reason_belong_to_the_outage_around_them(tmp_path):
    quota = died("API call failed after 3 retries: HTTP 429: usage limit reached")
    [found] = opened(tmp_path, times(3, quota, died("(No response generated)"), died("API call failed: odd")), "hermes")
    assert (found.pattern, len(found.occurrences), found.jobs[0].name) == ("provider-error:quota", 3, "Digest")
    [alone] = opened(tmp_path, times(3, died("(No response generated)")), "hermes")
    assert advice(alone) == "Use a steadier model or provider."


def test_an_outage_that_a_tool_and_a_job_both_meet_is_one_card(tmp_path):
    sessions = [*times(3, died(UNLINKED)), *times(3, refused("message", f"Error: {UNLINKED}"))]
    [found] = opened(tmp_path, sessions, "openclaw")
    assert (len(found.occurrences), "was not connected" in advice(found)) == (6, True)


@pytest.mark.parametrize(
    ("error", "words"),
    [
        ("Script timed out after 120s: /srv/api_model.py", "`/srv/api_model.py` runs past its time limit"),
        ("Script exited with code 1\nstderr:\nAPI error: HTTP 429", "`Digest` asks its service more"),
        ("cron: job execution timed out", "Give `Digest` a faster model"),
        ("Cron job idle for 603s (limit 600s), last activity: waiting for non-streaming reply", "Shrink the input"),
    ],
)
def test_the_advice_fits_the_error(tmp_path, error, words):
    [found] = opened(tmp_path, times(2, died(error)), "hermes")
    assert advice(found).startswith(words)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_kind_of_error_has_advice_of_its_own(language):
    say = Catalogue(language)
    assert len({say("repair-for", cause=cause, subject="x") for cause in [*CAUSES, "unknown"]}) == len(CAUSES) + 1
    assert repair_for("Something odd", "x").values["cause"] == "unknown"


@pytest.mark.parametrize("parts", [(0, 1), (1, 0)])
def test_a_notice_beside_an_error_is_not_taken_for_it(parts):
    both = ('"error": {"message": "HTTP 400: app type is not supported"}', '"_notice": {"message": "cli 2.1 is out"}')
    printed = "Script exited with code 1\nstdout:\n{" + ", ".join(both[part] for part in parts) + "}"
    assert message_in(printed) == "HTTP 400: app type is not supported"


def test_a_quota_card_names_the_jobs_that_use_it_and_asks_for_no_further_fallback(tmp_path):
    out = [said(Kind.PROVIDER_ERROR, "429 rate limit", model=model) for model in ("big", "small")]
    chats = times(3, said(Kind.HUMAN, "Hello"), *out)
    [found] = opened(tmp_path, [*times(3, *job(ANSWER, name="Pulse")), job(ANSWER), *chats])
    assert advice(found).startswith("Scheduled jobs take 57% of the agent's turns, above all `Pulse + Digest`.")
    [found] = opened(tmp_path, chats)
    assert "fallback" not in advice(found)


OPENS = {
    "sends-twice:Digest": times(2, *job(SEND, SEND, QUIET)),
    "quiet-failure:Digest:error: the feed is invalid": times(
        3, *job(run("date"), BROKEN_FEED, QUIET), said(Kind.RELOAD, "")
    ),
}
NO_JOB_FINDING = {
    "one message for each recipient": times(3, *job(SEND, tool("message", target="56", message="Good morning"), QUIET)),
    "a second try after a failure": times(3, *job(SEND._replace(failed=True), SEND, QUIET)),
    "reading the chat twice": times(3, *job(*[tool("message", action="read")] * 2, QUIET)),
    "a failure that is reported": times(3, *job(BROKEN_FEED, ANSWER)),
    "a failure that is sent": times(3, *job(BROKEN_FEED, SEND, QUIET)),
    "a look that finds nothing": times(3, *job(run("ls inbox", "ls: cannot access 'inbox'", 2), QUIET)),
}


@pytest.mark.parametrize("pattern", OPENS)
def test_a_run_that_the_scheduler_calls_good_may_not_be(tmp_path, pattern):
    assert [found.pattern for found in opened(tmp_path, OPENS[pattern], "openclaw")] == [pattern]


@pytest.mark.parametrize("story", NO_JOB_FINDING)
def test_look_alikes_are_no_finding_about_the_job(tmp_path, story):
    assert [
        found for found in opened(tmp_path, NO_JOB_FINDING[story], "openclaw") if found.source == "job-conduct"
    ] == []


@pytest.mark.parametrize(
    ("tokens", "last", "opens"), [(60_000, QUIET, True), (900, QUIET, False), (60_000, ANSWER, False)]
)
def test_a_job_that_does_nothing_is_a_finding_only_when_it_is_dear(home, tokens, last, opens):
    runs = tuple(Ran(FIRST_DAY + 100 + number, tokens=tokens) for number in range(24))
    workspace = write_jobs("openclaw", home, Listed(runs=runs))
    found = opened(workspace.path, times(2, *job(last) * 12), "openclaw")
    assert [advice(each)[:52] for each in found] == ["In a week `Digest` used 1,440,000 tokens, 100% of wh"] * opens


@pytest.mark.parametrize(("cron", "opens"), [("0 7 * * *", True), ("5 7 * * *", False)])
def test_a_job_that_is_listed_twice(home, cron, opens):
    workspace = write_jobs("nanobot", home, Listed(), Listed("b", cron=cron))
    found = opened(workspace.path, times(2, *job(ANSWER) * 2))
    assert [advice(each) for each in found] == ["Remove the copy, `Digest` (`b`)."] * opens


@pytest.mark.parametrize(
    ("told", "name"),
    [
        ([tool("cronjob", "", '{"job": {"job_id": "5e1f",\n "name": "Backup"}}')], "Backup"),
        ([], "Copy the notes to the server."),
    ],
)
def test_a_job_whose_log_has_only_its_id_gets_a_name(tmp_path, told, name):
    start = said(Kind.MACHINE, "Copy the notes to the server.\nThen stop.", job="5e1f", thread="cron:5e1f")
    failure = said(Kind.JOB_FAILURE, "disk is full", target="5e1f", thread="cron:5e1f")
    [found] = opened(tmp_path, [[ANSWER, *told], *times(2, start, failure)], "hermes")
    assert found.subject == name


def test_a_job_that_the_logs_show_to_be_removed_has_no_card(tmp_path):
    failures = times(2, said(Kind.JOB_FAILURE, "disk is full", target="Backup", thread="cron:5e1f"))
    assert len(opened(tmp_path, [*failures, [tool("cronjob", action="remove", job_id="77aa")]], "hermes")) == 1
    assert opened(tmp_path, [*failures, [tool("cronjob", action="remove", job_id="5e1f")]], "hermes") == []


def test_a_call_that_fails_alike_keeps_no_card_open_for_a_job_that_is_gone(tmp_path):
    failures = times(2, said(Kind.JOB_FAILURE, UNLINKED, target="Backup", thread="cron:5e1f"))
    later = [[refused("message", f"Error: {UNLINKED}")], [tool("cron", action="remove", jobId="5e1f")]]
    assert opened(tmp_path, [*failures, *later], "openclaw") == []


@pytest.mark.parametrize(("agent", "cron"), [("hermes", "* * * * * */10"), ("openclaw", "*/10 * * * * *")])
def test_each_agent_has_its_own_place_for_the_seconds(world, agent, cron):
    watch_jobs(world, agent, Listed(next_run=daily(1)[0].at - HOUR / 2, cron=cron))
    assert [finding["occurrences"] for finding in world.analyse()] == [2]


def test_a_turn_in_a_chat_is_told_by_its_prompt_when_the_job_has_another_name(home):
    workspace = write_jobs("openclaw", home, Listed(name="Agenda", prompt="Write the digest."))
    [found] = opened(workspace.path, times(2, *job(SEND, SEND, QUIET)), "openclaw")
    assert [(hit.id, hit.name) for hit in found.jobs] == [("a1b2c3d4", "Agenda")]


def test_a_job_that_times_out_is_shown_with_the_model_that_was_at_work(tmp_path):
    aborted = said(Kind.PROVIDER_ERROR, "This operation was aborted", model="small")
    [found] = opened(tmp_path, times(2, *job(aborted), died("cron: job execution timed out")), "openclaw")
    assert found.model == "small"
