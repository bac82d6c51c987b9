"""A site that turns a shell command away answers the agent's own fetching tool: `curl` → `web_fetch`."""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting
from analysis.propose.remedies.remedy import RemedyType
from store.records.detection import Mistake, Remedy, Trigger

NAME = "other-tool"


def prove(sighting: Sighting, history: History) -> Remedy | None:
    if sighting.trigger is None or not sighting.trigger.program:
        return None
    host = sighting.subject
    fetches = [
        a for a in history.matching(Trigger(host, host=host)).attempts if not a.is_shell and "url" in a.arguments
    ]
    for tool in sorted({attempt.call.tool for attempt in fetches}):
        trigger = Trigger(tool, tool=tool, host=host)
        matched = history.matching(trigger)
        if len(matched.successes) > 1 and len(matched.successes) * 4 >= len(matched.attempts) * 3:
            sessions = len({attempt.session for attempt in matched.successes})
            return Remedy(NAME, sighting.detail, tool, host, sessions, trigger)
    return None


def correct(text: str, remedy: Remedy) -> str:
    """Name the other tool in a sentence. A command line stays, since the tool takes no such options."""
    return re.sub(rf"(?<![\w/-]){re.escape(remedy.old)}(?=`?(?:[.,;]|$| [a-z]+[ ,]))", remedy.new, text)


REMEDY = RemedyType(NAME, (Mistake.REFUSING_SITE,), prove, correct)
