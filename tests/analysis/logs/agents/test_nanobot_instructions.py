"""Which files nanobot loads, and in which sessions."""

import hashlib

import pytest

from analysis.logs.agents.agent import Loaded
from analysis.logs.agents.nanobot.instructions import OLD_TEMPLATES, TEMPLATES
from tests.support.formats.nanobot import connect
from tests.support.formats.story import folder, write_lines
from tests.support.reading import instructions_of

OWN, PROJECTS = "skills/ferns/SKILL.md", ".agents/skills/ferns/SKILL.md"


@pytest.fixture
def workspace(home):
    return folder(home / ".nanobot" / "workspace")


def skill(*lines, name="ferns"):
    return "\n".join(["---", f"name: {name}", "description: Care for ferns", *lines, "---", "Water them."])


def test_files_that_dream_rewrites_take_no_rules(workspace):
    found = instructions_of("nanobot", workspace, ["SOUL.md", "USER.md", "memory/MEMORY.md"])
    assert {file: found[file].takes_rules for file in found if found[file].takes_rules} == {"AGENTS.md": True}
    assert len(found) == 4


@pytest.mark.parametrize(
    ("text", "upgraded", "skipped"),
    [("Old\r\n", False, True), ("Old\n", True, False), ("New\n", True, True), ("New\n- Be brief.\n", True, False)],
)
def test_only_the_installed_releases_template_is_skipped(workspace, monkeypatch, text, upgraded, skipped):
    monkeypatch.setitem(OLD_TEMPLATES, "AGENTS.md", hashlib.sha256(b"Old").hexdigest())
    monkeypatch.setitem(TEMPLATES, "AGENTS.md", hashlib.sha256(b"New").hexdigest())
    if upgraded:
        connect(workspace).close()
    assert instructions_of("nanobot", workspace, {"AGENTS.md": text})["AGENTS.md"].wakes_template is skipped


@pytest.mark.parametrize(
    ("text", "upgraded", "loaded"), [(skill(), True, PROJECTS), (skill(), False, OWN), (skill(name="moss"), True, OWN)]
)
def test_a_projects_valid_skill_shadows_the_workspaces(workspace, text, upgraded, loaded):
    if upgraded:
        connect(workspace).close()
    assert list(instructions_of("nanobot", workspace, {OWN: skill(), PROJECTS: text})) == ["AGENTS.md", loaded]


@pytest.mark.parametrize(
    ("lines", "always"),
    [
        (["always: true"], True),
        (["always: false"], False),
        (['metadata: {"nanobot": {"always": true}}'], True),
        (["metadata:", "  openclaw:", "    always: true"], True),
        (["""metadata: '{"nanobot": {"always": true}}'"""], True),
        (['metadata: {"clawdbot": {"always": true}}'], False),
        (["always: true", 'metadata: {"nanobot": {"requires": {"bins": ["sh"], "env": ["HOME"]}}}'], True),
        (["always: true", 'metadata: {"nanobot": {"requires": {"bins": ["no-such-program"]}}}'], False),
        (["always: true", 'metadata: {"nanobot": {"requires": {"env": ["NO_SUCH_VARIABLE"]}}}'], False),
        (["always: true", "broken: [yaml"], False),
    ],
)
def test_which_skills_are_always_loaded(workspace, lines, always):
    found = instructions_of("nanobot", workspace, {OWN: skill(*lines)})[OWN]
    assert found.loaded is (Loaded.ALWAYS if always else Loaded.WITH_SKILL)


def test_a_disabled_skill_is_not_loaded(workspace):
    write_lines(workspace.parent / "config.json", [{"agents": {"defaults": {"disabledSkills": ["ferns"]}}}])
    assert list(instructions_of("nanobot", workspace, {OWN: skill("always: true")})) == ["AGENTS.md"]
