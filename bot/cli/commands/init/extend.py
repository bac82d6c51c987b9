"""Adding workspaces to a configuration that exists. Whatever the file holds stays as it is."""

from collections.abc import Sequence
from pathlib import Path

import tomlkit
from tomlkit.items import Array

from analysis.logs.agents.files import read_small
from analysis.logs.workspace import Workspace
from bot.app import config as configs
from bot.cli.commands.init import workspaces
from bot.cli.commands.init.interview import Interview, Table
from bot.terminal.screen import tell
from store.files.folder import write_private, writing
from store.text.clean import decode, encoding_of

_FLAGS_FOR_A_NEW_FILE = ("token", "api_base", "user", "state_dir", "model")


async def add_workspaces(interview: Interview) -> None:
    """Add each `--workspace` that is not watched yet, after the same questions as for a new file."""
    say, path = interview.say, interview.flags.config
    interview.table = configs.read(path)
    watched = interview.config().workspaces if interview.table.get("workspace") else []
    _tell_of_unused_flags(interview)
    entries = _new_entries(interview, watched)
    if not entries:
        return
    workspaces.ask_about_test_sessions(interview, entries)
    workspaces.ask_about_deploys(interview, entries)
    config = interview.config(workspace=[*interview.table.get("workspace", []), *entries])
    _replace(path, _with_entries(read_small(path), entries))
    for entry in entries:
        tell(say("init-added", name=entry["name"], agent=entry["agent"], path=entry["path"], file=str(path)))
    if config.model:
        tell(say("init-added-model", name=config.model.label))
    await workspaces.offer_import(interview, config, config.workspaces[len(watched) :])
    tell(say("init-restart"))


def _tell_of_unused_flags(interview: Interview) -> None:
    """Name the flags that were given but count only for a new file."""
    given = [name for name in _FLAGS_FOR_A_NEW_FILE if getattr(interview.flags, name) not in (None, ())]
    if given:
        tell(interview.say("init-flags-unused", flags=", ".join(f"--{name.replace('_', '-')}" for name in given)))


def _new_entries(interview: Interview, watched: Sequence[Workspace]) -> list[Table]:
    """The `[[workspace]]` entries to add. The owner is told of a folder that is watched already."""
    names = {(workspace.agent, workspace.path.resolve()): workspace.name for workspace in watched}
    places = []
    for agent, folder in map(workspaces.place_of, interview.flags.workspace):
        if name := names.get((agent, folder.resolve())):
            tell(interview.say("init-already-watched", path=str(folder), name=name))
        else:
            places.append((agent, folder))
    return configs.named_entries(places, taken=[workspace.name for workspace in watched])


def _with_entries(data: bytes, entries: Sequence[Table]) -> bytes:
    """Add the entries to a file's bytes, in its encoding and with its line ends."""
    text = decode(data)
    document = tomlkit.parse(text)
    listed = document.get("workspace")
    if isinstance(listed, Array):  # written as `workspace = [{…}]`, which no section may extend
        listed.extend(entries)
        text = document.as_string()
    else:  # as text, because tomlkit would put the entry between the next section and its comment
        addition = ("\n" if text.endswith("\n") else "\n\n") + tomlkit.dumps({"workspace": entries})
        text += addition.replace("\n", "\r\n") if "\r\n" in text else addition
    mark, encoding = encoding_of(data)
    return mark + text.encode(encoding, errors="replace")


def _replace(path: Path, data: bytes) -> None:
    """Write beside the file and rename, so that a full disk cannot cost the owner their configuration."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.new")
    try:
        with writing(path):
            write_private(draft, data)
            draft.chmod(target.stat().st_mode)
            draft.replace(target)
    finally:
        if draft.is_file():
            draft.unlink()
