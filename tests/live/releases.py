"""The nanobot releases that the live tests run, each in an environment of its own. Run this module to install them.

NANOBOT_RELEASE names another release to test as the current one, or `newest`. NANOBOT_INSTALLS moves the environments.
"""

import os
import subprocess
from pathlib import Path

OLD = "0.3.5"  # the last that keeps its chats in files
CURRENT = os.environ.get("NANOBOT_RELEASE", "0.5.0")
_FOLDER = Path(os.environ.get("NANOBOT_INSTALLS") or Path(__file__).parents[2] / "build" / "nanobot").absolute()


def python_of(release):
    return _FOLDER / release / "bin" / "python"


def install():
    for release in (OLD, CURRENT):
        if not python_of(release).exists():
            subprocess.run(["uv", "venv", "--quiet", "--no-project", _FOLDER / release], check=True)
        wanted = ["--upgrade", "nanobot-ai"] if release == "newest" else [f"nanobot-ai=={release}"]
        command = ["uv", "pip", "install", "--quiet", "--python", python_of(release), *wanted, "time-machine"]
        subprocess.run(command, check=True)


if __name__ == "__main__":
    install()
