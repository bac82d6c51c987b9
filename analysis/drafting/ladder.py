"""The patches worth offering for a finding, best first: correct, add a rule, reword, put up a gate."""

from collections.abc import Iterator

from msgspec.structs import replace

from analysis.drafting import placement
from analysis.drafting.cause import needles, wrong_lines
from analysis.drafting.odds import rated
from analysis.drafting.wording import word_rule
from analysis.instructions import Instructions, Source
from store.case import Case
from store.finding import Blame, Cause, Clues
from store.journal import Verdict
from store.patch import Author, Lever, Patch, is_rules_heading

_STEPS = (Lever.RULE, Lever.REWORDING, Lever.GATE)
# A corrected line is right as it stands, so there is nothing in it to reword.
_STEPS_AFTER = {Lever.CORRECTION: _STEPS[2:], Lever.REWORDING: _STEPS[2:], Lever.GATE: (), Lever.SCRIPT: ()}


def candidates(case: Case, clues: Clues, cause: Cause | None, instructions: Instructions) -> Iterator[Patch]:
    if case.fix and case.vanished:
        yield from placed_again(case.fix, instructions)
    for patch, lever in _unrated(case, clues, cause, instructions):
        if case.vanished or lever is Lever.REMOVAL or not case.was_tried(patch):
            yield rated(patch, lever, Author.DETECTOR, case, instructions.sources[patch.file])


def placed_again(patch: Patch, instructions: Instructions) -> Iterator[Patch]:
    """The same patch for the file as it is now: since it was drafted, the rules may have got their heading."""
    source = instructions.sources.get(patch.file)
    if source is None or not (patch.brings_heading and any(map(is_rules_heading, source.text.split("\n")))):
        yield patch
    if source and not patch.changed_lines[0] and not source.instruction.is_code and (wording := patch.wording):
        for placed in placement.under_heading(source, wording, as_worded=True):
            yield replace(patch, old_text=placed.old_text, new_text=placed.new_text)


def is_useless(case: Case) -> bool:
    """A correction stays even so: taking it out would put a false statement back."""
    failed = case.standing.verdict in (Verdict.NO_EFFECT, Verdict.WORSE)
    return failed and case.fix is not None and case.fix.lever not in (Lever.CORRECTION, Lever.SCRIPT)


def _unrated(
    case: Case, clues: Clues, cause: Cause | None, instructions: Instructions
) -> Iterator[tuple[Patch, Lever]]:
    fix = None if case.vanished else case.fix
    home = instructions.sources.get(fix.file) if fix else None
    if fix and home and is_useless(case) and (removal := _removal(case, fix, home)):
        yield removal, Lever.REMOVAL
    if cause and cause.blame is Blame.WRONG:
        yield from _corrections(clues, instructions.sources[cause.file], instructions)
    if fix:
        steps = _STEPS_AFTER.get(fix.lever, _STEPS[1:])
    else:  # saying again what the file says would not help
        steps = _STEPS[2:] if cause and cause.blame is Blame.IGNORED else _STEPS
    first_rule = placement.without_bullet(" ".join(case.committed[0].changed_lines[1])) if case.committed else ""
    for lever in steps:
        for source in _homes(case, cause, instructions):
            if (rule := word_rule(clues, lever, source.language, first_rule)) is None:
                continue
            if fix and source is home and fix.lever is not Lever.CORRECTION:
                patches = filter(None, [placement.replacing(source, fix.changed_lines[1], [rule])])
            elif cause and cause.file == source.file:
                patches = filter(None, [placement.beside(source, cause.line - 1, rule, above=lever is Lever.GATE)])
            else:
                patches = filter(None, placement.under_heading(source, rule))
            yield from ((patch, lever) for patch in patches)


def _homes(case: Case, cause: Cause | None, instructions: Instructions) -> list[Source]:
    """Where the failed rule is, where the cause is, and then where new rules go."""
    files = [case.fix.file if case.fix else "", cause.file if cause else ""]
    files += [file for file, source in instructions.sources.items() if source.instruction.takes_rules]
    sources = [instructions.sources[file] for file in dict.fromkeys(files) if file in instructions.sources]
    return [source for source in sources if not source.instruction.is_code]


def _corrections(clues: Clues, source: Source, instructions: Instructions) -> Iterator[tuple[Patch, Lever]]:
    lines = source.text.split("\n")
    wrong = wrong_lines(source, needles(clues, instructions.workspace.path))
    changes = {index: [line] for index, line in wrong.items() if line != lines[index]}
    if changes:  # all of them, or where that cannot be, the first
        yield placement.rewritten(source, changes), Lever.CORRECTION
        yield placement.rewritten(source, {min(changes): changes[min(changes)]}), Lever.CORRECTION


def _removal(case: Case, fix: Patch, home: Source) -> Patch | None:
    """What the fix replaced comes back, unless that was an earlier fix."""
    removed, added = fix.changed_lines
    ours = {line for patch in case.committed for line in patch.changed_lines[1]}
    return placement.replacing(home, added, [line for line in removed if line not in ours])
