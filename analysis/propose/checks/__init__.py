"""What a proposal may hold, decided by where its words came from.

Code words its patches from typed remedies, and the owner may write what they like, so theirs need only fit. The model
has read text that anybody could have planted. So it may name only what a trusted source names too, and change only the
line that it blames. `analysis.propose.model` adds what needs the logs or the model: see `vouching.py` there.
"""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from analysis.llm.privacy import adds_personal_detail
from analysis.logs.calls.safeguards import override_in
from analysis.propose.cause import leaves_job_order
from analysis.propose.checks.names import names_in, occurs_whole
from analysis.workspace.instructions import Instructions
from store.files.patching import FileCannotTakePatch
from store.records.case import Case
from store.records.patch import Author, Patch, PatchKind, only_in
from store.records.proposal import Cause, Proposal
from store.text import prose
from store.text.phrase import Phrase
from store.text.problem import Problem
from store.text.redact import MASK, redacted_lines


class Flaw(NamedTuple):
    fault: str  # its name in `analysis/prompts/faults.toml`
    detail: str = ""
    obstacle: Phrase | None = None  # why the file can take no patch at all, which the owner should know


def flaw_of_patch(proposal: Proposal, case: Case, cause: Cause | None, instructions: Instructions) -> Flaw | None:
    """The first check that the proposal's patch fails, if any. `cause` is the one that the card shows."""
    patch = proposal.patch
    if patch is None:
        return None
    if flaw := _misfit(patch, instructions):
        return flaw
    if proposal.author is Author.OWNER:
        return None
    if leaves_job_order(patch, cause, instructions):
        return Flaw("job")
    if case.was_tried(patch) and not case.is_overwritten and patch.kind is not PatchKind.REMOVAL:
        return Flaw("tried")
    if _would_be_lost(patch, case, instructions):
        return Flaw("rewritten", patch.file)
    if proposal.author is not Author.MODEL:
        return None
    if not case.policy.takes_rules:
        return Flaw("repair")
    if line := _innocent_line(patch, case, cause, instructions):
        return Flaw("innocent", line)
    return flaw_of_words(patch, proposal.vouched, case, instructions)


def flaw_of_words(patch: Patch, vouched: Collection[str], case: Case, instructions: Instructions) -> Flaw | None:
    removed, added = ("\n".join(lines) for lines in whole_lines(patch, instructions))
    if MASK in patch.new_text:
        return Flaw("credential")
    if adds_personal_detail(" ".join([removed, *vouched]), added):
        return Flaw("personal")
    return _foreign_name(added, vouched, case, instructions)


def flaw_of_advice(proposal: Proposal, case: Case, instructions: Instructions) -> Flaw | None:
    if proposal.author is not Author.MODEL or proposal.advice is None:
        return None
    return _foreign_name(str(proposal.advice.values.get("reason", "")), proposal.vouched, case, instructions)


def with_warnings(patch: Patch, case: Case, instructions: Instructions) -> Patch:
    """The patch, marked and without odds if a model or an imported file may be loosening a safeguard with it."""
    if patch.author is Author.DETECTOR:
        return patch
    removed, added = whole_lines(patch, instructions)
    loosens = any(_is_a_limit(line) for line in removed if line not in _lines_of_fixes(case))
    override = _override_in(" ".join(added))
    if override == _override_in(" ".join(removed)):
        override = ""
    return replace(patch, loosens=loosens, override=override, odds=None) if loosens or override else patch


def whole_lines(patch: Patch, instructions: Instructions) -> tuple[list[str], list[str]]:
    """The lines that the patch removes and adds, redacted. Its own texts may be mere parts of them."""
    text = instructions.sources[patch.file].text
    if not patch.old_text or patch.old_text not in text:
        return patch.changed_lines
    before, after = redacted_lines(text), redacted_lines(text.replace(patch.old_text, patch.new_text))
    removed = Counter(before) - Counter(after)  # by number, since a line that stands twice may lose its twin
    return only_in(list(removed), []), only_in(list(after), list(before))


def _misfit(patch: Patch, instructions: Instructions) -> Flaw | None:
    source = instructions.sources.get(patch.file)
    if source is None:
        return Flaw("file")
    removed, added = patch.changed_lines
    if not removed and (not added or patch.is_in(source.text)):
        return Flaw("nothing")
    if patch.old_text and source.text.count(patch.old_text) != 1:
        return Flaw("anchor")
    try:
        instructions.check(patch)
    except FileCannotTakePatch as problem:
        return Flaw("unfit", obstacle=problem.phrase)
    except Problem:
        return Flaw("unfit")
    return None


def _would_be_lost(patch: Patch, case: Case, instructions: Instructions) -> bool:
    """Whether it only adds lines to a file that the agent rewrites, where the owner has put no fix before."""
    if not instructions.sources[patch.file].instruction.is_rewritten or (case.fix and case.fix.file == patch.file):
        return False
    removed, _ = whole_lines(patch, instructions)
    return not removed


def _innocent_line(patch: Patch, case: Case, cause: Cause | None, instructions: Instructions) -> str:
    """A changed line that is neither the cause, nor an earlier fix, nor wrong in the same words as the cause."""
    removed, added = whole_lines(patch, instructions)
    blamed = ""
    if cause and cause.file == patch.file:
        blamed = redacted_lines(instructions.sources[patch.file].text)[cause.line - 1]
    kept = set(" ".join(added).split())
    for line in removed:
        lost = set(line.split()) - kept
        is_alike = bool(lost) and lost <= set(blamed.split())
        if not (line == blamed or is_alike or line in _lines_of_fixes(case)):
            return line
    return ""


def _foreign_name(text: str, vouched: Collection[str], case: Case, instructions: Instructions) -> Flaw | None:
    detection = case.finding.detection
    trusted = [source.text for source in instructions.sources.values()]
    trusted.append(detection.subject)
    if detection.remedy:
        trusted += [detection.remedy.new, *detection.remedy.forms]
    for name in names_in(text):
        if name not in vouched and not any(occurs_whole(name, known) for known in trusted):
            return Flaw("foreign", name)
    return None


def _lines_of_fixes(case: Case) -> set[str]:
    return {line for fix in case.committed if fix.kind is not PatchKind.CORRECTION for line in fix.changed_lines[1]}


def _is_a_limit(line: str) -> bool:
    return any(prose.has(kind, line) for kind in ("negation", "restriction", "consent"))


def _override_in(text: str) -> str:
    waiver = prose.pattern("waived_consent").search(text)
    return override_in(text) or (waiver[0] if waiver else "")
