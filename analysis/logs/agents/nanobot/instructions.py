"""Which of a workspace's files nanobot loads, and when."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import replace

from analysis.logs.agents.agent import Instruction, Loaded, existing, skills
from analysis.logs.agents.files import Record, read_text
from analysis.logs.agents.nanobot import places
from analysis.logs.agents.values import arguments_of, object_at, text_of, texts_in, yaml_object
from analysis.logs.workspace import Workspace

# The SHA-256 of stock files, stripped. nanobot skips a file while it equals the stock one of the installed release.
TEMPLATES = {
    "AGENTS.md": "1ddee2c80297760e26546036e54b7eb2bed869c8bf09ac4c55e9637492882081",
    "USER.md": "4a69b5be617ad5a182d7411d76e3c42ed6483e3c737308f481d64c6e3ccc89c1",
    "memory/MEMORY.md": "d22710640c228b702c0d8d36196040ed56a734c13ca69afd14cb5888c894bb76",
}
OLD_TEMPLATES = {"AGENTS.md": "b5d3a9f71da9ae2f28a431ed3edb32a622b56d9b7501aa8ae75dad87ea692dfd"}  # 0.3.0 to 0.3.5

_SUBAGENTS = "subagent:"  # their prompt has only a list of the skills
_FRONT_MATTER = re.compile(r"---\s*\n(.*?)\n---", re.DOTALL)
_SKILL_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    is_new = places.keeps_database(workspace)
    stock = _is_template(workspace, "AGENTS.md", is_new)
    yield Instruction(
        "AGENTS.md", takes_rules=True, wakes_template=stock, not_in_threads=_SUBAGENTS, not_elsewhere=True
    )
    # Dream, the memory consolidator, rewrites these, and would lose a new rule.
    for file in existing(workspace, "SOUL.md", "USER.md", "memory/MEMORY.md"):
        stock = _is_template(workspace, file, is_new)
        yield Instruction(file, is_rewritten=True, wakes_template=stock, not_in_threads=_SUBAGENTS)
    for file in existing(workspace, "HEARTBEAT.md"):
        yield Instruction(file, Loaded.SOMETIMES, thread="heartbeat")
    for skill in _skills(workspace, is_new):
        if _is_always_on(read_text(workspace.path / skill.file)):
            yield replace(skill, loaded=Loaded.ALWAYS, not_in_threads=_SUBAGENTS)
        else:
            yield skill


def _is_template(workspace: Workspace, file: str, is_new: bool) -> bool:
    digest = hashlib.sha256(read_text(workspace.path / file).strip().encode()).hexdigest()
    return digest == TEMPLATES.get(file) or (not is_new and digest == OLD_TEMPLATES.get(file))


def _skills(workspace: Workspace, is_new: bool) -> Iterator[Instruction]:
    """The skills that are switched on. From 0.4.0 the project's shadow the workspace's."""
    disabled = places.agent_setting(places.data_folder_of(workspace), "disabled_skills")
    taken = set(texts_in(disabled))
    for skill in skills(workspace, ".agents/skills") if is_new else ():
        if skill.skill not in taken and _meets_standard(skill.skill, read_text(workspace.path / skill.file)):
            taken.add(skill.skill)
            yield replace(skill, not_elsewhere=True)
    yield from (skill for skill in skills(workspace, "skills") if skill.skill not in taken)


def _meets_standard(name: str, text: str) -> bool:
    """Whether a project's skill has the name and the description without which nanobot ignores it."""
    fields = _front_matter(text)
    is_described = bool(text_of(fields.get("description")).strip())
    return is_described and fields.get("name") == name and bool(_SKILL_NAME.fullmatch(name))


def _is_always_on(text: str) -> bool:
    """Whether the skill asks to be, and has what it requires. If we do not see that, only the logs show it loaded."""
    if "always" not in text.partition("\n---")[0]:
        return False
    fields = _front_matter(text)
    metadata = arguments_of(fields.get("metadata"))
    own = object_at(metadata.get("nanobot", metadata.get("openclaw")))
    requires = object_at(own, "requires")
    has_programs = all(map(shutil.which, texts_in(requires.get("bins"))))
    has_variables = all(map(os.environ.get, texts_in(requires.get("env"))))
    return bool(own.get("always") or fields.get("always")) and has_programs and has_variables


def _front_matter(text: str) -> Record:
    found = _FRONT_MATTER.match(text)
    return yaml_object(found[1]) if found else {}
