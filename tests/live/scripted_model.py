"""The model behind a real agent. It answers each known prompt with the next step of that prompt's script."""

import json
import re
import uuid
from typing import NamedTuple

from tests.support.loopback import LoopbackService

RUNNING = "<the newest running command>"


class Use(NamedTuple):
    tool: str
    arguments: dict


class Refusal(NamedTuple):
    status: int
    message: str


def run(command, **options):
    """A command whose result comes with its call, however busy the machine is."""
    return Use("exec", {"command": command, "yield_time_ms": 30_000} | options)


def start(command, **options):
    """A command with nanobot's default wait, which a slow one outlasts."""
    return Use("exec", {"command": command} | options)


def read(path):
    return Use("read_file", {"path": path})


WAIT = Use("exec_session", {"session_id": RUNNING, "until_exit": True})


class ScriptedModel(LoopbackService):
    """A step is a `Use`, a `Refusal`, the closing text, or a function that makes one of those from the request."""

    def __init__(self):
        self.scripts = {}  # by words in the prompt
        self.requests = []  # those that offered tools

    def system_prompt(self, cue):
        """The system prompt of the newest turn whose prompt has these words."""
        return _text(self._request(cue)["messages"][0])

    def instructions(self, cue):
        """That system prompt, and the prompt with what nanobot added to it."""
        request = self._request(cue)
        return f"{_text(request['messages'][0])}\n{_turn(request)[0]}"

    def serve(self, exchange):
        if not exchange.path.endswith("/chat/completions"):
            exchange.respond(404, {})
            return
        request = json.loads(exchange.body)
        step = self._step(request)
        if isinstance(step, Refusal):
            exchange.respond(step.status, {"error": {"message": step.message, "code": step.status}})
            return
        choice = {"index": 0, "finish_reason": "tool_calls" if isinstance(step, Use) else "stop"}
        choice["delta" if request.get("stream") else "message"] = _message(step, request)
        usage = {"prompt_tokens": 1000, "completion_tokens": 10, "total_tokens": 1010}
        answer = {"id": "answer", "created": 0, "model": request["model"], "choices": [choice], "usage": usage}
        if request.get("stream"):
            events = f"data: {json.dumps(answer)}\n\ndata: [DONE]\n\n"
            exchange.respond(200, events.encode(), {"Content-Type": "text/event-stream"})
        else:
            exchange.respond(200, answer)

    def _request(self, cue):
        return next(request for request in reversed(self.requests) if cue in _turn(request)[0])

    def _step(self, request):
        if not request.get("tools"):  # a title, a summary, or the closing words at the iteration limit
            return "That is as far as I got."
        self.requests.append(request)
        prompt, taken = _turn(request)
        for cue, steps in self.scripts.items():
            if cue in prompt and taken < len(steps):
                return steps[taken](request) if callable(steps[taken]) else steps[taken]
        return "Done."


def _turn(request):
    """The newest prompt, and how many steps have followed it."""
    prompt, taken = "", 0
    for message in request["messages"]:
        if message["role"] == "user":
            prompt, taken = _text(message), 0
        elif message["role"] == "assistant":
            taken += 1
    return prompt, taken


def _text(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n".join(block.get("text", "") for block in content)


def _message(step, request):
    if not isinstance(step, Use):
        return {"role": "assistant", "content": step}
    arguments = json.dumps(step.arguments)
    if RUNNING in arguments:
        results = "\n".join(_text(message) for message in request["messages"] if message["role"] == "tool")
        arguments = arguments.replace(RUNNING, ["none", *re.findall(r"session_id: (\w+)", results)][-1])
    function = {"name": step.tool, "arguments": arguments}
    call = {"index": 0, "id": f"call_{uuid.uuid4().hex}", "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}
