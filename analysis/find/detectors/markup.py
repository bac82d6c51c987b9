"""Sends a tool call's markup as its reply, so that the call never runs.

Not flagged: markup that a reply quotes as code.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, Success, most_usual
from analysis.logs.calls.attempt import Attempt
from store.records.detection import Mistake
from store.records.event import Kind
from store.records.finding import Severity
from store.text.phrase import phrase

_MARKUP = re.compile(
    r"invoke name=\"|</?function_calls>|</?(?:\w+:)?tool_call>|<function=\w|\[TOOL_CALLS?\]|<\|tool_call|｜DSML｜"
    r"|<｜tool▁call|<\|python_tag\|>|\bto=functions\.\w"
)
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)


def detect(_: list[Attempt], history: History) -> Iterator[Sighting]:
    failures = []
    for transcript in history.transcripts:
        for turn in transcript.turns:
            reply = turn[-1]
            if reply.kind is Kind.REPLY and (markup := _MARKUP.search(_CODE.sub("", reply.text))):
                failures.append(Occurrence(reply, transcript, word=markup[0]))
    if not failures:
        return
    model = most_usual(failure.event.model for failure in failures)
    yield Sighting(
        Mistake.CALL_AS_TEXT,
        Mistake.CALL_AS_TEXT,
        failures,
        model=model,
        repair=phrase("repair-call-format"),
        severity=Severity.HIGH,
        successes=[Success(attempt.call.at, attempt.session) for attempt in history.attempts],
    )
