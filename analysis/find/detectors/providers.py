"""The model's provider keeps failing for one reason: a quota, a key, too little memory. Each reason is one finding.
A failure that gives no reason belongs to the outage that it falls into.

Not flagged: a turn that the owner aborted, and outages that pass, unless most of a model's turns end in one.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.evidence.jobs import job_of
from analysis.find.sighting import Occurrence, Sighting, Success, grouped, sessions_of
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import message_in
from store.records.detection import Mistake, names_of
from store.records.event import Event, Kind
from store.seconds import DAY, WEEK
from store.text.phrase import Phrase, phrase

OUTAGE, EMPTY = "outage", "empty"
# The first that fits counts. The catalogues word a title and a repair for each.
CAUSES = {
    "memory": re.compile(r"(?i)more system memory|out of memory|insufficient memory"),
    "credit": re.compile(r"(?i)\b402\b|credit|billing|insufficient (?:balance|funds)|extra usage"),
    "quota": re.compile(r"(?i)\b429\b|rate.?limit|quota|usage limit|hit your.{0,20} limit|limit (?:exceeded|reached)"),
    "policy": re.compile(r"(?i)data policy|privacy settings"),
    "tools": re.compile(r"(?i)(?:not|that) supports? (?:tool|function)"),
    "key": re.compile(r"(?i)\b401\b|authenticat|unauthori[sz]ed|api.?key|token.{0,20}expired|/login|oauth"),
    "refused": re.compile(r"(?i)\b403\b|forbidden|request was blocked"),
    "context": re.compile(r"(?i)context.{0,12}(?:length|window|size|overflow)|prompt is too long|too many tokens"),
    "model": re.compile(r"(?i)model.{0,60}not (?:found|exist|supported)|unknown model|not a valid model|no endpoints"),
    EMPTY: re.compile(r"(?i)no response|empty (?:response|reply)|: empty$"),
    OUTAGE: re.compile(
        r"(?i)\b5\d\d\b|overloaded|(?<!reply )unavailable|connection|fetch failed|timed? ?out|server.error"
    ),
}
_OF_THE_MODEL = re.compile(r"(?i)\b(?:models?|provider|llm|api (?:call|error))\b|^\W*(?:no response|no reply|empty)")
_SAME_RUN_SECONDS = 600
_HABIT_SESSIONS = 5
_JOB_SESSIONS = 3  # that the provider has ended; nobody is there to try a job again
_FREQUENT = 0.2  # of the sessions on those models
_OUTAGES_FREQUENT = 0.6
_DROPPED_AFTER = WEEK  # a model that has not failed for so long, while the agent worked on, is no longer used
_MODELS_NAMED = 3
_JOBS_SHARE = 0.3  # of the turns, from which it is worth looking at the jobs


def cause_of(error: str) -> str:
    """The name of the provider's fault, or nothing if the words are not a provider's."""
    if "exceeded your current quota" in error:  # whose advice mentions billing
        return "quota"
    return next((name for name, wording in CAUSES.items() if wording.search(error)), "")


def is_providers(event: Event) -> bool:
    """Whether a failure is the provider's fault. A job's time limit or its script's connection is not."""
    if event.kind is Kind.JOB_FAILURE:
        opening = event.text.partition("\n")[0].partition(" /")[0]
        return _OF_THE_MODEL.search(opening[:200]) is not None
    return event.kind is Kind.PROVIDER_ERROR and bool(cause_of(event.text))


def detect(_: list[Attempt], history: History) -> Iterator[Sighting]:
    failures, answers = [], []
    for transcript in history.transcripts:
        for event in transcript.events:
            if event.kind is Kind.REPLY or event.kind is Kind.CALL:
                answers.append((event.model, Success(event.at, transcript.session.id)))
            elif is_providers(event):
                failures.append(Occurrence(event, transcript, message_in(event.text)))
    by_cause = grouped(failures, lambda failure: cause_of(failure.event.text) or OUTAGE)
    explained = sorted(each.event.at for cause in by_cause.keys() - {OUTAGE, EMPTY} for each in by_cause[cause])
    for cause, alike in by_cause.items():
        own = [each for each in alike if not (_gives_no_reason(each) and _is_near(each.event.at, explained, DAY))]
        if own := _once_for_each_run(own):
            yield _sighting(cause, own, answers, history)


def _gives_no_reason(failure: Occurrence) -> bool:
    return cause_of(failure.event.text) in ("", EMPTY)


def _is_near(at: float, times: list[float], seconds: float) -> bool:
    """Whether one of the sorted times is within so many seconds of `at`."""
    index = bisect_left(times, at - seconds)
    return index < len(times) and times[index] <= at + seconds


def _once_for_each_run(failures: list[Occurrence]) -> list[Occurrence]:
    """Leave out a turn's own error where the scheduler has recorded that its run died of it."""
    deaths = [failure.event for failure in failures if failure.event.kind is Kind.JOB_FAILURE]
    died_at = {job: sorted(death.at for death in own) for job, own in grouped(deaths, job_of).items()}
    kept = []
    for failure in failures:
        event = failure.event
        if event.kind is Kind.JOB_FAILURE or not _is_near(event.at, died_at.get(event.job, []), _SAME_RUN_SECONDS):
            kept.append(failure)
    return kept


def _sighting(cause: str, failures: list[Occurrence], answers: list[tuple[str, Success]], history: History) -> Sighting:
    counts = Counter(failure.event.model for failure in failures if failure.event.model)
    successes = [success for model, success in answers if model in counts or not counts]
    sessions = sessions_of(failures)
    share = sessions / sessions_of([*failures, *successes])
    if cause == OUTAGE:
        is_habit = len(failures) >= _OUTAGES_FREQUENT * (len(failures) + len(successes))
    else:
        is_habit = sessions >= _HABIT_SESSIONS or share >= _FREQUENT
    is_habit |= _stops_a_job(failures, history)
    last = max(failure.event.at for failure in failures)
    if successes and all(success.at < last for success in successes):  # it was in use, and others have taken over
        successes = [success for _, success in answers]
    models = ", ".join(model for model, _ in counts.most_common(_MODELS_NAMED))
    return Sighting(
        Mistake.PROVIDER_ERROR,
        f"{Mistake.PROVIDER_ERROR}:{cause}",
        failures,
        is_proven=is_habit,
        model=models,
        detail=cause,
        repair=_repair(cause, failures, len(counts), history),
        successes=[*successes, *history.activity_after(last + _DROPPED_AFTER)],
    )


def _stops_a_job(failures: list[Occurrence], history: History) -> bool:
    """Whether most of some job's runs die of it, however well the chats go."""
    deaths = [failure for failure in failures if failure.event.kind is Kind.JOB_FAILURE]
    for job, own in grouped(deaths, lambda death: death.event.target).items():
        first = min(death.event.at for death in own)
        answered = [run for run in history.jobs.runs.get(job, []) if run.at > first and run.has(Kind.REPLY)]
        if sessions_of(own) >= _JOB_SESSIONS and len(own) > len(answered):
            return True
    return False


def _repair(cause: str, failures: list[Occurrence], models: int, history: History) -> Phrase:
    """The advice. It asks for no fallback where several models fail, and names the jobs that use up a quota."""
    if cause == OUTAGE and models > 1:
        return phrase("repair-provider", cause="outages")
    if cause != "quota":
        return phrase("repair-provider", cause=cause)
    last = max(failure.event.at for failure in failures)
    prompts = [turn[0] for each in history.transcripts for turn in each.turns if last - WEEK < turn[0].at <= last]
    prompts = [prompt for prompt in prompts if prompt.is_prompt]
    users = history.jobs.hit_by(prompts)
    share = sum(history.jobs.of(prompt) in users for prompt in prompts) / max(len(prompts), 1)
    if share < _JOBS_SHARE:
        return phrase("repair-quota", models=models)
    tokens = {job: sum(run.tokens or 0 for run in history.jobs.recorded.get(job.id, ())) for job in users}
    if all(tokens.values()):  # else the number of its runs is the only measure that every job has
        users.sort(key=tokens.__getitem__, reverse=True)
    return phrase("repair-quota-jobs", jobs=names_of(users), share=round(100 * share))
