"""The review in a terminal: single keys, and `$EDITOR` for an edit. From a pipe it takes typed replies."""

import asyncio
import sys
from collections.abc import AsyncIterator

import click
from msgspec.structs import replace

from bot.app import App
from bot.card import Act, Action, Button, Card, paragraph
from bot.review.conversation import Conversation
from bot.terminal.screen import print_blocks, read_line, tell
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
_WRITE_KEY = "w"


class TerminalReview:
    def __init__(self, app: App) -> None:
        self._app = app
        self._conversation = Conversation(app, "the terminal")
        self._card: Card | None = None  # the one that waits for an answer
        self._undo: dict[str, Button] = {}

    async def run(self) -> bool:
        """Returns whether the review could be stored. One that cannot ends there."""
        cards: AsyncIterator[Card] | None = self._conversation.tap(Action(Act.REVIEW))
        while cards:
            await self._show(cards)
            if self._conversation.is_stuck:
                break
            try:
                cards = await self._answer(self._card) if self._card else await self._last_chance()
            except (EOFError, KeyboardInterrupt):
                print()
                if self._card:
                    await self._show(self._conversation.tap(Action(Act.STOP, self._card.token)))
                break
        return not self._conversation.is_stuck

    async def _show(self, cards: AsyncIterator[Card]) -> None:
        self._undo = {}
        async for card in cards:
            if card.settles:
                self._card = None
                print_blocks(paragraph(card.decision))
                continue
            if card.wording is None or not sys.stdin.isatty():  # else the editor shows it
                print_blocks(card.blocks)
            self._card = card if card.token else self._card
            self._undo |= _keys(card, only=Act.UNDO)
            if card.attachment:
                path = self._app.config.folder.results / card.attachment.name
                write_private(path, card.attachment.data)
                tell(self._app.say("terminal-saved", file=str(path)))

    async def _answer(self, card: Card) -> AsyncIterator[Card]:
        keys = _keys(card) | self._undo
        if not sys.stdin.isatty():
            return self._conversation.typed(read_line("> "), card.token)
        labels = {key: button.label for key, button in keys.items()}
        if _KEYS[Act.BACK] in keys:  # a question, which may also be answered in the owner's own words
            labels = {_WRITE_KEY: self._app.say("terminal-write")} | labels
        key = _WRITE_KEY if labels.keys() == {_WRITE_KEY, _KEYS[Act.BACK]} else await _choose(labels)
        if key != _WRITE_KEY:
            return self._conversation.tap(keys[key].action)
        return (
            await self._edit(card)
            if card.wording is not None
            else self._conversation.typed(read_line("> "), card.token)
        )

    async def _last_chance(self) -> AsyncIterator[Card] | None:
        """The last card's rejection can be undone like any other."""
        if not (self._undo and sys.stdin.isatty()):
            return None
        labels = {key: button.label for key, button in self._undo.items()}
        key = await _choose(labels | {_KEYS[Act.STOP]: self._app.say("button-stop")})
        return self._conversation.tap(self._undo[key].action) if key in self._undo else None

    async def _edit(self, card: Card) -> AsyncIterator[Card]:
        try:
            edited = await asyncio.to_thread(click.edit, f"{card.wording}\n", extension=".md")
        except click.ClickException as error:
            tell(self._app.say("editor-failed", cause=error.message), error=True)
            edited = None
        if not edited or edited.strip() in ("", (card.wording or "").strip()):
            return self._conversation.tap(Action(Act.BACK, card.token))
        self._card = replace(card, wording=edited.rstrip("\n"))  # to go on from, if it is refused
        return self._conversation.worded(edited)


async def _choose(labels: dict[str, str]) -> str:
    choices = [f"[{key}] {label}" for key, label in labels.items()]
    tell("", *("  ".join(choices[start : start + 4]) for start in range(0, len(choices), 4)))
    while (key := (await asyncio.to_thread(click.getchar)).lower()) not in labels:
        pass
    return key


def _keys(card: Card, only: Act | None = None) -> dict[str, Button]:
    """A question's ready answers are numbered."""
    buttons = [button for row in card.buttons for button in row if only in (None, button.action.act)]
    numbered = [button for button in buttons if button.action.token and button.action.value]
    lettered = {_KEYS[button.action.act]: button for button in buttons if button not in numbered}
    return {str(number): button for number, button in enumerate(numbered, 1)} | lettered
