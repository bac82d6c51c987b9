"""The notices that say how a command ended which had outlived its call, or waited for an approval."""

import re

from analysis.logs.agents import background
from analysis.logs.agents.log import Log
from store.records.event import Outcome

_NAME_CHARACTERS = 8
_EXIT_NOTICE = re.compile(
    r"(?m)^(?:System(?: \(untrusted\))?: \[[^\]\n]{0,60}\] )?Exec (?:completed|failed) "
    r"\((?P<name>[\w-]+), (?:code (?P<code>-?\d{1,10})|signal (?P<signal>\w+))\)(?: :: (?P<output>.*))?"
)
_APPROVAL_NOTICE = re.compile(
    r"Exec (?P<verb>finished|denied) \((?:gateway|node=\S{1,200}) id=(?P<name>[\w-]+), (?:session=[\w-]+, )?"
    r"(?P<ending>code (?P<code>-?\d{1,10})|[^)\n]{1,80})\)(?P<output>.*?)(?=\n\nReply to the user|\nSystem|\Z)",
    re.DOTALL,
)


def short_name(name: str) -> str:
    """As much of a process's or an approval's name as a notice gives."""
    return name[:_NAME_CHARACTERS]


def read_notices(log: Log, text: str) -> None:
    """End the commands that a `user` message reports on."""
    for notice in _EXIT_NOTICE.finditer(text):
        name, output = short_name(notice["name"]), notice["output"] or ""
        if notice["signal"]:
            aborted = f"{output}\n\nCommand aborted by signal {notice['signal']}".strip()
            background.end(log, name, Outcome.FAILED, aborted)
        else:
            background.exited(log, name, output, int(notice["code"]))
    for notice in _APPROVAL_NOTICE.finditer(text):
        name = short_name(notice["name"])
        if notice["code"]:
            background.exited(log, name, notice["output"].strip(), int(notice["code"]))
        elif notice["verb"] == "finished":  # at its time limit
            background.end(log, name, Outcome.FAILED, f"{notice['output']}\n\nCommand timed out".strip())
        else:
            outcome = Outcome.REFUSED if notice["ending"] == "user-denied" else Outcome.FAILED
            background.end(log, name, outcome, f"Exec denied ({notice['ending']})")
