"""Commands that outlive their call. Each stays open until a poll or a notice says how it ended."""

import re

from analysis.logs.agents.log import Log
from store.records.event import Outcome

_NAME_CHARACTERS = 8  # a notice gives no more of a process's name
_NAMES_KEPT = 64
_EXIT_NOTICE = re.compile(
    r"(?m)^(?:System(?: \(untrusted\))?: \[[^\]\n]{0,60}\] )?Exec (?:completed|failed) "
    r"\((?P<name>[\w-]+), (?:code (?P<code>-?\d{1,10})|signal (?P<signal>\w+))\)(?: :: (?P<output>.*))?"
)
_APPROVAL_NOTICE = re.compile(
    r"Exec (?P<verb>finished|denied) \((?:gateway|node=\S{1,200}) id=(?P<name>[\w-]+), (?:session=[\w-]+, )?"
    r"(?P<ending>code (?P<code>-?\d{1,10})|[^)\n]{1,80})\)(?P<output>.*?)(?=\n\nReply to the user|\nSystem|\Z)",
    re.DOTALL,
)


def keep_open(log: Log, call_id: str, name: str) -> None:
    """Let the call wait under the name of its process or approval. Its own id may be used again."""
    calls, call = log.cursor.open_calls, log.open_call(call_id)
    if call is None:
        return
    calls[call_id].remove(call)
    if not calls[call_id]:
        del calls[call_id]
    calls[_id_of(name)] = [call]
    log.memory["background"] = [*log.memory.get("background", []), _id_of(name)][-_NAMES_KEPT:]


def is_known(log: Log, name: str) -> bool:
    """Whether this log holds the command that started the process."""
    return _id_of(name) in log.memory.get("background", [])


def end(log: Log, name: str, outcome: Outcome, text: str = "", exit_code: int | None = None) -> None:
    log.result(_id_of(name), outcome, text, exit_code)


def read_notices(log: Log, text: str) -> None:
    """End the commands that a `user` message reports on."""
    for notice in _EXIT_NOTICE.finditer(text):
        output = notice["output"] or ""
        if notice["signal"]:
            aborted = f"{output}\n\nCommand aborted by signal {notice['signal']}".strip()
            end(log, notice["name"], Outcome.FAILED, aborted)
        else:
            _exited(log, notice["name"], output, int(notice["code"]))
    for notice in _APPROVAL_NOTICE.finditer(text):
        if notice["code"]:
            _exited(log, notice["name"], notice["output"].strip(), int(notice["code"]))
        elif notice["verb"] == "finished":  # at its time limit
            end(log, notice["name"], Outcome.FAILED, f"{notice['output']}\n\nCommand timed out".strip())
        else:
            outcome = Outcome.REFUSED if notice["ending"] == "user-denied" else Outcome.FAILED
            end(log, notice["name"], outcome, f"Exec denied ({notice['ending']})")


def _exited(log: Log, name: str, output: str, code: int) -> None:
    end(log, name, Outcome.FAILED if code else Outcome.OK, output, code)


def _id_of(name: str) -> str:
    return f"background {name[:_NAME_CHARACTERS]}"
