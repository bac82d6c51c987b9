"""Each run's look at an applied fix: is it still in its file, and did the mistake become rarer?"""

from collections.abc import Sequence

from analysis.logs.workspace import Workspace
from analysis.outcomes.exposure import SessionAtRisk, around_fix, calls_saved, share
from analysis.outcomes.first_tries import right_first_tries
from analysis.outcomes.onset import in_git
from analysis.outcomes.verdict import FIRST_TRIES, is_clearly_higher, sessions_needed, verdict_of
from analysis.workspace.instructions import Instructions
from store.files import history, patching
from store.records.case import Case
from store.records.entry import Entry, Verb, Verdict, absences
from store.records.finding import Measure
from store.records.job import job_id_of
from store.records.patch import Author, Patch
from store.records.policy import SESSIONS_TO_OPEN
from store.sqlite import findings, journal
from store.sqlite.cases import load_case
from store.sqlite.database import Database
from store.sqlite.sessions import Session

_RECENT_SESSIONS = (5, 10, 20, 40)  # a long good record must not dilute a fresh relapse


async def follow_up(
    db: Database, case: Case, instructions: Instructions, sessions: Sequence[Session], last_run: float
) -> None:
    """Note in the journal what has become of the case's fixes, and store the rates before and since."""
    workspace = instructions.workspace
    for applied, text in case.fixes:
        if seen := await _whereabouts(case, applied, text, instructions, last_run):
            case = await _note(db, case, seen)
            if case.patch and case.patch.author is not Author.OWNER:  # it was drafted for how things stood before
                await findings.offer(db, case.id, None)
    fix = case.standing.fix
    if fix is None or fix.verb is Verb.PAUSED or case.policy.is_incident:  # neither has a rate to compare
        return
    case = await _note_absences(db, case, workspace)
    if job_id_of(fix.file):  # only that job's runs have the fix
        threads = {occurrence.session_name for occurrence in case.occurrences}
        sessions = [session for session in sessions if session.name in threads]
    before, since = around_fix(case, fix, sessions)
    tries = await right_first_tries(db, case, workspace, fix, sessions)
    verdict = verdict_of(share(before), share(since), tries or 0)
    needed = None
    if verdict is Verdict.TOO_EARLY:
        is_on_course = tries is not None and not share(since).hits
        needed = FIRST_TRIES - (tries or 0) if is_on_course else sessions_needed(share(before), share(since))
    measure = Measure(share(before), share(since), needed, tries or 0, calls_saved(case, fix, before, since))
    await findings.update(db, case.id, measure=measure)
    if case.is_overwritten:
        return
    quiet_since = case.standing.quiet_since
    if quiet_since is not None and _has_relapsed(measure, since, quiet_since):
        await _note(db, case, Entry(Verb.RELAPSED, case.id))
    elif verdict is not case.standing.verdict and _may_change(case, verdict, fix):
        await _note(db, case, Entry(Verb.MEASURED, case.id, note=verdict.value))


async def _whereabouts(
    case: Case, applied: Entry, fix: Patch, instructions: Instructions, last_run: float
) -> Entry | None:
    """News of a fix's text: reverted with plain git, overwritten, or back again."""
    was_overwritten, text = applied in case.standing.overwritten, _text_of(fix.file, instructions)
    if text is None:
        return None
    if fix.is_in(text):
        return Entry(Verb.RESTORED, case.id, patch=applied.patch) if was_overwritten else None
    file = await in_git(instructions.workspace, fix.file)
    recorded = {entry.sha for entry in case.journal}
    if file and (sha := await history.revert_of(file, applied, fix)) and sha not in recorded:
        return Entry(Verb.REVERTED, case.id, file=fix.file, sha=sha, undoes=applied.id)
    if was_overwritten:
        return None
    return Entry(Verb.OVERWRITTEN, case.id, file=fix.file, patch=applied.patch, last_intact=last_run)


def _text_of(target: str, instructions: Instructions) -> str | None:
    """The file's text or the job's prompt. None: the job is gone or cannot be read, which overwrites nothing."""
    if not job_id_of(target):
        return patching.load(instructions.workspace.path, target).text
    source = instructions.sources.get(target)
    return source.text if source else None


async def _note_absences(db: Database, case: Case, workspace: Workspace) -> Case:
    """Record when a branch without the fix was checked out, which may be over before any run sees it."""
    applied, fix = case.standing.fix, case.fix
    if applied is None or fix is None or not any(o.loaded_at > applied.at for o in case.occurrences):
        return case
    if file := await in_git(workspace, fix.file):
        for left, back in await history.times_away(file, fix, since=applied.at):
            if (left, back) not in absences(case.journal):
                case = await _note(db, case, Entry(Verb.AWAY, case.id, file=fix.file, last_intact=left, back_at=back))
    return case


def _may_change(case: Case, verdict: Verdict, fix: Entry) -> bool:
    """Whether to record this verdict. None is withdrawn for lack of evidence, and old sessions undo no relapse."""
    if verdict is Verdict.TOO_EARLY or case.standing.verdict is Verdict.WORKED:
        return False
    relapsed = any(entry.verb is Verb.RELAPSED and entry.id > fix.id for entry in case.journal)
    return not (relapsed and verdict is Verdict.WORKED)


def _has_relapsed(measure: Measure, since: list[SessionAtRisk], quiet_since: float) -> bool:
    """Whether the mistake is clearly more frequent since it went quiet, or in the latest sessions."""
    tolerated = sum(trial.session.started <= quiet_since for trial in since)
    # Five sessions are too few to be a baseline, so a verdict that rests on them falls as easily as it came.
    latest = share(since[tolerated:][-2 * FIRST_TRIES :])
    if measure.right_first_tries >= FIRST_TRIES and latest.hits >= SESSIONS_TO_OPEN:
        return True
    cuts = {tolerated, *(len(since) - size for size in _RECENT_SESSIONS)}
    return any(is_clearly_higher(share(since[:cut]), share(since[cut:])) for cut in cuts if cut >= tolerated)


async def _note(db: Database, case: Case, entry: Entry) -> Case:
    """Add the entry and reload the case. If the owner has decided something meanwhile, the next run adds it."""
    async with db.transaction():
        if len((await journal.of_findings(db, [case.id]))[case.id]) == len(case.journal):
            await journal.add(db, entry)
    return await load_case(db, case.id) or case
