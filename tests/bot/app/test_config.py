import codecs
import re
import tomllib
from datetime import time
from pathlib import Path

import pytest

from analysis.llm.settings import ModelSettings, RehearsalSettings
from bot.app import config
from bot.app.config.schema import SECTIONS
from bot.cli import main as cli
from store.text.redact import redact

ROOT = Path(cli.__file__).parents[2]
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
        (f"[model]\nprogram = 'claude'\nbase_url = 'u'\n{WORKSPACE}", "Keep one"),
        (f"[model]\nprogram = 'claude'\ntemperature = 3\n{WORKSPACE}", "`model.temperature` is wrong"),
        (f"[model]\nprogram = 'codex'\n{WORKSPACE}", "must be `claude`, or the path to it"),
        (f"[rehearsal]\nbase_url = 'u'\n{WORKSPACE}", "needs the model's `name`"),
        (f"[rehearsal]\ntries = -1\n{WORKSPACE}", "`rehearsal.tries` is wrong"),
        (f"[schedule]\nsummary = '18:00'\n{WORKSPACE}", "such as `sun 18:00`, not `18:00`"),
        (f"[schedule]\nsummary = 'sunny 18:00'\n{WORKSPACE}", "not `sunny 18:00`"),
        (f"[schedule]\nsummary = 'sun 99999999999:00'\n{WORKSPACE}", "not `sun 99999999999:00`"),
        (f"language = 'CS'\n{WORKSPACE}", "Did you mean `cs`?"),
        (f"[telegram]\napi_base = 'localhost:8081'\n{WORKSPACE}", "`telegram.api_base` must be an address"),
        (f"[telegram]\napi_base = 'http://['\n{WORKSPACE}", "`telegram.api_base` must be an address"),
        (f"[telegram]\napi_base = 'http://localhost:99999'\n{WORKSPACE}", "`telegram.api_base` must be an address"),
        ('[workspace]\npath = "w"\n', "with double brackets"),
        ('[[workspace]]\npath = "a\\u0000"\n', "`a\\u0000` cannot be a path"),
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


def test_a_secret_that_the_environment_overrides_is_redacted_too(monkeypatch):
    monkeypatch.setenv("REFLECT_MODEL_API_KEY", "plain words of the environment")
    configured(model={"program": "claude", "api_key": "plain words of the file"})
    assert "words" not in redact("It says plain words of the file.")


def test_a_file_in_the_home_of_an_unknown_user_is_named_as_missing(world):
    result = world.cli("findings", "--config", "~no-such-user/c.toml")
    assert (result.code, "~no-such-user/c.toml`. Run `reflect init`" in result.err) == (2, True)


def configured(**sections):
    return config.validate({"workspace": [{"path": "w"}], **sections}, Path("/c.toml"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [("", None), ("sun 18:00", config.WeeklyTime(6, time(18))), ("Monday  7:05", config.WeeklyTime(0, time(7, 5)))],
)
def test_the_summary_has_a_weekday_and_a_time(text, expected):
    assert configured(schedule={"summary": text}).summary_at == expected


JUDGE = {"base_url": "http://127.0.0.1/judge", "name": "big", "api_key": "key-of-the-judge", "idle_seconds": 7}
AGENT = {"base_url": "http://127.0.0.1/agent", "name": "small"}


@pytest.mark.parametrize(
    ("model", "rehearsal", "expected"),
    [
        (None, {}, None),
        (JUDGE, {"tries": 0}, None),
        (JUDGE | {"temperature": 0}, {}, JUDGE),
        (JUDGE, {"name": "small"}, JUDGE | {"name": "small"}),
        (JUDGE, AGENT, AGENT | {"idle_seconds": 7}),
        ({"program": "claude"}, {}, {"program": "claude"}),
        ({"program": "claude"}, AGENT, AGENT),
        ({"program": "bin/claude"}, {}, {"program": "/bin/claude"}),
        (None, AGENT, AGENT),
    ],
)
def test_which_model_rehearses(model, rehearsal, expected):
    chosen = configured(model=model, rehearsal=rehearsal).rehearsal
    assert chosen == (expected and RehearsalSettings(6, ModelSettings(**expected)))


def test_where_the_file_is_looked_for(home, monkeypatch):
    assert config.ConfigFile.find(None).path.is_relative_to(home)
    (home / "config.toml").write_text("baseURL = 'another program'\n")
    assert config.ConfigFile.find(None).path != home / "config.toml"
    (home / "config.toml").write_text(WORKSPACE)
    assert config.ConfigFile.find(None).path == home / "config.toml"
    monkeypatch.setenv("REFLECT_CONFIG", "/a.toml")
    assert (config.ConfigFile.find(None).path, config.ConfigFile.find("/b.toml").path) == (
        Path("/a.toml"),
        Path("/b.toml"),
    )


def test_the_example_is_valid_and_has_every_key():
    text = (ROOT / "config.example.toml").read_text()
    config.load(ROOT / "config.example.toml")
    table = tomllib.loads(re.sub(r"(?m)^# (?=\w+ = |\[\w+\])", "", text))
    config.validate(table, ROOT / "config.example.toml")
    for name, section in SECTIONS.items():
        given = table[name] if name else table
        assert set(given[0] if name == "workspace" else given) == set(section.__struct_fields__)


def test_a_models_name_may_be_empty_but_not_absent(world):
    codes = []
    for name in ({"name": ""}, {}):
        world.configure(model={"base_url": "http://127.0.0.1:9/v1", **name})
        codes.append(world.cli("findings").code)
    assert codes == [0, 2]


@pytest.mark.parametrize("command", [("import",), ("export", "--against")])
def test_an_unknown_users_home_in_an_argument_is_named(world, command):
    result = world.cli(*command, "~no-such-user/x")
    assert (result.code != 0, "~no-such-user/x" in result.err, "Traceback" in result.err) == (True, True, False)
