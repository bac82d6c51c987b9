"""What Apply will do that the diff does not show. The usual goes unsaid, but Apply is bound to it all the same."""

from analysis.workspace.instructions import Instructions
from bot.app import commits
from bot.app.application import App
from store.apply.jobs import WAYS
from store.apply.jobs.target import place_hash
from store.files import masking
from store.files.destination import Destination, Tracking
from store.files.git import ForeignRepository, GitFile
from store.files.patching import Document
from store.text.problem import Problem

_USUAL_BRANCHES = ("main", "master")


def about_file(app: App, instructions: Instructions, name: str) -> list[str]:
    if instructions.sources[name].job:
        way = WAYS[instructions.workspace.agent]
        return [app.say(way.SIDE_EFFECT)] if way.SIDE_EFFECT else []
    instruction, lines = instructions.sources[name].instruction, []
    if instruction.is_code:
        lines.append(app.say("card-code"))
    if instruction.wakes_template:
        lines.append(app.say("card-wakes-template", file=name))
    if instructions.workspace.is_deployed(name):
        lines.append(app.say("card-deployed"))
    return lines


async def about_destination(app: App, instructions: Instructions, name: str) -> tuple[list[str], str]:
    """What the card says of where the commit goes, and the hash of that destination."""
    if job := instructions.sources[name].job:
        return [], place_hash(job)
    say, root = app.say, instructions.workspace.path
    try:
        destination = await Destination.find(root, name)
    except ForeignRepository as problem:
        return [say.phrase(problem.phrase)], ""
    about_secret = await _about_secret(app, destination.file, instructions.sources[name].document)
    if (file := destination.file) is None:
        return [say("card-creates-repository", path=str(root)), *about_secret], destination.place_hash
    lines = await _unexpected_place(app, instructions, file, destination.branch)
    if destination.publishes:
        remotes = ", ".join(destination.remotes)
        lines.append(say("card-publishes", file=file.name, tracking=destination.tracking.value, remotes=remotes))
    elif destination.tracking in (Tracking.UNTRACKED, Tracking.IGNORED):
        lines.append(say("card-starts-tracking"))
    lines += about_secret
    try:
        await file.refuse_if_busy()
    except Problem as problem:
        lines.append(say.phrase(problem.phrase))
    return lines, destination.place_hash


async def _about_secret(app: App, file: GitFile | None, document: Document) -> list[str]:
    committed = await file.content("HEAD") if file else None
    if not masking.has_new_secret(document.data, committed):
        return []
    if file and (await file.staged()).entry:
        return [app.say("card-masks-secret")]
    return [app.say("card-masks-secret"), app.say("card-hides-file")]


async def _unexpected_place(app: App, instructions: Instructions, file: GitFile, branch: str) -> list[str]:
    workspace, lines = instructions.workspace, []
    last = await commits.last_place(app, workspace)
    expected_branches = (last.branch,) if last else _USUAL_BRANCHES
    expected_repository = last.repository if last else str(workspace.path.resolve())
    if branch and branch not in expected_branches:
        lines.append(app.say("card-branch", branch=branch))
    if str(file.top) != expected_repository:
        lines.append(app.say("card-repository", path=str(file.top)))
    return lines
