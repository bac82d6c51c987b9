"""Gives an open finding a patch that fits its file now, or the reason why it has none."""

from msgspec.structs import replace

from analysis.propose.cause import find_cause
from analysis.propose.escalation import candidates, files_to_correct, is_useless, placed_again
from analysis.workspace.instructions import Instructions
from store.files.patching import FileCannotTakePatch
from store.records.case import Case
from store.records.detection import Detection, Mistake
from store.records.entry import Entry, Verb
from store.records.finding import AWAITS_MODEL, WORDS_EXHAUSTED, Blame, Cause
from store.records.opinion import NamedLine
from store.records.patch import Author, Patch, PatchKind
from store.sqlite import finding_parts, findings, journal, rehearsals
from store.sqlite.cases import load_case
from store.sqlite.database import Database
from store.text.clean import one_line
from store.text.phrase import Phrase, phrase
from store.text.problem import Problem
from store.text.redact import redact

# The agent does nothing wrong in these, so there is nothing to instruct it about.
_AROUND_THE_AGENT = (Mistake.PROVIDER_ERROR, Mistake.DYING_JOB, Mistake.WATCHDOG, Mistake.SILENT_JOB)


async def draft(db: Database, case: Case, instructions: Instructions) -> Case:
    """Find the cause and the best patch, store them, and return the case as it stands afterwards."""
    detection, opinion = case.finding.detection, case.finding.opinion
    cause = find_cause(detection, instructions)
    patch, advice = None, _beyond_edits(detection, instructions)
    is_owners = case.patch is not None and case.patch.author is Author.OWNER
    if advice is None and opinion.repair and not is_owners and not is_useless(case):
        advice = phrase("advice-by-model", reason=opinion.repair)
    if advice is None:
        has_won = await rehearsals.has_won(db, case)
        tries = [*_worth_keeping(case, instructions, has_won=has_won), *candidates(case, cause, instructions)]
        patch, obstacle = _first_that_fits(tries, instructions)
        if patch is None:
            advice = obstacle or _why_none(case, cause)
        elif detection.mistake is not Mistake.UNEXPLAINED:  # whose advice is only to go and look
            advice = detection.repair
    elif is_owners:  # whatever the advice, the owner's own rule stays on offer
        patch, _ = _first_that_fits(_worth_keeping(case, instructions, has_won=False), instructions)
    elif case.overwritten_fix:
        patch, _ = _first_that_fits(list(placed_again(case.overwritten_fix, instructions)), instructions)
    is_correcting = patch is not None and patch.kind is PatchKind.CORRECTION
    uncorrected = tuple(source.file for source in files_to_correct(case, cause, instructions)) if is_correcting else ()
    if len(uncorrected) == 1 and not case.standing.unfinished:  # then this patch is the whole fix
        uncorrected = ()
    cause = locate(opinion.cause, instructions) or (None if opinion.denies_cause else cause)
    async with db.transaction():
        await finding_parts.set_draft(db, case.id, cause, advice, uncorrected)
        await offer(db, case, patch)
        if case.finding.rehearsal and (drafted := await load_case(db, case.id)):
            home = instructions.sources.get(drafted.patch.file) if drafted.patch else None
            await rehearsals.drop_if_outdated(db, drafted, home.text if home else "")
        return await load_case(db, case.id) or case


def locate(named: NamedLine | None, instructions: Instructions) -> Cause | None:
    """The line that the model quoted, if exactly one wording of it is in its file now."""
    if named is None or not named.quote or (source := instructions.sources.get(named.file)) is None:
        return None
    lines = [" ".join(line.split()) for line in source.text.split("\n")]
    found = [line for line in lines if named.quote in line]
    if named.quote in found:
        found = [named.quote]
    if len(set(found)) != 1:
        return None
    blame = Blame.WRONG if named.is_wrong else Blame.IGNORED
    return Cause(blame, source.file, lines.index(found[0]) + 1, one_line(redact(found[0])))


def is_beyond_rules(detection: Detection) -> bool:
    """Whether the fix lies outside the instruction files, whoever words the patch."""
    return detection.mistake in _AROUND_THE_AGENT or bool(detection.job_line and detection.job_line.corrected)


async def offer(db: Database, case: Case, patch: Patch | None) -> None:
    """Put the patch on offer, unless the owner has edited or applied the one that `case` shows."""
    async with db.transaction():
        offered = [known for known, is_offered in (await findings.patches_of(db, [case.id]))[case.id] if is_offered]
        current = offered[0] if offered else None
        is_same = replace(patch, id=current.id) == current if patch and current else patch is current
        if is_same or current != case.patch:
            return
        patch_id = await findings.offer(db, case.id, patch)
        if patch and not (current and patch.same_change(current)):
            await journal.add(db, Entry(Verb.DRAFTED, case.id, file=patch.file, patch=patch_id))


def _worth_keeping(case: Case, instructions: Instructions, *, has_won: bool) -> list[Patch]:
    """The stored patch to try before new ones, placed for its file as it is now.

    Code can draft its own first choice again at any time, but not a model's, the owner's or a rehearsal's.
    """
    never_applied = [p for p in case.patches.values() if p.author is Author.IMPORT and not case.was_tried(p)]
    kept = case.patch if case.patch and (has_won or case.patch.author is not Author.DETECTOR) else None
    if kept is None and not case.policy.is_counted_by_code:
        kept = next(reversed(never_applied), None)
    if kept is None or (is_useless(case) and kept.author is not Author.OWNER):
        return []
    source = instructions.sources.get(kept.file)
    is_appended_already = source and not kept.old_text and kept.is_in(source.text)
    return [] if is_appended_already else list(placed_again(kept, instructions))


def _first_that_fits(patches: list[Patch], instructions: Instructions) -> tuple[Patch | None, Phrase | None]:
    """The first patch that passes the check. If none does, the reason why a file could not take one, if any."""
    obstacle = None
    for patch in patches:
        try:
            instructions.check(patch)
        except FileCannotTakePatch as problem:
            obstacle = obstacle or problem.phrase
        except Problem:  # only this patch does not fit, which is no news to the owner
            continue
        else:
            return patch, None
    return None, obstacle


def _beyond_edits(detection: Detection, instructions: Instructions) -> Phrase | None:
    """Why no file should be patched, if that is so."""
    if detection.job_line and detection.job_line.corrected:
        return phrase("advice-job-line", job=detection.job_line.job, corrected=detection.job_line.corrected)
    if detection.mistake is Mistake.MISSING_PATH and instructions.workspace.has(detection.subject):
        return phrase("advice-exists-now", path=detection.subject)
    return None


def _why_none(case: Case, cause: Cause | None) -> Phrase:
    """The advice that a card shows in place of a patch."""
    detection = case.finding.detection
    if detection.repair:
        return detection.repair
    if case.committed:
        return WORDS_EXHAUSTED
    if reason := case.finding.opinion.why_no_patch:
        return phrase("advice-by-model", reason=reason)
    if detection.mistake is Mistake.DESCRIBED:
        return AWAITS_MODEL
    if detection.job_line:
        return phrase("advice-job", job=detection.job_line.job)
    return phrase("advice-wrong-line" if cause and cause.blame is Blame.WRONG else "advice-no-rule")
