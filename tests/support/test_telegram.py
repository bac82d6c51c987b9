import asyncio
import io

import pytest
from aiogram import Bot, exceptions
from aiogram.client.default import DefaultBotProperties
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.types import BotCommand, BufferedInputFile, ForceReply, InlineKeyboardMarkup
from PIL import Image

from tests.support.telegram import BotApi
from tests.support.telegram_html import parse_html


@pytest.fixture
def api():
    with BotApi() as api:
        yield api


@pytest.fixture
def owner(api):
    return api.user(1)


@pytest.fixture
async def bot(api, owner):
    session = AiohttpSession(api=TelegramAPIServer.from_base(api.url))
    async with await session.create_session():  # aiogram's own close() sleeps for 0.25 s
        yield Bot(api.token, session, DefaultBotProperties(parse_mode="HTML"))


def keyboard(**button):
    return InlineKeyboardMarkup(inline_keyboard=[[{"text": "✅ Apply", **button}]])


def test_html_is_shown_as_telegram_alters_it():
    shown = parse_html(' <pre><code class="language-diff">-\ta &lt b&#39;\r\n&nbsp;</code></pre>\n')
    assert shown.text == "- a < b'\n&nbsp;"
    assert shown.spans == [("pre", 0, len(shown.text), {"language": "diff"})]


@pytest.mark.parametrize(
    ("text", "markup", "description"),
    [
        ("😀" * 4097, None, "message is too long"),
        ("<b></b>" * 5000 + "x", None, "text is too long"),
        ("", None, "message text is empty"),
        ("<b> </b>", None, "text must be non-empty"),
        ("ž<pre><sha></pre>", None, 'Unsupported start tag "sha" at byte offset 7'),
        ("a < b", None, 'Unsupported start tag ""'),
        ("a <b", None, "Unclosed start tag"),
        ("a</b>", None, "Unexpected end tag"),
        ("<b>a</i>", None, 'expected "</b>", found "</i>"'),
        ("<b>a", None, "Can't find end tag"),
        ("a", keyboard(callback_data="ž" * 33), "BUTTON_DATA_INVALID"),
        ("a", keyboard(callback_data="a", style="green"), "button style"),
        ("a", keyboard(copy_text={"text": "a" * 257}), "BUTTON_COPY_TEXT_INVALID"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_bad_message_is_refused_and_recorded(api, bot, owner, text, markup, description):
    with pytest.raises(exceptions.TelegramBadRequest, match=description):
        await bot.send_message(1, text, reply_markup=markup)
    assert [rejection.method for rejection in api.rejected] == ["sendMessage"]
    assert not owner.messages


async def test_length_is_counted_after_parsing(bot, owner):
    await bot.send_message(1, f"<b>{'&lt;' * 4096}</b>", disable_notification=True)
    message = owner.expect("<<<")
    assert (len(message.text), message.silent) == (4096, True)


async def test_a_tap_on_a_stale_copy_reaches_the_bot(api, bot, owner):
    owner.say("/reflect")
    await bot.send_message(1, "SOUL.md <code>USER.md</code>", reply_markup=keyboard(callback_data="apply"))
    card = owner.expect("SOUL")
    stale = card.snapshot()
    await bot.edit_message_text("Applied", chat_id=1, message_id=2)
    assert owner.expect("Applied") is card
    assert (card.buttons, stale.accidental_links) == ([], ["SOUL.md"])

    tap = owner.tap(stale, "Apply")
    command, press = await bot.get_updates()
    assert (command.message.entities[0].type, press.callback_query.data) == ("bot_command", "apply")
    with pytest.raises(exceptions.TelegramBadRequest, match="MESSAGE_TOO_LONG"):
        await press.callback_query.answer("a" * 201)
    await press.callback_query.answer("Done")
    assert tap.wait().text == "Done"
    assert await bot.get_updates(offset=press.update_id + 1) == []


@pytest.mark.parametrize(
    ("message_id", "description"),
    [(1, "not modified"), (2, "can't be edited"), (3, "no text in the message"), (4, "to edit not found")],
)
async def test_edits_that_telegram_refuses(bot, message_id, description):
    await bot.send_message(1, "same")
    await bot.send_message(1, "why?", reply_markup=ForceReply())
    await bot.send_document(1, BufferedInputFile(b"x", "x.txt"))
    with pytest.raises(exceptions.TelegramBadRequest, match=description):
        await bot.edit_message_text("same", chat_id=1, message_id=message_id)


async def test_files_travel_unchanged_both_ways(bot, owner):
    data, picture = b"\r\n\t\xff--\r\n", io.BytesIO()
    Image.new("L", (4, 3)).save(picture, "PNG")
    await bot.send_document(1, BufferedInputFile(data, "změna.patch"), caption="<b>patch</b>")
    await bot.send_photo(1, BufferedInputFile(picture.getvalue(), "chart.png"), caption="chart")
    assert owner.expect("patch").document == ("změna.patch", data)
    assert owner.expect("chart").photo == picture.getvalue()

    owner.upload("rule.md", data)
    [update] = await bot.get_updates()
    assert (await bot.download(update.message.document)).read() == data


async def test_the_older_poll_loses_and_the_newer_wakes_on_an_update(api, bot, owner):
    older = asyncio.create_task(bot.get_updates(timeout=50))
    await asyncio.to_thread(api.wait_for_poll)
    newer = asyncio.create_task(bot.get_updates(timeout=50))
    with pytest.raises(exceptions.TelegramConflictError, match="other getUpdates"):
        await older
    owner.say("ok")
    assert (await asyncio.wait_for(newer, 20))[0].message.text == "ok"


async def test_a_webhook_blocks_polling_until_deleted(api, bot):
    api.webhook = "https://example.invalid/hook"
    assert (await bot.get_webhook_info()).url == api.webhook
    with pytest.raises(exceptions.TelegramConflictError, match="webhook is active"):
        await bot.get_updates()
    await bot.delete_webhook()
    assert await bot.get_updates() == []


async def test_command_names_are_checked(api, bot):
    await bot.set_my_commands([BotCommand(command="reflect", description="Review")])
    with pytest.raises(exceptions.TelegramBadRequest, match="BOT_COMMAND_INVALID"):
        await bot.set_my_commands([BotCommand(command="reflect now", description="Run")])
    assert api.commands == {"": {"reflect": "Review"}}


@pytest.mark.parametrize(
    ("kind", "error"),
    [
        (429, exceptions.TelegramRetryAfter),
        (500, exceptions.TelegramServerError),
        (502, exceptions.ClientDecodeError),
        ("drop", exceptions.TelegramNetworkError),
    ],
)
async def test_an_injected_fault_strikes_once(api, bot, owner, kind, error):
    api.fail_next("sendMessage", kind)
    with pytest.raises(error):
        await bot.send_message(1, "lost")
    await bot.send_message(1, "sent")
    assert ([message.text for message in owner.messages], api.rejected) == (["sent"], [])


@pytest.mark.parametrize(
    ("cause", "error"),
    [
        (lambda api: api.user(1).block(), exceptions.TelegramForbiddenError),
        (lambda api: api.revoke(), exceptions.TelegramUnauthorizedError),
        (lambda api: setattr(api, "offline", True), exceptions.TelegramNetworkError),
    ],
)
async def test_lasting_faults(api, bot, cause, error):
    cause(api)
    with pytest.raises(error):
        await bot.send_chat_action(1, "typing")


def test_a_wait_that_fails_shows_the_chat(owner):
    owner.say("hello")
    with pytest.raises(AssertionError, match=r"(?s)'card'.*#1 user: 'hello'"):
        owner.expect("card", timeout=0)
