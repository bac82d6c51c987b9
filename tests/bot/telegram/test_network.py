"""Proxies and a self-hosted Bot API server, all on loopback."""

import asyncio
import base64
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import pytest

from bot.app.config import Telegram, UsageProblem
from bot.telegram.client import connect, username_of
from store.text.problem import Problem


@asynccontextmanager
async def proxy_to(api, *, refusing=False):
    """Speaks HTTP and SOCKS5, and leads only to `api`. Yields its address, and the first words of each client."""
    heard, relays = [], []

    async def copy(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        relays.append(asyncio.current_task())
        heard.append(first := await reader.read(65536))
        if refusing:
            writer.close()
            return
        if first.startswith(b"\x05"):
            writer.write(b"\x05\x00")
            await reader.read(300)
            writer.write(b"\x05\x00\x00\x01" + bytes(6))
            first = b""
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", urlsplit(api.url).port)
        far_writer.write(first)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", heard
        await asyncio.gather(*relays)


@pytest.mark.parametrize(
    ("place", "scheme"),
    [
        ("proxy", "http://"),
        ("proxy", "socks5://"),
        ("proxy", "SOCKS5://"),
        ("HTTP_PROXY", ""),
        ("all_proxy", "socks5h://"),
    ],
)
async def test_telegram_is_reached_through_a_proxy(api, monkeypatch, place, scheme):
    async with proxy_to(api) as (address, heard):
        monkeypatch.setenv(place, scheme + address)
        setting = {"proxy": scheme + address} if place == "proxy" else {}
        assert await username_of(Telegram(api.token, api_base=api.url, **setting))
    assert len(heard) == 1


async def test_no_proxy_is_heeded_and_the_setting_wins(api, monkeypatch):
    async with proxy_to(api) as (address, heard):
        monkeypatch.setenv("HTTP_PROXY", f"http://{address}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        await username_of(Telegram(api.token, api_base=api.url))
        assert heard == []
        await username_of(Telegram(api.token, api_base=api.url, proxy=f"http://me:rose%40hip@{address}"))
    assert base64.b64encode(b"me:rose@hip") in heard[0]


@pytest.mark.parametrize("password", ["růže:1", "r%C5%AF%C5%BEe%3A1"])
async def test_a_password_may_have_any_letters_except_for_socks(api, password):
    async with proxy_to(api) as (address, heard):
        await username_of(Telegram(api.token, api_base=api.url, proxy=f"http://me:{password}@{address}"))
        with pytest.raises(UsageProblem, match="proxy-login-not-ascii"):
            await username_of(Telegram(api.token, api_base=api.url, proxy=f"socks5://me:{password}@{address}"))
    assert base64.b64encode("me:růže:1".encode()) in heard[0]


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_a_proxy_that_fails_is_an_outage(api, scheme):
    async with proxy_to(api, refusing=True) as (address, _):
        with pytest.raises(Problem, match="telegram-unreachable") as failure:
            await username_of(Telegram(api.token, api_base=api.url, proxy=f"{scheme}://me:rosehip@{address}"))
    assert "rosehip" not in str(failure.value)


async def test_a_variable_that_is_no_proxy_is_named(api, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "gopher://127.0.0.1")
    with pytest.raises(UsageProblem, match="ALL_PROXY"):
        await username_of(Telegram(api.token, api_base=api.url))


def test_a_setting_that_is_no_proxy_is_named_but_not_shown(world):
    world.configure(telegram={"proxy": "me:rosehip@127.0.0.1"})
    result = world.cli("findings")
    assert (result.code, "telegram.proxy" in result.err, "rosehip" in result.err) == (2, True, False)


async def test_a_self_hosted_servers_file_is_read_from_its_disk(api, tmp_path):
    (file := tmp_path / "file_1.md").write_text("Be brief.")
    async with connect(Telegram(api.token, api_base=api.url)) as bot:
        assert (await bot.download_file(str(file))).read() == b"Be brief."
        with pytest.raises(Problem, match="telegram-file-not-served"):
            await bot.download_file("documents/file_1")
