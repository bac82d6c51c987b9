"""A scheduled job that does not do its work: it dies, it never replies, or it is told to run something and does not.

Jobs that die of one error are one finding. Not flagged: a job with nothing to do, and a run that is still under way.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from analysis.find.detectors.providers import is_providers
from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, Success, grouped, most_usual, sessions_of
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import masked, message_in
from analysis.logs.calls.transcript import Transcript
from store.records.detection import Mistake
from store.records.event import Event, Kind
from store.records.finding import Severity
from store.seconds import HOUR, WEEK
from store.text.phrase import phrase

_KILLED_WHILE_WAITING = re.compile(r"idle for \d+s.{0,200}waiting for non-streaming")
_ORDERS_COMMAND = re.compile(r"(?im)(?:^|[.:] )\W*(?:run|execute|spusť)\b[^.\n]{0,40}(?:`[^`\n]+`|\S+\.(?:sh|py|js)\b)")
_CONDITIONAL = re.compile(r"(?i)\b(?:if|when|unless|pokud|když)\b")
_SAME_RUN_SECONDS = HOUR
_SHORTEST_ANSWER_SECONDS = 0.1
_FREQUENT = 0.2  # of a job's runs
_HABIT_SESSIONS = 5
_MOSTLY = 0.5
_IDLE_SESSIONS = 3
_JOBS_NAMED = 2
_BARE_ID = re.compile(r"[\da-f-]{8,}")


class _Run(NamedTuple):
    transcript: Transcript
    events: list[Event]

    @property
    def job(self) -> str:
        return self.events[0].job

    @property
    def success(self) -> Success:
        return Success(self.events[0].at, self.transcript.session.id)

    def has(self, *kinds: Kind) -> bool:
        return any(event.kind in kinds for event in self.events)


def detect(_: list[Attempt], history: History) -> Iterator[Sighting]:
    deaths = [
        Occurrence(event, transcript, message_in(event.text))
        for transcript in history.transcripts
        for event in transcript.events
        if event.kind is Kind.JOB_FAILURE
    ]
    times = {}
    for job, own in grouped(deaths, lambda death: death.event.target).items():
        times[job] = sorted(death.event.at for death in own)
    survivors = [run for run in _runs(history) if not _is_near(run.events[0].at, times.get(run.job, []))]
    own_deaths = [death for death in deaths if not is_providers(death.event)]
    for signature, alike in grouped(own_deaths, lambda death: masked(death.line)[:40]).items():
        yield _dying(signature, alike, survivors, history)
    for job, runs in grouped(survivors, lambda run: run.job).items():
        yield from _doing_nothing(job, [run for run in runs if not run.has(Kind.PROVIDER_ERROR, Kind.INTERRUPT)])


def _runs(history: History) -> Iterator[_Run]:
    for transcript in history.transcripts:
        for turn in transcript.turns:
            if turn[0].kind is Kind.MACHINE and turn[0].job:
                yield _Run(transcript, turn)


def _is_near(at: float, times: list[float]) -> bool:
    """Whether one of the sorted times falls within the run that started at `at`."""
    index = bisect_left(times, at - 60)
    return index < len(times) and times[index] - at < _SAME_RUN_SECONDS


def _dying(signature: str, failures: list[Occurrence], survivors: list[_Run], history: History) -> Sighting:
    jobs = Counter(failure.event.target for failure in failures)
    successes = [run.success for run in survivors if run.job in jobs and run.has(Kind.REPLY)]
    named = [job for job, _ in jobs.most_common() if not _BARE_ID.fullmatch(job)] or list(jobs)
    names = ", ".join(named[:_JOBS_NAMED]) + (", …" if len(jobs) > len(named[:_JOBS_NAMED]) else "")
    is_watchdog = _KILLED_WHILE_WAITING.search(failures[-1].line) is not None
    repair = "repair-watchdog" if is_watchdog else _repair_for(failures[-1].line)
    is_frequent = len(failures) >= _FREQUENT * (len(failures) + len(successes))
    return Sighting(
        Mistake.WATCHDOG if is_watchdog else Mistake.DYING_JOB,
        f"{Mistake.DYING_JOB}:{signature}",
        failures,
        is_proven=is_frequent or sessions_of(failures) >= _HABIT_SESSIONS,
        subject=names,
        model=most_usual(failure.event.model for failure in failures) if repair == "repair-job-time" else "",
        repair=phrase(repair, job=names),
        severity=Severity.HIGH if len(failures) > len(successes) else Severity.MEDIUM,
        successes=[*successes, *history.activity_after(_overdue_from(failures))],
    )


def _overdue_from(failures: list[Occurrence]) -> float:
    """The time by which the job would have failed again, had it not been mended or removed."""
    times = sorted(failure.event.at for failure in failures)
    usual_gap = (times[-1] - times[0]) / max(len(times) - 1, 1)
    return times[-1] + max(WEEK, 4 * usual_gap)


def _repair_for(error: str) -> str:
    if re.search(r"(?i)deliver", error):
        return "repair-job-delivery"
    return "repair-job-time" if re.search(r"(?i)timed? ?out", error) else "repair-job"


def _doing_nothing(job: str, runs: list[_Run]) -> Iterator[Sighting]:
    """A sighting if most of a job's runs never reply, and one if most make no call although told to."""
    newest = max((run.events[0].at for run in runs), default=0.0)
    silent = [run for run in runs if not run.has(Kind.REPLY, Kind.CALL) and run.events[0].at < newest]
    told_to_run = [run for run in runs if _orders_command(run.events[0].text) and run.has(Kind.REPLY, Kind.CALL)]
    idle = [run for run in told_to_run if not run.has(Kind.CALL) and _would_record_calls(run)]
    for mistake, bad, among in ((Mistake.SILENT_JOB, silent, runs), (Mistake.IDLE_JOB, idle, told_to_run)):
        failures = [Occurrence(run.events[-1], run.transcript) for run in bad]
        if len(bad) >= _MOSTLY * len(among) and sessions_of(failures) >= _IDLE_SESSIONS:
            good = [run.success for run in among if run not in bad]
            repair = phrase(f"repair-{mistake}", job=job)
            yield Sighting(mistake, f"{mistake}:{job}", failures, subject=job, repair=repair, successes=good)


def _orders_command(prompt: str) -> bool:
    return any(_ORDERS_COMMAND.search(line) and not _CONDITIONAL.search(line) for line in prompt.split("\n"))


def _would_record_calls(run: _Run) -> bool:
    """Whether the log would show this run's calls. Some old ones keep only the prompt and the reply."""
    return bool(run.transcript.calls) or run.events[-1].at - run.events[0].at > _SHORTEST_ANSWER_SECONDS
