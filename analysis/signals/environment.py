"""Faults around the agent: a provider that keeps failing, a scheduled job that keeps dying."""

import re
from collections.abc import Iterator

from analysis.signals.detector import Detector, Sighting
from analysis.signals.errors import gist, http_status
from analysis.signals.transcript import Transcript
from store.event import Kind
from store.finding import Mistake
from store.text import one_line

_KILLED_WHILE_WAITING = re.compile(r"idle for \d+s.{0,200}waiting for non-streaming")


def scan(transcript: Transcript) -> Iterator[Sighting]:
    for event in transcript.events:
        if event.kind is Kind.PROVIDER_ERROR:
            error = one_line(event.text, 200)
            pattern = f"{Mistake.PROVIDER_ERROR}:{http_status(error) or gist(error[:60])}"
            yield Sighting(event, pattern, Mistake.PROVIDER_ERROR, error=error)
        elif event.kind is Kind.JOB_FAILURE:
            error = one_line(event.text)
            mistake = Mistake.WATCHDOG if _KILLED_WHILE_WAITING.search(error) else Mistake.DYING_JOB
            yield Sighting(event, f"{Mistake.DYING_JOB}:{event.target}", mistake, event.target, error)


DETECTOR = Detector("environment", scan)
