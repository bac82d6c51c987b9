"""The review in a terminal: single keys, and `$EDITOR` for an edit. From a pipe it takes typed replies."""

import asyncio
import sys
from collections.abc import AsyncIterator

import click

from bot.app import App
from bot.card import Act, Action, Button, Card
from bot.review.conversation import Conversation
from bot.terminal.screen import print_blocks, tell
from store.folder import write_private

_KEYS = {
    Act.APPLY: "a",
    Act.EDIT: "e",
    Act.EVIDENCE: "v",
    Act.TREND: "t",
    Act.SKIP: "s",
    Act.REJECT: "r",
    Act.GOOD_ENOUGH: "g",
    Act.SAME: "y",
    Act.DIFFERENT: "n",
    Act.DESCRIBE: "d",
    Act.BACK: "b",
    Act.UNDO: "u",
    Act.STOP: "q",
}


class TerminalReview:
    def __init__(self, app: App) -> None:
        self._app = app
        self._conversation = Conversation(app, "the terminal")
        self._card: Card | None = None  # the one that waits for an answer
        self._undo: list[Button] = []

    async def run(self) -> None:
        await self._show(self._conversation.tap(Action(Act.REVIEW)))
        while card := self._card:
            await self._show(await self._answer(card))

    async def _show(self, cards: AsyncIterator[Card]) -> None:
        self._undo = []
        async for card in cards:
            if card.settles:
                self._card = None
                continue
            print_blocks(card.blocks)
            self._card = card if card.token else self._card
            self._undo += [button for row in card.buttons for button in row if button.action.act is Act.UNDO]
            if card.attachment:
                path = self._app.config.folder.results / card.attachment.name
                write_private(path, card.attachment.data)
                tell(self._app.say("terminal-saved", file=str(path)))

    async def _answer(self, card: Card) -> AsyncIterator[Card]:
        conversation = self._conversation
        keys = _keys([*(button for row in card.buttons for button in row), *self._undo])
        is_question = "b" in keys
        if sys.stdin.isatty() and card.wording is not None and "d" not in keys:
            return await self._edit(card)
        tell("", "  ".join(f"[{key}] {button.label}" for key, button in keys.items()))
        try:
            if is_question and card.wording is not None and sys.stdin.isatty():
                tell(self._app.say("terminal-editor-key"))
            elif is_question or not sys.stdin.isatty():
                line = await _line()
                button = keys.get(line.strip())
                return conversation.tap(button.action) if button else conversation.typed(line, card.token)
            while (key := (await asyncio.to_thread(click.getchar)).lower()) not in keys:
                if is_question and key == "e":
                    return await self._edit(card)
        except (EOFError, KeyboardInterrupt):
            return conversation.tap(Action(Act.STOP, card.token))
        return conversation.tap(keys[key].action)

    async def _edit(self, card: Card) -> AsyncIterator[Card]:
        try:
            edited = await asyncio.to_thread(click.edit, f"{card.wording}\n", extension=".md")
        except click.ClickException as error:
            tell(self._app.say("editor-failed", cause=error.message), error=True)
            edited = None
        if not edited or edited.strip() in ("", (card.wording or "").strip()):
            return self._conversation.tap(Action(Act.BACK, card.token))
        self._card = Card(card.blocks, card.buttons, token=card.token, wording=edited.rstrip("\n"))  # if it is refused
        return self._conversation.worded(edited)


async def _line() -> str:
    """Waits on the loop, not in a thread, which Ctrl-C could not end."""
    print("> ", end="", flush=True)
    if sys.stdin.isatty():
        loop, ready = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(sys.stdin, ready.set)
        try:
            await ready.wait()
        finally:
            loop.remove_reader(sys.stdin)
    return input()  # noqa: ASYNC250 (the line is there, or comes from a pipe)


def _keys(buttons: list[Button]) -> dict[str, Button]:
    """A question's ready answers are numbered."""
    numbered = [button for button in buttons if button.action.act is Act.REJECT and button.action.value]
    lettered = {_KEYS[button.action.act]: button for button in buttons if button not in numbered}
    return {str(number): button for number, button in enumerate(numbered, 1)} | lettered
