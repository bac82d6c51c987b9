"""Whether a job can be changed through its agent's own way."""

from functools import partial

from analysis.logs.workspace import Workspace
from analysis.workspace.jobs import jobs_of
from store.apply.jobs.target import AgentJobs
from store.records.job import Job
from store.text.phrase import Phrase
from store.text.problem import Problem


def agent_jobs(workspace: Workspace) -> AgentJobs:
    # Logs that lie where `sessions` says may be a copy, and so may the list of jobs beside them.
    only_around = workspace.path if workspace.sessions else None
    return AgentJobs(workspace.agent, partial(jobs_of, workspace), only_around)


def obstacle(workspace: Workspace, job: Job) -> Phrase | None:
    """Why reflect cannot change or pause this job, if it cannot. A gateway that is down shows only at the tap."""
    try:
        agent_jobs(workspace).way_for(job)
    except Problem as problem:
        return problem.phrase
    return None
