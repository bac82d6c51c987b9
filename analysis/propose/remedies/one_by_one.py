"""A tool refuses `*` for a parameter, so each one has to be named."""

from analysis.find.evidence.contrast import shaped_parameter
from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting
from analysis.propose.remedies.remedy import RemedyType
from analysis.propose.remedies.working_form.meaning import is_harmless
from store.records.detection import Mistake, Remedy

NAME = "avoid-wildcard"


def prove(sighting: Sighting, _: History) -> Remedy | None:
    trigger = sighting.trigger
    if trigger is None or trigger.value != '"*"' or not is_harmless(trigger.tool):  # then it is a safeguard
        return None
    return Remedy(NAME, f"{trigger.word}: {trigger.value}", shaped_parameter(trigger), trigger.tool)


REMEDY = RemedyType(NAME, (Mistake.BAD_ARGUMENTS,), prove)
