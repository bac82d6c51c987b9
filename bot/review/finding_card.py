"""The card on which the owner decides: the mistake, its count and the finished diff. The rest is under Evidence."""

from analysis.instructions import Instructions
from analysis.outcomes.exposure import mostly_holds
from bot import describe
from bot.app import App
from bot.card import Act, Action, Attachment, Block, Button, Card, Style, heading, lines, paragraph
from bot.catalogue import Catalogue, code
from bot.review import warnings
from store import sessions
from store.case import Case, load_case
from store.destination import Approval
from store.finding import Blame
from store.patch import Lever
from store.text import one_line

_QUOTE_LENGTH = 120
_DIAGNOSIS_LENGTH = 220


async def finding_card(
    app: App, case: Case, instructions: Instructions, place: str, token: str
) -> tuple[Card, Approval]:
    """The card, and what Apply on it approves. `place` is its number, such as 1/3."""
    say = app.say
    total = await sessions.count(app.db, case.finding.workspace)
    blocks = [heading(f"{place} · {app.titled(case)}")]
    blocks += lines(*_history(case, say), *describe.figures(case, total, say), _staleness(case, say))
    blocks += lines(*_explanation(case, say)) + paragraph(await _twin(app, case))
    proposed, approval, whole = await proposal(app, case, instructions, token)
    return Card(blocks + proposed, _buttons(case, token, say), token=token, overflow=whole), approval


async def proposal(
    app: App, case: Case, instructions: Instructions, token: str
) -> tuple[list[Block], Approval, Attachment | None]:
    """The diff with its odds and warnings, or else the advice; what Apply approves; and the diff as a file."""
    say, advice = app.say, _advice(app, case)
    if case.patch is None:
        return paragraph(advice), Approval(token, "", ""), None
    change = instructions.check(case.patch)
    where, seal = await warnings.about_destination(app, instructions, change.file)
    blocks = [*paragraph(code(change.file)), Block(Style.DIFF, change.diff)]
    blocks += paragraph(
        describe.odds(case, case.patch, instructions.sources[change.file].instruction.loaded, say),
        describe.rehearsal(case, say),
        _other_files(case, change.file, say),
        f"{say('card-better-fix')} {advice}" if advice else "",
        *warnings.about_file(app, instructions, change.file),
        *where,
    )
    return blocks, Approval(token, change.seal, seal), Attachment(f"{case.id}.patch", change.unified.encode())


def _history(case: Case, say: Catalogue) -> list[str]:
    """What became of an earlier fix."""
    if not (case.standing.regression and case.standing.fix):
        return []
    day = say.day(case.standing.fix.at)
    if case.vanished:
        return [say("card-vanished", day=day, file=case.standing.fix.file)]
    advice = say("card-mostly-holds") if _mostly_holds(case) else ""
    return [f"{say('card-regression', day=day)} {describe.shares(case, say)}".strip(), advice]


def _staleness(case: Case, say: Catalogue) -> str:
    if not case.stale:
        return ""
    cause = case.finding.cause
    is_still_misled = case.finding.detection.job_line or (cause and cause.blame is Blame.WRONG)
    return say("card-stale-but-wrong" if is_still_misled else "card-stale")


def _explanation(case: Case, say: Catalogue) -> list[str]:
    """Only what the title, the figures and the diff leave unexplained."""
    finding, said = case.finding, []
    if finding.diagnosis and finding.diagnosis.rstrip(".") != finding.title:
        said.append(one_line(finding.diagnosis, _DIAGNOSIS_LENGTH))
    if case.patch and case.patch.lever is Lever.CORRECTION:
        return said
    if case.occurrences and not (case.patch and describe.contrast(case, say)):
        said.append(f"▸ {code(_shortened(case.occurrences[-1].quote))}")
    said.append(describe.cause(case, say))
    if finding.cause and not case.patch:
        said.append(code(one_line(finding.cause.text, _QUOTE_LENGTH)))
    return said


def _shortened(quote: str) -> str:
    """The call gives way before its error does."""
    call, arrow, error = quote.partition(" → ")
    call = one_line(call, max(_QUOTE_LENGTH - len(error), _QUOTE_LENGTH // 3))
    return one_line(call + arrow + error, _QUOTE_LENGTH + len(arrow))


def _advice(app: App, case: Case) -> str:
    advice = case.finding.advice
    if advice and advice.key == "advice-awaits-model" and not app.config.model:
        return app.say("card-write-rule")
    return app.say.phrase(advice) if advice else ""


def _other_files(case: Case, file: str, say: Catalogue) -> str:
    corrected = {fix.file for fix in case.committed}
    others = [other for other in case.finding.uncorrected if other != file and other not in corrected]
    if others:
        return say("card-more-files", count=len(others), file=others[0])
    return say("card-last-file") if case.standing.unfinished else ""


def _mostly_holds(case: Case) -> bool:
    is_removal = case.patch is not None and case.patch.lever is Lever.REMOVAL
    return bool(case.finding.measure and mostly_holds(case.finding.measure)) and not is_removal


async def _twin(app: App, case: Case) -> str:
    if not case.finding.twin or (twin := await load_case(app.db, case.finding.twin)) is None:
        return ""
    reason = f" ({twin.standing.rejection.note})" if twin.standing.rejection and twin.standing.rejection.note else ""
    return app.say("card-twin", title=twin.finding.title, status=app.say(f"status-{twin.status}") + reason)


def _buttons(case: Case, token: str, say: Catalogue) -> list[list[Button]]:
    rows = [[Act.APPLY, Act.EDIT, Act.EVIDENCE] if case.patch else [Act.EVIDENCE], [Act.SKIP, Act.REJECT, Act.STOP]]
    if case.standing.regression and not case.vanished:
        rows.insert(0 if _mostly_holds(case) else len(rows), [Act.GOOD_ENOUGH])
    if case.finding.twin:
        rows.insert(0, [Act.SAME, Act.DIFFERENT])
    return [[Button(say(f"button-{act}"), Action(act, token)) for act in row] for row in rows]
