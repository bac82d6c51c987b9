"""The review in a terminal: single keys, and `$EDITOR` for an edit. From a pipe it takes typed replies."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator

import click
from msgspec.structs import replace

from bot.app.application import App
from bot.cards.card import Act, Action, Button, Card, button
from bot.cards.receipts import Receipt
from bot.review.conversation import Conversation
from bot.terminal.screen import print_blocks, read_line, tell
from bot.words.blocks import paragraph
from store.files.folder import write_private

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
    Act.FILES: "f",
    Act.DISCARD: "x",
    Act.REHEARSE: "p",
    Act.LATER: "l",
    Act.HANDLED: "h",
    Act.LEAVE_OUT: "o",
    Act.UNDO: "u",
    Act.TEACH: "e",
    Act.REVERT: "z",
    Act.CHART: "t",
    Act.HANDOVER: "c",
    Act.ADOPT: "m",
    Act.STOP: "q",
}
_WRITE_KEY = "w"
_ENDS_INPUT = ("", "\x03", "\x04")  # a closed terminal, Ctrl-C and Ctrl-D
_NUMBERED = (Act.REJECT, Act.MOVE, Act.FILES, Act.EVIDENCE, Act.PAUSE)  # where they carry a value


class TerminalReview:
    def __init__(self, app: App) -> None:
        self._app = app
        self._conversation = Conversation(app, "the terminal")
        self._card: Card | None = None  # the one that waits for an answer
        self._other_buttons: dict[str, Button] = {}  # the buttons of the last step's other messages

    async def run(self, start: Action) -> bool:
        """Hold the review until it ends. Return False if it ended because a step could not be stored."""
        cards: AsyncIterator[Card] | None = self._conversation.tap(start)
        while cards:
            await self._show(cards)
            if self._conversation.is_stuck:
                break
            try:
                cards = await self._answer(self._card) if self._card else await self._answer_without_card()
            except (EOFError, KeyboardInterrupt):
                print()
                if self._card:
                    await self._show(self._conversation.tap(Action(Act.STOP, self._card.token)))
                break
        return not self._conversation.is_stuck

    async def _show(self, cards: AsyncIterator[Card]) -> None:
        self._other_buttons = {}
        async for card in cards:
            if card.settles:
                self._card = None
                print_blocks(paragraph(card.decision))
                continue
            print_blocks(card.blocks)
            if card.token and not sys.stdin.isatty():  # there are no keys, so a file is chosen by its name
                tell(*(b.label for row in card.buttons for b in row if b.action.act is Act.MOVE))
            self._card = card if card.token else self._card
            if not (card.token or isinstance(card, Receipt)):  # after a commit, the review may end at once
                self._other_buttons |= _keys(card)
            if card.attachment:
                path = self._app.config.folder.results / card.attachment.name
                write_private(path, card.attachment.data)
                tell(self._app.say("terminal-saved", file=str(path)))

    async def _answer(self, card: Card) -> AsyncIterator[Card]:
        undo = {key: choice for key, choice in self._other_buttons.items() if choice.action.act is Act.UNDO}
        keys = _keys(card) | undo
        if not sys.stdin.isatty():
            return self._conversation.typed(read_line("> "), card.token)
        if _KEYS[Act.APPLY] in keys:  # on a phone it is under Edit, which here opens the editor at once
            keys[_KEYS[Act.FILES]] = button(self._app.say, Act.FILES, card.token)
        labels = {key: choice.label for key, choice in keys.items()}
        if _KEYS[Act.BACK] in keys and _KEYS[Act.TREND] not in keys:  # a question, which takes the owner's words too
            labels = {_WRITE_KEY: self._app.say("terminal-write")} | labels
        is_plain = card.wording is not None and _KEYS[Act.DESCRIBE] not in keys
        can_only_write = is_plain or labels.keys() == {_WRITE_KEY, _KEYS[Act.BACK]}
        key = _WRITE_KEY if can_only_write else await _choose(labels)
        if key != _WRITE_KEY:
            return self._conversation.tap(keys[key].action)
        if card.wording is not None:
            return await self._edit(card)
        return self._conversation.typed(read_line("> "), card.token)

    async def _answer_without_card(self) -> AsyncIterator[Card] | None:
        """Offer what is left when no card is up: an Undo after the last one, or a decided finding's buttons."""
        if not (self._other_buttons and sys.stdin.isatty()):
            return None
        labels = {key: choice.label for key, choice in self._other_buttons.items()}
        key = await _choose(labels | {_KEYS[Act.STOP]: self._app.say("button-stop")})
        return self._conversation.tap(self._other_buttons[key].action) if key in self._other_buttons else None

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
    while (key := (await _next_key()).lower()) not in labels:
        pass
    return key


async def _next_key() -> str:
    """Wait for a key without a thread, since no signal could end one that is waiting."""
    loop, pressed = asyncio.get_running_loop(), asyncio.Event()
    with click.termui.raw_terminal() as terminal:
        loop.add_reader(terminal, pressed.set)
        try:
            await pressed.wait()
        finally:
            loop.remove_reader(terminal)
        key = os.read(terminal, 32).decode(errors="replace")
    if key in _ENDS_INPUT:
        raise EOFError
    return key


def _keys(card: Card) -> dict[str, Button]:
    """Give each of the card's buttons a key. A question's ready answers and the pages get digits."""
    buttons = [choice for row in card.buttons for choice in row if not choice.copies]
    numbered = [choice for choice in buttons if choice.action.act in _NUMBERED and choice.action.value]
    keys = {str(number): choice for number, choice in enumerate(numbered, 1)}
    for choice in buttons:
        if choice not in numbered and choice.action.act in _KEYS:
            keys[_KEYS[choice.action.act]] = choice
    return keys
