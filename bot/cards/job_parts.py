"""What a finding's card says and offers where a scheduled job is involved."""

from analysis.propose.cause import sentences_changed
from analysis.workspace.instructions import Instructions
from bot.app import job_changes
from bot.cards.card import Act, Action, Button, key_of
from bot.words.catalogue import Catalogue, code
from store.records.case import Case
from store.records.detection import ABOUT_A_JOB, Mistake, names_of
from store.records.job import Job
from store.text.clean import one_line
from store.text.phrase import Phrase, phrase

_PAUSE_BUTTONS = 2
_LABEL_LENGTH = 24


def place_of(target: str, instructions: Instructions, say: Catalogue) -> str:
    """A patch's target in words: the file's name, or whose prompt it is."""
    source = instructions.sources.get(target)
    return say("prompt-of-job", job=source.job.name) if source and source.job else code(target)


def jobs_hit(case: Case, title: str, say: Catalogue) -> str:
    """Name the jobs in whose runs it happens, unless the title or the cause does."""
    jobs, cause = case.finding.detection.jobs, case.finding.cause
    told = title + (cause.job if cause else "")
    if all(job.name in told for job in jobs) or names_of(jobs) in title:
        return ""
    return say("card-jobs-hit", count=len(jobs), jobs=names_of(jobs))


def why_not_applied(case: Case, instructions: Instructions) -> Phrase | None:
    """Why the patch on offer must be copied by hand, if it is for a job that reflect cannot change."""
    source = instructions.sources.get(case.patch.file) if case.patch else None
    if source is None or source.job is None:
        return None
    if source.job.store is None:
        return phrase("job-only-in-logs")
    return job_changes.obstacle(instructions.workspace, source.job)


def new_sentences(case: Case, instructions: Instructions) -> str:
    """The words that the patch on offer brings into a job's prompt."""
    assert case.patch is not None
    return "\n".join(sentences_changed(case.patch, instructions.sources[case.patch.file])[1])


def pausable(case: Case, instructions: Instructions) -> list[Job]:
    """The jobs that reflect can pause, where that would end the failures or the waste."""
    detection = case.finding.detection
    if detection.mistake is Mistake.PROVIDER_ERROR:
        helps = detection.detail == "quota"
    elif detection.mistake in ABOUT_A_JOB:
        helps = detection.mistake is not Mistake.MISSED_JOB
    else:
        helps = case.patch is None
    if not helps:
        return []
    listed = {job.id: job for job in instructions.jobs if job.enabled}
    hit = [listed[job.id] for job in detection.jobs if job.id in listed]
    return [job for job in hit if job_changes.obstacle(instructions.workspace, job) is None][:_PAUSE_BUTTONS]


def pause_buttons(case: Case, instructions: Instructions, token: str, say: Catalogue) -> list[Button]:
    buttons = []
    for job in pausable(case, instructions):
        label = say("button-pause", job=one_line(job.name, _LABEL_LENGTH))
        buttons.append(Button(label, Action(Act.PAUSE, token, key_of(job.id))))
    return buttons
