"""Which files nanobot loads, and in which sessions."""

import hashlib

import pytest

from analysis.logs.agents.agent import Loaded
from analysis.logs.agents.nanobot.instructions import OLD_TEMPLATES, TEMPLATES
from analysis.logs.calls.transcript import Transcript
from analysis.workspace.instructions import Instructions
from store.sqlite.sessions import Session
from tests.support.formats.nanobot import at_once, connect, store_chat, used
from tests.support.formats.story import folder, write_lines
from tests.support.reading import Reading, instructions_of

START = 1_750_000_000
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


def loaded_at_last_event(workspace, key, records, **metadata):
    always = {"skills/moss/SKILL.md": skill("always: true", name="moss")}
    instructions_of("nanobot", workspace, {"AGENTS.md": "Be brief.", "SOUL.md": "Be kind.", OWN: skill()} | always)
    store_chat(workspace, key, at_once(START, *records, *used("exec", "Exit code: 0", command="ls")), START, **metadata)
    reading = Reading("nanobot", workspace)
    transcript = Transcript(reading.workspace, Session(1, key, START, START, START), reading.events)
    sources = Instructions(reading.workspace).loaded_in(transcript.context_of(reading.events[-1]))
    return {source.instruction.skill or source.file for source in sources}


@pytest.mark.parametrize(("project", "own"), [(".nanobot/workspace", {"AGENTS.md"}), ("garden", set())])
def test_a_chat_in_another_project_has_that_projects_rules(workspace, home, project, own):
    scope = {"project_path": str(home / project)}
    prompt = {"role": "user", "content": "Hello"}
    assert loaded_at_last_event(workspace, "websocket:a", [prompt], workspace_scope=scope) == {"SOUL.md", "moss"} | own


@pytest.mark.parametrize("reads", [[], ["ferns"], ["moss"]])
def test_a_subagent_has_only_the_skills_that_it_reads(workspace, reads):
    records = [record for name in reads for record in used("read_file", "text", path=f"skills/{name}/SKILL.md")]
    assert loaded_at_last_event(workspace, "subagent:1", records, session_type="subagent") == set(reads)


def test_a_skill_that_a_message_names_is_loaded(workspace):
    added = "[Active Skills — instructions for this user turn]\n### Skill: ferns\n\nWater them.\n[/Active Skills]"
    prompt = {"role": "user", "content": f"$ferns now\n\n{added}", "_runtime_context": {"suffix": added}}
    assert "ferns" in loaded_at_last_event(workspace, "websocket:a", [prompt])
