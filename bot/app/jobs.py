"""Each scheduled job with its recent runs, for the list of jobs."""

import asyncio
import time
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from analysis.logs.workspace import Workspace
from analysis.workspace.jobs import is_overdue, jobs_with_runs
from bot.app.application import App
from store.records.case import Case
from store.records.detection import JobName
from store.records.event import Ending
from store.records.job import Job, JobRun
from store.seconds import WEEK
from store.sqlite import events
from store.sqlite.cases import open_cases
from store.text.problem import Problem

_SAME_RUN_SECONDS = 50


@dataclass(frozen=True)
class ListedJob:
    workspace: Workspace
    job: Job
    is_overdue: bool
    findings: list[Case]  # the open ones that name it: a run can end well although its work has failed

    @cached_property
    def week(self) -> list[JobRun]:
        """The runs of the last seven days that did start."""
        since = time.time() - WEEK
        return [run for run in self.job.runs if run.at > since and run.ending not in (Ending.SKIPPED, Ending.MISSED)]

    def count(self, ending: Ending) -> int:
        return sum(run.ending is ending for run in self.week)

    @property
    def tokens(self) -> int | None:
        """Of the last seven days, or None where the agent records none."""
        if all(run.tokens is None for run in self.job.runs):
            return None
        return sum(run.tokens or 0 for run in self.week)

    @property
    def trouble(self) -> JobRun | None:
        """The latest run, if it went wrong."""
        runs = [run for run in self.job.runs if run.ending is not Ending.SKIPPED]
        return runs[-1] if runs and runs[-1].ending is not Ending.OK else None

    @property
    def order(self) -> tuple[bool, bool, bool, str]:
        """Sorts the jobs that need a look first, and the paused ones last."""
        is_paused = not (self.job.enabled or self.job.given_up)
        needs_a_look = self.trouble or self.is_overdue or self.findings
        return is_paused, not needs_a_look, self.job.built_in, self.job.name.casefold()


async def listed_jobs(app: App) -> tuple[list[ListedJob], list[Problem]]:
    """The jobs of every workspace, and why some could not be read."""
    listed, problems = [], []
    for workspace in app.workspaces:
        try:
            jobs = await asyncio.to_thread(jobs_with_runs, workspace)
        except Problem as problem:
            problems.append(problem)
            continue
        cases = await open_cases(app.db, workspace.name)
        for job in jobs:
            remembered = await events.job_failures(app.db, workspace.name, job.id, time.time() - WEEK)
            findings = [case for case in cases if _names(case, job)]
            listed.append(ListedJob(workspace, _with_remembered(job, remembered), is_overdue(job, workspace), findings))
    return sorted(listed, key=lambda each: each.order), problems


def _names(case: Case, job: Job) -> bool:
    """Whether the finding names the job. Some logs give only a job's name."""
    named = case.finding.detection.jobs
    return any(each.id == job.id for each in named) or JobName("", job.name) in named


def _with_remembered(job: Job, failures: list[JobRun]) -> Job:
    """Add what the agent does not keep: the missed times, and the undelivered results before the latest."""
    runs = [failure for failure in failures if failure.ending is Ending.MISSED]
    undelivered = [failure for failure in failures if failure.ending is Ending.UNDELIVERED]
    for run in job.runs:
        lost = next((failure for failure in undelivered if abs(failure.at - run.at) < _SAME_RUN_SECONDS), None)
        runs.append(replace(run, ending=lost.ending, error=lost.error) if lost and run.ending is Ending.OK else run)
    return replace(job, runs=tuple(sorted(runs, key=lambda run: run.at)))
