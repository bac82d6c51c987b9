"""Which patches are still to be rehearsed."""

from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass

from analysis.llm.settings import RehearsalSettings
from analysis.logs.workspace import Workspace
from analysis.propose.choose import cause_among, may_have_rivals, passing
from analysis.propose.proposals import proposals_for
from analysis.propose.rehearsal.stage import Stage, set_stage
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.job import job_id_of
from store.records.patch import Author, Patch, PatchKind
from store.records.rehearsal import subject_of
from store.records.status import Status
from store.sqlite.cases import load_case, open_cases
from store.sqlite.database import Database

_MOST_ALTERNATIVES = 3  # each costs as many answers as the first patch did


@dataclass(frozen=True)
class Due:
    """A finding's first patch, and those that may take its place if they do better."""

    case: Case
    stage: Stage
    patch: Patch
    rivals: list[Patch]
    settings: RehearsalSettings

    async def mark_done(self, db: Database) -> None:
        """Also with no result, and for a rival that is first from now on. Else it would be paid for every night."""
        done = [_conditions(patch, self.stage.instructions, self.settings) for patch in (self.patch, *self.rivals)]
        await db.remember(_key(self.case), " ".join(done))


async def due_in(db: Database, workspace: Workspace, settings: RehearsalSettings) -> AsyncIterator[Due]:
    """What is due, in review order. Each case is read anew, since the owner may be reviewing."""
    for listed in await open_cases(db, workspace.name):
        case = await load_case(db, listed.id)
        if case and case.status is Status.OPEN and (due := await due_for(db, case, Instructions(workspace), settings)):
            yield due


async def due_for(db: Database, case: Case, instructions: Instructions, settings: RehearsalSettings) -> Due | None:
    """None if the finding's first patch cannot be rehearsed, or has been."""
    instructions = instructions.for_finding(case.finding.detection)
    proposals = proposals_for(case, instructions)
    patches = passing(case, proposals, instructions)
    first = next(patches, None)
    if first is None or job_id_of(first.file):  # a replayed run has the old prompt in it, whatever the patch
        return None
    if _conditions(first, instructions, settings) in (await db.recall(_key(case), str) or ""):
        return None
    stage = await set_stage(db, case, cause_among(proposals), instructions, settings)
    if stage is None or not _can_be_shown(first, stage):
        return None
    return Due(case, stage, first, _rivals(first, patches, stage) if may_have_rivals(first, case) else [], settings)


def is_next_step(rival: Patch, first: Patch) -> bool:
    return rival.kind is PatchKind.GATE and first.kind is not PatchKind.GATE


def _rivals(first: Patch, others: Iterable[Patch], stage: Stage) -> list[Patch]:
    """Other patches of the same firmness, and then one gate."""
    by_slot: dict[tuple[str, PatchKind, Author], Patch] = {(first.file, first.kind, first.author): first}
    for patch in others:  # of the ways to place one rule, the first
        if not patch.same_change(first) and _can_be_shown(patch, stage):
            by_slot.setdefault((patch.file, patch.kind, patch.author), patch)
    rivals = sorted(list(by_slot.values())[1:], key=lambda patch: patch.kind is not PatchKind.CORRECTION)
    gates = [patch for patch in rivals if is_next_step(patch, first)]
    return [patch for patch in rivals if patch not in gates][:_MOST_ALTERNATIVES] + gates[:1]


def _can_be_shown(patch: Patch, stage: Stage) -> bool:
    """Whether it works by words that the agent would have read. A script works by being run."""
    by_words = patch.kind not in (PatchKind.SCRIPT, PatchKind.REMOVAL)
    return by_words and any(stage.shows(patch.file, moment) for moment in stage.moments)


def _conditions(patch: Patch, instructions: Instructions, settings: RehearsalSettings) -> str:
    """All that makes a rehearsal due again if it changes."""
    return f"{subject_of(patch, instructions.sources[patch.file].text)} {settings.tries} {settings.model.label}"


def _key(case: Case) -> str:
    return f"rehearsal of {case.id}"
