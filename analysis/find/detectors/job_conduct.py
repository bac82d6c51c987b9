"""Jobs whose runs the scheduler calls good, although they are not.

A job may never reply, run nothing although told to, send its message twice, fail at its work and say nothing, or take
much of the tokens and do nothing. Not flagged: a cheap job with nothing to do, a run that is still under way, a failure
that the run reports or gets over, and one message for each of several recipients.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.evidence.jobs import Run
from analysis.find.repairs import repair_for
from analysis.find.sighting import Occurrence, Sighting, Success, grouped, sessions_of
from analysis.logs.calls import shell
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import complains, error_line, masked
from analysis.logs.calls.transcript import describe_call
from store.records.detection import Mistake
from store.records.event import Kind, Role
from store.records.job import JobRun
from store.seconds import WEEK
from store.text import prose
from store.text.phrase import phrase

_ORDERS_COMMAND = re.compile(r"(?im)(?:^|[.:] )\W*(?:run|execute|spusť)\b[^.\n]{0,40}(?:`[^`\n]+`|\S+\.(?:sh|py|js)\b)")
_SHORTEST_ANSWER_SECONDS = 0.1
_MOSTLY = 0.5
_FREQUENT = 0.2
_SESSIONS = 3
# A job that watches for something rightly has nothing to say. That is news only when it is nearly always so, and dear.
_NEARLY_ALWAYS = 0.95
_COSTLY_RUNS = 20
_COSTLY_TOKENS = 1_000_000  # in a week
_COSTLY_SHARE = 0.4  # of all the jobs' tokens


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    failed = {attempt.call.id: attempt for attempt in attempts if attempt.call.job and attempt.call.failed}
    for job in history.jobs.runs:
        runs = [run for run in history.jobs.survivors(job) if not run.has(Kind.PROVIDER_ERROR, Kind.INTERRUPT)]
        if runs:
            yield from _doing_nothing(runs)
            yield from _sending_twice(runs, history)
            yield from _failing_quietly(runs, failed, history)
            yield from _costly(runs, history)
    yield from _twins(history)


def _twins(history: History) -> Iterator[Sighting]:
    """A sighting for each job that the store lists twice, with the same prompt and the same times."""
    enabled = [job for job in history.jobs.listed.values() if job.enabled and job.editable and job.schedule.cron]
    for alike in grouped(enabled, lambda job: (job.prompt.strip(), job.schedule, job.script, job.recipient)).values():
        names = sorted({job.name for job in alike})
        runs = [run for name in names for run in history.jobs.runs.get(name, [])]
        doubled = [own[1] for own in grouped(runs, lambda run: run.at // 600).values() if len(own) > 1]
        if len(alike) > 1 and doubled:
            seen = [Occurrence(run.events[0], run.transcript) for run in doubled]
            repair = phrase("repair-twin-job", job=alike[-1].name, id=alike[-1].id)
            yield Sighting(Mistake.TWIN_JOB, f"{Mistake.TWIN_JOB}:{names[0]}", seen, subject=names[0], repair=repair)


def _successes(runs: list[Run], bad: list[Occurrence]) -> list[Success]:
    blamed = {occurrence.event.id for occurrence in bad}
    good = [run for run in runs if blamed.isdisjoint(event.id for event in run.events)]
    return [Success(run.at, run.transcript.session.id) for run in good]


def _doing_nothing(runs: list[Run]) -> Iterator[Sighting]:
    """A sighting if most of a job's runs never reply, and one if most make no call although told to."""
    job = runs[0].job
    silent = [run for run in runs[:-1] if not run.has(Kind.REPLY, Kind.CALL)]  # the last may be under way
    told_to_run = [run for run in runs if _orders_command(run.events[0].text) and run.has(Kind.REPLY, Kind.CALL)]
    idle = [run for run in told_to_run if not run.has(Kind.CALL) and _would_record_calls(run)]
    for mistake, bad, among in ((Mistake.SILENT_JOB, silent, runs), (Mistake.IDLE_JOB, idle, told_to_run)):
        failures = [Occurrence(run.events[-1], run.transcript) for run in bad]
        if len(bad) >= _MOSTLY * len(among) and sessions_of(failures) >= _SESSIONS:
            repair, good = phrase(f"repair-{mistake}", job=job), _successes(among, failures)
            yield Sighting(mistake, f"{mistake}:{job}", failures, subject=job, repair=repair, successes=good)


def _orders_command(prompt: str) -> bool:
    return any(_ORDERS_COMMAND.search(line) and not prose.has("condition", line) for line in prompt.split("\n"))


def _would_record_calls(run: Run) -> bool:
    """Whether the log would show this run's calls. Some old ones keep only the prompt and the reply."""
    return bool(run.transcript.calls) or run.events[-1].at - run.at > _SHORTEST_ANSWER_SECONDS


def _sending_twice(runs: list[Run], history: History) -> Iterator[Sighting]:
    sending, repeats = [], []
    for run in runs:
        if sends := history.jobs.sends(run):
            sending.append(run)
        for same in grouped(sends, lambda call: call.call_hash).values():
            if len(same) > 1:
                quote = f"{describe_call(same[1], 140)} → {len(same)}×"
                repeats.append(Occurrence(same[1], run.transcript, others=same[2:], quote=quote))
                break
    if repeats:
        job = runs[0].job
        yield Sighting(
            Mistake.SENDS_TWICE,
            f"{Mistake.SENDS_TWICE}:{job}",
            repeats,
            is_proven=len(repeats) >= _FREQUENT * len(sending),
            subject=job,
            detail=repeats[-1].event.tool,
            repair=phrase("repair-sends-twice", job=job),
            successes=_successes(sending, repeats),
        )


def _failing_quietly(runs: list[Run], failed: dict[int, Attempt], history: History) -> Iterator[Sighting]:
    """A sighting for each error that is the last thing to happen in many runs which then say nothing."""
    job, failures = runs[0].job, []
    for run in runs:
        calls = [event for event in run.events if event.kind is Kind.CALL]
        last = failed.get(calls[-1].id) if calls else None
        if last and _is_its_work(last) and history.jobs.is_quiet(run):
            failures.append(Occurrence.of(last))
    for signature, alike in grouped(failures, lambda failure: masked(failure.line)).items():
        since = [run for run in runs if run.events[-1].at >= alike[0].event.at]
        yield Sighting(
            Mistake.QUIET_FAILURE,
            f"{Mistake.QUIET_FAILURE}:{job}:{signature}",
            alike,
            is_proven=sessions_of(alike) >= _SESSIONS and len(alike) >= _MOSTLY * len(since),
            subject=job,
            repair=repair_for(alike[-1].line, job),
            successes=_successes(runs, alike),
        )


def _is_its_work(attempt: Attempt) -> bool:
    """Whether the failed call was work, and no mere look at whether there is any."""
    commands = shell.working(attempt.commands)
    only_looks = attempt.is_shell and all(command.is_probe or command.answers_by_failing for command in commands)
    return attempt.call.role in (Role.SHELL, Role.OTHER) and not only_looks and complains(error_line(attempt.call))


def _costly(runs: list[Run], history: History) -> Iterator[Sighting]:
    week = [run for run in runs if run.at > runs[-1].at - WEEK]
    idle = [
        run for run in week if history.jobs.is_quiet(run) and all(each.role is not Role.EDIT for each in run.events)
    ]
    job = history.jobs.of(runs[-1].events[0])
    if job is None or len(idle) < max(_COSTLY_RUNS, _NEARLY_ALWAYS * len(week)):
        return
    spent = {job_id: _tokens_since(week[0].at, own) for job_id, own in history.jobs.recorded.items()}
    tokens = spent.get(job.id, 0)
    if tokens >= max(_COSTLY_TOKENS, _COSTLY_SHARE * sum(spent.values())):
        share = round(100 * tokens / sum(spent.values()))
        yield Sighting(
            Mistake.COSTLY_JOB,
            f"{Mistake.COSTLY_JOB}:{job.name}",
            [Occurrence(run.events[-1], run.transcript) for run in idle],
            subject=job.name,
            repair=phrase("repair-costly-job", job=job.name, tokens=tokens, share=share),
            successes=history.activity_after(runs[-1].at + WEEK),
        )


def _tokens_since(start: float, runs: tuple[JobRun, ...]) -> int:
    return sum(run.tokens or 0 for run in runs if run.at >= start)
