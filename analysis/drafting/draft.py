"""Gives an open finding a patch that fits its file now, or the reason why it has none."""

from msgspec.structs import replace

from analysis.drafting.cause import find_cause
from analysis.drafting.ladder import candidates, is_useless, placed_again
from analysis.instructions import Instructions
from analysis.signals import paths
from analysis.signals.rescues import is_variant
from store import findings, journal
from store.case import Case, load_case
from store.database import Database
from store.finding import Clues, Mistake, Rescue, Way
from store.journal import Entry, Verb
from store.patch import Author, Patch
from store.phrase import Phrase, Problem, phrase
from store.status import SESSIONS_TO_OPEN


async def draft(db: Database, case: Case, instructions: Instructions) -> Case:
    """Returns the case as it stands afterwards."""
    clues = _checked_on_disk(case.finding.clues, instructions)
    cause = find_cause(clues, instructions)
    advice = _beyond_edits(clues, instructions)
    patch = None
    if advice is None:
        tries = [*_worth_keeping(case, instructions), *candidates(case, clues, cause, instructions)]
        patch, advice = await _first_that_fits(tries, instructions)
    if patch is None and advice is None:
        advice = _why_none(case)
    async with db.transaction():
        await findings.update(db, case.id, clues=clues, cause=cause, advice=advice)
        await offer(db, case, patch)
        return await load_case(db, case.id) or case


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


def _worth_keeping(case: Case, instructions: Instructions) -> list[Patch]:
    """Code can draft its own patch again at any time, but not a model's or the owner's."""
    never_applied = [p for p in case.patches.values() if p.author is Author.IMPORT and not case.was_tried(p)]
    kept = case.patch if case.patch and case.patch.author is not Author.DETECTOR else None
    if kept is None and case.finding.clues.mistake is Mistake.DESCRIBED:
        kept = next(reversed(never_applied), None)
    if kept is None or (is_useless(case) and kept.author is not Author.OWNER):
        return []
    source = instructions.sources.get(kept.file)
    return [] if source and kept.is_in(source.text) and not kept.old_text else list(placed_again(kept, instructions))


async def _first_that_fits(patches: list[Patch], instructions: Instructions) -> tuple[Patch | None, Phrase | None]:
    obstacle = None
    for patch in patches:
        try:
            await instructions.check(patch)
        except Problem as problem:
            if problem.phrase.key in ("patch-target-private", "patch-past-cap", "patch-encoding"):
                obstacle = obstacle or problem.phrase
            elif problem.phrase.key.startswith("git-"):
                raise
        else:
            return patch, None
    return None, obstacle


def _beyond_edits(clues: Clues, instructions: Instructions) -> Phrase | None:
    if clues.mistake.needs_repair:
        return phrase(f"advice-{clues.mistake}")
    if clues.mistake is Mistake.MISSING_PATH and _exists(clues.subject, instructions) and not clues.rescue:
        return phrase("advice-exists-now", path=clues.subject)
    return None


def _why_none(case: Case) -> Phrase:
    if case.committed:
        return phrase("advice-words-exhausted")
    if case.finding.clues.mistake is Mistake.DESCRIBED:
        earlier = case.finding.advice
        return earlier if earlier and earlier.key == "advice-by-model" else phrase("advice-awaits-model")
    return phrase("advice-no-rule")


def _checked_on_disk(clues: Clues, instructions: Instructions) -> Clues:
    """A path that worked just once must still be there. Where none worked, the workspace may hold it."""
    if clues.mistake is not Mistake.MISSING_PATH or clues.rescued_sessions >= SESSIONS_TO_OPEN:
        return clues
    rescue = clues.rescue
    if rescue and (rescue.way is not Way.PATH or _exists(rescue.new, instructions)):
        return clues
    twins = _twins(clues.subject, instructions) if paths.is_inside(clues.subject) else []
    found = len(twins) == 1 and not _exists(clues.subject, instructions)
    return replace(clues, rescue=Rescue(Way.PATH, clues.subject, twins[0]) if found else None, rescued_sessions=0)


def _twins(missing: str, instructions: Instructions) -> list[str]:
    root = instructions.workspace.path
    in_skills = {
        (root / source.file).parent / missing for source in instructions.sources.values() if source.instruction.skill
    }
    try:
        siblings = list((root / missing).parent.iterdir())
    except (OSError, ValueError):
        siblings = []
    nearby = (path.relative_to(root).as_posix() for path in (*in_skills, *siblings))
    return [path for path in nearby if is_variant(missing, path) and _exists(path, instructions)]


def _exists(path: str, instructions: Instructions) -> bool:
    try:
        return paths.is_inside(path) and (instructions.workspace.path / path).exists()
    except (OSError, ValueError):
        return False
