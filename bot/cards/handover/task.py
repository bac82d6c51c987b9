"""What a request asks the agent to do, and how the agent can tell that it has worked."""

from analysis.propose.cause import sentences_changed
from analysis.propose.remedies import substitute_program
from analysis.workspace.instructions import Instructions
from analysis.workspace.jobs import scheduler_of
from bot.cards import job_parts
from bot.cards.handover.quotes import quoted
from bot.words.catalogue import Catalogue
from store.records.case import Case
from store.records.detection import ABOUT_A_JOB, Detection, Mistake
from store.records.event import Event, Kind
from store.records.finding import SUGGESTS, WAS_REVERTED, WORDS_EXHAUSTED
from store.text.clean import clip
from store.text.phrase import Phrase

_SENTENCE_CHARACTERS = 400
# The card's words are for the owner. For these, the agent gets a task of its own.
_TASKS = {
    "advice-no-rule": "handover-find-form",
    "repair-usage": "handover-find-form",
    "repair-arguments": "handover-find-call",
    "repair-tool": "handover-try-tool",
    "repair-install": "handover-install",
    "repair-rerouted": "handover-exempt",
    "repair-quota": "handover-spend-less",
    "repair-quota-jobs": "handover-thin-out",
    SUGGESTS: "handover-confirm-form",
    WAS_REVERTED.key: "handover-find-form",
    "advice-wrong-line": "handover-correct-line",
    "advice-job": "handover-correct-line",
    WORDS_EXHAUSTED.key: "handover-add-check",
}
_CAUSES_WITH_A_TASK = ("unknown", "name", "disabled", "hook", "waits", "recipient", "unlinked")
_CHECKS = {
    Mistake.GUESSED_USAGE: "handover-check-commands",
    Mistake.REROUTED: "handover-check-rerouted",
    Mistake.CALL_AS_TEXT: "handover-check-format",
    Mistake.PROVIDER_ERROR: "handover-check-model",
    Mistake.MISSING_PROGRAM: "handover-check-program",
}


def task(case: Case, instructions: Instructions, say: Catalogue) -> list[str]:
    detection, lines = case.finding.detection, [say("handover-task")]
    if job_parts.why_not_applied(case, instructions):
        lines += _change_of_prompt(case, instructions, say)
    elif case.finding.advice:
        lines += _repair(case.finding.advice, detection, say)
    if detection.remedy and detection.remedy.forms:
        lines += [say("handover-forms"), quoted("\n".join(detection.remedy.forms))]
    is_of_a_channel = _key_of(case.finding.advice) == "unlinked"  # then no job is at fault
    if _is_about_a_job(case) and len(detection.jobs) > 1 and not is_of_a_channel:
        lines.append(say("handover-each-job"))
    if _is_about_a_job(case) or detection.jobs:
        lines.append(say("handover-job-way"))
    return lines


def check(case: Case, event: Event | None, instructions: Instructions, say: Catalogue) -> str:
    detection, key = case.finding.detection, _key_of(case.finding.advice)
    if key == "repair-leaking-push":
        return say("handover-check-leak")
    if detection.mistake in ABOUT_A_JOB or _is_about_a_job(case):
        return _check_of_job(detection, instructions, say)
    if detection.mistake in _CHECKS:
        return say(_CHECKS[detection.mistake], key=key, subject=detection.subject)
    return say("handover-check-call", key=key) if event and event.kind is Kind.CALL else say("handover-check-task")


def _key_of(advice: Phrase | None) -> str:
    """The kind of repair, by which the catalogues pick their words."""
    if advice is None:
        return ""
    return str(advice.values["cause"]) if advice.key == "repair-for" else advice.key


def _change_of_prompt(case: Case, instructions: Instructions, say: Catalogue) -> list[str]:
    """The patch in words, for a job that reflect cannot change itself."""
    assert case.patch is not None
    source = instructions.sources[case.patch.file]
    assert source.job is not None
    old, new = (clip("\n".join(part), _SENTENCE_CHARACTERS) for part in sentences_changed(case.patch, source))
    if old:
        lines = [say("handover-replace", job=source.job.name), quoted(old), say("handover-with"), quoted(new)]
    else:
        lines = [say("handover-append", job=source.job.name), quoted(new)]
    for target in case.finding.uncorrected:
        other = instructions.sources.get(target)
        if other and other.job and other is not source:
            lines.append(say("handover-same-in", job=other.job.name))
    return lines


def _repair(advice: Phrase, detection: Detection, say: Catalogue) -> list[str]:
    if advice.key in _TASKS:
        remedy = detection.remedy
        substitute = remedy.new if remedy and remedy.kind == substitute_program.NAME else "none"
        return [say(_TASKS[advice.key], **advice.values, mistake=detection.mistake.value, substitute=substitute)]
    if _key_of(advice) in _CAUSES_WITH_A_TASK:
        return [say("handover-trace", **advice.values)]
    return [say.phrase(advice), say("handover-where", key=_key_of(advice))]


def _check_of_job(detection: Detection, instructions: Instructions, say: Catalogue) -> str:
    goal = "undelivered" if detection.detail == "undelivered" else detection.mistake.value
    sentences = [say("handover-check-job", goal=goal)]
    scheduler, known = scheduler_of(instructions.workspace), [job.id for job in detection.jobs if job.id]
    if known and scheduler and scheduler.run_command and detection.mistake is not Mistake.MISSED_JOB:
        sentences.append(say("handover-run-job", command=f"{scheduler.run_command} {known[0]}"))
    if len(detection.jobs) > 1:
        sentences.append(say("handover-every-job"))
    return " ".join(sentences)


def _is_about_a_job(case: Case) -> bool:
    cause, detection = case.finding.cause, case.finding.detection
    return bool(cause and cause.job) or (
        detection.mistake in ABOUT_A_JOB and detection.mistake is not Mistake.MISSED_JOB
    )
