"""The questions about workspaces, for a new configuration and for one that grows."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from analysis.find.legacy.importing import USUAL_PLACE
from analysis.logs.agents import AGENTS
from analysis.logs.workspace import Workspace
from bot.app.application import App
from bot.app.config import Config, UsageProblem, find_workspaces, named_entries
from bot.cli.commands.import_legacy import take_over
from bot.cli.commands.init.interview import Interview, Table
from bot.terminal.screen import tell


def choose(interview: Interview) -> list[Table]:
    """Decide what to watch, as `[[workspace]]` entries."""
    if interview.flags.workspace:
        return named_entries([place_of(text) for text in interview.flags.workspace])
    if found := find_workspaces():
        return _pick(interview, found)
    if typed := interview.ask("init-none-found"):
        return named_entries([place_of(typed)])
    raise UsageProblem("nothing-found")


def place_of(text: str) -> tuple[str, Path]:
    """Read `[AGENT:]PATH`."""
    agent, _, written = text.partition(":")
    if agent not in AGENTS:
        agent, written = "nanobot", text
    path = Path(os.path.abspath(os.path.expanduser(written)))
    if not path.is_dir():
        raise UsageProblem("workspace-missing", path=str(path))
    return agent, path


def ask_about_test_sessions(interview: Interview, entries: Sequence[Table]) -> None:
    nanobots = [entry for entry in entries if entry["agent"] == "nanobot"]
    if nanobots and interview.confirm("init-exclude-cli", flag=interview.flags.exclude_cli, default=False):
        for entry in nanobots:
            entry["exclude"] = ["cli:*"]


def ask_about_deploys(interview: Interview, entries: Sequence[Table]) -> None:
    if not interview.confirm("init-deploy", default=False):
        return
    for entry in entries:
        words = re.findall(r"[^\s,]+", interview.ask("init-deployed-files", path=entry["path"]))
        if words:
            entry["deployed"] = [_pattern(word, Path(entry["path"])) for word in words]


async def offer_import(interview: Interview, config: Config, workspaces: Sequence[Workspace]) -> None:
    flag = interview.flags.take_over
    for workspace in workspaces:
        earlier = workspace.path / USUAL_PLACE
        if earlier.is_file() and interview.confirm("init-import", flag=flag, default=True, file=str(earlier)):
            async with App.open(config) as app:
                await take_over(app, workspace, earlier)


def _pick(interview: Interview, found: list[Table]) -> list[Table]:
    tell(interview.say("init-found"))
    for number, entry in enumerate(found, 1):
        tell(f"  {number}. {entry['agent']}: {entry['path']}")
    numbers = interview.ask("init-which").replace(",", " ").split() if len(found) > 1 else []
    return [entry for number, entry in enumerate(found, 1) if str(number) in numbers] or found


def _pattern(word: str, root: Path) -> str:
    """Turn a typed file, folder or pattern into a pattern over paths that are relative to the workspace."""
    path = root / os.path.expanduser(word.strip("`'\""))
    if word.endswith("/") or os.path.isdir(path):
        path /= "*"
    return os.path.relpath(path, root)
