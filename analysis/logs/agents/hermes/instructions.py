"""The instruction files that Hermes loads, for its home or for a project."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from analysis.logs.agents.agent import Instruction, Loaded, cap_in_bytes, existing
from analysis.logs.agents.files import read_text
from analysis.logs.agents.hermes import scanner
from analysis.logs.agents.hermes.home import context_file_characters, gateway_folder, homes, is_home
from analysis.logs.agents.hermes.sessions import schema_version
from analysis.logs.workspace import Workspace

_OWN_FILES = (".hermes.md", "HERMES.md")
_SHARED_FILES = ("AGENTS.md", "agents.md", "CLAUDE.md", "claude.md")
_OVERRIDE = "AGENTS.override.md"
_LAST_SCHEMA_WITHOUT_OVERRIDE = 22  # that of 0.19.0
_SUBFOLDER_CHARACTERS = 8_000
_MEMORY_CHARACTERS = {"memories/MEMORY.md": 2_200, "memories/USER.md": 1_375}


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    return _of_home(workspace) if is_home(workspace.path) else _of_project(workspace)


def _of_home(workspace: Workspace) -> Iterator[Instruction]:
    characters = context_file_characters(workspace.path)
    soul = replace(_for_rules(workspace, "SOUL.md", characters), not_in_threads="subagent:")
    yield replace(soul, refused_for=None) if _trusts_soul(workspace.path) else soul
    in_chats = _context_files(gateway_folder(workspace.path).resolve(), _shared_files(workspace.path))
    for instruction in _in_workspace(workspace, in_chats, characters):  # a job loads only those of its own folder
        yield replace(instruction, not_in_threads="cron: subagent:")
    for file in existing(workspace, *_MEMORY_CHARACTERS):  # the agent would overwrite a rule here
        cap = cap_in_bytes(workspace, file, _MEMORY_CHARACTERS[file])
        yield Instruction(file, is_rewritten=True, cap=cap, not_in_threads="cron: subagent:")
    for file in existing(workspace, "skills/**/SKILL.md"):
        if "/." not in file:  # `.archive` holds retired skills
            yield Instruction(file, Loaded.WITH_SKILL, skill=Path(file).parent.name)


def _of_project(workspace: Workspace) -> Iterator[Instruction]:
    folder, names = workspace.path.resolve(), _shared_files(homes()[0])
    loaded = _context_files(folder, names) or [folder / "AGENTS.md"]
    for instruction in _in_workspace(workspace, loaded, context_file_characters(homes()[0])):
        yield replace(instruction, not_in_threads="subagent:")
    first_in_folder: dict[Path, str] = {}
    for name in names:
        for file in existing(workspace, f"*/{name}", f"*/*/{name}"):
            first_in_folder.setdefault(Path(file).parent, file)
    for file in first_in_folder.values():
        cap = cap_in_bytes(workspace, file, _SUBFOLDER_CHARACTERS)
        yield Instruction(file, Loaded.SOMETIMES, cap=cap, refused_for=scanner.refused_for)


def _shared_files(home: Path) -> tuple[str, ...]:
    """The names that other agents read too, in the order in which this Hermes looks for them."""
    version = schema_version(home)
    is_old = version is not None and version <= _LAST_SCHEMA_WITHOUT_OVERRIDE
    return _SHARED_FILES if is_old else (_OVERRIDE, *_SHARED_FILES)


def _trusts_soul(home: Path) -> bool:
    """Whether this Hermes only warns of the wordings that it refuses elsewhere. Such versions install from source.

    It takes proof, since an older one would drop the whole of SOUL.md.
    """
    root = home.parent.parent if home.parent.name == "profiles" else home
    return "user_authored" in read_text(root / "hermes-agent" / "agent" / "prompt_builder.py")


def _context_files(folder: Path, shared_names: tuple[str, ...]) -> list[Path]:
    """What is loaded in a folder: only the first kind of file that has any text. The first takes new rules."""
    for path in [*_nearest_own_file(folder), *(folder / name for name in shared_names)]:
        if _has_text(path):
            return [path]
    cursor_rules = [folder / ".cursorrules", *sorted(folder.glob(".cursor/rules/*.mdc"))]
    return cursor_rules if any(map(_has_text, cursor_rules)) else []


def _nearest_own_file(folder: Path) -> list[Path]:
    """The nearest `.hermes.md` or `HERMES.md`, if any. Parents are searched only inside a git repository."""
    upwards = [folder, *folder.parents]
    root = next((index for index, parent in enumerate(upwards) if (parent / ".git").exists()), 0)
    candidates = (parent / name for parent in upwards[: root + 1] for name in _OWN_FILES)
    return [path for path in candidates if path.is_file()][:1]


def _in_workspace(workspace: Workspace, loaded: list[Path], characters: int) -> Iterator[Instruction]:
    """Files that share one cap. One above the workspace is not ours, and a new file would hide it."""
    root = workspace.path.resolve()
    if not loaded or not loaded[0].is_relative_to(root):
        return
    first, *others = (path.relative_to(root).as_posix() for path in loaded)
    taken = sum(len(read_text(root / file)) for file in others)
    yield _for_rules(workspace, first, max(characters - taken, 0))
    for file in others:
        yield Instruction(file, refused_for=scanner.refused_for)


def _for_rules(workspace: Workspace, file: str, characters: int) -> Instruction:
    refused_for = scanner.refused_past_front_matter if Path(file).name in _OWN_FILES else scanner.refused_for
    return Instruction(file, takes_rules=True, cap=cap_in_bytes(workspace, file, characters), refused_for=refused_for)


def _has_text(path: Path) -> bool:
    return bool(read_text(path).strip())
