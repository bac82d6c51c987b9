"""What each agent's module says about that agent."""

import glob
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from analysis.logs.agents.files import read_text
from analysis.logs.agents.log import Log
from analysis.logs.agents.scheduler import Scheduler
from analysis.logs.workspace import Workspace
from store.records.event import Role

ELSEWHERE = "elsewhere"  # in the context of a session that worked in another project than the workspace


class Loaded(StrEnum):
    ALWAYS = "always"
    WITH_SKILL = "with_skill"
    SOMETIMES = "sometimes"  # in some kinds of turn, or when the agent decides to read it


class ToolError(StrEnum):
    """Why one of an agent's own tools failed. Each agent's module knows the words that it uses for these."""

    OLD_TEXT_ABSENT = "old-text-absent"
    OLD_TEXT_AMBIGUOUS = "old-text-ambiguous"
    EDIT_BEFORE_READ = "edit-before-read"
    CHANGED_SINCE_READ = "changed-since-read"
    NO_SUCH_PATH = "no-such-path"
    READ_TOO_LARGE = "read-too-large"
    UNKNOWN_TOOL = "unknown-tool"  # or one that this kind of session never has
    UNKNOWN_SKILL = "unknown-skill"
    BAD_ARGUMENTS = "bad-arguments"  # refused for its arguments before it ran
    INPUT_CLOSED = "input-closed"
    TIME_LIMIT = "time-limit"  # the agent's own limit ended a command
    BLOCKED = "blocked"  # by a guard, a hook or a policy
    OUTSIDE_WORKSPACE = "outside-workspace"  # blocked, because the agent is confined to its folder
    REFUSED_SLEEP = "refused-sleep"  # blocked, because the agent has better ways to wait
    UNANSWERED = "unanswered"  # it waited for an approval, and none came
    MEMORY_FULL = "memory-full"
    HARMLESS = "harmless"  # nothing was wrong: a process had ended already, a reminder that shows once


def patterns(wordings: Mapping[ToolError, str]) -> dict[ToolError, re.Pattern[str]]:
    return {error: re.compile(wording) for error, wording in wordings.items()}


@dataclass(frozen=True)
class Instruction:
    """A file that the agent loads, and that a patch may therefore go into."""

    file: str  # relative to the workspace
    loaded: Loaded = Loaded.ALWAYS
    skill: str = ""
    thread: str = ""  # the one thread in which it is always loaded
    takes_rules: bool = False  # new rules may be added to it; it need not exist yet
    is_rewritten: bool = False  # by the agent, which would lose a new rule, so it is only corrected
    cap: int | None = None  # the bytes past which the agent cuts it
    is_code: bool = False
    # Given the file's whole text, the words for which the agent would refuse to load it, if any.
    refused_for: Callable[[str], str] | None = None
    wakes_template: bool = False  # it is the agent's stock text, which is loaded only once it has been changed
    not_in_threads: str = ""  # parts of the names of the threads in which it is never loaded, with spaces between
    not_elsewhere: bool = False  # a session in another project loads that project's instead


@dataclass(frozen=True)
class Agent:
    """How to find and read one agent's logs and instruction files."""

    name: str
    find_logs: Callable[[Workspace], Iterable[str]]
    read: Callable[[Log], None]
    instructions: Callable[[Workspace], Iterable[Instruction]]  # the best home for a new rule first
    tools: Mapping[str, Role]  # for each role, the current name first
    find_workspaces: Callable[[], Iterable[Path]]  # on this machine, for `reflect init`
    # Searched in a failed call's text. The first that is found counts.
    tool_errors: Mapping[ToolError, re.Pattern[str]] = field(default_factory=dict)
    # The tools with no role whose errors are the agent's own words, and never a page's, a file's or a plugin's.
    own_tools: tuple[str, ...] = ()
    path_setting: str = ""  # the setting that adds a folder to the shell's PATH
    time_limit_names: tuple[str, ...] = ("timeout",)  # how the name of a command's time limit may begin
    optional_notes: tuple[str, ...] = ("MEMORY.md",)  # files that it looks for, and whose absence is an answer
    housekeeping: tuple[str, ...] = ()  # glob patterns for the names of sessions in which it only tidies up
    shell_keeps_folder: bool = False  # a `cd` holds for the commands after it
    logs_folder: bool = False  # the log says where each command started
    reloads_every_turn: Callable[[Workspace], bool] = lambda _: False  # its instruction files, in this workspace
    # Whether a database among the logs also holds other workspaces' sessions, so that its growth says nothing of ours.
    shares_database: Callable[[Workspace, Path], bool] = lambda *_: False
    scheduler: Scheduler | None = None  # where it runs jobs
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


def skills(workspace: Workspace, *folders: str, depth: int = 1) -> Iterator[Instruction]:
    """Each skill up to `depth` levels into the folders. Of two with one name, the later is shadowed."""
    seen = set()
    for folder in folders:
        for file in _skill_files(workspace, folder, depth):
            if (name := Path(file).parent.name) not in seen:
                seen.add(name)
                yield Instruction(file, Loaded.WITH_SKILL, skill=name)


def _skill_files(workspace: Workspace, folder: str, depth: int) -> Iterator[str]:
    """`folder` is a glob pattern. What lies inside a skill is no further skill."""
    for path in sorted(workspace.path.glob(f"{folder}/*/")):
        inner = path.relative_to(workspace.path).as_posix()
        if (path / "SKILL.md").is_file():
            yield f"{inner}/SKILL.md"
        elif depth > 1 and not path.name.startswith(".") and path.name != "node_modules":
            yield from _skill_files(workspace, glob.escape(inner), depth - 1)
