import gc
import os

import pytest
from hypothesis import HealthCheck, settings

import bot.telegram  # noqa: F401  (as in the bot, it must come before aiogram)
from store.text.redact import recognise_in_files
from tests.support.claude_code import hide_the_real_one
from tests.support.model import ModelServer
from tests.support.telegram import BotApi
from tests.support.world import World

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

collect_ignore = ["live"]  # they install real agents, so they run only when asked for: `pytest tests/live`

_OTHERS = ("REFLECT_", "XDG_", "GIT_", "HERMES_", "KIMI_", "BLUN_", "OPENCLAW_", "PI_", "CODEX_", "CLAUDE_", "LC_")
_MEMORY_FOLDER = "/dev/shm"  # on a disk, small files and `fsync` take a sixth of the tests' time


def pytest_configure():
    gc.set_threshold(50_000)  # as the `reflect` command does
    if _can_hold_tests(_MEMORY_FOLDER):
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", _MEMORY_FOLDER)


def _can_hold_tests(folder):
    """Whether the folder is there, has room, and lets scripts run."""
    if not os.access(folder, os.W_OK):
        return False
    disk = os.statvfs(folder)
    return disk.f_bavail * disk.f_frsize > 2**30 and not disk.f_flag & os.ST_NOEXEC


@pytest.fixture(autouse=True)
def home(tmp_path, tmp_path_factory, monkeypatch):
    """Every test runs in an empty home folder, where git has no identity and no `claude` can be found."""
    hide_the_real_one(monkeypatch, tmp_path_factory)
    for name in [name for name in os.environ if name.startswith(_OTHERS) or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    (path := tmp_path / "home").mkdir()
    for name, value in {"HOME": path, "TMPDIR": tmp_path, "LANG": "C.UTF-8", "GIT_CONFIG_NOSYSTEM": 1}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.chdir(path)
    recognise_in_files(None)  # it would know the secrets of the test before
    return path


@pytest.fixture
def world(home):
    return World(home)


@pytest.fixture
def api():
    with BotApi() as server:
        yield server


@pytest.fixture
def model(world, monkeypatch):
    """A model server that the world is configured to use."""
    monkeypatch.setattr("analysis.llm.endpoint.client.BACKOFF_SECONDS", 0)
    with ModelServer() as server:
        world.configure(model={"base_url": server.url, "name": "local", "context_tokens": 8192})
        world.configure(rehearsal={"tries": 0})
        yield server
