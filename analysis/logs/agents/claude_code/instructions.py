"""The files that Claude Code loads."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from analysis.logs.agents.agent import Instruction, Loaded, existing, skills
from analysis.logs.agents.files import read_text
from analysis.logs.workspace import Workspace

_SHARED = ("CLAUDE.md", ".claude/CLAUDE.md")
_LOCAL = "CLAUDE.local.md"
_COMMANDS = ".claude/commands"
_IMPORT = re.compile(r"(?<!\S)@([\w./-]+)")
_IMPORT_DEPTH = 4


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    for file in [*(existing(workspace, *_SHARED) or [_fallback(workspace.path)]), *existing(workspace, _LOCAL)]:
        yield Instruction(file, takes_rules=True)
        yield from map(Instruction, _imports(workspace.path, file))
    for file in existing(workspace, ".claude/rules/**/*.md"):
        front_matter = read_text(workspace.path / file).partition("\n---")[0]
        scoped = front_matter.startswith("---") and "\npaths:" in front_matter
        yield Instruction(file, Loaded.SOMETIMES if scoped else Loaded.ALWAYS)
    for file in existing(workspace, "[!.]*/CLAUDE.md", "[!.]*/*/CLAUDE.md"):
        yield Instruction(file, Loaded.SOMETIMES)
    named = list(skills(workspace, ".claude/skills"))
    yield from named
    for file in existing(workspace, f"{_COMMANDS}/**/*.md"):
        name = file.removeprefix(f"{_COMMANDS}/").removesuffix(".md").replace("/", ":")
        if all(skill.skill != name for skill in named):  # a skill takes the place of a command with its name
            yield Instruction(file, Loaded.WITH_SKILL, skill=name)


def _fallback(project: Path) -> str:
    """The home for a rule in a project with no CLAUDE.md.

    Each AGENTS.md from here upwards is loaded only while none of those folders has a file of Claude's own. So
    creating a CLAUDE.md would switch them off.
    """
    folders = [project.resolve(), *project.resolve().parents]
    own = {folder / name for folder in folders for name in (*_SHARED, _LOCAL)}
    own.discard(Path.home().resolve() / ".claude" / "CLAUDE.md")  # the user's, which belongs to no project
    has_agents_file = any(os.path.isfile(folder / "AGENTS.md") for folder in folders)
    return "AGENTS.md" if has_agents_file and not any(map(os.path.isfile, own)) else "CLAUDE.md"


def _imports(project: Path, file: str) -> list[str]:
    """The files that `file` imports with `@path`, and those that they import."""
    found, latest = [file], [file]
    for _ in range(_IMPORT_DEPTH):
        importers, latest = latest, []
        for importer in importers:
            for name in _imported_names(read_text(project / importer)):
                path = os.path.normpath(Path(importer).parent / name.rstrip("."))
                if path not in found and os.path.isfile(project / path):
                    found.append(path)
                    latest.append(path)
        latest = [path for path in latest if not path.startswith(("..", "/"))]
    return found[1:]


def _imported_names(markdown: str) -> Iterator[str]:
    """An `@path` in code or in a comment is no import."""
    if "@" not in markdown:
        return
    from markdown_it import MarkdownIt  # slow to load, and seldom needed

    for block in MarkdownIt().parse(markdown):
        for piece in block.children or ():
            if piece.type == "text":
                yield from _IMPORT.findall(piece.content)
