"""The three questions that each agent's module answers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from analysis.agents.files import read_text
from analysis.agents.log import Log
from analysis.workspace import Workspace
from store.event import Role


class Loaded(StrEnum):
    ALWAYS = "always"
    WITH_SKILL = "with_skill"
    SOMETIMES = "sometimes"  # in some kinds of turn, or when the agent decides to read it


@dataclass(frozen=True)
class Instruction:
    """A file that the agent loads, and that a patch may therefore go into."""

    file: str  # relative to the workspace
    loaded: Loaded = Loaded.ALWAYS
    skill: str = ""
    thread: str = ""  # the one thread in which it is always loaded
    takes_rules: bool = False  # new rules may be added to it; it need not exist yet
    cap: int | None = None  # the bytes past which the agent cuts it
    is_code: bool = False


@dataclass(frozen=True)
class Agent:
    name: str
    find_logs: Callable[[Workspace], Iterable[str]]
    read: Callable[[Log], None]
    instructions: Callable[[Workspace], Iterable[Instruction]]  # the best home for a new rule first
    tools: Mapping[str, Role]  # for each role, the current name first
    find_workspaces: Callable[[], Iterable[Path]]  # on this machine, for `reflect init`
    reloads_every_turn: bool = False
    experimental: bool = False


def existing(workspace: Workspace, *patterns: str) -> list[str]:
    """The workspace's files that match the glob patterns, in the patterns' order."""
    return [
        path.relative_to(workspace.path).as_posix()
        for pattern in patterns
        for path in sorted(workspace.path.glob(pattern))
        if path.is_file()
    ]


def cap_in_bytes(workspace: Workspace, file: str, characters: int) -> int:
    """The `cap` of a file that the agent cuts after so many characters."""
    kept = read_text(workspace.path / file)[:characters]
    return characters + len(kept.encode()) - len(kept)


def skills(workspace: Workspace, *folders: str) -> Iterator[Instruction]:
    """Each skill in the folders. Of two with one name, the later is shadowed."""
    seen = set()
    for file in existing(workspace, *(f"{folder}/*/SKILL.md" for folder in folders)):
        if (name := Path(file).parent.name) not in seen:
            seen.add(name)
            yield Instruction(file, Loaded.WITH_SKILL, skill=name)
