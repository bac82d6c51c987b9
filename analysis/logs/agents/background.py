"""Commands that outlive their call. Each stays open until a poll or a notice says how it ended.

Starting a command proves nothing, and a poll names no command. So the outcome goes to the call that started it, and
one whose end is never reported stays pending.
"""

from analysis.logs.agents.log import Log
from analysis.logs.agents.shortening import shorten_output
from store.records.event import Event, Outcome

_NAMES_KEPT = 64


def keep_open(log: Log, call_id: str, process: str, output: str = "") -> None:
    """Let the call wait under the name of its process, with what it has printed. Its own id may be used again."""
    if (call := log.take_call(call_id)) is None:
        return
    log.cursor.open_calls[_id_of(process)] = [call]
    log.memory["background"] = [*log.memory.get("background", []), _id_of(process)][-_NAMES_KEPT:]
    add_output(log, process, output)


def is_known(log: Log, process: str) -> bool:
    """Whether this log holds the command that started the process. If not, a poll keeps the outcome itself."""
    return _id_of(process) in log.memory.get("background", [])


def call_of(log: Log, process: str) -> Event | None:
    """The call that started the process, while that runs."""
    return log.open_call(_id_of(process))


def add_output(log: Log, process: str, output: str) -> None:
    """Keep what a running command has printed, for an agent whose polls give only what is new."""
    call = call_of(log, process)
    if call and output:
        call.text = shorten_output(_joined(call.text, output), 800, 800)


def end(log: Log, process: str, outcome: Outcome, output: str = "", exit_code: int | None = None) -> None:
    """Complete the call that started the process. `output` follows what has been kept so far."""
    if call := call_of(log, process):
        log.result(_id_of(process), outcome, _joined(call.text, output), exit_code)


def exited(log: Log, process: str, output: str, exit_code: int) -> None:
    """Complete the call by its command's exit code."""
    end(log, process, Outcome.FAILED if exit_code else Outcome.OK, output, exit_code)


def _joined(earlier: str, later: str) -> str:
    return "\n".join(filter(None, (earlier, later)))


def _id_of(process: str) -> str:
    return f"background {process}"
