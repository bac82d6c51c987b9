"""The card on which the owner decides: what happens, why, the finished diff, and what Apply will do."""

from pathlib import Path

from analysis.agents.agent import Loaded
from analysis.instructions import Instructions
from analysis.outcomes.exposure import mostly_holds
from bot import describe
from bot.app import App
from bot.card import Act, Action, Attachment, Block, Button, Card, Style, heading, paragraph
from bot.catalogue import Catalogue, code
from store import sessions
from store.case import Case, load_case
from store.destination import Approval, Destination, Tracking
from store.git import ForeignRepository
from store.patch import Author, Change, Lever
from store.phrase import Problem

_EXAMPLES = 2


async def finding_card(
    app: App, case: Case, instructions: Instructions, place: str, token: str
) -> tuple[Card, Approval]:
    """The card, and what Apply on it approves. `place` is its number, such as 1/3."""
    say, finding = app.say, case.finding
    change = instructions.check(case.patch) if case.patch else None
    total = await sessions.count(app.db, finding.workspace)
    several = len(app.config.workspaces) > 1
    facts = paragraph(
        say("card-workspace", name=finding.workspace) if several else "",
        *_regression(case, say),
        describe.counts(case, total, say),
        describe.cost(case, say),
        describe.claim(case, say),
    )
    blocks = [heading(f"{place} · {describe.title(case, say)}"), *(Block(b.style, b.text) for b in facts)]
    blocks += paragraph(say("card-stale") if case.stale else "", await _twin(app, case))
    blocks += paragraph(describe.diagnosis(case, say), describe.onset(case, say), describe.cause(case, say))
    if finding.cause and not (change and finding.cause.text.removesuffix("…") in " ".join(change.diff.split())):
        blocks.append(Block(Style.VERBATIM, finding.cause.text))
    blocks += paragraph(*dict.fromkeys(f"▸ {say.when(o.at)} {code(o.quote)}" for o in case.examples(_EXAMPLES)))
    approval = Approval(token, "", "")
    if case.patch and change:
        where, seal = await _destination(instructions.workspace.path, change.file, say)
        approval = Approval(token, change.seal, seal)
        blocks += [*paragraph(code(change.file)), Block(Style.DIFF, change.diff)]
        blocks += paragraph(
            describe.odds(case, case.patch, say), *_consequences(case, change, instructions, say), *where
        )
        blocks += paragraph(f"{say('card-better-fix')} {say.phrase(finding.advice)}" if finding.advice else "")
    elif finding.advice:
        blocks += paragraph(say("card-no-patch"), say.phrase(finding.advice))
    whole = patch_file(case, change) if change else None
    return Card(blocks, _buttons(case, token, say), token=token, overflow=whole), approval


def patch_file(case: Case, change: Change) -> Attachment:
    return Attachment(f"{case.id}.patch", change.unified.encode())


def _regression(case: Case, say: Catalogue) -> list[str]:
    if not (case.standing.regression and case.standing.fix):
        return []
    day = say.day(case.standing.fix.at)
    if case.vanished:
        return [say("card-vanished", day=day, file=case.standing.fix.file), describe.shares(case, say)]
    advice = say("card-mostly-holds") if _mostly_holds(case) else ""
    return [f"{say('card-regression', day=day)} {describe.shares(case, say)}".strip(), advice]


def _mostly_holds(case: Case) -> bool:
    is_removal = case.patch is not None and case.patch.lever is Lever.REMOVAL
    return bool(case.finding.measure and mostly_holds(case.finding.measure)) and not is_removal


async def _twin(app: App, case: Case) -> str:
    if not case.finding.twin or (twin := await load_case(app.db, case.finding.twin)) is None:
        return ""
    reason = f" ({twin.standing.rejection.note})" if twin.standing.rejection and twin.standing.rejection.note else ""
    return app.say("card-twin", title=twin.finding.title, status=app.say(f"status-{twin.status}") + reason)


def _consequences(case: Case, change: Change, instructions: Instructions, say: Catalogue) -> list[str]:
    """What the diff alone does not show."""
    workspace, instruction = instructions.workspace, instructions.sources[change.file].instruction
    notes = [
        say("card-edited") if case.patch and case.patch.author is Author.OWNER else "",
        say("card-code") if instruction.is_code else "",
        say("card-wakes-template", file=change.file) if instruction.wakes_template else "",
        say("card-deployed") if workspace.is_deployed(change.file) else "",
    ]
    if instruction.loaded is Loaded.ALWAYS and change.growth:
        notes.append(say("card-grows" if change.growth > 0 else "card-shrinks", size=abs(change.growth)))
    return notes


async def _destination(root: Path, name: str, say: Catalogue) -> tuple[list[str], str]:
    """What the card says of where the commit goes, and the seal of that."""
    try:
        destination = await Destination.find(root, name)
    except ForeignRepository as problem:
        return [say.phrase(problem.phrase)], ""
    if (file := destination.file) is None:
        return [say("card-creates-repository", path=str(root))], destination.seal
    lines = []
    if destination.branch:
        is_tracked = destination.tracking in (Tracking.TRACKED, Tracking.HIDDEN)
        lines.append(say("card-branch" if is_tracked else "card-starts-tracking", branch=destination.branch))
    if file.top != root.resolve():
        lines.append(say("card-repository", path=str(file.top)))
    if destination.publishes:
        remotes = ", ".join(destination.remotes)
        lines.append(say("card-publishes", file=file.name, tracking=destination.tracking.value, remotes=remotes))
    try:
        await file.refuse_if_busy()
    except Problem as problem:
        lines.append(say.phrase(problem.phrase))
    return lines, destination.seal


def _buttons(case: Case, token: str, say: Catalogue) -> list[list[Button]]:
    fix_stands = case.standing.regression and not case.vanished
    rows = [
        [Act.SAME, Act.DIFFERENT] if case.finding.twin else [],
        [Act.GOOD_ENOUGH] if fix_stands and _mostly_holds(case) else [],
        [Act.APPLY, Act.EDIT, Act.EVIDENCE] if case.patch else [Act.EVIDENCE],
        [Act.SKIP, Act.REJECT, Act.STOP],
        [Act.TREND, Act.GOOD_ENOUGH] if fix_stands and not _mostly_holds(case) else [Act.TREND],
    ]
    return [[Button(say(f"button-{act}"), Action(act, token)) for act in row] for row in rows if row]
