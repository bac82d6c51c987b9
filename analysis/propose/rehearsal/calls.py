"""A call as text: written out for the model, and read back from its answer."""

from collections.abc import Mapping
from typing import Any

import orjson

from analysis.llm.reply import parse_reply
from analysis.logs.agents.shortening import shorten_arguments
from analysis.logs.agents.targets import TARGET_NAMES, take_target
from analysis.logs.agents.values import arguments_of, command_line
from store.records.event import Event, Kind, Role


def arguments_in(call: Event) -> dict[str, Any]:
    """The call's arguments with its target among them again, under the usual name."""
    others = arguments_of(call.arguments or "{}")
    if not call.target or call.role not in TARGET_NAMES:
        return others
    # The parameter's own name is not stored. The model is shown the one that most agents use, and may answer with any.
    names = TARGET_NAMES[call.role]
    usual_name = "path" if "path" in names else names[0]
    return {usual_name: call.target} | others


def write_call(call: Event) -> str:
    name, arguments = orjson.dumps(call.tool).decode(), orjson.dumps(arguments_in(call)).decode()
    return f'{{"name": {name}, "arguments": {arguments}}}'


def read_call(answer: str, roles: Mapping[str, Role]) -> Event | None:
    """The first call in an answer, if it is a whole call to one of these tools."""
    items = parse_reply(answer, "tool_calls").items
    tool = items[0].get("name") if items else None
    if not isinstance(tool, str) or tool not in roles:
        return None
    arguments, role = dict(arguments_of(items[0].get("arguments"))), roles[tool]
    target = take_target(role, arguments)
    call = Event("", "", 0.0, Kind.CALL, tool=tool, role=role, target=command_line(target))
    call.arguments = shorten_arguments(arguments)
    lacks_command = role is Role.SHELL and not call.target.strip()
    return None if lacks_command else call
