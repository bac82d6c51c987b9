"""Running the real `reflect` command on a folder of logs."""

import subprocess
import sys
from pathlib import Path

import tomlkit

REFLECT = str(Path(sys.executable).with_name("reflect"))


def configure(scratch: Path, agent: str, folder: Path, **sections: object) -> Path:
    """`folder` holds `workspace/` and `sessions/`, or either. The state goes into `scratch`."""
    workspace = folder / "workspace" if (folder / "workspace").is_dir() else scratch / "workspace"
    workspace.mkdir(parents=True, exist_ok=True)
    logs = {"sessions": str(folder / "sessions")} if (folder / "sessions").is_dir() else {}
    table = {"state_dir": "state", "workspace": [{"name": "measured", "agent": agent, "path": str(workspace), **logs}]}
    scratch.mkdir(parents=True, exist_ok=True)
    (config := scratch / "config.toml").write_text(tomlkit.dumps(table | sections))
    return config


def reflect(config: Path, *arguments: str) -> str:
    return subprocess.run(
        [REFLECT, "--config", config, *arguments], stdout=subprocess.PIPE, text=True, check=True
    ).stdout
