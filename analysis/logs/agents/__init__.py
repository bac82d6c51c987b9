"""The agents that reflect can read. To add one, write its module and name it here."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from analysis.logs.agents.agent import Agent

# Each is a module here, with `_` for `-`.
_NAMES = ("nanobot", "hermes", "blun", "kimi", "claude-code", "codex", "openclaw")


class _Agents(Mapping[str, Agent]):
    """The agents by name. Each is imported when it is first asked for, because most owners have only one."""

    def __getitem__(self, name: str) -> Agent:
        if name not in _NAMES:
            raise KeyError(name)
        agent: Agent = import_module(f"{__name__}.{name.replace('-', '_')}").AGENT
        return agent

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


AGENTS = _Agents()
