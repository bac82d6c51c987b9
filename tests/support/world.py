"""A nanobot workspace with its logs and repository, and reflect set up to watch it."""

import asyncio
import contextlib
import io
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import tomlkit

from bot.app import config
from bot.app.application import App
from bot.cards.card import Act, Action
from bot.cli.main import main
from bot.review.conversation import Conversation
from bot.words.blocks import Style
from bot.words.catalogue import plain
from store.sqlite import outbox
from tests.support.formats.story import function_call, iso

HOUR, DAY = 3600, 86_400
REFLECT = [str(Path(sys.executable).with_name("reflect"))]
_GIT_OPTIONS = ("-c", "user.name=Owner", "-c", "user.email=owner@localhost", "-c", "maintenance.auto=false")

SKILL = "skills/plants/SKILL.md"
SKILL_TEXT = "---\nname: plants\n---\n\n# Plants\n\nSee what is due with `sh bin/water.sh due`.\n"
AGENTS_TEXT = "# Agent\n\nBe brief.\n"


class Call(NamedTuple):
    tool: str
    arguments: dict
    result: str = "fine"


def sh(command, output="", code=0):
    return Call("exec", {"command": command}, f"{output}\n\nExit code: {code}")


def failing(tool, error, **arguments):
    return Call(tool, arguments, f"Error: {error}\n\n[Analyze the error above and try a different approach.]")


def read(path):
    return Call("read_file", {"path": path}, "some text")


def edit(path, new="b"):
    return Call("edit_file", {"path": path, "old_text": "a", "new_text": new}, "Successfully edited")


WRONG_PATH = sh("sh bin/water.sh due", "sh: 0: cannot open bin/water.sh: No such file", 2)
RIGHT_PATH = sh("sh skills/plants/bin/water.sh due", "basil")
MISLED = (read(SKILL), WRONG_PATH, RIGHT_PATH)
STALE_EDIT = (failing("edit_file", "old_text not found in list.md", path="list.md"), read("list.md"), edit("list.md"))
CLEAN_EDIT = (read("list.md"), edit("list.md"))


def missing_command(name):
    return (sh(f"{name} --list", f"sh: 1: {name}: not found", 127), sh(f"{name}3 --list"))


class Result(NamedTuple):
    code: int
    out: str
    err: str


class World:
    def __init__(self, home):
        self.home = home
        self.path = home / ".nanobot" / "workspace"
        self.state = home / "state"
        self.config_path = home / "config.toml"
        self.table = {
            "timezone": "UTC",
            "state_dir": str(self.state),
            "workspace": [{"name": "home", "path": str(self.path)}],
        }
        self._chats = 0
        self.configure()
        self.write("AGENTS.md", AGENTS_TEXT)
        self.write("SOUL.md", "# Soul\n")
        self.write(SKILL, SKILL_TEXT)
        self.write("skills/plants/bin/water.sh", "echo basil\n")
        self.write(".gitignore", "/*\n!SOUL.md\n!.gitignore\n")  # like nanobot's own
        self.git("init", "-qb", "main", "--template=")
        self.commit("SOUL.md", ".gitignore")

    def configure(self, workspace=None, **sections):
        self.table |= sections
        self.table["workspace"][0] |= workspace or {}
        self.config_path.write_text(tomlkit.dumps(self.table))

    def write(self, file, content):
        (path := self.path / file).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, file):
        return (self.path / file).read_bytes().decode()

    def git(self, *arguments, check=True):
        command = ["git", *_GIT_OPTIONS, *arguments]
        return subprocess.run(command, cwd=self.path, capture_output=True, text=True, check=check).stdout.strip()

    def commit(self, *files, message="by hand"):
        self.git("add", "-f", *files)
        self.git("commit", "-qm", message)

    def snapshot(self):
        return {path: path.read_bytes() for path in self.path.rglob("*") if path.is_file()}

    def log_of(self, key):
        return self.path / "sessions" / f"{key.replace(':', '_')}.jsonl"

    def chat(self, *calls, key=None, ago=None, prompt="Please see to it", reply="There you are."):
        """Adds one turn, by default in a chat of its own and just now. Returns the chat's key."""
        self._chats += 1
        key, start = key or f"telegram:{self._chats}", time.time() - (ago or 0) + self._chats * bool(ago) / 100
        records = [{"role": "user", "content": prompt}]
        for number, (tool, arguments, result) in enumerate(calls):
            records.append(
                {"role": "assistant", "content": "", "tool_calls": [function_call(f"c{number}", tool, **arguments)]}
            )
            records.append({"role": "tool", "tool_call_id": f"c{number}", "name": tool, "content": result})
        records.append({"role": "assistant", "content": reply})
        lines = [json.dumps(record | {"timestamp": iso(start + n / 1e6)}) for n, record in enumerate(records)]
        (log := self.log_of(key)).parent.mkdir(exist_ok=True)
        head = [] if log.exists() else [json.dumps({"_type": "metadata", "key": key})]
        with log.open("a") as file:
            file.write("\n".join([*head, *lines, ""]))
        time.sleep(len(records) / 1e6)
        return key

    def chats(self, count, *calls, **options):
        for _ in range(count):
            self.chat(*calls, **options)

    def cli(self, *arguments):
        with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()) as err:
            code = main(["--config", str(self.config_path), *map(str, arguments)])
        return Result(code, out.getvalue(), err.getvalue())

    def analyse(self, *flags):
        """Returns the open findings."""
        result = self.cli("analyze", *flags)
        assert result.code == 0, result
        return self.findings("open")

    def findings(self, status=None):
        return json.loads(self.cli("findings", "--json", *(["--status", status] if status else [])).out)

    def finding(self, finding_id):
        return next(finding for finding in self.findings() if finding["id"] == finding_id)

    def opened(self, *calls):
        """The one finding that two sessions with these calls open."""
        self.chats(2, *calls, ago=HOUR)
        [finding] = self.analyse()
        return finding

    def within(self, work):
        """Runs `work(app)` in an app of its own, so everything in between has survived a restart."""

        async def run():
            async with App.open(config.load(self.config_path)) as app:
                return await work(app)

        return asyncio.run(run())

    def pushes(self):
        return self.within(lambda app: outbox.waiting(app.db))

    def audit(self):
        return (self.state / "log" / "reflect.log").read_text().splitlines()

    def review(self, name="1"):
        return Owner(self, name).tap_action(Action(Act.REVIEW))


class Owner:
    """Talks to the review with no front end. `text` is all that the last step showed."""

    def __init__(self, world, name):
        self._world, self._name = world, name
        self.cards, self.card = [], None

    @property
    def text(self):
        return "\n".join(plain(block.text) for card in self.cards if not card.settles for block in card.blocks)

    @property
    def diff(self):
        return next(block.text for block in self.card.blocks if block.style is Style.DIFF)

    def action(self, label):
        buttons = [button for card in [*self.cards, self.card] if card for row in card.buttons for button in row]
        return next(button.action for button in buttons if label in button.label)

    def tap(self, label):
        return self.tap_action(self.action(label))

    def tap_action(self, action):
        return self._step(lambda conversation: conversation.tap(action))

    def type(self, text, answering=None):
        token = self.card.token if answering is None and self.card else answering or ""
        return self._step(lambda conversation: conversation.typed(text, token))

    def _step(self, step):
        async def work(app):
            cards = [card async for card in step(Conversation(app, self._name))]
            await asyncio.gather(*(asyncio.all_tasks() - {asyncio.current_task()}))  # what it left to the background
            return cards

        self.cards = self._world.within(work)
        for card in self.cards:
            self.card = None if card.settles else card if card.token else self.card
        return self
