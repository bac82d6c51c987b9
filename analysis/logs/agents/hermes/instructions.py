"""The instruction files that Hermes loads, for its home or for a project."""

from collections.abc import Iterator
from pathlib import Path

from analysis.logs.agents.agent import Instruction, Loaded, cap_in_bytes, existing
from analysis.logs.agents.files import read_text
from analysis.logs.agents.hermes import scanner
from analysis.logs.agents.hermes.home import context_file_characters, gateway_folder, homes, is_home
from analysis.logs.workspace import Workspace

_OWN_FILES = (".hermes.md", "HERMES.md")
_SHARED_FILES = ("AGENTS.md", "agents.md", "CLAUDE.md", "claude.md")
_SUBFOLDER_CHARACTERS = 8_000
_MEMORY_CHARACTERS = {"memories/MEMORY.md": 2_200, "memories/USER.md": 1_375}


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    return _of_home(workspace) if is_home(workspace.path) else _of_project(workspace)


def _of_home(workspace: Workspace) -> Iterator[Instruction]:
    characters = context_file_characters(workspace.path)
    yield _for_rules(workspace, "SOUL.md", characters)
    yield from _in_workspace(workspace, _context_files(gateway_folder(workspace.path).resolve()), characters)
    for file in existing(workspace, *_MEMORY_CHARACTERS):  # the agent would overwrite a rule here
        yield Instruction(file, cap=cap_in_bytes(workspace, file, _MEMORY_CHARACTERS[file]), not_in_threads="cron:")
    for file in existing(workspace, "skills/**/SKILL.md"):
        if "/." not in file:  # `.archive` holds retired skills
            yield Instruction(file, Loaded.WITH_SKILL, skill=Path(file).parent.name)


def _of_project(workspace: Workspace) -> Iterator[Instruction]:
    folder = workspace.path.resolve()
    loaded = _context_files(folder) or [folder / "AGENTS.md"]
    yield from _in_workspace(workspace, loaded, context_file_characters(homes()[0]))
    files = existing(workspace, "*/AGENTS.md", "*/*/AGENTS.md", "*/CLAUDE.md", "*/*/CLAUDE.md")
    for file in files:
        if (sibling := Path(file).with_name("AGENTS.md").as_posix()) == file or sibling not in files:
            cap = cap_in_bytes(workspace, file, _SUBFOLDER_CHARACTERS)
            yield Instruction(file, Loaded.SOMETIMES, cap=cap, refused_for=scanner.refused_for)


def _context_files(folder: Path) -> list[Path]:
    """What is loaded in a folder: only the first kind of file that has any text. The first takes new rules."""
    for path in [*_nearest_own_file(folder), *(folder / name for name in _SHARED_FILES)]:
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
