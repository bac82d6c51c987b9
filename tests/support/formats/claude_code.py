import re

from tests.support.formats.story import Prompt, Reply, Shell, folder, iso, write_lines


def write(home, sessions):
    workspace = folder(home / "project")
    logs = home / ".claude" / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(workspace))
    for session in sessions:
        write_lines(logs / f"{session.name}.jsonl", _records(session, workspace))
    return workspace


def _records(session, workspace):
    for name, at, step in session.timed():
        for role, block in _blocks(name, step):
            yield {
                "type": role,
                "uuid": f"{name}-{role}",
                "sessionId": session.name,
                "cwd": str(workspace),
                "timestamp": iso(at),
                "message": {"role": role, "content": [block]},
            }


def _blocks(name, step):
    match step:
        case Prompt(text):
            yield "user", {"type": "text", "text": text}
        case Reply(text):
            yield "assistant", {"type": "text", "text": text}
        case Shell(command, output, code):
            yield "assistant", {"type": "tool_use", "id": name, "name": "Bash", "input": {"command": command}}
            content = f"Exit code {code}\n{output}" if code else output
            yield "user", {"type": "tool_result", "tool_use_id": name, "content": content, "is_error": bool(code)}
