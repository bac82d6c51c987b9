"""Reaching the configured endpoint, and no other."""

import functools
import ipaddress

import httpx

from analysis.llm.errors import Unavailable
from analysis.llm.provider import quotable
from analysis.llm.settings import ModelSettings

_CONNECT_SECONDS = 10
_certificates = functools.cache(httpx.create_ssl_context)  # loading them blocks the event loop


def endpoint(settings: ModelSettings) -> httpx.URL:
    try:
        url = httpx.URL(settings.base_url.strip())
        if url.scheme in ("http", "https") and url.host and 0 < (url.port or 80) < 2**16:
            path = url.path.rstrip("/").removesuffix("/chat/completions")
            return url.copy_with(path=f"{path}/chat/completions")
    except (httpx.InvalidURL, ValueError):
        pass
    raise Unavailable("model-bad-url")


def connect(settings: ModelSettings) -> httpx.AsyncClient:
    api_key = settings.api_key.strip()
    if not (api_key.isascii() and api_key.isprintable()):  # httpx would quote the header in its error
        raise Unavailable("model-bad-key")
    headers = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
    if api_key:
        headers["Authorization"] = f"Bearer {api_key}"
    is_local = _is_loopback(endpoint(settings).host)
    try:
        return httpx.AsyncClient(
            headers=headers,
            # Keep-alives reset a read timeout, so the client runs clocks of its own.
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
            follow_redirects=False,
            verify=_certificates(),
            # Given a transport, httpx ignores the environment's proxies.
            transport=httpx.AsyncHTTPTransport(verify=_certificates()) if is_local else None,
        )
    except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
        raise Unavailable("model-bad-environment", detail=quotable(str(error), api_key)) from None


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
