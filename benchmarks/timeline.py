"""A folder of finished logs, written out again as it stood at any earlier time."""

import os
import re
from datetime import UTC
from pathlib import Path
from typing import NamedTuple

from analysis.logs.agents.files import parse_json
from analysis.logs.agents.values import seconds_of

_TIME_FIELDS = ("timestamp", "ts", "time", "last_updated")
_TIME_IN_NAME = re.compile(r"(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)-(\d\d)")
# A list of jobs shows only how things ended, and a database cannot be cut at a time.
LEFT_OUT = ("jobs.json", "*.db", "*.sqlite", "*.sqlite3", "*-wal", "*-shm")


class Piece(NamedTuple):
    at: float  # 0: it was there from the start
    data: bytes


class Timeline:
    """A file of JSON lines grows line by line. Any other appears whole, at the last time that it states."""

    def __init__(self, folder: Path) -> None:
        self._files: dict[Path, list[Piece]] = {}
        for path in sorted(folder.rglob("*")):
            if path.is_file() and not any(path.match(pattern) for pattern in LEFT_OUT):
                self._files[path.relative_to(folder)] = _pieces_of(path)
        self.times = sorted(piece.at for pieces in self._files.values() for piece in pieces if piece.at)

    def write(self, target: Path, since: float, until: float) -> None:
        """Add what was logged from `since` up to `until` to the files under `target`."""
        for name, pieces in self._files.items():
            if new := [piece for piece in pieces if since <= piece.at < until]:
                (path := target / name).parent.mkdir(parents=True, exist_ok=True)
                with path.open("ab") as file:
                    file.writelines(piece.data for piece in new)
                os.utime(path, (new[-1].at, new[-1].at))


def _pieces_of(path: Path) -> list[Piece]:
    data = path.read_bytes()
    if ".jsonl" not in path.name:
        return [Piece(_time_in(data) or _time_in_name(path.name), data)]
    lines = data.splitlines(keepends=True)
    times = [_time_in(line) for line in lines]
    latest, pieces = next(filter(None, times), 0.0), []
    for line, at in zip(lines, times, strict=True):
        latest = max(latest, at)
        pieces.append(Piece(latest, line))
    return pieces


def _time_in(data: bytes) -> float:
    try:
        record = parse_json(data)
    except ValueError:
        return 0.0
    fields = record if isinstance(record, dict) else {}
    return max(seconds_of(fields.get(name), UTC) or 0.0 for name in _TIME_FIELDS)


def _time_in_name(name: str) -> float:
    found = _TIME_IN_NAME.search(name)
    return (seconds_of("{}T{}:{}:{}".format(*found.groups()), UTC) or 0.0) if found else 0.0
