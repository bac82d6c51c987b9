"""nanobot: a request of its web interface, to the running gateway on loopback.

Nothing else is safe while any job runs. An edit of `jobs.json` is then lost, and a line in `action.jsonl` makes the
job run twice.
"""

import asyncio
import json
import os
import re
import secrets
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from store.apply.jobs import way
from store.records.job import Job
from store.text.problem import Problem
from store.text.redact import protect

SIDE_EFFECT = ""

_SECONDS = 30
_LOOPBACK_OF = {
    "127.0.0.1": "127.0.0.1",
    "0.0.0.0": "127.0.0.1",
    "localhost": "localhost",
    "::1": "[::1]",
    "::": "[::1]",
}
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_CAPITAL = re.compile("[A-Z]")


class _WebChannel(Struct, frozen=True):
    """`channels.websocket` in config.json, with nanobot's defaults."""

    enabled: bool = True
    host: str = "127.0.0.1"
    port: int = 8765
    token: str = ""
    token_issue_secret: str = ""
    unix_socket_path: str = ""
    ssl_certfile: str = ""


def require(job: Job) -> None:
    _entrance(job)


async def set_prompt(job: Job, prompt: str) -> None:
    await _request(job, "automation.update", {"id": job.id, "values": {"message": prompt}})


async def set_enabled(job: Job, enabled: bool) -> None:
    await _request(job, "automation.enable" if enabled else "automation.disable", {"id": job.id})


async def _request(job: Job, action: str, payload: dict[str, object]) -> None:
    import aiohttp  # it takes a fifth of a second, which most commands need not spend

    origin, secret = _entrance(job)
    waiting_edits = way.home_of(job) / "cron" / "action.jsonl"
    if waiting_edits.exists() and waiting_edits.stat().st_size:  # the gateway may have another prompt than we saw
        raise Problem("job-busy", job=job.name)
    request = {"type": "webui_request", "request_id": secrets.token_hex(8), "action": action, "payload": payload}
    failure = Problem("job-gateway-down", job=job.name, command="nanobot gateway")
    try:
        async with asyncio.timeout(_SECONDS), aiohttp.ClientSession(origin) as session:
            headers = {"Authorization": f"Bearer {secret}"} if secret else {}
            async with session.get("/webui/bootstrap", headers=headers, allow_redirects=False) as response:
                if not response.ok:
                    raise way.refusal(job, f"HTTP {response.status} {response.reason}")
                ticket = await response.json()
            async with session.ws_connect(ticket["ws_path"], params={"token": ticket["token"]}) as connection:
                failure = way.Unanswered("job-unanswered", job=job.name)
                await connection.send_json(request)
                while (answer := await connection.receive_json()).get("event") not in ("webui_response", "error"):
                    pass
    except (aiohttp.ClientError, OSError, KeyError, TypeError, ValueError) as error:
        raise failure from error
    if not answer.get("ok"):
        raise way.refusal(job, str(answer.get("error", {}).get("message") or answer.get("detail")))


def _entrance(job: Job) -> tuple[str, str]:
    """The gateway's address, and the secret that it asks for."""
    path, channel = _web_channel(way.home_of(job))
    if not channel.enabled:
        raise Problem("job-web-channel-off", file=str(path))
    if channel.host not in _LOOPBACK_OF or channel.unix_socket_path or channel.ssl_certfile:
        raise Problem("job-web-channel-elsewhere", file=str(path))
    secret, variables = channel.token_issue_secret.strip() or channel.token.strip(), way.environment()
    for name in _VARIABLE.findall(secret):
        if name not in variables:
            raise Problem("job-variable-missing", name=name, file=str(path))
        secret = secret.replace(f"${{{name}}}", variables[name])
    protect(secret)
    return f"http://{_LOOPBACK_OF[channel.host]}:{channel.port}", secret


def _web_channel(workspace: Path) -> tuple[Path, _WebChannel]:
    """Find the configuration of the nanobot that works in this workspace, and read its web channel."""
    beside, usual = workspace.parent / "config.json", Path.home() / ".nanobot" / "config.json"
    for path in filter(Path.is_file, (beside, usual)):
        try:
            settings = json.loads(path.read_bytes(), object_hook=_in_snake_case)
            named = settings.get("agents", {}).get("defaults", {}).get("workspace", "~/.nanobot/workspace")
            folder = Path(os.path.expanduser(named))
            # In a container, nanobot knows the folder by another path.
            if folder.resolve() == workspace.resolve() or (path == beside and folder.name == workspace.name):
                return path, msgspec.convert(
                    settings.get("channels", {}).get("websocket", {}), _WebChannel, strict=False
                )
        except (OSError, ValueError, AttributeError, TypeError) as error:
            raise Problem("file-unreadable", file=str(path), cause=str(error)) from error
    raise Problem("job-config-missing", path=str(workspace))


def _in_snake_case(section: dict[str, Any]) -> dict[str, Any]:
    """nanobot takes its keys in either case."""
    renamed = {}
    for key, value in section.items():
        renamed[_CAPITAL.sub(r"_\g<0>", key).lower()] = value
    return renamed
