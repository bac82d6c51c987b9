"""What the model is told of the agent's tools: which it has, and where a log does not record their calls."""

import math
from collections import defaultdict
from collections.abc import Sequence

from store.records.detection import Mistake
from store.sqlite import findings, sessions
from store.sqlite.database import Database
from store.sqlite.sessions import Session
from store.text.clean import one_line

CALLS_NOT_RECORDED = "(This log records no calls, so some may have run.)"

_FEWEST_WITHOUT_CALLS = 10  # sessions; no agent begins with so many that are only talk
_TOOL = "tool:"


async def tools_used(db: Database, workspace: str) -> str:
    """The names of the tools that the agent has called, without those that it only took for real."""
    unknown = await findings.of_mistake(db, workspace, Mistake.UNKNOWN_TOOL)
    occurrences = await findings.occurrences_of(db, [finding.id for finding in unknown])
    lacked = defaultdict(set)  # by session
    for finding in unknown:
        for occurrence in occurrences[finding.id]:
            lacked[occurrence.session].add(finding.detection.subject)
    called = set()
    for session in await sessions.counted(db, workspace):
        called |= _tools_in(session) - lacked[session.id]
    return one_line(", ".join(sorted(called)), 400)


def calls_recorded_from(counted: Sequence[Session]) -> float:
    """When the first session began whose calls are in its log. An agent's old version may have logged only talk."""
    first = min((session.started for session in counted if _tools_in(session)), default=math.inf)
    earlier = sum(session.started < first for session in counted)
    return first if earlier >= _FEWEST_WITHOUT_CALLS else 0.0


def _tools_in(session: Session) -> set[str]:
    return {use.removeprefix(_TOOL) for use in session.uses if use.startswith(_TOOL)}
