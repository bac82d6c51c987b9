"""Where the reading of a log stopped, and whether the log is still the one that was read."""

from typing import IO

from msgspec import Struct

from analysis.logs.agents.files import Record
from store.records.event import Event, Thread
from store.text.clean import fingerprint
from store.text.redact.answers import Expectation

_LANDMARK_BYTES = 512


class Cursor(Struct):
    """What the next reading of the log needs to know of this one."""

    offset: int = 0
    landmark: str = ""  # at `offset`
    memory: Record = {}
    open_calls: dict[str, list[Event]] = {}
    thread: Thread = Thread("")
    root: str = ""
    model: str = ""
    job: str = ""
    last_at: float = 0.0
    events: int = 0
    skipped: int = 0
    undated: int = 0
    expectation: Expectation = Expectation.NONE  # of a secret in the next message
    foreign: bool = False  # the log is another workspace's, or a duplicate, and gives no events


def landmark(stream: IO[bytes], offset: int) -> str:
    """A hash of the bytes at the start and just before `offset`. A rewrite of the log changes it."""
    size = min(offset, _LANDMARK_BYTES)
    stream.seek(0)
    start = stream.read(size)
    stream.seek(offset - size)
    return fingerprint(start + stream.read(size))
