"""The folder holds no project, and the same command works in the one subfolder that does: `npm` in `web/`."""

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from analysis.propose.remedies.remedy import RemedyType, by_rescue
from store.records.detection import Mistake, Remedy, Trigger

NAME = "change-folder"


def prove(sighting: Sighting, history: History) -> Remedy | None:
    def propose(failure: Occurrence, later: Attempt) -> Remedy | None:
        for command in later.commands:
            folder = later.path(".", command)
            if failure.command and command.words == failure.command.words and paths.is_inside(folder):
                return Remedy(NAME, new=folder, scope=command.program) if folder != "." else None
        return None

    remedy = by_rescue(sighting, propose)
    # With several projects, naming one of them would send commands to the wrong one.
    uses = history.matching(Trigger(sighting.subject, program=sighting.subject)).successes
    folders = set()
    for use in uses:
        for command in use.commands:
            if command.program == sighting.subject and command.is_check:
                folders.add(use.path(".", command))
    return remedy if remedy and folders <= {remedy.new} else None


REMEDY = RemedyType(NAME, (Mistake.NO_PROJECT,), prove)
