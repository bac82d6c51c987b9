"""The names of Codex's tools."""

from store.records.event import Role

SCRIPT = "exec"
PATCH = "apply_patch"

TOOLS = {
    "exec_command": Role.SHELL,
    "shell_command": Role.SHELL,
    "shell": Role.SHELL,
    "local_shell": Role.SHELL,
    PATCH: Role.EDIT,
    "write_stdin": Role.POLL,
    "wait_agent": Role.POLL,
    "wait": Role.POLL,
}
