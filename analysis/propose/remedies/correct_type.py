"""A parameter of the wrong JSON type, as the error says: a list or a number that is sent as a string."""

from analysis.find.evidence.cluster import Cluster, most_usual
from analysis.find.evidence.history import History
from analysis.logs.calls.output import expected_type
from analysis.propose.remedies.remedy import RemedyType
from store.records.detection import Mistake, Remedy

NAME = "correct-type"


def prove(cluster: Cluster, _: History) -> Remedy | None:
    expected = most_usual(expected_type(failure.line) for failure in cluster.failures)
    trigger = cluster.trigger
    if trigger is None or not trigger.pattern or not expected:
        return None
    return Remedy(NAME, trigger.word, expected, trigger.tool)


REMEDY = RemedyType(NAME, (Mistake.BAD_ARGUMENTS,), prove)
