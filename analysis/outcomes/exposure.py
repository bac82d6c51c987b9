"""The sessions in which a finding's mistake could have happened, and whether it did."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta, tzinfo
from pathlib import Path
from typing import NamedTuple

from store.records.case import Case
from store.records.entry import Entry, was_absent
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
    needs = _skill_in(file, case.finding.detection.context) or needs
    needs_judging = not case.policy.is_counted_by_code
    found = []
    for session in sessions:
        could_happen = not needs or needs & session.uses
        would_be_seen = session.judged or not needs_judging
        if session.id in hit or (could_happen and would_be_seen):
            found.append(SessionAtRisk(session, session.id in hit))
    return found


def _skill_in(file: str, context: Sequence[str]) -> set[str]:
    """The skill of the context that this file is, if any. A skill is named for its folder, a command for its file."""
    path = Path(file)
    names = {path.parent.name, path.stem, f"{path.parent.name}:{path.stem}"}
    return {f"skill:{name}" for name in names}.intersection(context)


def around_fix(case: Case, fix: Entry, sessions: Sequence[Session]) -> tuple[list[SessionAtRisk], list[SessionAtRisk]]:
    """The trials before a fix and since. A session that spans it counts as before, and as since if it failed then."""
    failed_before, failed_since = set(), set()
    for occurrence in case.occurrences:
        if not fix.precedes(occurrence.event, occurrence.loaded_at):
            failed_before.add(occurrence.session)
        elif not was_absent(case.journal, occurrence.loaded_at):
            failed_since.add(occurrence.session)
    before, since = [], []
    for session, _ in trials(case, sessions):
        began_later = fix.precedes(session.id, session.loaded_at)  # a session's id is that of its first event
        if not began_later:
            before.append(SessionAtRisk(session, session.id in failed_before))
        if session.id in failed_since or (began_later and not was_absent(case.journal, session.loaded_at)):
            since.append(SessionAtRisk(session, session.id in failed_since))
    return before[-_BASELINE_SESSIONS:], since


def share(some: Sequence[SessionAtRisk]) -> Share:
    return Share(sum(trial.hit for trial in some), len(some))


def calls_saved(case: Case, fix: Entry, before: Sequence[SessionAtRisk], since: Sequence[SessionAtRisk]) -> int:
    """The calls that the sessions since the fix would have wasted at the rate before it, less those that they did."""
    baseline = {trial.session.id for trial in before}
    wasted_before = wasted_since = 0
    for occurrence in case.occurrences:
        if fix.precedes(occurrence.event, occurrence.loaded_at):
            wasted_since += occurrence.wasted_calls
        elif occurrence.session in baseline:
            wasted_before += occurrence.wasted_calls
    return max(wasted_before * len(since) // len(before) - wasted_since, 0) if before else 0


def weekly(case: Case, sessions: Sequence[Session], zone: tzinfo) -> dict[date, Share]:
    """The share of sessions with the mistake in each week, by that week's Monday."""
    weeks = defaultdict(list)
    for trial in trials(case, sessions):
        day = datetime.fromtimestamp(trial.session.started, zone).date()
        weeks[day - timedelta(days=day.weekday())].append(trial)
    return {monday: share(some) for monday, some in sorted(weeks.items())}
