"""A command needs more time than the default: the same command finished once the call asked for more."""

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.remedy import RemedyType, by_rescue
from store.records.detection import Mistake, Remedy

NAME = "longer-timeout"


def prove(sighting: Sighting, _: History) -> Remedy | None:
    def propose(failure: Occurrence, later: Attempt) -> Remedy | None:
        assert failure.attempt is not None
        is_same = any(failure.command and command.words == failure.command.words for command in later.commands)
        if not is_same or later.time_limit <= failure.attempt.time_limit:
            return None
        return Remedy(NAME, new=f"{later.time_limit_name}: {later.time_limit:.0f}", scope=sighting.subject)

    return by_rescue(sighting, propose)


REMEDY = RemedyType(NAME, (Mistake.TIME_LIMIT,), prove)
