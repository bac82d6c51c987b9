"""OpenClaw, and pi, whose entries it shares: in SQLite since 2026.7, before that a file per session."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from analysis.logs.agents.agent import Agent, Instruction, Loaded, cap_in_bytes, existing, skills
from analysis.logs.agents.files import read_object, read_text, walk
from analysis.logs.agents.log import Log
from analysis.logs.agents.openclaw import database, jobs, places
from analysis.logs.agents.openclaw.entries import Origin, Transcript
from analysis.logs.agents.openclaw.tools import TOOL_ERRORS, TOOLS
from analysis.logs.agents.values import object_at, text_of
from analysis.logs.workspace import Workspace

_TRANSCRIPT = re.compile(r"\.jsonl(?:\.(?:reset|deleted)\.[^/]{1,80}|\.zst)?$")
_NOT_A_TRANSCRIPT = (".trajectory.", ".checkpoint.", ".bak", ".migrated")
_BOOTSTRAP = ("SOUL.md", "TOOLS.md", "IDENTITY.md", "USER.md", "HEARTBEAT.md", "MEMORY.md")  # as loaded
_RETIRED = ("TOOLS.md", "HEARTBEAT.md")
_LOADS_RETIRED = ("2026.1.", "2026.2.", "2026.3.")  # the versions that are known to
_TAKES_RULES = ("AGENTS.md", "SOUL.md", "TOOLS.md", "USER.md")
_PI_CONTEXT_FILES = ("AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD")  # only the first loads
_FILE_CHARACTERS = 20_000
_USER_CHARACTERS = 4000  # no setting raises it
_TOTAL_CHARACTERS = 60_000
_SKILL_DEPTH = 6


def find_workspaces() -> Iterator[Path]:
    folders = {places.workspace_of(agent) for agent in places.agent_folders()}
    return (folder for folder in sorted(folders) if folder.is_dir())


def find_logs(workspace: Workspace) -> Iterator[str]:
    if workspace.sessions:
        yield from walk(workspace.sessions, _is_log)
        return
    # Another agent's session may have run here too; its header decides.
    for agent in places.agent_folders(workspace):
        yield from walk(agent / "sessions", _is_log)
        yield from map(str, agent.glob(f"agent/{database.NAME}"))
    for state in jobs.states_of(workspace):
        yield from jobs.find_logs(state)
    for folder in places.pi_folders(workspace):
        yield from walk(folder, _is_log)


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    return _of_openclaw(workspace) if _is_openclaws(workspace) else _of_pi(workspace)


def read(log: Log) -> None:
    path = Path(log.path)
    agent = places.agent_of(path)
    ours = agent is not None and places.owns(agent, log.workspace)
    if jobs.is_history(path):
        jobs.read(log)
    elif path.suffix == ".sqlite":
        database.read(log, ours=ours)
    else:
        log.each_line(Transcript(log, _origin_of(path), ours=ours).entry, append_only=True)


def _origin_of(path: Path) -> Origin:
    """What `sessions.json` says of the session, for as long as it is its key's current one."""
    session = path.name.partition(".jsonl")[0]
    index = path.with_name("sessions.json")
    version = (index.stat().st_mtime_ns, index.stat().st_size) if index.is_file() else None
    if known := _sessions_in(index, version).get(session.partition("-topic-")[0]):
        return Origin(session, *known)
    is_pi = path.parent.name.startswith("--")  # that is how pi names folders
    return Origin(session, is_pi=is_pi, is_deleted=".jsonl.deleted." in path.name)


@lru_cache(maxsize=8)  # it is large, and each log is looked up in it
def _sessions_in(path: Path, _version: object) -> dict[str, tuple[str, str]]:
    """By a session's id, its key and its parent's id."""
    index, sessions = read_object(path), {}
    for key in reversed(index):  # the first key counts
        entry = object_at(index, key)
        parent = object_at(index, text_of(entry.get("spawnedBy"))).get("sessionId")
        sessions[text_of(entry.get("sessionId"))] = key, text_of(parent)
    return sessions


def _shares_database(workspace: Workspace, database: Path) -> bool:
    """Whether the database is that of all the agents' jobs, or another agent's."""
    if database.name == jobs.DATABASE:
        return True
    agent = places.agent_of(database)
    return workspace.sessions is None and not (agent and places.owns(agent, workspace))


def _is_openclaws(workspace: Workspace) -> bool:
    """Whether the workspace is an OpenClaw agent's. Otherwise it is a project of pi's."""
    return bool(places.owners_of(workspace)) or not (places.pi_folders(workspace) or (workspace.path / ".pi").is_dir())


def _of_openclaw(workspace: Workspace) -> Iterator[Instruction]:
    settings, version = {}, ""
    if owners := places.owners_of(workspace):
        settings = places.agent_settings(owners[0])
        version = text_of(object_at(places.settings_of(owners[0].parent.parent), "meta").get("lastTouchedVersion"))
    is_old = version.startswith(_LOADS_RETIRED)
    each = _number(settings.get("bootstrapMaxChars"), _FILE_CHARACTERS)
    left = _number(settings.get("bootstrapTotalMaxChars"), _TOTAL_CHARACTERS)
    for file in ["AGENTS.md", *existing(workspace, *_BOOTSTRAP)]:
        if left <= 0 or (file in _RETIRED and not is_old):
            continue
        characters = min(each, left, _USER_CHARACTERS if file == "USER.md" and not is_old else each)
        yield Instruction(
            file,
            Loaded.SOMETIMES if file in ("MEMORY.md", "HEARTBEAT.md") else Loaded.ALWAYS,
            takes_rules=file in _TAKES_RULES,
            cap=cap_in_bytes(workspace, file, characters),
            not_in_threads="" if file == "AGENTS.md" or is_old else "subagent:",
        )
        left -= min(characters, len(read_text(workspace.path / file)))
    yield from skills(workspace, "skills", ".agents/skills", depth=_SKILL_DEPTH)


def _of_pi(workspace: Workspace) -> Iterator[Instruction]:
    present = existing(workspace, *_PI_CONTEXT_FILES)
    yield Instruction(present[0] if present else "AGENTS.md", takes_rules=True)
    for file in existing(workspace, ".pi/APPEND_SYSTEM.md", ".pi/SYSTEM.md"):
        yield Instruction(file, takes_rules=True)
    yield from skills(workspace, ".pi/skills", ".agents/skills", depth=_SKILL_DEPTH)


def _number(setting: object, default: int) -> int:
    return setting if type(setting) is int and setting > 0 else default


def _is_log(name: str) -> bool:
    is_transcript = _TRANSCRIPT.search(name) and not any(part in name for part in _NOT_A_TRANSCRIPT)
    return bool(is_transcript) or name in (database.NAME, jobs.DATABASE)


AGENT = Agent(
    "openclaw",
    find_logs,
    read,
    instructions,
    TOOLS,
    find_workspaces,
    tool_errors=TOOL_ERRORS,
    own_tools=("cron", "gateway", "message", "sessions_send", "sessions_spawn", "subagents"),
    path_setting="tools.exec.pathPrepend",
    optional_notes=("MEMORY.md", "HEARTBEAT.md", "BOOTSTRAP.md", "heartbeat-state.json"),
    reloads_every_turn=_is_openclaws,
    shares_database=_shares_database,
    scheduler=jobs.SCHEDULER,
)
