"""Do not do what is always refused. The rule holds only words of the failing calls, and bans nothing that works.

A rejected option, subcommand or value is never banned. That would not say what to do instead.
"""

from analysis.find.evidence.history import History
from analysis.find.evidence.trigger import nearly_always_fails
from analysis.find.sighting import Sighting
from analysis.propose.remedies.remedy import RemedyType
from store.records.detection import Mistake, Remedy, Trigger

NAME = "avoid"
AS_PROGRAM = "avoid-as-tool"  # a variant with a wording of its own


def prove(sighting: Sighting, history: History) -> Remedy | None:
    trigger = sighting.trigger
    if trigger is None or not nearly_always_fails(history.matching(trigger).tally(sighting.attempts)):
        return None
    if sighting.mistake is Mistake.UNKNOWN_TOOL and history.matching(Trigger("", program=sighting.subject)).successes:
        return Remedy(AS_PROGRAM, sighting.subject, history.shell_attempts[-1].call.tool)
    if sighting.mistake is Mistake.UNKNOWN_TOOL and sighting.subject.startswith("mcp_"):
        return None  # its server may only be down
    return Remedy(NAME, sighting.subject, scope=sighting.detail)


_REFUSED = (Mistake.BLOCKED, Mistake.UNKNOWN_TOOL, Mistake.UNKNOWN_SKILL, Mistake.REFUSING_SITE, Mistake.DEAD_ADDRESS)
REMEDY = RemedyType(NAME, _REFUSED, prove)
