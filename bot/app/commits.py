"""Between the journal's commits and the hashes that the owner sees, which a rebase or a squash changes."""

import re
from contextlib import suppress

from msgspec import Struct

from analysis.logs.workspace import Workspace
from analysis.outcomes.onset import in_git
from bot.app.application import App
from store.files import history
from store.files.destination import Destination
from store.records.case import Case
from store.records.entry import COMMITS, Entry
from store.sqlite.cases import live_cases
from store.text.problem import Problem

_SHA = re.compile(r"[0-9a-f]{6,64}")
_LAST_PLACE = "last commit's place in"


class Place(Struct):
    repository: str
    branch: str


async def named(app: App, typed: str) -> tuple[Case, Entry]:
    """The change that a hash stands for: as it was recorded, or of a commit that has brought its text since.

    Only a hash will do; git would take a branch or a search for one.
    """
    wanted = typed.strip().lower()
    cases = await live_cases(app.db) if _SHA.fullmatch(wanted) else []
    known = [(case, entry) for case in cases for entry in case.journal if entry.verb in COMMITS and entry.sha]
    matching = [(case, entry) for case, entry in known if entry.sha.startswith(wanted) or wanted.startswith(entry.sha)]
    if not matching:
        matching = [(case, entry) for case, entry in known if await _is_part_of_commit(app, case, entry, wanted)]
    if not matching:
        raise Problem("revert-unknown", sha=typed[:64])
    standing = [(case, entry) for case, entry in matching if not case.is_undone(entry) and not case.made_again(entry)]
    if len(standing) > 1:
        raise Problem("revert-ambiguous", sha=wanted[:7], shas=", ".join(entry.sha[:7] for _, entry in standing))
    return (standing or matching)[-1]


async def current_sha(app: App, case: Case, entry: Entry) -> str:
    """The commit that has the entry's change on the current branch, or else the recorded one."""
    if entry.verb in COMMITS and entry.sha and not case.is_undone(entry):
        with suppress(Problem):  # the history is worth showing without its repository
            if file := await in_git(app.workspace_of(case), entry.file):
                return await history.carrier_of(file, entry, case.patches.get(entry.patch)) or entry.sha
    return entry.sha


async def remember_place(app: App, workspace: Workspace, name: str) -> None:
    """Remember a commit's repository and branch, so that later cards need not name them."""
    destination = await Destination.find(workspace.path, name)
    if destination.file:
        await app.db.remember(f"{_LAST_PLACE} {workspace.name}", Place(str(destination.file.top), destination.branch))


async def last_place(app: App, workspace: Workspace) -> Place | None:
    return await app.db.recall(f"{_LAST_PLACE} {workspace.name}", Place)


async def _is_part_of_commit(app: App, case: Case, entry: Entry, wanted: str) -> bool:
    with suppress(Problem):  # one broken workspace does not hide the others' commits
        fix, file = case.patches.get(entry.patch), await in_git(app.workspace_of(case), entry.file)
        if fix and file and (sha := await file.full_sha(wanted)):
            return await history.brought(file, sha, fix)
    return False
