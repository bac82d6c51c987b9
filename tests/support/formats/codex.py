import json

from tests.support.formats.story import Prompt, Reply, Shell, folder, iso, write_lines


def write(home, sessions):
    workspace = folder(home / "project")
    for session in sessions:
        day = home / ".codex" / "sessions" / iso(session.at)[:10].replace("-", "/")
        write_lines(day / f"rollout-{session.name}.jsonl", _records(session, workspace))
    return workspace


def _records(session, workspace):
    meta = {"id": session.name, "cwd": str(workspace), "source": "cli"}
    yield {"timestamp": iso(session.at), "type": "session_meta", "payload": meta}
    for name, at, step in session.timed():
        for kind, payload in _payloads(name, step):
            yield {"timestamp": iso(at), "type": kind, "payload": payload}


def _payloads(name, step):
    match step:
        case Prompt(text):
            yield "event_msg", {"type": "task_started", "turn_id": name}
            yield "event_msg", {"type": "user_message", "message": text}
        case Reply(text):
            content = [{"type": "output_text", "text": text}]
            yield "response_item", {"type": "message", "role": "assistant", "content": content}
        case Shell(command, output, code):
            call = {"call_id": name, "name": "exec_command", "arguments": json.dumps({"cmd": command})}
            yield "response_item", {"type": "function_call", **call}
            result = f"Wall time: 0.1 seconds\nProcess exited with code {code}\nOutput:\n{output}"
            yield "response_item", {"type": "function_call_output", "call_id": name, "output": result}


def line(kind, second=0, **payload):
    return {"timestamp": f"2026-01-05T08:00:{second:02}Z", "type": kind, "payload": payload}


def function_call(call_id, tool, **arguments):
    return line("response_item", type="function_call", name=tool, call_id=call_id, arguments=json.dumps(arguments))


def output(call_id, *parts):
    content = [{"type": "input_text", "text": part} for part in parts]
    return line("response_item", type="function_call_output", call_id=call_id, output=content)
