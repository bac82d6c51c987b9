"""What this machine already has: nanobot's model, and the agents' own bot tokens."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from analysis.logs.agents.files import read_object, read_small
from analysis.logs.agents.nanobot.places import home, setting
from analysis.logs.workspace import Workspace
from store.text.problem import Problem

# Where nanobot sends a provider's requests unless `apiBase` says otherwise.
_PROVIDER_ADDRESSES = {
    "openrouter": "https://openrouter.ai/api/v1",
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com/v1",
    "deepseek": "https://api.deepseek.com",
    "groq": "https://api.groq.com/openai/v1",
    "mistral": "https://api.mistral.ai/v1",
    "gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
    "ollama": "http://localhost:11434/v1",
    "lm_studio": "http://localhost:1234/v1",
}
LARGEST_USEFUL_CONTEXT = 65_536  # a longer prompt is judged worse, and a failed one costs more
_AGENT_SETTINGS = (".nanobot/config.json", ".hermes/.env", ".hermes/config.yaml", ".openclaw/openclaw.json")


def nanobot_model() -> dict[str, Any] | None:
    """Read the model that nanobot is configured with, as a `[model]` section."""
    config = read_object(home() / "config.json")
    defaults = setting(config, "agents", "defaults")
    preset = setting(config, "model_presets", str(setting(defaults, "model_preset")))
    name, provider, context = (
        _expanded(setting(preset, key) or setting(defaults, key))
        for key in ("model", "provider", "context_window_tokens")
    )
    providers = setting(config, "providers")
    for candidate in _possible_providers(name, provider, providers):
        key = _expanded(setting(providers, candidate, "api_key"))
        base = _expanded(setting(providers, candidate, "api_base"))
        address = base or _PROVIDER_ADDRESSES.get(candidate)
        is_in_use = key or base or candidate == provider
        if not (name and address and is_in_use):
            continue
        if address.rstrip("/").endswith(":11434"):  # Ollama's OpenAI dialect lies under /v1
            address = f"{address.rstrip('/')}/v1"
        model: dict[str, Any] = {"base_url": address, "name": name.removeprefix(f"{candidate}/"), "api_key": key}
        if context.isdecimal():
            model["context_tokens"] = max(min(int(context), LARGEST_USEFUL_CONTEXT), 4096)
        return model
    return None


def _possible_providers(model: str, stated: str, configured: object) -> list[str]:
    """List the stated provider; or with none, the model name's prefix and then every configured one."""
    if stated not in ("", "auto"):
        return [stated]
    prefix = model.partition("/")[0]
    return [prefix, *configured] if isinstance(configured, dict) else [prefix]


def agent_file_with(token: str, workspaces: Sequence[Workspace]) -> Path | None:
    """The agent's settings that hold this very token. Telegram allows one poller per token."""
    for path in _settings_files(workspaces):
        try:
            stated = _expanded(setting(read_object(path), "channels", "telegram", "token"))
            if token == stated or token.encode() in read_small(path):
                return path
        except (OSError, Problem):
            continue
    return None


def _settings_files(workspaces: Sequence[Workspace]) -> Iterator[Path]:
    yield from (Path.home() / name for name in _AGENT_SETTINGS)
    for workspace in workspaces:
        if workspace.agent == "nanobot":
            yield workspace.path.parent / "config.json"
        elif workspace.agent == "hermes":
            yield workspace.path / ".env"


def _expanded(value: object) -> str:
    text = os.path.expandvars(str(value)) if value else ""
    return "" if "${" in text else text
