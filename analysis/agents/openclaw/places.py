"""Where OpenClaw and pi keep their state, and which workspace each OpenClaw agent has."""

import os
import re
from pathlib import Path

from analysis.agents.files import Record, home_folder, read_text
from analysis.agents.values import arguments_of, object_at, text_of
from analysis.workspace import Workspace

# JSON5, a token at a time. Each alternative always matches to its end, so nothing is scanned twice.
_JSON5 = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.)*+"?)|'(?P<quoted>(?:[^'\\]|\\.)*+)'?|(?P<comment>//[^\n]*+|/\*.*?(?:\*/|\Z))"""
    r"|(?P<word>[\w$]++)(?P<colon>[ \t]*+:)?",
    re.DOTALL,
)
_TRAILING_COMMA = re.compile(r",(?=\s*+[}\]])")


def agent_folders(workspace: Workspace | None = None) -> list[Path]:
    """`<state>/agents/<id>` for every profile, and for the state folder that the workspace lies in."""
    home = home_folder("OPENCLAW_HOME", "~")
    states = [home_folder("OPENCLAW_STATE_DIR", str(home / ".openclaw")), *home.glob(".openclaw-*/")]
    if workspace and workspace.path.name.startswith("workspace"):
        states.append(workspace.path.parent)
    return sorted({agent for state in states for agent in state.resolve().glob("agents/*/")})


def pi_folders(workspace: Workspace) -> list[Path]:
    """A folder's name only narrows the search; each header's `cwd` decides."""
    paths = (workspace.path, workspace.path.resolve())
    names = tuple("--" + re.sub(r"[/\\:]", "-", str(path).lstrip("/")) for path in paths)
    sessions = home_folder("PI_CODING_AGENT_DIR", "~/.pi/agent") / "sessions"
    return [folder for folder in sessions.glob("*/") if folder.name.startswith(names)]


def settings_of(agent: Path) -> Record:
    text = read_text(agent.parent.parent / "openclaw.json")
    return arguments_of(_TRAILING_COMMA.sub("", _JSON5.sub(_as_json, text)))


def workspace_of(agent: Path) -> Path:
    agents = object_at(settings_of(agent), "agents")
    listed = agents["list"] if isinstance(agents.get("list"), list) else []
    entries = {str(entry.get("id")): entry for entry in map(object_at, listed)} | object_at(agents, "entries")
    own = object_at(entries, agent.name)
    configured, name = own.get("workspace"), f"workspace-{agent.name}"
    if agent.name == "main" or own.get("default") or list(entries) == [agent.name]:
        shared = object_at(agents, "defaults").get("workspace") or os.environ.get("OPENCLAW_WORKSPACE_DIR")
        configured, name = configured or shared, "workspace"
    return Path(os.path.expanduser(text_of(configured) or agent.parent.parent / name))


def owns(agent: Path, workspace: Workspace) -> bool:
    return workspace_of(agent).resolve() == workspace.path.resolve()


def _as_json(token: re.Match[str]) -> str:
    if token["quoted"] is not None:
        return '"' + token["quoted"].replace("\\'", "'").replace('"', '\\"') + '"'
    if token["colon"]:
        return f'"{token["word"]}":'
    return "" if token["comment"] else token[0]
