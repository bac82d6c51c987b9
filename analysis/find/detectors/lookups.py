"""Looks the same thing up in one session after another, although nothing fails: a help text, a schema, a file.

It opens only once the logs show the answer, so that it can be written down.
Not flagged: a lookup in a few of the many sessions that use the program, a script that the agent is working on, and
finding its way round a project's source code.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, sessions_of
from analysis.logs.calls import sql
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.lookups import Lookup, Sought, lookup_in
from analysis.logs.calls.transcript import describe_call
from store.records.detection import Mistake, Trigger
from store.records.finding import Severity
from store.records.policy import LOOKUP

_SOURCE_CODE = re.compile(r"\.(?:[ch](?:pp|s)?|go|java|kt|rs|swift|[jt]sx?|rb|php|vue|css|html|dart|lua)$")
_MOSTLY = 0.5  # of the sessions that use the thing


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    found: dict[Lookup, list[Occurrence]] = {}
    for attempt in attempts:
        lookup = lookup_in(attempt)
        if (
            lookup
            and not _SOURCE_CODE.search(lookup.name)
            and attempt.worked
            and not any(map(attempt.has_edited, attempt.commands))
        ):
            occurrence = Occurrence(
                attempt.call, attempt.transcript, attempt=attempt, quote=describe_call(attempt.call, 140)
            )
            found.setdefault(lookup, []).append(occurrence)
    for lookup, occurrences in found.items():
        if sessions_of(occurrences) < LOOKUP.sessions_to_open:
            continue
        yield Sighting(
            Mistake.REPEATED_LOOKUP,
            f"{Mistake.REPEATED_LOOKUP}:{lookup.sought}:{lookup.name}",
            occurrences,
            is_proven=False,
            proven_by_remedy=sessions_of(occurrences) >= _MOSTLY * sessions_of(_uses(lookup, history)),
            subject=lookup.name,
            detail=lookup.sought,
            severity=Severity.LOW,
        )


def _uses(lookup: Lookup, history: History) -> list[Attempt]:
    if lookup.sought is Sought.HELP:
        return history.matching(Trigger("", program=lookup.name)).attempts
    if lookup.sought is Sought.SCHEMA:
        return [attempt for attempt in history.attempts if sql.tables_in(attempt.code)]
    return [attempt for attempt in history.attempts if lookup.name in attempt.call.target]
