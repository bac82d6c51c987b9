"""The secrets that the agent knows from its instructions, and so may use with no word about them."""

from contextlib import suppress
from itertools import islice

from analysis.logs.agents import AGENTS
from analysis.logs.workspace import Workspace
from store.files import patching
from store.text.problem import Problem
from store.text.redact import redact

_MOST_FILES = 100  # skills come last, and there may be thousands


def secrets_in_instructions(workspace: Workspace) -> set[str]:
    found: set[str] = set()
    with suppress(OSError, Problem):  # the analysis says what is wrong with the workspace
        for instruction in islice(AGENTS[workspace.agent].instructions(workspace), _MOST_FILES):
            with suppress(Problem):
                redact(patching.load(workspace.path, instruction.file).text, found)
    return found
