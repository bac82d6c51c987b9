"""Which of its arguments a call is about. An event keeps that one apart, as its target."""

from analysis.logs.agents.files import Record
from store.records.event import Role

TARGET_NAMES = {
    Role.SHELL: ("command", "cmd"),
    Role.SKILL: ("skill", "name"),
    Role.READ: ("file_path", "path"),
    Role.EDIT: ("file_path", "path", "notebook_path"),
    Role.SEARCH: ("path", "file_path"),
}


def take_target(role: Role, arguments: Record) -> object:
    """Remove and return the argument that the call is about."""
    for name in TARGET_NAMES.get(role, ()):
        if name in arguments:
            return arguments.pop(name)
    return ""
