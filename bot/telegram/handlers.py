"""What each command, tap and message from an owner does. Nobody else gets past `admit`."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from aiogram import Bot, F, Router
from aiogram.exceptions import AiogramError
from aiogram.filters import Command, CommandObject
from aiogram.methods import AnswerCallbackQuery
from aiogram.types import BotCommand, CallbackQuery, Message, TelegramObject
from aiohttp import ClientError

from bot.app.application import App, options_of
from bot.app.nightly import run_analysis
from bot.app.report import conclusion, summary
from bot.cards.card import Act, Action, Card, note
from bot.review.any_time import PAGED
from bot.review.typed import typed_request, words_for
from bot.telegram.chat import Chat
from bot.telegram.client import call
from bot.telegram.delivery import Courier
from bot.telegram.owners import Owners
from bot.telegram.render import Tap
from bot.telegram.retyped import words_in
from bot.words.blocks import paragraph
from bot.words.catalogue import Catalogue
from store import limits
from store.text.clean import decode, folded
from store.text.phrase import Phrase
from store.text.problem import Problem

Handler = Callable[[TelegramObject, dict[str, Any]], Awaitable[Any]]

# Each is a command of its own and a word after /reflect, in every language.
_SUBCOMMANDS = ("list", "jobs", "note", "history", "status", "now")
_FINDING_ID = re.compile(r"[0-9a-f]{5}")
_PROGRESS_SECONDS = 2  # Telegram allows about one message a second in a chat


def menu(say: Catalogue) -> list[BotCommand]:
    """List the commands for Telegram's menu, whose names may hold no diacritics."""
    commands = {"reflect": "reflect", **{name: folded(say(f"typed-{name}")) for name in _SUBCOMMANDS}}
    commands |= {"revert": "revert", "help": "help"}
    return [BotCommand(command=command, description=say(f"menu-{name}")) for name, command in commands.items()]


def router() -> Router:
    routes = Router()
    routes.message.outer_middleware(admit)
    routes.callback_query.outer_middleware(admit)
    routes.message.register(on_help, Command("start", "help", ignore_case=True))
    subcommands = [word for name in _SUBCOMMANDS for word in words_for(name)]
    routes.message.register(on_reflect, Command("reflect", *subcommands, ignore_case=True))
    routes.message.register(on_revert, Command("revert", ignore_case=True))
    routes.message.register(on_file, F.document)
    routes.message.register(on_text, F.text)
    routes.message.register(on_wordless)
    routes.callback_query.register(on_tap, Tap.filter())
    return routes


async def admit(handler: Handler, event: TelegramObject, data: dict[str, Any]) -> None:
    """Pass on only an owner's updates from a private chat. A stranger can do nothing but pair."""
    owners: Owners = data["owners"]
    app: App = data["app"]
    user, place = data.get("event_from_user"), data.get("event_chat")
    if user is None or place is None or place.type != "private":
        return
    if (chat := owners.chats.get(user.id)) is None:
        text = event.text if isinstance(event, Message) else None
        command, _, code = (text or "").partition(" ")
        if command == "/start" and code and await owners.pair(user.id, code.strip()):
            await owners.chats[user.id].show(Card(paragraph(app.say("paired")) + paragraph(app.say("help"))))
            await data["courier"].deliver()
        return
    answering = ""
    if isinstance(event, Message):
        if not event.caption:  # an "ok" under a picture is about the picture
            answering = await chat.answered_by(event)
        event = event.model_copy(update={"text": words_in(event)})  # so that filters and handlers look in one place
    # A tap does not wait for its receipt, or the text that follows it would be handled first.
    receipt = asyncio.create_task(_stop_spinner(data["bot"], event))
    try:
        await handler(event, data | {"chat": chat, "answering": answering})
    except Problem as problem:
        await chat.show(note(app.say.phrase(problem.phrase)))
    finally:
        await receipt


async def _stop_spinner(bot: Bot, event: TelegramObject) -> None:
    if isinstance(event, CallbackQuery):
        with suppress(Problem):  # a late answer must not undo the tap
            await call(bot, AnswerCallbackQuery(callback_query_id=event.id), patient=False, seconds=5)


async def on_help(_: Message, app: App, chat: Chat, courier: Courier) -> None:
    await chat.show(note(app.say("help")))
    await courier.deliver()  # pressing Start is what lets a waiting push through


async def on_reflect(message: Message, command: CommandObject, app: App, chat: Chat, courier: Courier) -> None:
    """Handle `/reflect` and its subcommands. `/reflect note text` and `/note text` are the same."""
    words = (message.text or "").split(maxsplit=1)[1:]
    if command.command.lower() == "reflect":
        words = "".join(words).split(maxsplit=1)
    else:
        words.insert(0, command.command)
    word, rest = folded("".join(words[:1])).removesuffix(":"), "".join(words[1:])
    asked = next((name for name in _SUBCOMMANDS if word in words_for(name)), None)
    if asked == "now":
        app.in_background(f"analysis {message.chat.id} {message.message_id}", _analyse_now(app, chat, courier))
    elif action := _action_for(asked, word, rest):
        await chat.show_all(chat.conversation.tap(action))
    else:
        await chat.show(note(app.say("help")))


def _action_for(subcommand: str | None, word: str, rest: str) -> Action | None:
    if subcommand:
        return Action(Act(subcommand), value=rest if subcommand == Act.NOTE else "")
    if _FINDING_ID.fullmatch(word):
        return Action(Act.OPEN, value=word)
    return typed_request(f"{word} {rest}") if word else Action(Act.REVIEW)


async def on_revert(_: Message, command: CommandObject, chat: Chat) -> None:
    await chat.show_all(chat.conversation.tap(Action(Act.REVERT, value=(command.args or "").strip())))


async def on_text(message: Message, chat: Chat, answering: str) -> None:
    await chat.show_all(chat.conversation.typed(message.text or "", answering))


async def on_wordless(message: Message, app: App, chat: Chat) -> None:
    """Answer a picture, a sticker or a recording. The further pictures of an album and Telegram's notices need none."""
    is_media = message.photo or message.voice or message.sticker or message.video or message.video_note or message.audio
    if (is_media or message.rich_message) and not message.media_group_id:
        await chat.show(note(app.say("only-text")))


async def on_file(message: Message, bot: Bot, chat: Chat) -> None:
    """Take a file's text as a patch's wording. It is the one way to send text that no client alters."""
    assert message.document is not None
    if (message.document.file_size or 0) > 4 * limits.PATCH_CHARACTERS:
        raise Problem("patch-too-long", limit=limits.PATCH_CHARACTERS)
    try:
        content = await bot.download(message.document)
        text = decode(content.read() if content else b"", errors="strict")
    except UnicodeError:
        raise Problem("edit-not-text") from None
    except (AiogramError, ClientError, TimeoutError):
        raise Problem("edit-not-received") from None
    await chat.show_all(chat.conversation.worded(text))


async def on_tap(query: CallbackQuery, callback_data: Tap, app: App, chat: Chat) -> None:
    action = Action(callback_data.act, callback_data.token or "", callback_data.value or "")
    if action.act in PAGED and action.value and query.message:
        await chat.rewrite(query.message.message_id, await PAGED[action.act](app, action.value))
    else:
        await chat.show_all(chat.conversation.tap(action))
    if action.act in (Act.RESTORE, Act.ABANDON) and query.message:  # the push has had its answer
        await chat.rewrite(query.message.message_id, note(app.titled(await app.case(action.token))))


async def _analyse_now(app: App, chat: Chat, courier: Courier) -> None:
    """Run an analysis, with one message that shows its progress and then its result."""
    say = app.say
    progress = shown = say("progress-starting")
    message = await chat.show(note(shown))

    def on_progress(step: Phrase, done: int, total: int) -> None:
        nonlocal progress
        progress = f"{say.phrase(step)} {done + 1}/{total}"

    analysis = asyncio.create_task(run_analysis(app, options_of(app.config), on_progress))
    try:
        while not (await asyncio.wait([analysis], timeout=_PROGRESS_SECONDS))[0]:
            if progress != shown:
                shown = progress
                await chat.rewrite(message, note(shown))
        run, _ = analysis.result()
        result = [conclusion(run, say), *(f"⚠️ {say.trouble(trouble)}" for trouble in run.troubles), *summary(run, say)]
    except Problem as problem:
        result = [say.phrase(problem.phrase)]
    finally:
        analysis.cancel()
        await asyncio.wait([analysis])
    await chat.rewrite(message, note(*result))
    await courier.deliver()
