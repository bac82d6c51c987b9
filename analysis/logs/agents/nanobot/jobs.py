"""nanobot's jobs and their runs: `cron/jobs.json`, a file for each run in `cron/runs/`, and the outbox of results."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from analysis.logs.agents.files import Record, open_database, read_object, select
from analysis.logs.agents.log import Log
from analysis.logs.agents.scheduler import (
    JOBS_FILE,
    Scheduler,
    add_failure,
    cron_folders,
    listed_in,
    number_of,
    schedule_of,
    shown_name,
)
from analysis.logs.agents.values import object_at, seconds_of, text_of
from analysis.logs.workspace import Workspace
from store.records.event import Ending
from store.records.job import Job, JobRun
from store.seconds import DAY
from store.text.clean import one_line

HEARTBEAT = "heartbeat"

_NAME_CHARACTERS = 60
# Each version's wrapping of a job's prompt.
_WRAPPINGS = (
    re.compile(r"Scheduled cron job triggered: (?P<name>[^\n]*)\n*(?P<prompt>.*)", re.DOTALL),
    re.compile(
        r"\[Scheduled Task\].*?Task '(?P<name>[^\n]*)' has been triggered\.\s+Scheduled instruction: (?P<prompt>.*)",
        re.DOTALL,
    ),
    re.compile(r"The scheduled time has arrived\. .*?\n(?:Reminder|Cron job): (?P<name>)(?P<prompt>.*)", re.DOTALL),
    re.compile(r"\[Scheduled Task\]\s*(?P<name>)(?P<prompt>.*)", re.DOTALL),
)
_HEARTBEAT_PREAMBLE = re.compile(
    r"\[Your response will be delivered directly.*?\]\s*(?:(?:You are executing|Review the following) .*\n\n)?"
)

_DAILY_SLACK = 300  # seconds; a turn is stamped when it ends, and turns differ in length
_INTERVAL_SLACK = 0.02  # as a share of the interval
_SHORTEST_INTERVAL = 300  # seconds; sooner than that, a person is sending it again
_TELLING_CHARACTERS = 20  # a person may well greet at the same time on two days
_TELLING_INTERVALS = 4

_OUTBOX = "delivery/outbox.sqlite3"
_RUN_FILE = re.compile(r"(?P<job>.+)_(?P<started>\d{13})_[0-9a-f]{8}\.json")
_OLDER_RUNS = 700  # of a job's, beyond the twenty in the store: a week of quarter hours
_ENDINGS = {"ok": Ending.OK, "error": Ending.FAILED, "skipped": Ending.SKIPPED}
# A run that the model's provider ended has only one of these for its error.
_MODEL_ERRORS = (
    *("authentication", "billing", "connection", "context_window_exceeded", "empty", "error", "http", "model"),
    *("oauth_auth_required", "provider", "rate_limit", "server_error", "timeout"),
)


def find_stores(workspace: Workspace) -> list[Path]:
    homes = [workspace.path]
    if workspace.path.name == "workspace":  # older versions keep the jobs beside it
        homes.append(workspace.path.parent)
    stores = [folder / JOBS_FILE for folder in cron_folders(workspace, *homes)]
    return [store for store in stores if store.exists()][:1]


def find_logs(workspace: Workspace) -> list[str]:
    """The files that tell of runs that went wrong."""
    stores = find_stores(workspace)
    return [str(path) for path in [*stores, *_outboxes(workspace)]] if stores else []


def is_record(path: str) -> bool:
    return Path(path).name in (JOBS_FILE, Path(_OUTBOX).name)


def read(log: Log) -> None:
    """Report the runs that failed, and those whose result was not delivered."""
    log.start_over(forget=True)
    undelivered = _undelivered(log.workspace)
    for store in find_stores(log.workspace):
        for listed in listed_in(store):
            for started, run in _runs_in_store(listed, undelivered, log.workspace).items():
                if run.ending in (Ending.FAILED, Ending.UNDELIVERED):
                    add_failure(log, str(listed["id"]), text_of(listed.get("name")), str(started), run)


def read_store(workspace: Workspace, store: Path) -> Iterator[Job]:
    for listed in listed_in(store):
        payload, state, schedule = (object_at(listed, part) for part in ("payload", "state", "schedule"))
        yield Job(
            str(listed["id"]),
            shown_name(listed.get("name"), str(listed["id"])),
            store,
            enabled=listed.get("enabled") is not False,
            schedule=schedule_of(schedule, seconds_of(schedule.get("atMs"), workspace.zone)),
            prompt=text_of(payload.get("message")),
            built_in=payload.get("kind") == "system_event",
            last_run=seconds_of(state.get("lastRunAtMs"), workspace.zone),
            next_run=seconds_of(state.get("nextRunAtMs"), workspace.zone),
        )


def read_runs(workspace: Workspace) -> Iterator[Job]:
    undelivered = _undelivered(workspace)
    for store in find_stores(workspace):
        files = sorted((store.parent / "runs").glob("*.json"))
        for listed in listed_in(store):
            job_id, latest = str(listed["id"]), _runs_in_store(listed, undelivered, workspace)
            older = _runs_in_files(files, job_id, min(latest, default=0), undelivered, workspace)
            yield Job(job_id, shown_name(listed.get("name"), job_id), runs=(*older, *latest.values()))


def _runs_in_store(listed: Record, undelivered: dict[str, str], workspace: Workspace) -> dict[int, JobRun]:
    """The job's latest runs, by the millisecond at which each started."""
    state = object_at(listed, "state")
    history = state.get("runHistory")
    if not isinstance(history, list):  # older versions keep only the last
        history = [
            {"runAtMs": state.get("lastRunAtMs"), "status": state.get("lastStatus"), "error": state.get("lastError")}
        ]
    runs = {}
    for record in map(object_at, history):
        started = int(number_of(record.get("runAtMs")))
        ended = started + number_of(record.get("durationMs"))
        if started and (run := _run(record, seconds_of(ended, workspace.zone), undelivered)):
            runs[started] = run
    return runs


def _runs_in_files(
    files: list[Path], job_id: str, before: int, undelivered: dict[str, str], workspace: Workspace
) -> Iterator[JobRun]:
    """The job's runs that started before that millisecond."""
    older = []
    for path in files:
        name = _RUN_FILE.fullmatch(path.name)
        if name and name["job"] == job_id and int(name["started"]) < before:
            older.append(path)
    for record in map(read_object, older[-_OLDER_RUNS:]):
        if run := _run(record, seconds_of(record.get("updated_at_ms"), workspace.zone), undelivered):
            yield run


def _run(record: Record, ended: float | None, undelivered: dict[str, str]) -> JobRun | None:
    ending, error = _ENDINGS.get(text_of(record.get("status"))), text_of(record.get("error"))
    if ending is None or ended is None:
        return None
    run_id = text_of(record.get("runId") or record.get("run_id"))
    if ending is Ending.OK and run_id in undelivered:
        return JobRun(ended, Ending.UNDELIVERED, undelivered[run_id])
    return JobRun(ended, ending, f"Model request failed: {error}" if error in _MODEL_ERRORS else error)


def _undelivered(workspace: Workspace) -> dict[str, str]:
    """By a run's id, why its result was not sent."""
    errors = {}
    for outbox in _outboxes(workspace):
        with open_database(outbox) as database:
            for row in select(database, "deliveries", ("run_id", "channel", "status", "error")):
                if row["status"] == "failed":
                    errors[row["run_id"]] = f"Delivery to {row['channel']} failed: {row['error']}"
    return errors


def _outboxes(workspace: Workspace) -> list[Path]:
    homes = {workspace.path.parent.resolve(), (Path.home() / ".nanobot").resolve()}
    return [home / _OUTBOX for home in sorted(homes) if (home / _OUTBOX).is_file()]


class JobPrompt(NamedTuple):
    name: str
    prompt: str


class Jobs:
    """The jobs that are known from `cron/jobs.json`."""

    def __init__(self, *folders: Path) -> None:
        self._name_by_id: dict[str, str] = {}
        self._name_by_prompt: dict[str, str] = {}
        for folder in folders:
            listed = read_object(folder / "cron" / "jobs.json").get("jobs")
            for job in listed if isinstance(listed, list) else []:
                if prompt := text_of(object_at(job, "payload").get("message")).strip():
                    self._name_by_id[str(job.get("id"))] = self._name_by_prompt[prompt] = text_of(job.get("name"))

    @property
    def prompts(self) -> set[str]:
        return set(self._name_by_prompt)

    def of_turn(self, thread: str, record: Record, text: str) -> JobPrompt:
        """The job whose turn begins with this text. With no name to be found, its prompt names it."""
        if thread.startswith(HEARTBEAT):
            preamble = _HEARTBEAT_PREAMBLE.match(text)
            return JobPrompt(HEARTBEAT, text[preamble.end() :] if preamble else text)
        if thread.startswith("dream:"):
            return JobPrompt("dream", text)
        name, prompt = unwrapped(text) or JobPrompt("", text)
        prompt = prompt.strip()
        known = self._name_by_id.get(thread.removeprefix("cron:")) or self._name_by_prompt.get(prompt)
        return JobPrompt(
            text_of(record.get("cron_job_name")) or name or known or one_line(prompt, _NAME_CHARACTERS), prompt
        )


def unwrapped(text: str) -> JobPrompt | None:
    """The job's name and own prompt, if the scheduler's words are around them."""
    for wrapping in _WRAPPINGS:
        if found := wrapping.match(text):
            return JobPrompt(found["name"], found["prompt"])
    return None


def sent_on_schedule(prompts: Iterable[tuple[str, float]]) -> set[str]:
    """Of texts with their times, those that recur word for word as only a scheduler would send them."""
    times = defaultdict(list)
    for text, at in prompts:
        times[text].append(at)
    found = set()
    for text, sent in times.items():
        intervals = sorted(later - earlier for earlier, later in pairwise(sorted(sent)))
        regular = sum(_is_regular(intervals, index) for index in range(len(intervals)))
        is_telling = len(text) >= _TELLING_CHARACTERS or regular >= _TELLING_INTERVALS
        if is_telling and 2 <= len(intervals) <= 2 * regular:
            found.add(text)
    return found


def _is_regular(intervals: list[float], index: int) -> bool:
    """Whether one of the sorted intervals is a day, or as long as another."""
    interval = intervals[index]
    if interval < _SHORTEST_INTERVAL:
        return False
    others = intervals[max(index - 1, 0) : index] + intervals[index + 1 : index + 2]
    slack = min(interval * _INTERVAL_SLACK, _DAILY_SLACK)
    return abs(interval - DAY) <= _DAILY_SLACK or any(abs(interval - other) <= slack for other in others)


SCHEDULER = Scheduler(find_stores, read_store, read_runs)
