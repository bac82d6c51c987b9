"""Where OpenClaw and pi keep their state, and which workspace each OpenClaw agent has."""

import os
import re
from pathlib import Path

from analysis.logs.agents.files import Record, home_folder, read_text
from analysis.logs.agents.values import arguments_of, object_at, objects_in, text_of
from analysis.logs.workspace import Workspace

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
    """pi's session folders that may be this workspace's. The name only narrows it; each header's `cwd` decides."""
    paths = (workspace.path, workspace.path.resolve())
    names = tuple("--" + re.sub(r"[/\\:]", "-", str(path).lstrip("/")) for path in paths)
    sessions = home_folder("PI_CODING_AGENT_DIR", "~/.pi/agent") / "sessions"
    return [folder for folder in sessions.glob("*/") if folder.name.startswith(names)]


def settings_of(state: Path) -> Record:
    text = read_text(state / "openclaw.json")
    return arguments_of(_TRAILING_COMMA.sub("", _JSON5.sub(_as_json, text)))


def agent_settings(agent: Path) -> Record:
    """The settings of one agent, over the defaults for all."""
    settings = settings_of(agent.parent.parent)
    return object_at(settings, "agents", "defaults") | object_at(_entries(settings), agent.name)


def default_agent(state: Path) -> str:
    entries = _entries(settings_of(state))
    marked = [name for name in entries if object_at(entries, name).get("default")]
    if marked:
        return marked[0]
    return next(iter(entries)) if len(entries) == 1 else "main"


def workspace_of(agent: Path) -> Path:
    state = agent.parent.parent
    settings = settings_of(state)
    own = text_of(object_at(_entries(settings), agent.name).get("workspace"))
    shared = text_of(object_at(settings, "agents", "defaults").get("workspace"))
    if own:
        return Path(os.path.expanduser(own))
    if agent.name == default_agent(state):
        return Path(os.path.expanduser(shared or os.environ.get("OPENCLAW_WORKSPACE_DIR") or state / "workspace"))
    beside, inside = state / f"workspace-{agent.name}", Path(os.path.expanduser(shared), agent.name)
    # Older versions ignore the shared folder for further agents.
    return inside if shared and (inside.is_dir() or not beside.is_dir()) else beside


def owns(agent: Path, workspace: Workspace) -> bool:
    return workspace_of(agent).resolve() == workspace.path.resolve()


def owners_of(workspace: Workspace) -> list[Path]:
    return [agent for agent in agent_folders(workspace) if owns(agent, workspace)]


def cannot_tell_owner(log: Path) -> bool:
    """Whether the settings name no owner and let no stranger write. OpenClaw then calls even the owner a non-owner."""
    agent = agent_of(log)
    settings = settings_of(agent.parent.parent) if agent else {}
    if not settings or object_at(settings, "commands").get("ownerAllowFrom"):
        return False
    return not _lets_anyone_in(settings.get("channels"))


def agent_of(log: Path) -> Path | None:
    """The folder of the agent that keeps this log, if it is in its usual place."""
    return next((folder for folder in log.parents[:3] if folder.parent.name == "agents"), None)


def _lets_anyone_in(settings: object) -> bool:
    """Whether any channel, or any account of one, takes direct messages from all."""
    if not isinstance(settings, dict):
        return False
    if "open" in (settings.get("dmPolicy"), object_at(settings, "dm").get("policy")):
        return True
    return any(map(_lets_anyone_in, settings.values()))


def _entries(settings: Record) -> Record:
    """Each configured agent's settings by its id. Older versions keep them in a list."""
    agents = object_at(settings, "agents")
    return {str(entry.get("id")): entry for entry in objects_in(agents.get("list"))} | object_at(agents, "entries")


def _as_json(token: re.Match[str]) -> str:
    if token["quoted"] is not None:
        return '"' + token["quoted"].replace("\\'", "'").replace('"', '\\"') + '"'
    if token["colon"]:
        return f'"{token["word"]}":'
    return "" if token["comment"] else token[0]
