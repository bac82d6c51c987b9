"""Code's patches for a finding, best first: correct the wrong line, add a rule, put up a gate."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from analysis.logs.agents.agent import Loaded
from analysis.propose.cause import corrections, wrong_lines
from analysis.propose.full_path import with_full_path
from analysis.propose.wording import as_gate, as_relayed, with_new_forms, word_rule
from analysis.workspace import placement
from analysis.workspace.instructions import Instructions, Source
from store.records.case import Case
from store.records.detection import Detection, Mistake
from store.records.entry import FIXES
from store.records.patch import Author, Patch, PatchKind, is_rules_heading
from store.records.proposal import Blame, Cause


def patches_by_code(case: Case, cause: Cause | None, instructions: Instructions) -> Iterator[Patch]:
    """The removal of a useless fix, the corrections, and then the next steps. The owner's reverts are respected."""
    for patch in _patches(case, cause, instructions):
        if case.is_overwritten or patch.kind is PatchKind.REMOVAL or not _was_reverted(case, patch):
            yield patch


def restorations(fix: Patch, source: Source) -> Iterator[Patch]:
    """The ways to put a fix into a file that lacks it. A reworded rule may have lost the words that it replaced too."""
    yield from _placed_in(fix, source)
    if fix.changed_lines[0] and fix.kind in (PatchKind.REWORDING, PatchKind.GATE):
        yield from _under_heading(fix, source)


def placed_again(patch: Patch, instructions: Instructions) -> Iterator[Patch]:
    """The same patch for the file as it is now: since it was drafted, the rules may have got their heading."""
    source = instructions.sources.get(patch.file)
    yield from _placed_in(patch, source) if source else [patch]


def _placed_in(patch: Patch, source: Source) -> Iterator[Patch]:
    """The patch as it is, if its place still suits the file, and then its added lines under the rules heading."""
    repeats_heading = patch.brings_heading and any(map(is_rules_heading, source.text.split("\n")))
    if not repeats_heading and not placement.adds_to_generated_block(patch, source):
        yield patch
    if not patch.changed_lines[0]:
        yield from _under_heading(patch, source)


def _under_heading(patch: Patch, source: Source) -> Iterator[Patch]:
    if patch.wording and not source.instruction.is_code:
        for placed in placement.under_heading(source, patch.wording, as_worded=True):
            yield replace(patch, old_text=placed.old_text, new_text=placed.new_text)


def _was_reverted(case: Case, patch: Patch) -> bool:
    """Whether the owner took a rule for this finding out of another file. Then no other file is offered one."""
    rules = [fix for fix in _reverted(case) if fix.kind is not PatchKind.CORRECTION]
    return patch.kind is not PatchKind.CORRECTION and any(rule.file != patch.file for rule in rules)


def _reverted(case: Case) -> list[Patch]:
    undone = [entry for entry in case.journal if entry.verb in FIXES and case.is_undone(entry)]
    return [case.patches[entry.patch] for entry in undone if entry.patch in case.patches]


def _patches(case: Case, cause: Cause | None, instructions: Instructions) -> Iterator[Patch]:
    """The removal of a useless fix, corrections, and then the steps of escalation."""
    fix = None if case.is_overwritten else case.fix
    home = instructions.sources.get(fix.file) if fix else None
    if fix and home and case.fix_is_useless and (removal := _removal(case, fix, home)):
        yield replace(removal, kind=PatchKind.REMOVAL)
    for source in files_to_correct(case, cause, instructions):
        yield from _corrections(case, source)
    if case.standing.unfinished:  # the fix has not failed, so there is nothing to escalate
        return
    if _would_contradict(case, cause, instructions):
        return
    yield from _updated_forms(case, instructions)
    for kind in _steps(fix, cause):
        for source in _homes(case, cause, instructions):
            if rule := _rule(case, source):
                if kind is PatchKind.GATE:
                    rule = as_gate(rule, case.finding.detection, source.language)
                for patch in _placed(rule, kind, source, fix, cause):
                    yield replace(patch, kind=kind)
    # Where no line is to blame, the commands that the agent copies may still do better than a rule in a rehearsal.
    loaded = instructions.loaded_in(case.finding.detection.context)
    for source in sorted(loaded, key=lambda source: not source.instruction.skill):
        if with_full_path(case.finding.detection, source):
            yield next(_corrections(case, source))


def files_to_correct(case: Case, cause: Cause | None, instructions: Instructions) -> list[Source]:
    """Once a line in context is known to be wrong, every file that holds the same line, that one first."""
    is_correcting = case.patch is not None and case.patch.kind is PatchKind.CORRECTION
    if not ((cause and cause.blame is Blame.WRONG) or case.finding.uncorrected or is_correcting):
        return []
    wrong = [source for source in instructions.sources.values() if _corrected_lines(case, source)]
    return sorted(wrong, key=lambda source: cause is None or source.file != cause.file)


def _would_contradict(case: Case, cause: Cause | None, instructions: Instructions) -> bool:
    """Whether a line spells the failing thing, so that a rule against it would leave the agent with two orders."""
    detection = case.finding.detection
    if cause is None or cause.blame is not Blame.WRONG or detection.mistake is Mistake.KNOWN:
        return False
    return cause.file in instructions.sources and bool(wrong_lines(detection, instructions.sources[cause.file]))


def _updated_forms(case: Case, instructions: Instructions) -> Iterator[Patch]:
    """A tool has one line of working forms, to which new ones are added."""
    detection = case.finding.detection
    for source in instructions.loaded_in(detection.context):
        for index, line in enumerate(source.text.split("\n")):
            if updated := with_new_forms(line, detection, source.language):
                yield placement.rewritten(source, {index: [updated]})


def _steps(fix: Patch | None, cause: Cause | None) -> tuple[PatchKind, ...]:
    """The kinds of patch that are left to try after this fix, or where a line gives the rule already."""
    if fix and fix.kind in (PatchKind.GATE, PatchKind.SCRIPT):
        return ()
    if fix or (cause and cause.blame is Blame.IGNORED):
        return (PatchKind.GATE,)
    return (PatchKind.RULE, PatchKind.GATE)


def _rule(case: Case, source: Source) -> str | None:
    """The rule to state: the words that the owner or a model chose before, or else those for the remedy."""
    chosen = [p for p in case.committed if p.author is not Author.DETECTOR and p.kind is not PatchKind.CORRECTION]
    chosen = [p for p in chosen if p not in _reverted(case)]
    chosen = [p for p in chosen if p.author is Author.OWNER] or chosen
    if chosen and (added := chosen[-1].changed_lines[1]):
        return placement.without_bullet(" ".join(added))
    rule = word_rule(case.finding.detection, source.language)
    return as_relayed(rule, source.language) if rule and needs_relay(case.finding.detection, source) else rule


def needs_relay(detection: Detection, source: Source) -> bool:
    """Whether the mistake is a subagent's, and only its parent loads the file."""
    parents_context = set(detection.context) - {"within:subagent:"}
    return source.is_loaded_once_changed(parents_context) and not source.is_loaded_once_changed(detection.context)


def _placed(rule: str, kind: PatchKind, source: Source, fix: Patch | None, cause: Cause | None) -> Iterator[Patch]:
    """The ways to put the rule into the file: in place of the failed one, beside the cause, or under the heading."""
    if fix and fix.file == source.file and fix.kind is not PatchKind.CORRECTION:
        if patch := placement.replacing(source, fix.changed_lines[1], [rule]):
            yield patch
    elif cause and cause.file == source.file:
        yield placement.beside(source, cause.line - 1, rule, above=kind is PatchKind.GATE)
    else:
        yield from placement.under_heading(source, rule)


def _homes(case: Case, cause: Cause | None, instructions: Instructions) -> list[Source]:
    """The files for a rule, best first: that of the failed rule or the cause, the skill in use, and the usual ones."""
    files = [case.fix.file if case.fix else "", cause.file if cause else ""]
    files += [file for file, source in instructions.sources.items() if _is_its_skill(case.finding.detection, source)]
    files += [file for file, source in instructions.sources.items() if source.instruction.takes_rules]
    sources = [instructions.sources[file] for file in dict.fromkeys(files) if file in instructions.sources]
    return [source for source in sources if not source.instruction.is_code]


def _is_its_skill(detection: Detection, source: Source) -> bool:
    """Whether the failing sessions had loaded this skill, and it is about the thing whose form they got wrong."""
    remedy, instruction = detection.remedy, source.instruction
    was_opened = instruction.loaded is Loaded.WITH_SKILL and instruction.skill in detection.skills
    is_always_on = instruction.loaded is Loaded.ALWAYS and bool(instruction.skill)
    if remedy is None or not (was_opened or is_always_on):
        return False
    if not (remedy.forms or detection.mistake is Mistake.REJECTED_WORD):
        return False
    name = (detection.subject or remedy.new).partition(" ")[0].partition("(")[0]
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", source.text) is not None


def _corrected_lines(case: Case, source: Source) -> dict[int, str]:
    return corrections(case.finding.detection, source) or with_full_path(case.finding.detection, source)


def _corrections(case: Case, source: Source) -> Iterator[Patch]:
    """A patch for all of the file's wrong lines, and then one for the first alone, in case that does not fit."""
    changes = {index: [line] for index, line in _corrected_lines(case, source).items()}
    for lines in (changes, {min(changes): changes[min(changes)]}):
        yield replace(placement.rewritten(source, lines), kind=PatchKind.CORRECTION)


def _removal(case: Case, fix: Patch, home: Source) -> Patch | None:
    """The patch that takes a fix out. What the fix replaced comes back, unless that was an earlier fix."""
    removed, added = fix.changed_lines
    ours = {line for patch in case.committed for line in patch.changed_lines[1]}
    return placement.replacing(home, added, [line for line in removed if line not in ours])
