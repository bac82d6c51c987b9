"""Finding and opening another program's files, in whatever state they are."""

import errno
import io
import json
import os
import re
import sqlite3
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from typing import IO, Any

import msgspec
import orjson

from store import limits
from store.text.clean import decode, encoding_of, visible
from store.text.phrase import Phrase, phrase
from store.text.problem import Problem

Record = dict[str, Any]

_PACKED = (".gz", ".bz2", ".xz", ".zip", ".lz4")
_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[,\[{]', re.DOTALL)
_STRICT_TABLES_SINCE = (3, 37)


class Search(msgspec.Struct):
    """What a search for logs has met on its way."""

    folders: set[str] = set()  # that `walk` was asked to search
    passed_over: dict[str, Phrase] = {}  # the folders and logs that cannot be read, each with the reason


_search: ContextVar[Search] = ContextVar("search")


def home_folder(variable: str, default: str) -> Path:
    return Path(os.path.expanduser(os.environ.get(variable) or default))


def walk(top: str | Path, wanted: Callable[[str], bool]) -> Iterator[str]:
    """The files under `top` with a wanted name. They are strings, because there may be tens of thousands."""
    _search.get(Search()).folders.add(str(top))
    if os.path.isfile(top):
        yield str(top)
    for folder, _, names in os.walk(top, onerror=note_unreadable):
        for name in names:
            if wanted(name):
                yield f"{folder}{os.sep}{name}"
            elif name.endswith(_PACKED) and wanted(unpacked := name.rpartition(".")[0]) and unpacked not in names:
                path = f"{folder}{os.sep}{name}"
                _search.get(Search()).passed_over[path] = phrase("log-packed", file=visible(path))


@contextmanager
def searching() -> Iterator[Search]:
    """Gathers what the searches within the block meet."""
    token = _search.set(Search())
    try:
        yield _search.get()
    finally:
        _search.reset(token)


def note_unreadable(error: OSError) -> None:
    """Note a path that could not be read. One that is simply absent is no news."""
    if not isinstance(error, FileNotFoundError | NotADirectoryError):
        path, cause = str(error.filename), str(error.strerror)
        _search.get(Search()).passed_over[path] = phrase("file-unreadable", file=visible(path), cause=cause)


def parse_json(data: bytes | str) -> Any:
    """Parse JSON, forgiving bad bytes, lone surrogates and NaN if it must. Raises ValueError."""
    _refuse_if_too_many_values(data)
    try:
        return _parse_strictly(data)
    except (ValueError, RecursionError):
        text = decode(data) if isinstance(data, bytes) else data
    try:
        value = json.loads(text, strict=False, parse_constant=lambda _: None)
        return _parse_strictly(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    except RecursionError:
        raise ValueError("nested too deeply") from None


def _parse_strictly(data: bytes | str) -> Any:
    if len(data) < limits.MIB:
        return orjson.loads(data)
    return msgspec.json.decode(data)  # orjson would first reserve twelve times the size


def _refuse_if_too_many_values(data: bytes | str) -> None:
    """Raise ValueError for JSON that would fill the memory. Small values grow over twenty times when parsed."""
    if len(data) > limits.JSON_VALUES:
        tokens = _TOKEN.finditer(data if isinstance(data, bytes) else data.encode(errors="replace"))
        if next(islice(tokens, limits.JSON_VALUES, None), None):
            raise ValueError("too many values")


def parser_of(shape: type) -> Callable[[bytes], Any]:
    """Parses only the fields of a TypedDict, which is faster. A line of another shape is parsed whole."""
    decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(shape)

    def parse(line: bytes) -> Any:
        _refuse_if_too_many_values(line)
        try:
            return decoder.decode(line)
        except (ValueError, RecursionError):
            return parse_json(line)

    return parse


def _require_regular(path: str | Path) -> None:
    """Raise OSError for a named pipe or a device, which a reader would wait on for ever."""
    mode = os.stat(path).st_mode
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
        raise OSError(errno.EINVAL, "Not a regular file")


def read_small(path: Path) -> bytes:
    _require_regular(path)
    with path.open("rb") as file:
        data = file.read(limits.SETTINGS_FILE_BYTES + 1)
    if len(data) > limits.SETTINGS_FILE_BYTES:
        raise Problem("file-too-large", file=visible(str(path)), limit=limits.SETTINGS_FILE_BYTES // limits.MIB)
    return data


def read_text(path: Path) -> str:
    """A text file beside the logs, or nothing where it is absent or too large."""
    try:
        return decode(read_small(path)).replace("\r\n", "\n")
    except (OSError, Problem):
        return ""


def read_object(path: Path) -> Record:
    """A JSON file beside the logs, or nothing where it is absent or broken."""
    try:
        value = parse_json(read_small(path))
    except (OSError, ValueError, Problem):
        return {}
    return value if isinstance(value, dict) else {}


def records_in(log: Path, most_lines: int | None = None) -> Iterator[Record]:
    """The objects in a log. Reading it as a log counts the lines that hold none."""
    with open_log(str(log)) as (stream, _):
        for line in islice(lines(stream), most_lines):
            with suppress(ValueError):
                if isinstance(record := parse_json(line or b""), dict):
                    yield record


def first_records(log: Path, most_lines: int) -> Iterator[Record]:
    """The objects at the start of a log, or none if it cannot be read."""
    with suppress(OSError, Problem):
        yield from records_in(log, most_lines)


def folders_named_in(logs: Iterable[Path], folder_of: Callable[[Record], Any]) -> Iterator[Path]:
    """The project folders that these logs name in their first lines, and that are still there."""
    found = set()
    for log in logs:
        for record in first_records(log, 10):
            with suppress(LookupError, TypeError):
                found.add(Path(folder_of(record)))
                break
    return (path for path in sorted(found) if path.is_dir() and path != Path.home())


def decompress(source: IO[bytes], name: str) -> IO[bytes]:
    """A stream of the zstd frames' content. A damaged frame raises OSError when it is reached."""
    return io.BufferedReader(_Decompressed(source, name))


class _Decompressed(io.RawIOBase):
    def __init__(self, source: IO[bytes], name: str) -> None:
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        self._frames = zstd.ZstdFile(source)
        self._name = name
        self._damage = zstd.ZstdError

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._frames.tell() > limits.DECOMPRESSED_BYTES:
            raise Problem(
                "log-unpacks-too-large", file=visible(self._name), limit=limits.DECOMPRESSED_BYTES // limits.MIB
            )
        try:
            return int(self._frames.readinto1(buffer))
        except EOFError:  # the last frame is still being written
            return 0
        except self._damage as error:
            raise OSError(str(error)) from error


@contextmanager
def open_log(path: str) -> Iterator[tuple[IO[bytes], bool]]:
    """The log as UTF-8 bytes, and whether positions in that stream are positions in the file."""
    _require_regular(path)
    with io.BufferedReader(io.FileIO(path), limits.MIB // 4) as file:
        if os.fstat(file.fileno()).st_size > limits.LOG_FILE_BYTES:
            raise Problem("file-too-large", file=visible(path), limit=limits.LOG_FILE_BYTES // limits.MIB)
        if path.endswith(".zst"):
            yield decompress(file, path), False
        elif encoding_of(file.peek(2))[1] != "utf-8":
            yield io.BytesIO(decode(read_small(Path(path))).encode()), False
        else:
            yield file, True


def lines(stream: IO[bytes]) -> Iterator[bytes | None]:
    """Each line, or None for one that is over the limit."""
    while line := stream.readline(limits.LOG_LINE_BYTES):
        if len(line) < limits.LOG_LINE_BYTES:
            yield line
            continue
        while line and not line.endswith(b"\n"):
            line = stream.readline(limits.MIB)
        yield None


@contextmanager
def open_database(path: str | Path) -> Iterator[sqlite3.Connection]:
    """One read-only snapshot of a live database, its write-ahead log included."""
    _require_regular(path)
    try:
        connection, unlocked_at = _connect(path, "mode=ro"), None
    except sqlite3.OperationalError:
        # Even a reader must create the write-ahead log, which a read-only folder forbids. With none, the file is whole.
        if os.path.exists(f"{path}-wal") or os.access(Path(path).parent, os.W_OK):
            raise
        unlocked_at = os.stat(path).st_mtime_ns
        connection = _connect(path, "immutable=1")
    with closing(connection):
        yield connection
    if unlocked_at is not None and os.stat(path).st_mtime_ns != unlocked_at:
        raise OSError("it changed while it was read")


def _connect(path: str | Path, mode: str) -> sqlite3.Connection:
    uri = f"{Path(path).absolute().as_uri()}?{mode}"
    connection = sqlite3.connect(uri, uri=True, timeout=10, isolation_level=None)
    connection.row_factory = sqlite3.Row
    connection.text_factory = decode
    try:
        connection.execute("BEGIN")
        connection.execute("SELECT count() FROM sqlite_master")
    except sqlite3.Error as error:
        connection.close()
        if "STRICT" in str(error) and sqlite3.sqlite_version_info < _STRICT_TABLES_SINCE:
            raise Problem("log-needs-newer-sqlite", file=visible(str(path)), found=sqlite3.sqlite_version) from error
        raise
    return connection


def select(
    database: sqlite3.Connection, table: str, columns: Sequence[str], clause: str = "", *values: object
) -> Iterator[Record]:
    """Rows of a table that changes between versions: a missing column is None, a missing table empty."""
    present = {row["name"] for row in database.execute(f"PRAGMA table_info({table})")}
    if present:
        wanted = ", ".join(name if name in present else f"NULL AS {name}" for name in columns)
        yield from map(dict, database.execute(f"SELECT {wanted} FROM {table} {clause}", values))


def rows_in(path: Path, table: str, columns: Sequence[str], clause: str = "", *values: object) -> list[Record]:
    """The same from a database that is opened just for this. An absent one has no rows."""
    if not path.is_file():
        return []
    with open_database(path) as database:
        return list(select(database, table, columns, clause, *values))
