"""A parameter of the wrong JSON type, as the error says: a list or a number that is sent as a string."""

from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting, most_usual
from analysis.logs.calls.output import expected_type
from analysis.propose.remedies.remedy import RemedyType
from store.records.detection import Mistake, Remedy

NAME = "correct-type"


def prove(sighting: Sighting, _: History) -> Remedy | None:
    expected = most_usual(expected_type(failure.line) for failure in sighting.occurrences)
    trigger = sighting.trigger
    if trigger is None or not trigger.pattern or not expected:
        return None
    return Remedy(NAME, trigger.word, expected, trigger.tool)


REMEDY = RemedyType(NAME, (Mistake.BAD_ARGUMENTS,), prove)
