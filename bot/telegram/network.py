"""The way to the Bot API: through a proxy if there is one, and to a self-hosted server's files."""

import io
import ssl
import urllib.request
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote, unquote, unquote_to_bytes, urlsplit

import certifi
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.exceptions import TelegramNetworkError
from aiogram.methods import TelegramMethod
from aiogram.methods.base import TelegramType
from aiohttp import ClientResponseError, ClientSession, TCPConnector
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError

from analysis.logs.agents.files import read_small
from bot.app.config import UsageProblem, is_proxy_url
from bot.app.config.schema import Telegram
from store.text.problem import Problem

_SOCKS_ERRORS = (ProxyError, ProxyConnectionError, ProxyTimeoutError, EOFError)


def proxy_for(settings: Telegram) -> str:
    """The proxy's address: the setting, or else the environment's for `api_base`. It is empty if there is none."""
    if settings.proxy:
        return settings.proxy
    target, proxies = urlsplit(settings.api_base), urllib.request.getproxies()
    scheme = target.scheme if target.scheme in proxies else "all"
    if scheme not in proxies or urllib.request.proxy_bypass(target.netloc.rpartition("@")[2]):
        return ""
    proxy = proxies[scheme] if "://" in proxies[scheme] else f"http://{proxies[scheme]}"
    if not is_proxy_url(proxy):
        raise UsageProblem("config-proxy", place=f"{scheme.upper()}_PROXY")
    return proxy


def _with_sendable_login(proxy: str) -> str:
    """The proxy's address, with a name and password that the libraries can send whatever their letters."""
    url = urlsplit(proxy)
    login, _, host = url.netloc.rpartition("@")
    if unquote(login).isascii():
        return proxy
    if url.scheme.startswith("socks"):
        raise UsageProblem("proxy-login-not-ascii")
    # aiohttp sends each character as one Latin-1 byte. Spelt so, the proxy gets UTF-8, as it does from curl.
    parts = [quote(unquote_to_bytes(part).decode("latin-1"), safe="") for part in login.split(":", 1)]
    return url._replace(netloc=f"{':'.join(parts)}@{host}").geturl()


class Session(AiohttpSession):
    """An HTTP session that goes through the proxy, and trusts this machine's root certificates.

    aiogram's own knows no proxy variables, tunnels even plain HTTP, and trusts only certifi's roots.
    """

    def __init__(self, settings: Telegram) -> None:
        super().__init__(api=TelegramAPIServer.from_base(settings.api_base))
        self._proxy_url = _with_sendable_login(proxy_for(settings))

    async def create_session(self) -> ClientSession:
        if self._session is None or self._session.closed:
            trust = ssl.create_default_context()
            trust.load_verify_locations(certifi.where())
            proxy = urlsplit(self._proxy_url)
            if proxy.scheme.startswith("socks"):
                # The library knows no `socks5h`, and `rdns` does the same: the proxy looks up the names.
                url = proxy._replace(scheme=proxy.scheme.removesuffix("h")).geturl()
                self._session = ClientSession(connector=ProxyConnector.from_url(url, rdns=True, ssl=trust))
            else:
                self._session = ClientSession(connector=TCPConnector(ssl=trust), proxy=self._proxy_url or None)
        return self._session

    async def make_request(
        self,
        bot: Bot,
        method: TelegramMethod[TelegramType],
        timeout: int | None = None,  # noqa: ASYNC109
    ) -> TelegramType:
        try:
            return await super().make_request(bot, method, timeout)
        except _SOCKS_ERRORS as error:
            raise TelegramNetworkError(method, f"{type(error).__name__}: {error}") from error


class AnyServerBot(Bot):
    """A bot that also gets files from a self-hosted server, which serves none but with `--local` gives their paths."""

    async def download_file(self, file_path: str | Path, *arguments: Any, **options: Any) -> BinaryIO | None:
        is_self_hosted, path = self.session.api.base != PRODUCTION.base, Path(file_path)
        try:
            if is_self_hosted and path.is_absolute() and path.is_file():
                return io.BytesIO(read_small(path))
            return await super().download_file(file_path, *arguments, **options)
        except _SOCKS_ERRORS:
            raise Problem("edit-not-received") from None
        except (ClientResponseError, PermissionError):
            raise Problem("telegram-file-not-served" if is_self_hosted else "edit-not-received") from None
