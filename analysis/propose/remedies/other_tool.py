"""A site that turns a shell command away answers the agent's own tool, `web_fetch` for `curl`, or is searched."""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting, sessions_of
from analysis.propose.remedies.remedy import RemedyType
from analysis.propose.remedies.retry.change import sends
from store.records.detection import Mistake, Remedy, Trigger
from store.records.event import Role
from store.records.policy import SESSIONS_TO_OPEN

NAME = "other-tool"
BY_SEARCH = "search-instead"  # a variant with a wording of its own


def prove(sighting: Sighting, history: History) -> Remedy | None:
    if any(map(sends, sighting.attempts)):  # a tool that fetches or searches cannot do that
        return None
    is_shells = sighting.trigger is not None and bool(sighting.trigger.program)
    return (_fetching_tool(sighting, history) if is_shells else None) or _searching_tool(sighting, history)


def _searching_tool(sighting: Sighting, history: History) -> Remedy | None:
    """The tool with which the agent has searched for the site by name, in several sessions."""
    site = sighting.subject.split(".")[-2]
    if len(site) <= 3:  # it would be a part of any query
        site = sighting.subject
    for tool, calls in history.by_tool.items():
        searches = [call for call in calls if "search" in tool.lower() and call.worked and call.call.role is Role.OTHER]
        sessions = sessions_of(call for call in searches if site in call.code.replace(" ", "").lower())
        if sessions >= SESSIONS_TO_OPEN:
            return Remedy(BY_SEARCH, sighting.detail, tool, sighting.subject, sessions)
    return None


def _fetching_tool(sighting: Sighting, history: History) -> Remedy | None:
    host = sighting.subject
    fetches = [
        a for a in history.matching(Trigger(host, host=host)).attempts if not a.is_shell and "url" in a.arguments
    ]
    for tool in sorted({attempt.call.tool for attempt in fetches}):
        trigger = Trigger(tool, tool=tool, host=host)
        matched = history.matching(trigger)
        if len(matched.successes) > 1 and len(matched.successes) * 4 >= len(matched.attempts) * 3:
            return Remedy(NAME, sighting.detail, tool, host, sessions_of(matched.successes), trigger)
    return None


def correct(text: str, remedy: Remedy) -> str:
    """Name the other tool in a sentence. A command line stays, since the tool takes no such options."""
    return re.sub(rf"(?<![\w/-]){re.escape(remedy.old)}(?=`?(?:[.,;]|$| [a-z]+[ ,]))", remedy.new, text)


REMEDY = RemedyType(NAME, (Mistake.REFUSING_SITE,), prove, correct)
