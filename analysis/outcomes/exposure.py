"""The sessions in which a finding's mistake could have happened, and whether it did."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta, tzinfo
from pathlib import Path
from typing import NamedTuple

from store.records.case import Case
from store.records.entry import was_absent
from store.records.finding import Share
from store.sqlite.sessions import Session

_BASELINE_SESSIONS = 100  # further back, it was another agent doing other work


class SessionAtRisk(NamedTuple):
    session: Session
    hit: bool


def trials(case: Case, sessions: Sequence[Session]) -> list[SessionAtRisk]:
    """Each session in which the mistake could have happened, and whether it did."""
    hit = {occurrence.session for occurrence in case.occurrences}
    needs = set(case.finding.exposure)
    # A mistake that a skill causes can only happen where that skill is used.
    fix_or_cause = case.fix or case.finding.cause
    file = fix_or_cause.file if fix_or_cause else ""
    if (skill := f"skill:{Path(file).parent.name}") in case.finding.detection.context:
        needs = {skill}
    needs_judging = not case.policy.is_counted_by_code
    found = []
    for session in sessions:
        could_happen = not needs or needs & session.uses
        would_be_seen = session.judged or not needs_judging
        if session.id in hit or (could_happen and would_be_seen):
            found.append(SessionAtRisk(session, session.id in hit))
    return found


def around_fix(
    case: Case, fixed_at: float, sessions: Sequence[Session]
) -> tuple[list[SessionAtRisk], list[SessionAtRisk]]:
    """The trials before a fix and since. A session that spans it counts as before, and as since if it failed then."""

    def had_fix(loaded_at: float) -> bool:
        return loaded_at > fixed_at and not was_absent(case.journal, loaded_at)

    failed_before = {occurrence.session for occurrence in case.occurrences if occurrence.loaded_at <= fixed_at}
    failed_since = {o.session for o in case.occurrences if had_fix(o.loaded_at)}
    exposed = [trial.session for trial in trials(case, sessions)]
    before = [SessionAtRisk(s, s.id in failed_before) for s in exposed if s.loaded_at <= fixed_at]
    since = [SessionAtRisk(s, s.id in failed_since) for s in exposed if had_fix(s.loaded_at) or s.id in failed_since]
    return before[-_BASELINE_SESSIONS:], since


def share(some: Sequence[SessionAtRisk]) -> Share:
    return Share(sum(trial.hit for trial in some), len(some))


def weekly(case: Case, sessions: Sequence[Session], zone: tzinfo) -> dict[date, Share]:
    """The share of sessions with the mistake in each week, by that week's Monday."""
    weeks = defaultdict(list)
    for trial in trials(case, sessions):
        day = datetime.fromtimestamp(trial.session.started, zone).date()
        weeks[day - timedelta(days=day.weekday())].append(trial)
    return {monday: share(some) for monday, some in sorted(weeks.items())}
