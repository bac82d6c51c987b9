from tests.support.formats.story import Prompt, Reply, Shell, folder, write_lines


def write(home, sessions, program=".kimi-code"):
    workspace = folder(home / "project")
    for session in sessions:
        write_wire(home / program, session.name, records_of(session), workDir=str(workspace))
    return workspace


def write_blun(home, sessions):
    return write(home, sessions, ".blun")


def write_wire(root, session, records, agent="main", **state):
    place = root / "sessions" / "wd_project_0123456789ab" / session
    write_lines(place / "state.json", [state])
    return write_lines(place / "agents" / agent / "wire.jsonl", records)


def records_of(session):
    yield {"type": "metadata", "protocol_version": "1.4", "created_at": int(session.at * 1000)}
    for name, at, step in session.timed():
        for record in _records(name, step):
            yield record | {"time": int(at * 1000)}


def message(text, role="user", **fields):
    content = [{"type": "text", "text": text}]
    return {"type": "context.append_message", "message": {"role": role, "content": content, **fields}}


def loop_event(kind, **fields):
    return {"type": "context.append_loop_event", "event": {"type": kind, **fields}}


def _records(name, step):
    match step:
        case Prompt(text):
            yield {"type": "turn.prompt", "input": [{"type": "text", "text": text}], "origin": {"kind": "user"}}
            yield message(text, origin={"kind": "user"})
        case Reply(text):
            yield loop_event("content.part", part={"type": "text", "text": text})
        case Shell(command, output, code):
            yield loop_event("tool.call", stepUuid=name, toolCallId="Bash_0", name="Bash", args={"command": command})
            failure = {"output": f"{output}\nCommand failed with exit code: {code}.", "isError": True}
            yield loop_event("tool.result", toolCallId="Bash_0", result=failure if code else {"output": output})
