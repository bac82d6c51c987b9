"""Scheduled runs that go wrong: they die, their result is not delivered, or they are not started at all.

Jobs that end in one error are one finding, together with the calls that end in it too. So are all that miss their
times. Not flagged: a fault of the model's provider, which has a finding of its own, and a slip now and then.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

from analysis.find.detectors.providers import is_providers
from analysis.find.evidence.history import History
from analysis.find.evidence.jobs import job_of
from analysis.find.repairs import repair_for
from analysis.find.sighting import Occurrence, Sighting, Success, grouped, most_usual, sessions_of
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import masked, message_in
from analysis.workspace.jobs import is_overdue
from store.records.detection import Mistake, names_of
from store.records.event import Ending, Event, Kind
from store.records.finding import Severity
from store.seconds import HOUR, WEEK
from store.text.phrase import Phrase, phrase

_SCRIPT = re.compile(r"(?:[A-Za-z]:)?[\w.~/\\-]*[/\\][\w.-]+\.(?:py|sh|js|mjs|ts|rb|ps1)\b")
_SIGNATURE_CHARACTERS = 40
_FREQUENT = 0.2  # of a job's runs
_HABIT_SESSIONS = 5
_HABIT_STOPPAGES = 3  # a scheduler that was down once or twice was probably being restarted


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    failures = []
    for transcript in history.transcripts:
        for event in transcript.events:
            if event.kind is Kind.JOB_FAILURE:
                error = message_in(event.text)
                failures.append(Occurrence(event, transcript, error, quote=_quote(event, error)))
    failures.sort(key=lambda failure: failure.event.at)
    missed = [failure for failure in failures if failure.event.ending is Ending.MISSED]
    own = [f for f in failures if f.event.ending is not Ending.MISSED and not is_providers(f.event)]
    for signature, alike in grouped(own, lambda failure: masked(failure.line)[:_SIGNATURE_CHARACTERS]).items():
        sighting = _failing(signature, alike, history)
        sighting.is_over = history.jobs.are_all_gone([failure.event for failure in alike])
        if not sighting.is_over:  # else the calls are all that is left of it
            sighting.occurrences = [*alike, *_calls_that_end_alike(alike[-1].line, attempts)]
        yield sighting
    if missed:
        yield _missing_its_times(missed, history)


def _quote(event: Event, error: str) -> str:
    """The error, after the line that says what ended in it where that is another."""
    first = event.text.partition("\n")[0].strip()
    return f"{first[:60]} → {error[:160]}" if "\n" in event.text and first[:30] not in error else error[:200]


def _calls_that_end_alike(error: str, attempts: list[Attempt]) -> list[Occurrence]:
    """The calls that the same outage hit. A short error could be anybody's."""
    if len(error) < _SIGNATURE_CHARACTERS:
        return []
    words = error[:_SIGNATURE_CHARACTERS]
    return [Occurrence.of(attempt, error) for attempt in attempts if attempt.call.failed and words in attempt.call.text]


def _failing(signature: str, failures: list[Occurrence], history: History) -> Sighting:
    last, scheduler = failures[-1], history.agent.scheduler
    is_undelivered = last.event.ending is Ending.UNDELIVERED or "deliver" in last.line.lower()
    is_stalled = scheduler and scheduler.watchdog and scheduler.watchdog.search(last.line)
    successes = _good_runs(failures, history, with_result=is_undelivered)
    names = _names(failures, history)
    repair = phrase("repair-watchdog", job=names) if is_stalled else _repair(last, names, is_undelivered)
    is_frequent = len(failures) >= _FREQUENT * (len(failures) + len(successes))
    return Sighting(
        Mistake.WATCHDOG if is_stalled else Mistake.DYING_JOB,
        f"{Mistake.DYING_JOB}:{signature}",
        failures,
        is_proven=is_frequent or sessions_of(failures) >= _HABIT_SESSIONS,
        subject=names,
        detail=Ending.UNDELIVERED if is_undelivered else "",
        model=_slow_model(failures, history) if repair.key == "repair-job-time" else "",
        repair=repair,
        severity=Severity.HIGH if len(failures) > len(successes) else Severity.MEDIUM,
        successes=[*successes, *history.activity_after(_overdue_from(failures))],
    )


def _repair(failure: Occurrence, names: str, is_undelivered: bool) -> Phrase:
    scripts = _SCRIPT.findall(failure.event.text[:2000])
    job = next(iter(scripts), names)
    repair = repair_for(failure.line, job)
    if is_undelivered and repair.values["cause"] not in ("unlinked", "recipient", "network"):
        return phrase("repair-job-delivery", job=names)
    is_the_model_slow = repair.values["cause"] == "slow" and not scripts
    return phrase("repair-job-time", job=names) if is_the_model_slow else repair


def _slow_model(failures: list[Occurrence], history: History) -> str:
    """The model of the runs that timed out. Where the scheduler does not record it, their sessions do."""
    events = [failure.event for failure in failures]
    for job in {event.target for event in events}:
        for run in history.jobs.runs.get(job, []):
            if history.jobs.went_wrong(job, run.at):
                events += [event for event in run.events if event.model][-1:]
    models = [event.model for event in events if event.model]
    return most_usual(models) if models else ""


def _names(failures: list[Occurrence], history: History) -> str:
    events = [failure.event for failure in failures]
    return names_of(history.jobs.hit_by(events)) or job_of(events[-1])


def _good_runs(failures: list[Occurrence], history: History, *, with_result: bool = False) -> list[Success]:
    """The runs of the same jobs that went well. `with_result` leaves out those that had nothing to deliver."""
    jobs, successes = history.jobs, []
    for job in filter(None, {jobs.of(failure.event) for failure in failures}):
        for run in jobs.survivors(job.name):
            if run.has(Kind.REPLY) and not (with_result and jobs.is_quiet(run)):
                successes.append(Success(run.at, run.transcript.session.id))
        if job.name in jobs.runs:
            continue
        for recorded in jobs.recorded.get(job.id, ()):  # a mere script leaves no session
            if recorded.ending is Ending.OK and not jobs.went_wrong(job.name, recorded.at):
                successes.append(Success(recorded.at, session=-int(recorded.at // HOUR)))
    return successes


def _overdue_from(failures: list[Occurrence]) -> float:
    """The time by which the job would have failed again, had it not been mended or removed."""
    first, last = failures[0].event.at, failures[-1].event.at
    usual_gap = (last - first) / max(len(failures) - 1, 1)
    return last + max(WEEK, 4 * usual_gap)


def _missing_its_times(missed: list[Occurrence], history: History) -> Sighting:
    """Open while a job is overdue, and for a scheduler that keeps stopping."""
    overdue = {job.id for job in history.jobs.listed.values() if is_overdue(job, history.workspace)}
    stopped = [each for each in missed if (job := history.jobs.of(each.event)) and job.id in overdue]
    successes = _good_runs(missed, history)
    ran_at = sorted(success.at for success in successes)
    stoppages = {bisect_left(ran_at, each.event.at) for each in missed}
    # Two jobs that are an hour late may only be waiting for a third.
    lasts = any(len(own) > 1 for own in grouped(stopped, lambda each: each.event.target).values())
    names = _names(stopped or missed, history)
    return Sighting(
        Mistake.MISSED_JOB,
        Mistake.MISSED_JOB,
        missed,
        is_proven=lasts or len(stoppages) >= _HABIT_STOPPAGES,
        is_over=not stopped and len(stoppages) < _HABIT_STOPPAGES,
        subject=names,
        detail="stopped" if stopped else "",
        repair=phrase("repair-missed-job", state="stopped" if stopped else "unsteady"),
        severity=Severity.HIGH if stopped else Severity.MEDIUM,
        successes=[] if stopped else successes,
    )
