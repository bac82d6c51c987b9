"""The card on which the owner decides: the mistake, its count and the finished diff. The rest is under Evidence."""

from analysis.outcomes.verdict import mostly_holds
from analysis.workspace.instructions import Instructions
from bot.app import asking, editing
from bot.app.application import App
from bot.cards import incident, job_parts, warnings
from bot.cards.card import Act, Action, Attachment, Button, Card, button
from bot.cards.handover import needs_handover
from bot.words import changes, describe
from bot.words.blocks import Block, Style, heading, lines, paragraph
from bot.words.catalogue import Catalogue, code
from store.files.destination import Approval
from store.records.case import Case
from store.records.detection import OWN_WORDS, Mistake
from store.records.entry import Verb
from store.records.finding import AWAITS_MODEL, OWNER
from store.records.patch import PatchKind
from store.records.proposal import Blame
from store.sqlite import sessions
from store.sqlite.cases import load_case
from store.text.clean import one_line

_QUOTE_LENGTH = 120
_DIAGNOSIS_LENGTH = 220
_COPY_BYTES = 256  # Telegram's copy button takes 256 characters, however it counts them


async def finding_card(
    app: App, case: Case, instructions: Instructions, place: str, token: str
) -> tuple[Card, Approval]:
    """The card, and what Apply on it approves. `place` is its number, such as 1/3."""
    say = app.say
    total = await sessions.count(app.db, case.finding.workspace)
    blocks = [heading(f"{place} · {app.titled(case)}")]
    if case.policy.is_incident:
        blocks += incident.explained(case, say) + lines(*_history(case, say))
    else:
        blocks += lines(
            *_history(case, say), *describe.figures(case, total, say), _cost(case, say), _staleness(case, say)
        )
        blocks += lines(job_parts.jobs_hit(case, describe.title(case, say), say), *_explanation(case, say))
    blocks += paragraph(await _twin(app, case))
    blocks += paragraph(*(f"⚠️ {say.phrase(unread)}" for unread in instructions.unread))
    proposed, approval, whole = await proposal(app, case, instructions, token)
    buttons = _buttons(case, token, say, can_apply=bool(approval.diff))
    if editing.suggestion_for(case, instructions):
        buttons.insert(0, [button(say, Act.ADOPT, token)])
    buttons[-1:-1] = _repair_buttons(case, instructions, token, say)
    if await asking.due_on_tap(app, case, instructions):
        buttons.insert(-1, [button(say, Act.REHEARSE, token)])
    return Card(blocks + proposed, buttons, token=token, overflow=whole), approval


async def proposal(
    app: App, case: Case, instructions: Instructions, token: str
) -> tuple[list[Block], Approval, Attachment | None]:
    """The diff with its odds and warnings, or else the advice; what Apply approves; and the diff as a file."""
    say, advice = app.say, _advice(app, case)
    if case.patch is None:
        return paragraph(advice), Approval(token, "", ""), None
    change = instructions.check(case.patch)
    blocks = [*paragraph(job_parts.place_of(change.file, instructions, say)), Block(Style.DIFF, change.diff)]
    whole = Attachment(f"{case.id}.patch", change.unified.encode(), say("card-attachment", file=change.file))
    if obstacle := job_parts.why_not_applied(case, instructions):
        blocks += paragraph(say.phrase(obstacle), say("card-copy-by-hand"))
        blocks.append(Block(Style.VERBATIM, job_parts.new_sentences(case, instructions)))
        return blocks + paragraph(*_cautions(case, instructions, say)), Approval(token, "", ""), whole
    where, place_hash = await warnings.about_destination(app, instructions, change.file)
    blocks += paragraph(
        describe.odds(case, case.patch, instructions.sources[change.file].instruction.loaded, say),
        describe.rehearsal(case, say),
        *_cautions(case, instructions, say),
        f"{say('card-better-fix')} {advice}" if advice else "",
        *warnings.about_file(app, instructions, change.file),
        *where,
    )
    return blocks, Approval(token, change.diff_hash, place_hash), whole


def _history(case: Case, say: Catalogue) -> list[str]:
    """What became of an earlier fix."""
    fix = case.standing.fix
    if case.standing.overwritten:
        return [changes.overwritten(case, say)]
    if fix is None or not case.standing.regression:
        return []
    back = say("card-back-after-handled" if fix.verb is Verb.HANDLED else "card-regression", day=say.day(fix.at))
    return [f"{back} {describe.shares(case, say)}".strip(), say("card-mostly-holds") if _mostly_holds(case) else ""]


def _cost(case: Case, say: Catalogue) -> str:
    """The wasted calls, unless they are just the failures that the card has counted."""
    is_news = case.wasted_calls > len(case.occurrences) or case.finding.detection.mistake is Mistake.REPEATED_LOOKUP
    return say("card-cost", calls=case.wasted_calls) if is_news else ""


def _staleness(case: Case, say: Catalogue) -> str:
    if not case.stale or case.standing.awaits_restoring:
        return ""
    cause = case.finding.cause
    is_still_misled = cause and cause.blame is Blame.WRONG
    return say("card-stale-but-wrong" if is_still_misled else "card-stale")


def _explanation(case: Case, say: Catalogue) -> list[str]:
    """Explain what the title, the figures and the diff do not."""
    finding, said = case.finding, []
    if finding.diagnosis and finding.diagnosis.rstrip(".") != finding.title and finding.source != OWNER:
        said.append(one_line(finding.diagnosis, _DIAGNOSIS_LENGTH))
    if case.restores or (case.patch and case.patch.kind is PatchKind.CORRECTION):
        return said
    title = describe.title(case, say)
    is_in_title = case.occurrences and case.occurrences[-1].quote[:_QUOTE_LENGTH] in title
    if case.occurrences and not is_in_title and not (case.patch and describe.contrast(case, say)):
        call, _, error = case.occurrences[-1].quote.partition(" → ")
        has_told_error = error[: describe.ERROR_START] in title  # then the call gets the room
        said.append(f"▸ {code(_shortened(call if has_told_error else case.occurrences[-1].quote))}")
    said.append(describe.cause(case, say))
    if finding.cause and not finding.cause.job and not case.patch:
        said.append(code(one_line(finding.cause.text, _QUOTE_LENGTH)))
    return said


def _shortened(quote: str) -> str:
    """Shorten a `call → error` quote, the call before the error."""
    call, arrow, error = quote.partition(" → ")
    call = one_line(call, max(_QUOTE_LENGTH - len(error), _QUOTE_LENGTH // 3))
    return one_line(call + arrow + error, _QUOTE_LENGTH + len(arrow))


def _advice(app: App, case: Case) -> str:
    if case.policy.is_incident:  # it stands at the top of the card
        return ""
    advice = case.finding.advice
    if advice == AWAITS_MODEL and not app.config.model:
        return app.say("card-write-rule")
    return app.say.phrase(advice) if advice else ""


def _cautions(case: Case, instructions: Instructions, say: Catalogue) -> list[str]:
    patch = case.patch
    assert patch is not None
    return [
        say("card-loosens") if patch.loosens else "",
        say("card-override", words=patch.override) if patch.override else "",
        _other_files(case, patch.file, instructions, say),
    ]


def _other_files(case: Case, file: str, instructions: Instructions, say: Catalogue) -> str:
    corrected = {fix.file for fix in case.committed}
    others = [other for other in case.finding.uncorrected if other != file and other not in corrected]
    following = instructions.sources.get(others[0]) if others else None
    if following and following.job:
        return say("card-more-jobs", job=following.job.name)
    if others:
        return say("card-more-files", count=len(others), file=others[0])
    return say("card-last-file") if case.standing.unfinished else ""


def _mostly_holds(case: Case) -> bool:
    is_removal = case.patch is not None and case.patch.kind is PatchKind.REMOVAL
    measure = case.finding.measure
    return measure is not None and mostly_holds(measure.before, measure.since) and not is_removal


async def _twin(app: App, case: Case) -> str:
    if not case.finding.twin or (twin := await load_case(app.db, case.finding.twin)) is None:
        return ""
    reason = f" ({twin.standing.rejection.note})" if twin.standing.rejection and twin.standing.rejection.note else ""
    return app.say("card-twin", title=twin.finding.title, status=app.say(f"status-{twin.status}") + reason)


def _repair_buttons(case: Case, instructions: Instructions, token: str, say: Catalogue) -> list[list[Button]]:
    """The rows for what Apply cannot do: copying a sentence or a request, and pausing a job."""
    buttons = []
    if job_parts.why_not_applied(case, instructions):
        sentences = job_parts.new_sentences(case, instructions)
        if 0 < len(sentences.encode()) <= _COPY_BYTES:
            buttons.append(Button(say("button-copy"), Action(Act.BACK, token), copies=sentences))
    if needs_handover(case, instructions):
        buttons.append(button(say, Act.HANDOVER, token))
    return [[each] for each in (*buttons, *job_parts.pause_buttons(case, instructions, token, say))]


def _buttons(case: Case, token: str, say: Catalogue, *, can_apply: bool) -> list[list[Button]]:
    standing = case.standing
    first = [Act.APPLY, Act.EDIT, Act.EVIDENCE] if can_apply else [Act.HANDLED, Act.EDIT, Act.EVIDENCE]
    rows = [first, [Act.SKIP, Act.LEAVE_OUT if standing.awaits_restoring else Act.REJECT, Act.STOP]]
    if case.owners_patch and not case.restores:
        rows.insert(1, [Act.FILES, Act.DISCARD] if editing.can_discard(case) else [Act.FILES])
    if standing.regression and not case.is_overwritten:
        rows.insert(0 if _mostly_holds(case) else len(rows), [Act.GOOD_ENOUGH])
    if case.finding.twin:
        rows.insert(0, [Act.SAME, Act.DIFFERENT])
    return [[_button(case, act, token, say) for act in row] for row in rows]


def _button(case: Case, act: Act, token: str, say: Catalogue) -> Button:
    remedy = case.finding.detection.remedy
    if act is Act.APPLY and case.restores:
        return Button(say("button-restore"), Action(act, token))
    if act is Act.APPLY and remedy and remedy.kind == OWN_WORDS and not case.committed:
        return Button(say("button-make-rule"), Action(act, token))
    return button(say, act, token)
