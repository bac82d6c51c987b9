"""The patches that may take the place of the one on offer, if they do better."""

from collections.abc import Iterator

from analysis.propose import escalation
from analysis.propose.full_path import with_full_path
from analysis.propose.odds import rated
from analysis.propose.rehearsal.stage import Stage
from analysis.workspace import placement
from store.records.case import Case
from store.records.patch import Author, Patch, PatchKind
from store.text.problem import Problem

_FIRMNESS = {PatchKind.REWORDING: 1, PatchKind.GATE: 2}
# Each costs as many answers as the first patch did.
_MOST_ALTERNATIVES = 3
_MOST_STEPS = 2


def rivals(case: Case, stage: Stage) -> list[Patch]:
    """Other patches of the same firmness, and then the next steps of the escalation.

    What the owner chose has none: their own words, a fix that is to be put back, or the rest of a correction.
    """
    offered = case.patch
    if offered is None or offered.author is Author.OWNER or case.is_overwritten or case.standing.unfinished:
        return []
    found: dict[tuple[str, PatchKind, Author], Patch] = {}  # of the ways to place one rule, the first that fits
    for patch in _all_patches(case, stage):
        is_new = not (patch.same_change(offered) or case.was_tried(patch))
        slot = (patch.file, patch.kind, patch.author)
        if is_new and slot != (offered.file, offered.kind, offered.author) and can_be_shown(patch, stage):
            found.setdefault(slot, patch)
    alternatives = [patch for patch in found.values() if not is_firmer(patch, offered)]
    steps: dict[PatchKind, Patch] = {}
    for patch in found.values():
        if is_firmer(patch, offered):
            steps.setdefault(patch.kind, patch)
    return alternatives[:_MOST_ALTERNATIVES] + list(steps.values())[:_MOST_STEPS]


def is_firmer(patch: Patch, other: Patch) -> bool:
    """Whether it is a later step of the escalation."""
    return _FIRMNESS.get(patch.kind, 0) > _FIRMNESS.get(other.kind, 0)


def can_be_shown(patch: Patch, stage: Stage) -> bool:
    """Whether it fits, and works by words that the agent would have read. A script works by being run."""
    try:
        stage.instructions.check(patch)
    except Problem:
        return False
    by_words = patch.kind not in (PatchKind.SCRIPT, PatchKind.REMOVAL)
    return by_words and any(stage.shows(patch.file, moment) for moment in stage.moments)


def _all_patches(case: Case, stage: Stage) -> Iterator[Patch]:
    yield from (patch for patch in reversed(case.patches.values()) if patch.author is Author.MODEL)
    yield from _full_paths(case, stage)
    yield from escalation.candidates(case, case.finding.cause, stage.instructions)


def _full_paths(case: Case, stage: Stage) -> list[Patch]:
    """Patches that give a program's full path. A skill's come first: those are the lines that the agent copies."""
    patches = {}
    for moment in stage.moments:
        for source in stage.instructions.loaded_in(moment.context):
            if lines := with_full_path(case.finding.detection, source):
                patch = placement.rewritten(source, {index: [line] for index, line in lines.items()})
                patches[source.file] = rated(patch, PatchKind.CORRECTION, Author.DETECTOR, case, source)
    return sorted(patches.values(), key=lambda patch: not stage.instructions.sources[patch.file].instruction.skill)
