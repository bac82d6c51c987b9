import os
import tempfile

import pytest

from tests.live import releases
from tests.live.scripted_model import ScriptedModel


def pytest_configure():
    os.environ["PYTEST_DEBUG_TEMPROOT"] = tempfile.gettempdir()  # nanobot refuses to read any file under /dev/shm


def pytest_sessionstart(session):
    if not hasattr(session.config, "workerinput"):  # once, and not in each of xdist's workers
        releases.install()


@pytest.fixture
def scripted():
    """The agent's model. The `model` fixture is reflect's own."""
    with ScriptedModel() as server:
        yield server
