"""How large a file was, by what the agent's calls happened to show of it."""

import re
from collections import Counter

from analysis.logs.calls.attempt import Attempt
from store.records.event import Role

_SHRUNK_TO = 0.2  # of the most that it was seen to hold
_LEAST_LOSS = {"bytes": 2000, "lines": 50}
_LEFT_OUT = "…"  # in place of an edit's text that was too long to keep


def shrinker_of(name: str, attempts: list[Attempt]) -> Attempt | None:
    """The last call that wrote to the file before it was seen to have lost most of its content."""
    largest: Counter[str] = Counter()
    writer = None
    for attempt in attempts:
        is_named = name in attempt.call.target or name in attempt.call.arguments
        if not (is_named or name in attempt.call.text) or not attempt.worked:
            continue
        if is_named and attempt.call.role is Role.READ:  # perhaps only a part, so it shows no loss
            largest["bytes"] = max(largest["bytes"], attempt.call.size)
        elif is_named and (attempt.changes_things or (attempt.runs_code and "write" in attempt.call.arguments)):
            writer = attempt
        for unit, size in _sizes_shown(name, attempt).items():
            if writer and largest[unit] >= _LEAST_LOSS[unit] and size < _SHRUNK_TO * largest[unit]:
                return writer
            largest[unit] = max(largest[unit], size)
    return None


def _sizes_shown(name: str, attempt: Attempt) -> dict[str, int]:
    """The whole file's size in each unit that the call gives: by `ls -l`, by `wc -l`, or by writing it."""
    is_written_whole = attempt.call.role is Role.EDIT and attempt.arguments.keys() == {"content"}
    if is_written_whole and attempt.call.target.endswith(name) and attempt.arguments["content"] != _LEFT_OUT:
        return {"bytes": len(str(attempt.arguments["content"]))}
    sizes, file, output = {}, rf"(?:\S*/)?{re.escape(name)}$", attempt.call.text
    if listed := re.search(rf"(?m)^-[rwx-]{{9}}\S* +\d+ \S+ +\S+ +(\d{{1,15}}) .* {file}", output):
        sizes["bytes"] = int(listed[1])
    if "wc -l" in attempt.call.target and (counted := re.search(rf"(?m)^ *(\d{{1,15}}) {file}", output)):
        sizes["lines"] = int(counted[1])
    return sizes
