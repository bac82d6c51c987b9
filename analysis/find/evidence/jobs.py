"""The scheduled jobs as the logs and the agent's own store tell of them: names, runs, and which are gone."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from analysis.logs.calls.transcript import Transcript
from analysis.logs.workspace import Workspace
from analysis.workspace.jobs import has_job_store, jobs_of, jobs_with_runs, scheduler_of
from store.records.detection import JobName, LoggedPrompt
from store.records.event import Event, Kind, Outcome
from store.records.job import HEARTBEAT, Job, JobRun, job_of_thread
from store.seconds import HOUR
from store.text.clean import one_line
from store.text.problem import Problem

_NAME_CHARACTERS = 50
_SAME_RUN_SECONDS = HOUR
_CLOCK_SLACK_SECONDS = 60  # a run's prompt may be stamped after its failure
_OTHER_ACTION = re.compile(r'"action": ?"(?!send")')
_REMOVES = re.compile(r'"action": ?"(?:remove|delete)"')


class Run(NamedTuple):
    """One turn that a job started."""

    transcript: Transcript
    events: list[Event]

    @property
    def job(self) -> str:
        return self.events[0].job

    @property
    def at(self) -> float:
        return self.events[0].at

    def has(self, *kinds: Kind) -> bool:
        return any(event.kind in kinds for event in self.events)


def job_of(event: Event) -> str:
    """The name of the job that the event belongs to, if any."""
    return event.target if event.kind is Kind.JOB_FAILURE else event.job


class Jobs:
    """Making this gives each event its job's present name, also where its own log had only the id."""

    def __init__(self, workspace: Workspace, transcripts: Sequence[Transcript]) -> None:
        self._workspace = workspace
        self._transcripts = transcripts
        self.listed: dict[str, Job] = {}  # by id
        self._is_list_known = False
        with suppress(Problem):  # the analysis tells of a store that cannot be read
            self.listed = {job.id: job for job in jobs_of(workspace)}
            self._is_list_known = has_job_store(workspace)
        self._ids = {job.name: job.id for job in sorted(self.listed.values(), key=lambda job: job.enabled)}
        self._gone: dict[JobName, bool] = {}
        self._give_names()
        self._name_turns_in_chats()

    @cached_property
    def runs(self) -> dict[str, list[Run]]:
        """Each job's turns, by its name."""
        runs = defaultdict(list)
        for transcript in self._transcripts:
            for turn in transcript.turns:
                if turn[0].kind is Kind.MACHINE and turn[0].job:
                    own = [event for event in turn if event.kind is not Kind.RELOAD]  # that opens the next run
                    runs[turn[0].job].append(Run(transcript, own))
        return {job: sorted(own, key=lambda run: run.at) for job, own in runs.items()}

    def survivors(self, job: str) -> list[Run]:
        """The job's turns that the scheduler calls good."""
        return [run for run in self.runs.get(job, []) if not self.went_wrong(job, run.at)]

    def went_wrong(self, job: str, started: float) -> bool:
        """Whether a failure of the job is on record for the run that started then."""
        times = self._failed_at.get(job, [])
        index = bisect_left(times, started - _CLOCK_SLACK_SECONDS)
        return index < len(times) and times[index] - started < _SAME_RUN_SECONDS

    def sends(self, run: Run) -> list[Event]:
        """The calls with which the run sent a message itself."""
        scheduler = scheduler_of(self._workspace)
        calls = [event for event in run.events if scheduler and event.tool == scheduler.send_tool]
        return [call for call in calls if call.outcome is Outcome.OK and not _OTHER_ACTION.search(call.arguments)]

    def is_quiet(self, run: Run) -> bool:
        """Whether the run ended with the agent's word for "nothing to say", and sent no message."""
        scheduler, last = scheduler_of(self._workspace), run.events[-1]
        says_nothing = scheduler is not None and last.kind is Kind.REPLY and last.text in scheduler.quiet_replies
        return says_nothing and not self.sends(run)

    @cached_property
    def _failed_at(self) -> dict[str, list[float]]:
        times = defaultdict(list)
        for transcript in self._transcripts:
            for event in transcript.events:
                if event.kind is Kind.JOB_FAILURE:
                    times[event.target].append(event.at)
        return {job: sorted(own) for job, own in times.items()}

    @cached_property
    def recorded(self) -> dict[str, tuple[JobRun, ...]]:
        """Each job's runs in the scheduler's own record, by the job's id."""
        with suppress(Problem):
            return {job.id: job.runs for job in jobs_with_runs(self._workspace)}
        return {}

    def of(self, event: Event) -> JobName | None:
        if not (name := job_of(event)):
            return None
        return JobName(job_of_thread(event.thread) or self._ids.get(name, ""), name)

    def logged_prompt(self, job: JobName) -> LoggedPrompt | None:
        """The prompt of the job's latest run, where no store has it. A heartbeat's is the agent's own."""
        runs = self.runs.get(job.name)
        if self._is_list_known or job.name == HEARTBEAT or not runs:
            return None
        return LoggedPrompt(job, runs[-1].events[0].text)

    def hit_by(self, events: Iterable[Event]) -> list[JobName]:
        """The jobs that still run and that these events belong to, the worst hit first and the nameless last."""
        counts = Counter(job for job in map(self.of, events) if job and not self.is_gone(job))
        by_name: dict[str, JobName] = {}  # turns in a chat have no id, and a job that was made anew has another
        for job, _ in counts.most_common():
            if job.name not in by_name or not by_name[job.name].id:
                by_name[job.name] = job
        return sorted(by_name.values(), key=lambda job: job.name == job.id)

    def are_all_gone(self, events: Sequence[Event]) -> bool:
        return all(map(job_of, events)) and not self.hit_by(events)

    def is_gone(self, job: JobName) -> bool:
        """Whether the job has been removed, or the owner has paused it."""
        if job not in self._gone:
            if listed := self.listed.get(job.id):
                self._gone[job] = not (listed.enabled or listed.given_up)
            else:
                self._gone[job] = self._is_unlisted(job) or self._was_removed(job)
        return self._gone[job]

    def _is_unlisted(self, job: JobName) -> bool:
        """Whether the store lacks it. A turn in a chat has no id, and a renamed job is told by its prompt."""
        if not self._is_list_known or job.name == HEARTBEAT:
            return False
        prompts = [run.events[0].text[:_NAME_CHARACTERS] for run in self.runs.get(job.name, [])[-1:]]
        kept = [listed.prompt.strip()[:_NAME_CHARACTERS] for listed in self.listed.values()]
        return bool(job.id) or set(prompts).isdisjoint(kept)

    def _was_removed(self, job: JobName) -> bool:
        return bool(job.id) and any(job.id in call.arguments for call in self._removals)

    @cached_property
    def _removals(self) -> list[Event]:
        calls = (call for transcript in self._transcripts for call in transcript.calls)
        return [call for call in calls if call.outcome is Outcome.OK and _REMOVES.search(call.arguments)]

    def _give_names(self) -> None:
        by_id = defaultdict(list)
        for transcript in self._transcripts:
            for event in transcript.events:
                if job_of(event) and (job_id := job_of_thread(event.thread)):
                    by_id[job_id].append(event)
        for job_id, events in by_id.items():
            name = self._name_of(job_id, sorted(events, key=lambda event: event.at, reverse=True))
            for event in events:
                if event.kind is Kind.JOB_FAILURE:
                    event.target = name
                else:
                    event.job = name

    def _name_turns_in_chats(self) -> None:
        """A turn in a chat has no job's id. If its name is not listed, its prompt may tell whose it is."""
        by_prompt = defaultdict(list)
        for job in self.listed.values():
            by_prompt[job.prompt.strip()].append(job.name)
        for transcript in self._transcripts if self.listed else ():
            for turn in transcript.turns:
                start, names = turn[0], by_prompt.get(turn[0].text, [])
                if start.job and start.job not in self._ids and not job_of_thread(start.thread) and len(names) == 1:
                    for event in turn:
                        event.job = event.job and names[0]

    def _name_of(self, job_id: str, newest_first: list[Event]) -> str:
        """The store's name, the latest in its logs, one that a tool has listed, or the first words of its prompt."""
        names = [self.listed[job_id].name] if job_id in self.listed else []
        names += [job_of(event) for event in newest_first]
        if name := next((name for name in names if name != job_id), "") or self._name_in_results(job_id):
            return name
        prompts = (event.text for event in newest_first if event.kind is Kind.MACHINE)
        return one_line(next(prompts, "").strip().partition("\n")[0], _NAME_CHARACTERS) or job_id

    def _name_in_results(self, job_id: str) -> str:
        listing = re.compile(rf'"{re.escape(job_id)}",\s*"name": ?"([^"\\\n]+)"')
        for transcript in self._transcripts:
            for call in transcript.calls:
                if job_id in call.text and (found := listing.search(call.text)):
                    return one_line(found[1], 2 * _NAME_CHARACTERS)
        return ""
