"""The demo's workspace: seventeen invented days of a household agent, in nanobot's own format."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

import orjson

from analysis.logs.workspace import Workspace
from store.files.folder import write_private

Call = tuple[str, dict[str, Any], str]  # the tool, its arguments, its result
Chat = tuple[str, list[Call], str]  # the prompt, the calls, the reply

_FILES = {
    "AGENTS.md": "# Agent instructions\n\nRun the household. Be brief.\n\n## Notes\n\n- Keep lists in `notes/`.\n",
    "notes/shopping.md": "# Shopping\n\n- oat milk\n- lemons\n",
    "skills/plants/SKILL.md": (
        "---\nname: plants\ndescription: Which plants need water.\n---\n\n"
        "# Plants\n\nSee what is due with `sh scripts/water.sh due`.\n"
    ),
    "skills/remind/SKILL.md": "---\nname: remind\n---\n\n# Reminders\n\nKeep them with `remind.py` in this folder.\n",
    "skills/plants/scripts/water.sh": "echo 'basil: today'\n",
}
_USAGE = "usage: remind.py {add,list}"
_FAILED = "\n\n[Analyze the error above and try a different approach.]"
_WRONG_PATH: Call = (
    "exec",
    {"command": "sh scripts/water.sh due"},
    "STDERR:\nsh: 0: cannot open scripts/water.sh: No such file\n\nExit code: 2",
)
_READ_LIST: Call = ("read_file", {"path": "notes/shopping.md"}, _FILES["notes/shopping.md"])


def _plants(tries: int) -> Chat:
    skill: Call = ("read_file", {"path": "skills/plants/SKILL.md"}, _FILES["skills/plants/SKILL.md"])
    works: Call = ("exec", {"command": "sh skills/plants/scripts/water.sh due"}, "basil: today\n\nExit code: 0")
    return "Which plants need water?", [skill, *[_WRONG_PATH] * tries, works], "The basil, today."


def _shopping(item: str) -> Chat:
    change = {"path": "notes/shopping.md", "old_text": "- lemons", "new_text": f"- lemons\n- {item}"}
    return f"Add {item} to the list", [_READ_LIST, ("edit_file", change, "Successfully edited")], f"Added {item}."


def _reminder(text: str, at: str, guess: str, error: str) -> Chat:
    def run(arguments: str, output: str, status: int = 0) -> Call:
        return "exec", {"command": f"python3 skills/remind/remind.py {arguments}"}, f"{output}\n\nExit code: {status}"

    calls = [
        ("read_file", {"path": "skills/remind/SKILL.md"}, _FILES["skills/remind/SKILL.md"]),
        run(f'{guess} "{text}" {at}', f"{_USAGE}\nremind.py: error: {error}", 2),
        run("add --help", "usage: remind.py add --at AT --text TEXT"),
        run(f'add --at {at} --text "{text}"', "Saved."),
    ]
    return f"Remind me at {at} to {text}", calls, "I will."


def _trains(station: str) -> Chat:
    refused: Call = ("mcp_rail_departures", {"station": station}, f"Error: HTTP 401 Unauthorized{_FAILED}")
    return f"When is the next train from {station}?", [refused], "The timetable will not answer me."


def _search(word: str) -> Chat:
    return f"Any notes on {word}?", [("exec", {"command": f"grep -ri {word} notes"}, "\nExit code: 1")], "None."


# One chat for each day, oldest first. Three mistakes recur among chats that go well.
_DAYS: list[Chat] = [
    *(_shopping("rice"), _search("taxes"), _plants(1)),
    _reminder("call the vet", "9:30", "create", "invalid choice: 'create'"),
    *(_trains("Beroun"), _search("insurance"), _plants(2), _shopping("tea"), _trains("Kolín")),
    _reminder("take out the bins", "19:00", "add", "the following arguments are required: --at, --text"),
    *(_plants(1), _search("dentist"), _shopping("eggs"), _trains("Tábor")),
    _reminder("book the sauna", "8:15", "new", "invalid choice: 'new'"),
    *(_search("passport"), _plants(1)),
]


def write_sample(workspace: Workspace) -> None:
    """Write the instruction files, and a log whose last chat was yesterday evening."""
    for name, text in _FILES.items():
        write_private(workspace.path / name, text)
    evening = datetime.now(workspace.zone).replace(hour=18, minute=2, tzinfo=None)
    records: list[dict[str, Any]] = [{"_type": "metadata", "key": "telegram:1001"}]
    for day, chat in enumerate(_DAYS):
        days_ago = len(_DAYS) - day
        minutes_earlier = 37 * (days_ago - 1) % 300  # so that the chats are not all at the same hour
        start = evening - timedelta(days=days_ago, minutes=minutes_earlier)
        for step, record in enumerate(_records(chat)):
            records.append(record | {"timestamp": (start + timedelta(seconds=step)).isoformat()})
    log = b"".join(orjson.dumps(record) + b"\n" for record in records)
    write_private(workspace.path / "sessions" / "telegram_1001.jsonl", log)


def _records(chat: Chat) -> Iterator[dict[str, Any]]:
    prompt, calls, reply = chat
    yield {"role": "user", "content": prompt}
    for number, (tool, arguments, result) in enumerate(calls):
        function = {"name": tool, "arguments": orjson.dumps(arguments).decode()}
        yield {"role": "assistant", "content": "", "tool_calls": [{"id": f"call_{number}", "function": function}]}
        yield {"role": "tool", "tool_call_id": f"call_{number}", "name": tool, "content": result}
    yield {"role": "assistant", "content": reply}
