import codecs
import re
import tomllib
from pathlib import Path

import pytest

from bot import cli, config

ROOT = Path(cli.__file__).parents[1]
WORKSPACE = '[[workspace]]\npath = "w"\n'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"langauge = 'cs'\n{WORKSPACE}", "`langauge`. Did you mean `language`?"),
        (f"[analysis]\nwindow_day = 3\n{WORKSPACE}", "Did you mean `analysis.window_days`?"),
        (f"window_days = 3\n{WORKSPACE}", "Did you mean `analysis.window_days`?"),
        (f"{WORKSPACE}timezone = 'UTC'\n", "Move `timezone` above"),
        (f"{WORKSPACE}agent = 'claude'\n", "Did you mean `claude-code`?"),
        (f"timezone = 'Europe/Praha'\n{WORKSPACE}", "Did you mean `Europe/Prague`?"),
        (f"[analysis]\nwindow_days = -1\n{WORKSPACE}", "`analysis.window_days` is wrong"),
        (f"[telegram]\nallowed_users = 'me'\n{WORKSPACE}", "`telegram.allowed_users` is wrong"),
        (f"[schedule]\nanalysis = '25:00'\n{WORKSPACE}", "not `25:00`"),
        (f"[model]\nname = 'm'\n{WORKSPACE}", "base_url"),
        (f"language = 'CS'\n{WORKSPACE}", "Did you mean `cs`?"),
        (WORKSPACE * 2, "two workspaces are named `w`"),
        ("", "needs a `[[workspace]]`"),
        ("language = “en”\n", "line 1"),
        (f"language = 'cs'\nfoo = 1\n{WORKSPACE}", "klíč `foo` neexistuje"),
    ],
)
def test_a_fault_is_named(world, text, said):
    world.config_path.write_text(text)
    result = world.cli("findings")
    assert result.code == 2
    assert said in result.err
    assert str(world.config_path) in result.err


@pytest.mark.parametrize(
    "form", [lambda text: codecs.BOM_UTF8 + text.encode(), lambda text: text.replace("\n", "\r\n").encode("utf-16")]
)
def test_a_file_from_windows_reads_the_same(world, form):
    clean = config.load(world.config_path)
    world.config_path.write_bytes(form(world.config_path.read_text()))
    assert config.load(world.config_path) == clean


def test_the_environment_wins_and_paths_start_at_the_file(tmp_path, monkeypatch):
    (path := tmp_path / "c.toml").write_text(f"[telegram]\ntoken = '1:file'\n{WORKSPACE}")
    monkeypatch.setenv("REFLECT_TELEGRAM_TOKEN", "1:from-the-environment")
    loaded = config.load(path)
    assert (loaded.telegram.token, loaded.workspaces[0].path) == ("1:from-the-environment", tmp_path / "w")


def test_where_the_file_is_looked_for(home, monkeypatch):
    assert config.locate(None).is_relative_to(home)
    (home / "config.toml").write_text("baseURL = 'another program'\n")
    assert config.locate(None) != home / "config.toml"
    (home / "config.toml").write_text(WORKSPACE)
    assert config.locate(None) == home / "config.toml"
    monkeypatch.setenv("REFLECT_CONFIG", "/a.toml")
    assert (config.locate(None), config.locate("/b.toml")) == (Path("/a.toml"), Path("/b.toml"))


def test_the_example_is_valid_and_has_every_key():
    text = (ROOT / "config.example.toml").read_text()
    config.load(ROOT / "config.example.toml")
    table = tomllib.loads(re.sub(r"(?m)^# (?=\w+ = |\[\w+\])", "", text))
    config.validate(table, ROOT / "config.example.toml")
    for name, section in config.SECTIONS.items():
        given = table[name] if name else table
        assert set(given[0] if name == "workspace" else given) == set(section.__struct_fields__)
