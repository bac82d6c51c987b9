"""The manual is checked against the code."""

import re
from pathlib import Path

from analysis.logs.agents import AGENTS
from bot.cli import main as cli
from tests.support.world import MISLED

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def test_every_command_flag_and_agent_is_documented():
    for command, flags in cli.COMMANDS.items():
        assert f"`reflect {command}" in page("commands")
        assert [flag for flag in flags if flag.startswith("--") and flag not in page("commands")] == []
    assert [agent for agent in AGENTS if f"`{agent}`" not in page("agents")] == []


def test_every_json_field_is_documented(world):
    assert [field for field in world.opened(*MISLED) if f"`{field}`" not in page("commands")] == []


def test_every_guarantee_names_tests_that_exist():
    named = set(re.findall(r"`(test_\w+)`", page("guarantees")))
    defined = {
        name for path in (ROOT / "tests").rglob("test_*.py") for name in re.findall(r"def (test_\w+)", path.read_text())
    }
    assert len(named) > 20
    assert named - defined == set()


def test_no_link_is_broken():
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        assert [
            link for link in re.findall(r"\]\((?!http)([^)#]+)", path.read_text()) if not (path.parent / link).exists()
        ] == []
