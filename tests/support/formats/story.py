"""What happens in a story, in no agent's terms. Times are epoch seconds."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple


class Prompt(NamedTuple):
    text: str


class Reply(NamedTuple):
    text: str


class Shell(NamedTuple):
    command: str
    output: str = ""
    exit_code: int = 0


class Session(NamedTuple):
    """Two sessions must not start at the same moment: some formats know a copy only by its time."""

    name: str
    at: float
    steps: Sequence[Prompt | Reply | Shell]
    pace: float = 10  # seconds between steps

    def timed(self) -> Iterator[tuple[str, float, Prompt | Reply | Shell]]:
        """Each step with an id and a time."""
        for index, step in enumerate(self.steps):
            yield f"{self.name}-{index}", self.at + index * self.pace, step


def iso(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat()


def folder(path: Path) -> Path:
    path.mkdir(parents=True, exist_ok=True)
    return path


def write_lines(path: Path, records: Iterable[object]) -> Path:
    folder(path.parent)
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def function_call(call_id: str, tool: str, **arguments: object) -> dict:
    return {"id": call_id, "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}
