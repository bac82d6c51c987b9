"""One `wire.jsonl`: whose session it is, and which dialect each line is in."""

import glob
from collections.abc import Iterator
from pathlib import Path

from analysis.logs.agents.files import Record, read_object, read_text, walk
from analysis.logs.agents.kimi import code
from analysis.logs.agents.kimi.cli import CliDialect
from analysis.logs.agents.log import Log
from analysis.logs.agents.values import arguments_of, object_at, seconds_of

WIRE = "wire.jsonl"
_INDEX = "session_index.jsonl"


def logs_under(top: Path) -> Iterator[str]:
    """The logs under `top`, except `context.jsonl` and kimi-cli's subagents' logs, which repeat the session's."""
    for path in walk(top, lambda name: name.endswith((".jsonl", ".jsonl.zst"))):
        name, folder = Path(path).name, Path(path).parent.parent
        repeats = name.startswith("context") or (folder.name == "subagents" and (folder.parent / WIRE).exists())
        if name != _INDEX and not repeats:
            yield path


def indexed_folders(home: Path) -> dict[str, str]:
    """Each session's working folder."""
    entries = map(arguments_of, read_text(home / _INDEX).split("\n"))
    return {str(entry.get("sessionId")): str(entry["workDir"]) for entry in entries if entry.get("workDir")}


class Reader:
    def __init__(self, log: Log, home: Path, cli_home: Path | None, *, ours_unless_placed: bool) -> None:
        self.log = log
        self.home = home
        self.cli_home = cli_home
        self.ours_unless_placed = ours_unless_placed
        self.cli = CliDialect(log)

    def read(self) -> None:
        # kimi-cli spreads a call's arguments over lines, and text is not kept between readings.
        whole = bool(self.log.memory.get("cli"))
        if whole:
            self.log.start_over(forget=True)
        self.log.each_line(self._record, append_only=not whole)
        self.cli.finish()

    def _record(self, record: Record) -> None:
        log = self.log
        if not log.cursor.thread.name:
            self._place()
        if record.get("type") == "metadata":
            log.memory["created"] = seconds_of(record.get("created_at"), log.workspace.zone)
        elif "type" in record:
            code.read(log, record)
        else:
            self.cli.read(record["message"], record.get("timestamp"))
            log.memory["cli"] = True

    def _place(self) -> None:
        """Tell the log which thread it holds, and whether that is this workspace's."""
        log, path = self.log, Path(self.log.path)
        folder, agent = path.parent, "main"
        if folder.parent.name == "agents":
            folder, agent = folder.parent.parent, folder.name
        is_wire = path.name.startswith(WIRE)
        session = folder.name if is_wire else path.name.partition(".jsonl")[0]
        state = read_object(folder / "state.json") if is_wire else {}
        imported = str(object_at(state, "custom").get("kimi_cli_session_id") or "")
        if agent == "main":
            log.thread(session, parent=str(state.get("forkedFrom") or imported))
        else:
            log.thread(f"{session}/{agent}", parent=session)
        log.memory.update(subagent=agent != "main", in_import=bool(imported) and self._has_original(imported))
        ours = log.workspace.sessions is not None or log.workspace.path == self.home
        log.cursor.foreign = not (ours or self.ours_unless_placed)
        started_in = state.get("cwd") or state.get("workDir") or indexed_folders(self.home).get(session)
        log.started_in(started_in, ours=ours)

    def _has_original(self, session: str) -> bool:
        top = self.log.workspace.sessions or self.cli_home
        depth = "**" if self.log.workspace.sessions else "sessions/*"
        return top is not None and any(top.glob(f"{depth}/{glob.escape(session)}/{WIRE}"))
