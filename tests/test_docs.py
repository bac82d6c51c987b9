"""The manual is checked against the code."""

import json
import re
from pathlib import Path

import pytest

from analysis.logs.agents import AGENTS
from bot.cli import main as cli
from bot.cli.usage.parameters import COMMANDS
from bot.review.typed import DECISIONS
from bot.words.catalogue import LANGUAGES, Catalogue
from store.records.entry import DECISIONS as AUDITED
from tests.support.world import MISLED

ROOT = Path(__file__).parents[1]
OWNERS_PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = sorted(ROOT.glob("docs/reference/*.md"))
ALL_PAGES = [*OWNERS_PAGES, *REFERENCE, ROOT / "CHANGELOG.md"]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.+)", path.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_command_is_documented_with_its_flags():
    lines = page("commands").split("\n")
    for command, parameters in COMMANDS.items():
        flags = [parameter.opts[0] for parameter in parameters]
        [row] = [line for line in lines if line.startswith(f"| `reflect {command}")]
        text = page("commands").partition(row)[2] if command == "init" else row
        assert [flag for flag in flags if flag.startswith("--") and flag not in text] == []


def test_every_command_of_the_bot_is_documented():
    commands = re.findall(r"(?m)^\s*(/\w+)", Catalogue("en")("help"))
    assert "/reflect" in commands
    assert [command for command in commands if f"| `{command}" not in page("commands")] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_typed_decision_is_documented(language):
    documented = set(re.findall(r"`(\w+)[`:]", page("reviewing")))
    say = Catalogue(language)
    assert [act for act in DECISIONS if documented.isdisjoint(say(f"typed-{act}").split())] == []


def test_every_agent_and_verb_of_the_audit_log_is_documented():
    assert [agent for agent in AGENTS if f"`{agent}`" not in page("reference/agents")] == []
    assert [verb for verb in AUDITED if f"`{verb}`" not in page("reference/running")] == []


def test_every_json_field_is_documented(world):
    fields = [*world.opened(*MISLED), *json.loads(world.cli("stats", "--json")[1])]
    assert [field for field in fields if f"`{field}`" not in page("reference/json")] == []


def test_the_readmes_card_is_one_that_the_demo_prints(capsys):
    card = re.search(r"```text\n(.*?)\nApply will", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    assert cli.main(["demo", "--language", "en"]) == 0
    undated = re.compile(r" · last .*")
    assert undated.sub("", card) in undated.sub("", capsys.readouterr().out)


def test_every_guarantee_names_tests_that_exist():
    named = set(re.findall(r"`(test_\w+)`", page("reference/guarantees")))
    defined = set()
    for path in (ROOT / "tests").rglob("test_*.py"):
        defined.update(re.findall(r"def (test_\w+)", path.read_text()))
    assert len(named) > 20
    assert named - defined == set()


def test_every_path_of_the_source_that_is_named_exists():
    named = set()
    for path in ALL_PAGES:
        named.update(re.findall(r"[` ]((?:analysis|bot|store|tests|benchmarks)/[\w./]*)", path.read_text()))
    assert "analysis/propose/choose.py" in named
    assert [name for name in named if not (ROOT / name).exists()] == []


@pytest.mark.parametrize("path", ALL_PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_no_link_is_broken(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text()):
        target = path.parent / file if file else path
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize(("pages", "limit"), [(OWNERS_PAGES, 4000), (REFERENCE, 9000)], ids=["owner", "reference"])
def test_the_manual_stays_short(pages, limit):
    assert sum(len(path.read_text().split()) for path in pages) <= limit
