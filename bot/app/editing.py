"""The owner's own wording for a patch, and their choice of its file."""

from msgspec.structs import replace

from analysis.propose.offer import offer_edit
from analysis.propose.proposals import suggested_patch
from analysis.propose.wording import word_rule
from analysis.workspace import fragments, placement
from analysis.workspace.instructions import Instructions, Source
from bot.app.application import App
from store import limits
from store.records.case import Case
from store.records.detection import ABOUT_A_JOB
from store.records.entry import COMMITS
from store.records.finding import OWNER, SUGGESTS
from store.records.job import TARGET_PREFIX
from store.records.patch import Author, Patch, PatchKind
from store.records.proposal import Blame
from store.text.problem import Problem


def instructions_for(app: App, case: Case) -> Instructions:
    return Instructions(app.workspace_of(case)).for_finding(case.finding.detection)


def job_to_edit(case: Case, instructions: Instructions) -> Source | None:
    """The prompt that the owner's words go into where there is no patch: that of the one job which is at fault."""
    cause, detection = case.finding.cause, case.finding.detection
    if cause and cause.job:
        return instructions.sources.get(cause.file)
    is_one_jobs = detection.mistake in ABOUT_A_JOB and len(detection.jobs) == 1
    return instructions.sources.get(TARGET_PREFIX + detection.jobs[0].id) if is_one_jobs else None


def blamed_sentence(case: Case, prompt: Source) -> str:
    """The sentence of the prompt that asks for the mistake, if it can be replaced as the card quotes it."""
    cause = case.finding.cause
    return cause.text if cause and cause.blame is Blame.WRONG and prompt.text.count(cause.text) == 1 else ""


async def take_wording(app: App, case: Case, wording: str) -> None:
    """Put the owner's words in place of the patch's own, or offer them as a new rule if there is no patch."""
    if len(wording) > limits.PATCH_CHARACTERS:
        raise Problem("patch-too-long", limit=limits.PATCH_CHARACTERS)
    if not wording.strip():
        raise Problem("edit-empty")
    wording, instructions = wording.replace("\r\n", "\n").strip("\n"), instructions_for(app, case)
    if case.patch is None:
        prompt = job_to_edit(case, instructions)
        if prompt and (sentence := blamed_sentence(case, prompt)):
            patch = _as_owners(Patch(prompt.file, sentence, wording, PatchKind.CORRECTION))
            instructions.check(patch)
        else:
            patch = as_rule(instructions, wording, prompt.file if prompt else "")
        await offer_edit(app.db, case, patch, instructions)
        return
    proposed = shown_wording(case.patch, instructions)
    indent = "" if wording[0].isspace() else proposed[: len(proposed) - len(proposed.lstrip())]  # clients trim it
    edited = _as_owners(fragments.reworded(case.patch, instructions.sources[case.patch.file].text, indent + wording))
    if edited.kind is PatchKind.REMOVAL:  # it removes the rule no longer
        edited = replace(edited, kind=PatchKind.REWORDING)
    instructions.check(edited)
    await offer_edit(app.db, case, edited, instructions)


def suggestion_for(case: Case, instructions: Instructions) -> Patch | None:
    """The patch for what the agent went on with, if the card asks whether that does the same job."""
    advice = case.finding.advice
    return suggested_patch(case, instructions) if advice and advice.key == SUGGESTS and not case.patch else None


async def adopt(app: App, case: Case) -> None:
    """Offer the suggestion as a patch, on the owner's word that it does the same job."""
    instructions = instructions_for(app, case)
    patch = suggestion_for(case, instructions)
    if patch is None:
        raise Problem("card-outdated")
    await offer_edit(app.db, case, _as_owners(patch), instructions)


def shown_wording(patch: Patch, instructions: Instructions) -> str:
    """What an edit starts from: the patch's whole lines, with any secret on them masked."""
    return fragments.shown_wording(patch, instructions.sources[patch.file].text)


async def move(app: App, case: Case, file: str) -> None:
    """Offer the patch as a rule in another file. A stock rule or a corrected line is worded anew, in its language."""
    patch, instructions = case.patch, instructions_for(app, case)
    if patch is None or not patch.wording:
        raise Problem("nothing-to-apply")
    if file == patch.file:
        return
    wording = shown_wording(patch, instructions)
    is_stock = patch.author is Author.DETECTOR and patch.kind is PatchKind.RULE and not case.committed
    if is_stock or (patch.kind is PatchKind.CORRECTION and patch.author is not Author.OWNER):
        wording = word_rule(case.finding.detection, instructions.sources[file].language) or wording
    await offer_edit(app.db, case, as_rule(instructions, wording, file), instructions)


async def discard(app: App, case: Case) -> None:
    """Go back to what was proposed before the owner's edits."""
    if can_discard(case):
        earlier = _proposal(case)
        is_owners = earlier is not None and earlier.author is Author.OWNER
        await offer_edit(app.db, case, earlier if is_owners else None, instructions_for(app, case))


def can_discard(case: Case) -> bool:
    patch = case.owners_patch
    if patch is None:
        return False
    proposal = _proposal(case)
    return proposal is None or not proposal.same_change(patch)


def rule_files(app: App, case: Case) -> list[str]:
    """The files that can take a rule, the best first, after the prompts of the jobs in which it happens."""
    instructions = instructions_for(app, case)
    prompts = [TARGET_PREFIX + job.id for job in case.finding.detection.jobs]
    return [prompt for prompt in prompts if prompt in instructions.sources] + _rule_files(instructions)


def as_rule(instructions: Instructions, wording: str, file: str = "") -> Patch:
    """The owner's words as a rule in `file`, or in the best file that has room."""
    has_home = any(source.instruction.takes_rules for source in instructions.sources.values())
    if instructions.unread and not (file or has_home):  # the file for rules is the first to be read
        raise Problem(instructions.unread[0].key, **instructions.unread[0].values)
    obstacles = []
    for name in [file] if file else _rule_files(instructions):
        source = instructions.sources[name]
        patches = [Patch(name, "", f"{wording}\n")] if source.job else placement.under_heading(source, wording)
        for patch in patches:
            try:
                instructions.check(patch)
            except Problem as problem:
                obstacles.append(problem)
            else:
                return _as_owners(patch)
    raise obstacles[0] if obstacles else Problem("edit-no-file")


def _rule_files(instructions: Instructions) -> list[str]:
    sources = [source for source in instructions.sources.values() if not (source.instruction.is_code or source.job)]
    return [source.file for source in sorted(sources, key=lambda source: not source.instruction.takes_rules)]


def _as_owners(patch: Patch) -> Patch:
    """Mark the patch as the owner's, and drop its odds, which were for other words or another place."""
    return replace(patch, author=Author.OWNER, odds=None, in_context=False, lowered=(), loosens=False, override="")


def _proposal(case: Case) -> Patch | None:
    """The patch to go back to: an overwritten fix, the last that was not the owner's, or their note's first words."""
    if case.overwritten_fix:
        return case.overwritten_fix
    last_applied = max((entry.patch for entry in case.journal if entry.verb in COMMITS), default=0)
    since = [patch for patch in case.patches.values() if patch.id > last_applied]
    if case.finding.source == OWNER and not last_applied:
        return since[0]
    return next((patch for patch in reversed(since) if patch.author is not Author.OWNER), None)
