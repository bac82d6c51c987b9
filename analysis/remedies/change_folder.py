"""The folder holds no project, and the same command works in the one subfolder that does: `npm` in `web/`."""

from analysis.calls import paths
from analysis.calls.attempt import Attempt
from analysis.evidence.cluster import Cluster, Failure
from analysis.evidence.history import History
from analysis.remedies.remedy import RemedyType, by_rescue
from store.records.detection import Mistake, Remedy, Trigger

NAME = "change-folder"


def prove(cluster: Cluster, history: History) -> Remedy | None:
    def propose(failure: Failure, later: Attempt) -> Remedy | None:
        for command in later.commands:
            folder = later.path(".", command)
            if failure.command and command.words == failure.command.words and paths.is_inside(folder):
                return Remedy(NAME, new=folder, scope=command.program) if folder != "." else None
        return None

    remedy = by_rescue(cluster, propose)
    # With several projects, naming one of them would send commands to the wrong one.
    uses = history.run(Trigger(cluster.subject, program=cluster.subject)).successes
    folders = {use.path(".", c) for use in uses for c in use.commands if c.program == cluster.subject and c.is_check}
    return remedy if remedy and folders <= {remedy.new} else None


REMEDY = RemedyType(NAME, (Mistake.NO_PROJECT,), prove)
