"""When a pattern began, and whether a commit brought in its cause just then."""

import re
from collections.abc import Sequence

from analysis.logs.workspace import Workspace
from analysis.outcomes.exposure import share, trials
from analysis.outcomes.verdict import is_clearly_higher
from store.files import patching
from store.files.git import AUTHOR, Commit, GitFile
from store.records.case import Case
from store.records.finding import Onset
from store.records.job import job_id_of
from store.records.proposal import Blame
from store.sqlite.sessions import Session

_LAG_SESSIONS = 3  # a wrong line need not trip the very next session
_BY_AGENT = re.compile(r"(?im)^dream:|^co-authored-by:.{0,40}(?:claude|codex|kimi|\[bot\])")


async def find_onset(case: Case, workspace: Workspace, sessions: Sequence[Session]) -> Onset | None:
    """When the mistake began, if that followed clearly clean sessions, with any commit that brought its cause."""
    exposed = trials(case, sessions)
    clean = next((index for index, trial in enumerate(exposed) if trial.hit), 0)
    if not clean or not is_clearly_higher(share(exposed[:clean]), share(exposed[clean:])):
        return None
    began, cause = case.occurrences[0].at, case.finding.cause
    commit = None
    if cause and cause.blame is Blame.WRONG:
        file = await in_git(workspace, cause.file)
        commit = await file.origin_of(cause.text.removesuffix("…")) if file else None
    just_before = exposed[max(clean - _LAG_SESSIONS, 0)].session.started
    # A checkpoint only records what somebody else wrote, at some unknown time.
    if commit and just_before <= commit.at <= began and not commit.message.startswith(f"{AUTHOR}: checkpoint"):
        return Onset(began, clean, commit.sha, _whose(commit, workspace))
    return Onset(began, clean)


async def in_git(workspace: Workspace, target: str) -> GitFile | None:
    """The file in the workspace's repository. A job's prompt has no history there."""
    if job_id_of(target):
        return None
    return await GitFile.find_readable(patching.resolve(workspace.path, target))


def _whose(commit: Commit, workspace: Workspace) -> str:
    if commit.author == AUTHOR:
        return "reflect"
    is_agents = workspace.agent.partition("-")[0] in commit.author.lower() or _BY_AGENT.search(commit.message)
    return "agent" if is_agents else "owner"
