"""BLUN King: read as the fork of Kimi Code that it appears to be. No real log of it has been seen."""

from collections.abc import Iterator
from pathlib import Path

from analysis.logs.agents import kimi
from analysis.logs.agents.agent import Agent, Instruction, existing, skills
from analysis.logs.agents.files import home_folder, walk
from analysis.logs.agents.kimi.results import TOOL_ERRORS
from analysis.logs.agents.kimi.wire import WIRE, Reader, logs_under
from analysis.logs.agents.log import Log
from analysis.logs.workspace import Workspace
from store.records.event import Kind


def find_workspaces() -> Iterator[Path]:
    if _home().is_dir():
        yield _home()


def find_logs(workspace: Workspace) -> Iterator[str]:
    return logs_under(workspace.sessions) if workspace.sessions else walk(_home(), lambda name: name == WIRE)


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    """The files that it loads. `mistake.md` is left out: nothing says that it is ever in context."""
    for file in ["AGENTS.md", *existing(workspace, ".blun/AGENTS.md")]:
        yield Instruction(file, takes_rules=True)
    folders = ["skills"] if workspace.path == _home() else [".blun/skills", ".agents/skills"]
    yield from skills(workspace, *folders)


def read(log: Log) -> None:
    Reader(log, _home(), None, ours_unless_placed=True).read()
    # Before 9.1.596 a waiting Telegram message was logged as an Escape press, and no log names its version.
    log.events[:] = [event for event in log.events if event.kind is not Kind.INTERRUPT]


def _home() -> Path:
    return home_folder("BLUN_HOME", "~/.blun")


AGENT = Agent("blun", find_logs, read, instructions, kimi.TOOLS, find_workspaces, TOOL_ERRORS, experimental=True)
