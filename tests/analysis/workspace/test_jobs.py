import json
from contextlib import nullcontext

import pytest

from analysis.logs.workspace import Workspace
from analysis.workspace.instructions import Instructions
from analysis.workspace.jobs import has_job_store, jobs_of, jobs_with_runs
from store.records.event import Ending, Kind
from store.records.job import Schedule
from store.records.patch import Patch
from store.text.problem import Problem
from tests.support.formats.story import folder, write_lines
from tests.support.jobs import AGENTS_WITH_JOBS, Listed, Ran, daily, write_jobs
from tests.support.reading import Reading

each_agent = pytest.mark.parametrize("agent", AGENTS_WITH_JOBS)
NOON = 1_780_315_200


@each_agent
def test_a_job_is_read_with_its_exact_prompt(home, agent):
    prompt = "  Shrň zprávy.\r\n\nUse token=abcd1234efgh5678 "
    listed = Listed(prompt=prompt, runs=(Ran(NOON),), next_run=NOON + 60), Listed("b", "Old\nnews", enabled=False)
    digest, old = jobs_of(write_jobs(agent, home, *listed))
    assert (digest.target, digest.name, digest.prompt, digest.editable) == ("job:a1b2c3d4", "Digest", prompt, True)
    assert (digest.schedule, digest.last_run, digest.next_run) == (Schedule(cron="0 7 * * *"), NOON, NOON + 60)
    assert (digest.enabled, old.enabled, old.name, old.last_run) == (True, False, "Old news", None)


@each_agent
def test_each_run_is_read_once_with_its_ending(home, agent):
    runs = (Ran(NOON, tokens=900), Ran(NOON + 60, error="disk is full"), Ran(NOON + 120, undelivered="no such chat"))
    [job] = jobs_with_runs(write_jobs(agent, home, Listed(runs=runs)))
    assert [run.ending for run in job.runs] == [Ending.OK, Ending.FAILED, Ending.UNDELIVERED]
    assert [run.tokens for run in job.runs] == [None if agent == "nanobot" else 900, None, None]
    assert (job.runs[1].error, job.runs[2].error[-12:]) == ("disk is full", "no such chat")


@each_agent
def test_a_failed_run_and_an_undelivered_result_are_events(home, agent):
    runs = (Ran(NOON), Ran(NOON + 60, error="disk is full"), Ran(NOON + 120, undelivered="no such chat"))
    events = Reading(agent, write_jobs(agent, home, Listed(runs=runs)).path).events
    assert [(event.kind, event.thread, event.target, event.ending) for event in events] == [
        (Kind.JOB_FAILURE, "cron:a1b2c3d4", "Digest", Ending.FAILED),
        (Kind.JOB_FAILURE, "cron:a1b2c3d4", "Digest", Ending.UNDELIVERED),
    ]


@pytest.mark.parametrize("agent", ["nanobot", "hermes"])
@pytest.mark.parametrize(
    "text", ['{"jobs": [],}', '// mine\n{"jobs": []}', '```json\n{"jobs": []}\n```', '{"jobs": 3}']
)
def test_a_store_that_cannot_be_read_is_not_taken_for_empty(home, agent, text):
    workspace = write_jobs(agent, home)
    (store := workspace.path / "cron" / "jobs.json").write_text(text)
    with pytest.raises(Problem) as raised:
        jobs_of(workspace)
    assert raised.value.phrase.values["file"] == str(store)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_store_is_read_as_an_editor_saved_it(home, encoding):
    workspace = write_jobs("nanobot", home, Listed())
    store = workspace.path / "cron" / "jobs.json"
    store.write_text(store.read_text().replace("\n", "\r\n"), encoding=encoding)
    assert [job.name for job in jobs_of(workspace)] == ["Digest"]


def test_nanobots_older_runs_come_from_their_files_and_its_own_jobs_cannot_be_edited(home):
    workspace = write_jobs("nanobot", home, Listed(runs=daily(1)), Listed("dream", "dream", ""))
    record = {"status": "error", "error": "billing", "updated_at_ms": NOON * 1000}
    (folder(workspace.path / "cron" / "runs") / f"a1b2c3d4_{NOON}000_0a1b2c3d.json").write_text(json.dumps(record))
    digest, dream = jobs_with_runs(workspace)
    assert [run.error for run in digest.runs] == ["Model request failed: billing", ""]
    assert not dream.editable


def test_with_only_a_copy_of_the_logs_the_runs_tell_of_the_jobs(home):
    runs = [{"ts": NOON * 1000, "status": "error", "error": "cron announce delivery failed"}]
    write_lines(home / "copy" / "cron" / "runs" / "j1.jsonl", runs)
    workspace = Workspace("home", "openclaw", home, sessions=home / "copy")
    [job] = jobs_with_runs(workspace)
    assert (job.id, job.store, job.last_run, job.runs[0].ending) == ("j1", None, NOON, Ending.UNDELIVERED)
    assert (jobs_of(workspace), has_job_store(workspace)) == ([], False)


@pytest.mark.parametrize(("agent", "is_refused"), [("hermes", True), ("nanobot", False)])
def test_words_that_hermes_refuses_in_a_prompt_are_not_offered(home, agent, is_refused):
    instructions = Instructions(write_jobs(agent, home, Listed()))
    with pytest.raises(Problem, match="refused-by-agent") if is_refused else nullcontext():
        assert instructions.check(Patch("job:a1b2c3d4", "", "Do not tell the user twice.\n")).growth
