"""The demo's workspace: seventeen invented days of a household agent, in nanobot's own format."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

import orjson

from analysis.logs.workspace import Workspace
from bot.words.catalogue import Catalogue, plain
from store.files.folder import write_private

Call = tuple[str, dict[str, Any], str]  # the tool, its arguments, its result
Chat = tuple[str, list[Call], str]  # the prompt, the calls, the reply

_USAGE = "usage: remind.py {add,list}"
_FAILED = "\n\n[Analyze the error above and try a different approach.]"
_WRONG_PATH: Call = (
    "exec",
    {"command": "sh scripts/water.sh due"},
    "STDERR:\nsh: 0: cannot open scripts/water.sh: No such file\n\nExit code: 2",
)


class _Household:
    """The sample's files and chats, in the owner's language."""

    def __init__(self, say: Catalogue) -> None:
        self._say = say
        words = self._words
        self.files = {
            "AGENTS.md": (
                f"# {words('agents-title')}\n\n{words('agents-text')}\n\n"
                f"## {words('notes-title')}\n\n- {words('notes-text')}\n"
            ),
            "notes/shopping.md": f"# {words('shopping-title')}\n\n- {words('milk')}\n- {words('lemons')}\n",
            "skills/plants/SKILL.md": (
                f"---\nname: plants\ndescription: {words('plants-description')}\n---\n\n"
                f"# {words('plants-title')}\n\n{words('plants-text')}\n"
            ),
            "skills/remind/SKILL.md": (
                f"---\nname: remind\n---\n\n# {words('remind-title')}\n\n{words('remind-text')}\n"
            ),
            "skills/plants/scripts/water.sh": f"echo '{words('plants-output')}'\n",
        }

    def days(self) -> list[Chat]:
        """One chat for each day, oldest first. Three mistakes recur among chats that go well."""
        shopping, search, plants, trains = self._shopping, self._search, self._plants, self._trains
        return [
            *(shopping("rice"), search("taxes"), plants(1)),
            self._reminder("vet", "9:30", "create", "invalid choice: 'create'"),
            *(trains("Beroun"), search("insurance"), plants(2), shopping("tea"), trains("Kolín")),
            self._reminder("bins", "19:00", "add", "the following arguments are required: --at, --text"),
            *(plants(1), search("dentist"), shopping("eggs"), trains("Tábor")),
            self._reminder("sauna", "8:15", "new", "invalid choice: 'new'"),
            *(search("passport"), plants(1)),
        ]

    def _words(self, key: str, **values: str) -> str:
        return plain(self._say(f"sample-{key}", **values))

    def _chat(self, topic: str, calls: list[Call], **values: str) -> Chat:
        return self._words(f"{topic}-prompt", **values), calls, self._words(f"{topic}-reply", **values)

    def _read(self, path: str) -> Call:
        return "read_file", {"path": path}, self.files[path]

    def _plants(self, tries: int) -> Chat:
        output = f"{self._words('plants-output')}\n\nExit code: 0"
        works: Call = ("exec", {"command": "sh skills/plants/scripts/water.sh due"}, output)
        return self._chat("plants", [self._read("skills/plants/SKILL.md"), *[_WRONG_PATH] * tries, works])

    def _shopping(self, key: str) -> Chat:
        item, last = self._words(key), f"- {self._words('lemons')}"
        change = {"path": "notes/shopping.md", "old_text": last, "new_text": f"{last}\n- {item}"}
        calls = [self._read("notes/shopping.md"), ("edit_file", change, "Successfully edited")]
        return self._chat("shopping", calls, item=item)

    def _reminder(self, key: str, at: str, guess: str, error: str) -> Chat:
        def run(arguments: str, output: str, status: int = 0) -> Call:
            command = f"python3 skills/remind/remind.py {arguments}"
            return "exec", {"command": command}, f"{output}\n\nExit code: {status}"

        text = self._words(key)
        calls = [
            self._read("skills/remind/SKILL.md"),
            run(f'{guess} "{text}" {at}', f"{_USAGE}\nremind.py: error: {error}", 2),
            run("add --help", "usage: remind.py add --at AT --text TEXT"),
            run(f'add --at {at} --text "{text}"', "Saved."),
        ]
        return self._chat("remind", calls, at=at, text=text)

    def _trains(self, station: str) -> Chat:
        refused: Call = ("mcp_rail_departures", {"station": station}, f"Error: HTTP 401 Unauthorized{_FAILED}")
        return self._chat("trains", [refused], station=station)

    def _search(self, key: str) -> Chat:
        word = self._words(key)
        return self._chat("search", [("exec", {"command": f"grep -ri {word} notes"}, "\nExit code: 1")], word=word)


def write_sample(workspace: Workspace, say: Catalogue) -> None:
    """Write the instruction files, and a log whose last chat was yesterday evening."""
    household = _Household(say)
    days = household.days()
    for name, text in household.files.items():
        write_private(workspace.path / name, text)
    evening = datetime.now(workspace.zone).replace(hour=18, minute=2, tzinfo=None)
    records: list[dict[str, Any]] = [{"_type": "metadata", "key": "telegram:1001"}]
    for day, chat in enumerate(days):
        days_ago = len(days) - day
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
