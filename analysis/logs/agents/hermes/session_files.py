"""One session in the files of older versions: `<id>.jsonl` and the snapshot `session_<id>.json`.

Either may hold messages that the other lacks, and only the first has times.
"""

from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from analysis.logs.agents.files import Record, read_object
from analysis.logs.agents.hermes.messages import Message, messages_of
from analysis.logs.agents.log import Log
from store.text.clean import fingerprint

_ARGUMENTS_KEPT = 200  # characters that compaction leaves alone


@dataclass(frozen=True)
class SessionFiles:
    folder: Path
    name: str

    @classmethod
    def around(cls, path: Path) -> "SessionFiles":
        """The session that a transcript or a snapshot belongs to."""
        if path.suffix == ".json":
            return cls(path.parent, path.stem.removeprefix("session_"))
        return cls(path.parent, path.name.partition(".jsonl")[0])

    @property
    def snapshot(self) -> Path | None:
        return self._first_of(f"session_{self.name}.json")

    @property
    def transcript(self) -> Path | None:
        return self._first_of(f"{self.name}.jsonl", f"{self.name}.jsonl.zst")

    @property
    def versions(self) -> tuple[tuple[int, int, Path], ...]:
        """Each file with its time of change and its size, the oldest first."""
        paths = filter(None, (self.snapshot, self.transcript))
        return tuple(sorted((path.stat().st_mtime_ns, path.stat().st_size, path) for path in paths))

    def load(self, log: Log) -> tuple[Record, list[Message]]:
        """What the files say about the session, and the messages of both. Bad records count in `log`."""
        about: Record = {}
        in_snapshot: list[Message] = []
        rows: list[Record] = []
        if self.transcript:
            lines = Log(str(self.transcript), log.workspace, {}, log.cursor)
            lines.each_line(rows.append, append_only=False)
            log.cursor.skipped += lines.cursor.skipped
            log.torn = lines.torn
        if self.snapshot:
            about = read_object(self.snapshot)
            log.each([about], lambda whole: in_snapshot.extend(messages_of(log, whole.pop("messages"))))
        if rows and isinstance(rows[0], dict) and rows[0].get("role") == "session_meta":
            about |= {name: rows[0][name] for name in ("model", "platform") if rows[0].get(name)}
        return about, _merged(messages_of(log, rows), in_snapshot)

    def _first_of(self, *names: str) -> Path | None:
        return next((self.folder / name for name in names if (self.folder / name).is_file()), None)


def identity(message: Message) -> str:
    """What a message shares with its copy in another file, even if that was shortened."""
    if message.role == "tool":
        return f"tool {message.answers}"
    if message.calls:
        return " ".join(f"{call.id} {call.tool}" for call in message.calls)
    return _words_of(message)


def _words_of(message: Message) -> str:
    return f"{message.role} {fingerprint(message.text.strip())} {message.summary}"


def _merged(transcript: list[Message], snapshot: list[Message]) -> list[Message]:
    if not transcript or not snapshot:
        return transcript or snapshot
    # Before a reset or a compaction, one of the files is rewritten with the replies' calls left out.
    beside_calls = {_words_of(message) for message in transcript + snapshot if message.calls}
    matcher = SequenceMatcher(None, _marks(transcript), _marks(snapshot), autojunk=False)
    merged: list[Message] = []
    for change, start, end, other_start, other_end in matcher.get_opcodes():
        dated, undated = transcript[start:end], snapshot[other_start:other_end]
        if change == "equal":
            merged += map(_fuller, dated, undated)
        else:
            merged += (message for message in dated + undated if identity(message) not in beside_calls)
    return merged


def _marks(messages: list[Message]) -> list[str]:
    """What the two files are aligned by. Where ids repeat, the arguments tell a call and its result from others."""
    marks, asked = [], ""
    for message in messages:
        if message.role != "tool":
            asked = " ".join(str(call.arguments)[:_ARGUMENTS_KEPT] for call in message.calls if not call.has_unique_id)
        marks.append(f"{identity(message)} {asked}")
    return marks


def _fuller(dated: Message, undated: Message) -> Message:
    """The more complete of two copies, with the time of the dated one. Compaction leaves stubs of some."""
    is_stub = len(dated.text) < len(undated.text) or any(call.is_shortened for call in dated.calls)
    return undated._replace(at=dated.at) if is_stub else dated
