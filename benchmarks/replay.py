"""Replays a folder of logs night by night through the real bot, with an owner who applies every patch.

    uv run python benchmarks/replay.py openclaw FOLDER

FOLDER holds `workspace/` and `sessions/`, and is not changed. Telegram is the tests' stand-in, and there is no model.
The owner reviews on the morning of each push. The agent never saw the patches, so each fix that is said to have worked
is listed with its counts, to be checked against the logs. The exit status is 1 if a finding was pushed twice in a
week, a card closed without a word, or reflect claimed that it could not see.
"""

import argparse
import asyncio
import os
import shutil
import tempfile
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias
from unittest.mock import patch

from harness import configure
from timeline import LEFT_OUT, Timeline

from bot.app import config, nightly
from bot.app.application import App
from bot.telegram.service import serve
from bot.words import describe
from bot.words.catalogue import plain
from store.records.case import Case
from store.records.entry import Verb, Verdict
from store.records.status import Status
from store.seconds import DAY, HOUR, WEEK
from store.sqlite import blindness, outbox
from store.sqlite.cases import live_cases

# Those of the tests' stand-in for Telegram, which has no types.
Api: TypeAlias = Any
Message: TypeAlias = Any
User: TypeAlias = Any

OWNER = 7
MORNING = 7 * HOUR  # by when the night's analysis is due
PATIENCE_SECONDS = 300
CLOSING_SIGNS = ("✅", "☑️")


class Replay:
    """Plays the owner, and notes what they were told."""

    def __init__(self, api: Api, owner: User) -> None:
        self._api = api
        self._owner = owner
        self._open: dict[str, Case] = {}  # as the owner left them
        self._worked: set[str] = set()
        self.faults: list[str] = []
        self.counts: Counter[str] = Counter()

    async def morning(self, path: Path) -> None:
        """Start the bot, let it catch up on the night, and review if it has pushed."""
        shown = {message.id: message.text for message in self._owner.messages}
        async with App.open(config.load(path)) as app:
            bot = asyncio.create_task(serve(app))
            try:
                await self._until_delivered(app)
                changed = [message for message in self._owner.messages if shown.get(message.id) != message.text]
                await self._take_stock(app, changed)
                pushes = [message for message in changed if message.id not in shown]
                self.counts.update(nights=1, pushes=len(pushes), edits=len(changed) - len(pushes))
                if pushes:
                    await asyncio.to_thread(self._review)
                self._open = {case.id: case for case in await live_cases(app.db) if case.status is Status.OPEN}
            finally:
                bot.cancel()
                with suppress(asyncio.CancelledError):
                    await bot

    async def _until_delivered(self, app: App) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while await nightly.night_due(app, time.time()) or _is_at_work("night") or await outbox.waiting(app.db):  # noqa: ASYNC110
                await asyncio.sleep(0.1)

    async def _take_stock(self, app: App, changed: list[Message]) -> None:
        day = f"{datetime.fromtimestamp(time.time(), UTC):%Y-%m-%d}"
        lines = [line for message in changed for line in message.text.split("\n")]
        for blind in (await blindness.by_workspace(app.db)).values():
            self.faults.append(f"{day} {plain(app.say.phrase(blind.cause))}")
        cases = {case.id: case for case in await live_cases(app.db)}
        for case in cases.values():
            title = plain(app.titled(case)).replace("`", "")
            if case.standing.verdict is Verdict.WORKED and case.id not in self._worked:
                self._worked.add(case.id)
                self.counts["worked"] += 1
                print(f"{day} {case.id} worked: {title} · {plain(describe.proof(case, app.say))}")
            if case.id in self._open and case.status is not Status.OPEN:
                self.counts["closed"] += 1
                said = next((line for line in lines if line.startswith(CLOSING_SIGNS) and title in line), "")
                print(f"{day} {case.id} closed: {said or title}")
                if not said:
                    self.faults.append(f"{day} {case.id} closed without a word")
            pushed = [entry.at for entry in case.journal if entry.verb is Verb.ANNOUNCED]
            is_early = len(pushed) > 1 and pushed[-1] > time.time() - HOUR and pushed[-1] - pushed[-2] < WEEK
            if is_early and not case.policy.is_incident:
                self.faults.append(f"{day} {case.id} was pushed twice in a week")

    def _review(self) -> None:
        """Apply each card that has a patch, and skip the others."""
        seen = len(self._owner.messages)
        self._owner.say("/reflect")
        while True:
            card = self._api.wait_until(lambda after=seen: self._next_card(after), "a card", PATIENCE_SECONDS)
            if not _is_card(card):
                return
            seen, label = len(self._owner.messages), "Apply" if _has_button(card, "Apply") else "Skip"
            self.counts[label.lower()] += 1
            self._owner.tap(card, label)

    def _next_card(self, after: int) -> Message | None:
        """The next card among the messages from this one on, or the line that ends the review."""
        for message in self._owner.messages[after:]:
            if _is_card(message) or "Still open" in message.text or "Nothing to review" in message.text:
                return message
        return None


def _has_button(message: Message, label: str) -> bool:
    return any(label in shown for shown in message.labels)


def _is_card(message: Message) -> bool:
    return _has_button(message, "Skip")


def _is_at_work(name: str) -> bool:
    return any(task.get_name() == name for task in asyncio.all_tasks())


def replay(agent: str, folder: Path, scratch: Path, api: Api) -> Replay:
    timeline = Timeline(folder / "sessions")
    workspace = scratch / "agent" / "workspace"
    shutil.copytree(folder / "workspace", workspace, ignore=shutil.ignore_patterns(".git", *LEFT_OUT))
    (logs := workspace.with_name("sessions")).mkdir()
    telegram = {"token": api.token, "api_base": api.url, "allowed_users": [OWNER]}
    path = configure(scratch, agent, workspace.parent, timezone="UTC", telegram=telegram)
    played, written, real_time = Replay(api, api.user(OWNER)), 0.0, time.time
    for day in sorted({int((at - MORNING) // DAY) + 1 for at in timeline.times}):
        morning = day * DAY + MORNING
        timeline.write(logs, written, morning)
        written, shift = morning, morning - real_time()
        with patch("time.time", lambda shift=shift: real_time() + shift):
            asyncio.run(played.morning(path))
    return played


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("agent")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the state and the chat")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary, import_module("tests.support.telegram").BotApi() as api:
        scratch = (arguments.keep or Path(temporary)).resolve()
        os.environ["HOME"] = str(scratch)  # so that no agent of this machine is found
        played = replay(arguments.agent, arguments.folder.resolve(), scratch, api)
        (scratch / "chat.txt").write_text("\n\n".join(message.text for message in api.user(OWNER).messages))
    print(", ".join(f"{name}: {count}" for name, count in played.counts.items()), *played.faults, sep="\n")
    return int(bool(played.faults))


if __name__ == "__main__":
    raise SystemExit(main())
