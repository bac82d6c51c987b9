"""The model's provider keeps failing for one reason: a quota, a key, too little memory. Each reason is one finding.

Not flagged: a turn that the owner aborted, and outages that pass, unless most of a model's turns end in one.
"""

import re
from collections import Counter
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, Success, grouped, sessions_of
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.output import message_in
from store.records.detection import Mistake
from store.records.event import Event, Kind
from store.seconds import WEEK
from store.text.phrase import phrase

OUTAGE = "outage"
# The first that fits counts. The catalogues word a title and a repair for each.
CAUSES = {
    "memory": re.compile(r"(?i)more system memory|out of memory|insufficient memory"),
    "credit": re.compile(r"(?i)\b402\b|credit|billing|insufficient (?:balance|funds)|extra usage"),
    "quota": re.compile(r"(?i)\b429\b|rate.?limit|quota|usage limit|hit your.{0,20} limit|limit (?:exceeded|reached)"),
    "key": re.compile(r"(?i)\b401\b|authenticat|unauthori[sz]ed|api.?key|token.{0,20}expired|/login"),
    "context": re.compile(r"(?i)context.{0,12}(?:length|window|size|overflow)|prompt is too long|too many tokens"),
    "model": re.compile(r"(?i)model.{0,60}not (?:found|exist|supported)|unknown model|not a valid model|no endpoints"),
    "empty": re.compile(r"(?i)no response|empty (?:response|reply)"),
    OUTAGE: re.compile(r"(?i)\b5\d\d\b|overloaded|unavailable|connection|fetch failed|timed? ?out|server.error"),
}
_HABIT_SESSIONS = 5
_FREQUENT = 0.2  # of the sessions on those models
_OUTAGES_FREQUENT = 0.6
_DROPPED_AFTER = WEEK  # a model that has not failed for so long, while the agent worked on, is no longer used
_MODELS_NAMED = 3


def cause_of(error: str) -> str:
    """The name of the provider's fault, or nothing if the words are not a provider's."""
    if "exceeded your current quota" in error:  # whose advice mentions billing
        return "quota"
    return next((name for name, wording in CAUSES.items() if wording.search(error)), "")


def is_providers(event: Event) -> bool:
    """Whether a failure is the provider's fault. A job's time limit or its script's connection is not."""
    cause = cause_of(event.text)
    if event.kind is Kind.JOB_FAILURE:
        return cause not in ("", OUTAGE, "empty") and bool(re.search(r"(?i)model|provider|api|llm", event.text))
    return event.kind is Kind.PROVIDER_ERROR and bool(cause)


def detect(_: list[Attempt], history: History) -> Iterator[Sighting]:
    failures, answers = [], []
    for transcript in history.transcripts:
        for event in transcript.events:
            if event.kind is Kind.REPLY or event.kind is Kind.CALL:
                answers.append((event.model, Success(event.at, transcript.session.id)))
            elif event.kind in (Kind.PROVIDER_ERROR, Kind.JOB_FAILURE) and is_providers(event):
                failures.append(Occurrence(event, transcript, message_in(event.text)))
    for cause, alike in grouped(failures, lambda failure: cause_of(failure.event.text)).items():
        yield _sighting(cause, alike, answers, history)


def _sighting(cause: str, failures: list[Occurrence], answers: list[tuple[str, Success]], history: History) -> Sighting:
    counts = Counter(failure.event.model for failure in failures if failure.event.model)
    successes = [success for model, success in answers if model in counts or not counts]
    sessions = sessions_of(failures)
    share = sessions / len({failure.session for failure in failures} | {success.session for success in successes})
    if cause == OUTAGE:
        is_habit = len(failures) >= _OUTAGES_FREQUENT * (len(failures) + len(successes))
    else:
        is_habit = sessions >= _HABIT_SESSIONS or share >= _FREQUENT
    models = ", ".join(model for model, _ in counts.most_common(_MODELS_NAMED))
    return Sighting(
        Mistake.PROVIDER_ERROR,
        f"{Mistake.PROVIDER_ERROR}:{cause}",
        failures,
        is_proven=is_habit,
        model=models,
        detail=cause,
        repair=phrase("repair-provider", cause=cause),
        successes=[*successes, *history.activity_after(max(f.event.at for f in failures) + _DROPPED_AFTER)],
    )
