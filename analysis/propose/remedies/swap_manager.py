"""A project refuses one package manager, and another works with the same arguments: `npm test` → `pnpm test`."""

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import words_of
from analysis.propose.remedies.remedy import RemedyType, by_rescue
from analysis.propose.remedies.replace_program import correct
from store.records.detection import Mistake, Remedy, Trigger

NAME = "swap-manager"
_ALIKE = (words_of("npm pnpm yarn bun"), words_of("npx pnpx bunx"), words_of("docker podman"))


def prove(sighting: Sighting, history: History) -> Remedy | None:
    def propose(failure: Occurrence, later: Attempt) -> Remedy | None:
        failed = failure.command
        if failed is None:
            return None
        twins = next((alike - {failed.program} for alike in _ALIKE if failed.program in alike), frozenset[str]())
        for command in later.commands:
            # The refusal must name it. Any other way round would be getting round a guard.
            if command.program in twins and command.arguments == failed.arguments and command.program in failure.line:
                trigger = Trigger(command.program, program=command.program)
                return Remedy(NAME, failed.program, command.program, trigger=trigger)
        return None

    remedy = by_rescue(sighting, propose)
    return remedy if remedy and not history.matching(Trigger(remedy.old, program=remedy.old)).successes else None


REMEDY = RemedyType(NAME, (Mistake.UNEXPLAINED, Mistake.BLOCKED), prove, correct)
