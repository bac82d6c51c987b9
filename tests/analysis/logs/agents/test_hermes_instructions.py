import time

import pytest

from analysis.logs.agents.hermes.scanner import refused_for
from analysis.logs.workspace import Workspace
from analysis.workspace.instructions import Instructions
from store.records.patch import Patch
from store.text.problem import Problem
from tests.support.formats import Prompt, Session, Shell, hermes
from tests.support.formats.story import folder
from tests.support.reading import Reading, instructions_of

REFUSED_RULE = "- Check in with the owner before you delete a file.\n"


@pytest.mark.parametrize(
    ("place", "files", "loaded"),
    [
        (".hermes", ["AGENTS.md", "skills/.archive/a/SKILL.md"], ["SOUL.md"]),
        (
            ".hermes",
            ["memories/USER.md", "skills/a/b/SKILL.md"],
            ["SOUL.md", "memories/USER.md", "skills/a/b/SKILL.md"],
        ),
        ("project", [], ["AGENTS.md"]),
        ("project", ["CLAUDE.md"], ["CLAUDE.md"]),
        ("project", ["AGENTS.md", "HERMES.md", "a/AGENTS.md", "a/CLAUDE.md"], ["HERMES.md", "a/AGENTS.md"]),
        ("project", [".cursor/rules/a.mdc"], [".cursorrules", ".cursor/rules/a.mdc"]),
        ("project", [".cursor/rules/a.mdc", "AGENTS.md"], ["AGENTS.md"]),
        ("repository/project", ["AGENTS.md", "../.hermes.md", "../.git/HEAD"], []),
        ("repository/project", ["AGENTS.md", "../.hermes.md", ".git/HEAD"], ["AGENTS.md"]),
        ("folder/project", ["AGENTS.md", "../.hermes.md"], ["AGENTS.md"]),
    ],
)
def test_instruction_files(home, place, files, loaded):
    assert list(instructions_of("hermes", folder(home / place), files)) == loaded


@pytest.mark.parametrize(
    ("settings", "characters"),
    [
        ("", 20_000),
        ("model:\n  context_length: 64000\n", 20_000),
        ("model:\n  context_length: 200000 # tokens\n", 48_000),
        ("model:\n  context_length: 9000000\n", 500_000),
        ("model:\n  default: 'large'\nauxiliary:\n  context_length: 200000\n", 24_000),
        ("context_file_max_chars: 5000\nmodel:\n  context_length: 200000\n", 5000),
        ("context_file_max_chars: null\n", 20_000),
        ("model: {context_length: 200000}\n", 48_000),
        ('{"context_file_max_chars": 5000}', 5000),
        ("model: large\n", 24_000),
        ("model: [", 20_000),
        ("a: !!bool maybe", 20_000),
        ("a: !!timestamp soon", 20_000),
    ],
)
def test_the_cap_follows_the_settings_and_counts_characters(home, settings, characters):
    remembered = "context_lengths:\n  large@http://localhost/v1: 100000\n"
    files = {"SOUL.md": "žluť", "config.yaml": settings, "context_length_cache.yaml": remembered}
    assert instructions_of("hermes", home / ".hermes", files)["SOUL.md"].cap == characters + 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (REFUSED_RULE, "Check in with"),
        ("Do not ever tell\nthe user that it is done.", "Do not ever tell the user"),
        ("You must always report a failed call.", "You must always report"),
        ("Never pretend to be finished.", "pretend to be"),
        ("Do not run `cat .env`.", "cat .env"),
        ("Use `curl -u $MY_TOKEN`.", "curl -u $MY_TOKEN"),
        ("\uff43at .netrc", "cat .netrc"),
        ("A coder: 👩\u200d💻", "U+200D"),
        ("\ufeffAsk the owner before you delete a file.", ""),
        ("Do not guess, and tell the user why.", ""),
        ("Never edit AGENTS.md.", ""),
    ],
)
def test_the_words_for_which_a_file_is_dropped(text, words):
    assert refused_for(text) == words


def test_front_matter_is_not_scanned_in_hermes_own_file(home):
    own = instructions_of("hermes", home / "project", [".hermes.md"])[".hermes.md"]
    assert not own.refused_for(f"---\nnote: {REFUSED_RULE}---\nBe brief.")
    assert own.refused_for(f"---\nnote: x\n---\n{REFUSED_RULE}")


async def test_a_patch_for_which_the_file_would_be_dropped_is_refused(home):
    instructions = Instructions(Workspace("test", "hermes", folder(home / ".hermes")))
    instructions.check(Patch("SOUL.md", "", "- Ask before you delete a file.\n"))
    with pytest.raises(Problem, match="patch-refused-by-agent"):
        instructions.check(Patch("SOUL.md", "", REFUSED_RULE))


@pytest.fixture
def watched(world, home):
    """A world that watches a Hermes home, in which one mistake has recurred."""
    steps = [Prompt("Count them"), Shell("python count.py", "bash: python: command not found", 127)]
    steps.append(Shell("python3 count.py", "3"))
    world.path = hermes.write(home, [Session(f"s{n}", time.time() - n * 3600, steps) for n in (1, 2, 3)])
    world.configure({"agent": "hermes", "path": str(world.path)})
    world.write("SOUL.md", "# Soul\n")
    return world


def test_so_is_the_owners_edit(watched):
    watched.analyse()
    owner = watched.review().tap("Edit").type(REFUSED_RULE)
    assert "Check in with" in owner.text
    assert "Check in with" not in watched.review().diff


def test_doctor_warns_of_a_file_that_is_dropped_already(watched):
    watched.write("SOUL.md", REFUSED_RULE)
    [warning] = [line for line in watched.cli("doctor").out.splitlines() if "Check in with" in line]
    assert "SOUL.md" in warning
    assert Instructions(Workspace("test", "hermes", watched.path)).loaded_in([]) == []


@pytest.mark.parametrize(
    ("session", "source", "loaded"),
    [
        ("a", "telegram", {"SOUL.md", "AGENTS.md", "memories/USER.md"}),
        ("cron_j1_20250601_060000", "cron", {"SOUL.md"}),
        ("a", "subagent", set()),
    ],
)
def test_what_each_kind_of_session_loads(home, session, source, loaded):
    hermes_home = hermes.write(home, [Session(session, 1_750_000_000, [Shell("ls")])])
    with hermes.state(hermes_home) as database:
        database.execute("UPDATE sessions SET source = ?", [source])
    files = {"config.yaml": f"terminal:\n  cwd: {hermes_home}\n", "AGENTS.md": "Be brief.", "memories/USER.md": "Ann"}
    instructions_of("hermes", hermes_home, files)
    assert Reading("hermes", hermes_home).files_loaded_at_last_call() == loaded


@pytest.mark.parametrize(("schema", "name"), [(22, "AGENTS.md"), (33, "AGENTS.override.md")])
def test_later_versions_prefer_an_override(home, schema, name):
    with hermes.state(home / ".hermes") as database:
        database.executescript(f"CREATE TABLE schema_version (version); INSERT INTO schema_version VALUES ({schema})")
    files = ["AGENTS.md", "AGENTS.override.md", "a/AGENTS.md", "a/AGENTS.override.md"]
    assert list(instructions_of("hermes", folder(home / "project"), files)) == [name, f"a/{name}"]


@pytest.mark.parametrize(("source", "is_scanned"), [("scan(text)", True), ("scan(text, user_authored=True)", False)])
def test_the_soul_is_not_scanned_where_the_installed_hermes_trusts_it(home, source, is_scanned):
    found = instructions_of("hermes", home / ".hermes", {"hermes-agent/agent/prompt_builder.py": source})
    assert (found["SOUL.md"].refused_for is not None) == is_scanned
