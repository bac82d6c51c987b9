"""Copy for my agent: one request that holds all that an agent needs to make a repair. reflect never sends it itself."""

import re
from collections import Counter
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from analysis.logs.calls import shell
from analysis.logs.calls.transcript import describe_call
from analysis.propose.cause import sentences_changed
from analysis.workspace.instructions import Instructions
from analysis.workspace.jobs import scheduler_of
from bot.app.application import App
from bot.cards import job_parts
from bot.cards.jobs import schedule_in_words
from bot.words import describe
from bot.words.catalogue import Catalogue, plain
from store.records.case import Case
from store.records.detection import ABOUT_A_JOB, JobName, Mistake
from store.records.event import Event, Kind, Role
from store.records.finding import AWAITS_MODEL, SUGGESTS, WAS_REVERTED, WORDS_EXHAUSTED
from store.records.status import Status
from store.sqlite import events
from store.text.clean import clip, visible
from store.text.redact import redact

_JOBS = 3
_OTHER_CALLS = 3
_TURN_EVENTS = 60  # how far back the prompt of a call's turn is sought
# With these the request stays within one message of Telegram's.
_ERROR_CHARACTERS = 800
_CALL_CHARACTERS = 400
_PROMPT_CHARACTERS = 250
_SENTENCE_CHARACTERS = 400
_NOTHING_TO_REPAIR = (AWAITS_MODEL.key, "advice-exists-now", "advice-rule-is-there")
# The card's words are for the owner. For these, the agent gets a task of its own.
_TASKS = {
    "advice-no-rule": "handover-find-form",
    "repair-usage": "handover-find-form",
    "repair-arguments": "handover-find-call",
    "repair-tool": "handover-try-tool",
    SUGGESTS: "handover-confirm-form",
    WAS_REVERTED.key: "handover-find-form",
    "advice-wrong-line": "handover-correct-line",
    "advice-job": "handover-correct-line",
    WORDS_EXHAUSTED.key: "handover-add-check",
}
_OF_MANY_COMMANDS = (Mistake.GUESSED_USAGE, Mistake.REROUTED)
_SHOWN_BY_SEVERAL = (*_OF_MANY_COMMANDS, Mistake.GUESSED_FILES, Mistake.BROKEN_TOOL, Mistake.UNEXPLAINED)
_CAUSES_WITH_A_TASK = ("unknown", "name", "disabled", "hook", "waits", "recipient")
_FRAME = re.compile(r'File "([^"<\n]+)", line (\d+)|((?:[\w.~-]*/)+[\w.-]+\.(?:js|mjs|ts|rb|sh))(?::|: line )(\d+)')
_LIBRARY = re.compile(r"site-packages|dist-packages|node_modules|/lib/python|\\Lib\\")
_SCRIPT = re.compile(r"(?<![\w:/.])[/~][\w./-]+\.(?:py|sh|js|mjs|ts|rb)\b")


class _Place(NamedTuple):
    path: str
    line: str = ""


def needs_handover(case: Case, instructions: Instructions) -> bool:
    """Whether the card asks for something that Apply cannot do."""
    if case.status is not Status.OPEN or case.policy.is_incident:  # undoing harm is not left to the agent that did it
        return False
    advice = case.finding.advice
    if advice == WAS_REVERTED and not case.policy.is_counted_by_code:  # no failing call is there to be put right
        return False
    has_repair = advice is not None and advice.key not in _NOTHING_TO_REPAIR
    return has_repair or job_parts.why_not_applied(case, instructions) is not None


async def handover(app: App, case: Case, instructions: Instructions) -> str | None:
    """The request, as plain text. Everything in it that comes from a log is quoted, and is said to be data."""
    if not needs_handover(case, instructions):
        return None
    say = app.say
    latest = _latest_typical(case)
    nearby = await events.around(app.db, latest, _TURN_EVENTS)
    event = next((event for event in nearby if event.id == latest), None)
    parts = [
        [say("handover-opening"), say("handover-limits")],  # first, where no cut can take them off
        [*_problem(case, say), *_places(case, event, instructions, say)],
        [*_occasion(event, nearby, say), *_evidence(case, event, instructions, say)],
        _task(case, instructions, say),
        [_check(case, event, instructions, say)],
    ]
    paragraphs = ["\n".join(filter(None, lines)) for lines in parts]
    return visible(plain("\n\n".join(filter(None, paragraphs))))


def _latest_typical(case: Case) -> int:
    """The last event with the usual error, which is the one that the problem's description quotes."""
    usual = case.finding.detection.error[: describe.ERROR_START]
    typical = [occurrence for occurrence in case.occurrences if usual in occurrence.quote] or case.occurrences
    return typical[-1].event if typical else 0


def _problem(case: Case, say: Catalogue) -> list[str]:
    lines = [f"{say('handover-problem')} {describe.title(case, say)}", describe.diagnosis(case, say)]
    if case.last_seen:
        when = f"{datetime.fromtimestamp(case.last_seen, say.zone):%Y-%m-%d %H:%M %Z}"
        lines.append(say("handover-count", times=len(case.occurrences), when=when))
    return lines


def _places(case: Case, event: Event | None, instructions: Instructions, say: Catalogue) -> list[str]:
    root = event.root if event and len(event.root) > 1 else str(instructions.workspace.path)
    lines = [say("handover-workspace", path=root)]
    jobs = case.finding.detection.jobs
    lines += [_job(job, instructions, say) for job in jobs[:_JOBS]]
    if others := "; ".join(job.name for job in jobs[_JOBS:]):
        lines.append(say("handover-more-jobs", count=len(jobs) - _JOBS, jobs=clip(others, _SENTENCE_CHARACTERS)))
    has_started = case.finding.detection.mistake is not Mistake.MISSING_PROGRAM
    place = _script_in(event, root) if event and has_started else None
    scripts = [listed.script for listed in instructions.jobs if jobs and listed.id == jobs[0].id and listed.script]
    if place is None and scripts and event and event.kind is Kind.JOB_FAILURE:
        place = _Place(scripts[0])
    if place:
        lines.append(say("handover-file-and-line" if place.line else "handover-file", path=place.path, line=place.line))
    return lines


def _job(job: JobName, instructions: Instructions, say: Catalogue) -> str:
    facts = [say("handover-id", id=job.id)] if job.id and job.id != job.name else []
    for listed in instructions.jobs:
        if listed.id == job.id:
            facts += [schedule_in_words(listed.schedule, say), say("handover-store", path=str(listed.store))]
    return ", ".join(filter(None, [say("handover-job", job=job.name), *facts]))


def _script_in(event: Event, root: str) -> _Place | None:
    """The owner's own code in which it failed: the last such frame of a traceback, or else the script that was run."""
    places = []
    if event.kind is Kind.JOB_FAILURE:
        places += [_Place(path) for path in _SCRIPT.findall(event.text)[:1]]
    folder = PurePosixPath(event.folder or root)
    scripts = [command for command in shell.parse(event.target) if command.script] if event.role is Role.SHELL else []
    if scripts:
        folder = _joined(folder, scripts[-1].folder)
        places.append(_Place(scripts[-1].script))
    for frame in _FRAME.finditer(event.text):
        if not _LIBRARY.search(frame[0]):
            places.append(_Place(frame[1] or frame[3], frame[2] or frame[4]))
    return places[-1]._replace(path=str(_joined(folder, places[-1].path))) if places else None


def _joined(folder: PurePosixPath, path: str) -> PurePosixPath:
    is_whole = path.startswith(("~", "$")) or path[1:2] == ":"
    return PurePosixPath(path) if is_whole else folder / path


def _occasion(event: Event | None, nearby: list[Event], say: Catalogue) -> list[str]:
    """What the agent had been asked, so that it can be tried again, and the model that went wrong."""
    if event is None or event.kind not in (Kind.CALL, Kind.REPLY):
        return []
    prompts = [earlier for earlier in nearby[: nearby.index(event)] if earlier.is_prompt]
    lines = [say("handover-occasion"), _quoted(clip(prompts[-1].text, _PROMPT_CHARACTERS))] if prompts else []
    if event.kind is Kind.REPLY and event.model:
        lines.append(say("handover-model", model=event.model))
    return lines


def _evidence(case: Case, event: Event | None, instructions: Instructions, say: Catalogue) -> list[str]:
    lines = []
    if cause := case.finding.cause:
        path = str(instructions.workspace.path / cause.file)
        where = say("handover-cause", path=path, line=str(cause.line), blame=cause.blame.value)
        lines += [say("handover-cause-job", job=cause.job) if cause.job else where, _quoted(cause.text)]
    if event and event.kind is Kind.CALL:
        call = event.target if event.role is Role.SHELL else describe_call(event, _CALL_CHARACTERS)
        lines += [say("handover-call"), _quoted(clip(call, _CALL_CHARACTERS))]
    if event and event.text:
        kind = "error" if event.kind in (Kind.JOB_FAILURE, Kind.PROVIDER_ERROR) else event.kind.value
        lines += [say("handover-output", kind=kind), _quoted(_excerpt(event.text, case.finding.detection.error))]
    if others := _other_calls(case):
        lines += [say("handover-others"), _quoted("\n".join(others))]
    if case.occurrences and event is None:  # the event has been pruned
        lines += [say("handover-output", kind="error"), _quoted(case.occurrences[-1].quote)]
    return lines


def _other_calls(case: Case) -> list[str]:
    """The other calls that failed most often, where one call does not show the mistake."""
    if case.finding.detection.mistake not in _SHOWN_BY_SEVERAL:
        return []
    calls = Counter(occurrence.quote for occurrence in case.occurrences[:-1])
    return [call for call, _ in calls.most_common(_OTHER_CALLS)]


def _excerpt(output: str, error: str) -> str:
    """The part of a long output around its error, which is its end unless the error stands elsewhere."""
    if len(output) <= _ERROR_CHARACTERS:
        return output
    position = output.rfind(error[: describe.ERROR_START]) if error else -1
    end = len(output) if position < 0 else max(position + _ERROR_CHARACTERS // 3, _ERROR_CHARACTERS)
    start = max(min(end, len(output)) - _ERROR_CHARACTERS, 0)
    return "…" * (start > 0) + output[start:end] + "…" * (end < len(output))


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in visible(redact(text)).splitlines() if line.strip())


def _task(case: Case, instructions: Instructions, say: Catalogue) -> list[str]:
    advice, lines = case.finding.advice, [say("handover-task")]
    if case.patch and job_parts.why_not_applied(case, instructions):
        source = instructions.sources[case.patch.file]
        assert source.job is not None
        old, new = (clip("\n".join(part), _SENTENCE_CHARACTERS) for part in sentences_changed(case.patch, source))
        lines += [say("handover-replace", job=source.job.name), _quoted(old), say("handover-with")] if old else []
        lines += [_quoted(new)] if old else [say("handover-append", job=source.job.name), _quoted(new)]
        for target in case.finding.uncorrected:
            if target != source.file and (other := instructions.sources.get(target)) and other.job:
                lines.append(say("handover-same-in", job=other.job.name))
    elif advice and advice.key in _TASKS:
        lines.append(say(_TASKS[advice.key], **advice.values, mistake=case.finding.detection.mistake.value))
    elif advice and advice.key == "repair-for" and advice.values["cause"] in _CAUSES_WITH_A_TASK:
        lines.append(say("handover-trace", **advice.values))
    elif advice:
        lines += [say.phrase(advice), say("handover-where", key=advice.key)]
    if _is_about_a_job(case):
        lines.append(say("handover-each-job") if len(case.finding.detection.jobs) > 1 else "")
        lines.append(say("handover-job-way"))
    return lines


def _is_about_a_job(case: Case) -> bool:
    cause, detection = case.finding.cause, case.finding.detection
    return bool(cause and cause.job) or (
        detection.mistake in ABOUT_A_JOB and detection.mistake is not Mistake.MISSED_JOB
    )


def _check(case: Case, event: Event | None, instructions: Instructions, say: Catalogue) -> str:
    detection, advice, scheduler = case.finding.detection, case.finding.advice, scheduler_of(instructions.workspace)
    if detection.mistake in ABOUT_A_JOB or _is_about_a_job(case):
        goal = "undelivered" if detection.detail == "undelivered" else detection.mistake.value
        check = say("handover-check-job", goal=goal)
        known = [job.id for job in detection.jobs if job.id]
        if known and scheduler and scheduler.run_command and detection.mistake is not Mistake.MISSED_JOB:
            check += " " + say("handover-run-job", command=f"{scheduler.run_command} {known[0]}")
        if len(detection.jobs) > 1:
            check += " " + say("handover-every-job")
        return check
    if detection.mistake is Mistake.PROVIDER_ERROR:
        return say("handover-check-model", key=advice.key if advice else "")
    if detection.mistake in _OF_MANY_COMMANDS:
        return say("handover-check-commands")
    if detection.mistake is Mistake.CALL_AS_TEXT:
        return say("handover-check-format")
    if advice and advice.values.get("cause") in (
        "disabled",
        "hook",
    ):  # then the right outcome is that nothing is called
        return say("handover-check-refrains")
    return say("handover-check-call" if event and event.kind is Kind.CALL else "handover-check-task")
