from tests.support.formats.story import Prompt, Reply, Shell, folder, function_call, iso, write_lines


def write(home, sessions):
    workspace = folder(home / ".nanobot" / "workspace")
    for session in sessions:
        write_lines(workspace / "sessions" / f"telegram_{session.name}.jsonl", _records(session))
    return workspace


def _records(session):
    yield {"_type": "metadata", "key": f"telegram:{session.name}", "created_at": iso(session.at)}
    for name, at, step in session.timed():
        stamp = {"timestamp": iso(at)}
        match step:
            case Prompt(text):
                yield stamp | {"role": "user", "content": text}
            case Reply(text):
                yield stamp | {"role": "assistant", "content": text}
            case Shell(command, output, code):
                call = function_call(name, "exec", command=command)
                yield stamp | {"role": "assistant", "content": "", "tool_calls": [call]}
                yield stamp | {"role": "tool", "tool_call_id": name, "content": f"{output}\n\nExit code: {code}"}


def write_chat(workspace, key, records):
    write_lines(
        workspace / "sessions" / f"{key.replace(':', '_')}.jsonl", [{"_type": "metadata", "key": key}, *records]
    )


def at_once(at, *records):
    """A turn as old versions save it: all its records are stamped together."""
    return [record | {"timestamp": iso(at + index / 1e5)} for index, record in enumerate(records)]
