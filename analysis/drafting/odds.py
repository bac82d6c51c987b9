"""The odds that a patch works: an estimate from a rubric, worked out by code for every author."""

from msgspec.structs import replace

from analysis.instructions import Source
from store.case import Case
from store.finding import Mistake
from store.patch import Author, Lever, Patch

_BAND = 20
_ODDS = {
    Lever.SCRIPT: 80,
    Lever.GATE: 60,  # words that say STOP can still be talked round
    Lever.RULE: 60,
    Lever.CORRECTION: 60,
    Lever.REWORDING: 40,
    Lever.JUDGEMENT: 20,
}


def rated(patch: Patch, lever: Lever, author: Author, case: Case, source: Source) -> Patch:
    if lever is Lever.REMOVAL:
        return replace(patch, lever=lever, author=author, odds=None)
    clues = case.finding.clues
    if (lever, author, clues.mistake, clues.rescue) == (Lever.RULE, Author.DETECTOR, Mistake.FAILING_CALL, None):
        lever = Lever.JUDGEMENT  # with nothing known to work, a rule can only warn
    in_context = lever is Lever.SCRIPT or source.is_loaded_in(clues.context)
    penalties = {
        "regression": case.standing.regression and not case.vanished,
        "scattered": clues.scattered,
    }
    lowered = tuple(reason for reason, applies in penalties.items() if applies)
    odds = max((_ODDS[lever] if in_context else _BAND) - _BAND * len(lowered), _BAND)
    return replace(patch, lever=lever, author=author, odds=odds, in_context=in_context, lowered=lowered)
