"""The agents that reflect can read. To add one, write its module and name it here."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from analysis.logs.agents.agent import Agent

_MODULES = {
    "nanobot": "analysis.logs.agents.nanobot",
    "hermes": "analysis.logs.agents.hermes",
    "blun": "analysis.logs.agents.blun",
    "kimi": "analysis.logs.agents.kimi",
    "claude-code": "analysis.logs.agents.claude_code",
    "codex": "analysis.logs.agents.codex",
    "openclaw": "analysis.logs.agents.openclaw",
}


class _Agents(Mapping[str, Agent]):
    """The agents by name. Each is imported when it is first asked for, because most owners have only one."""

    def __getitem__(self, name: str) -> Agent:
        agent: Agent = import_module(_MODULES[name]).AGENT
        return agent

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


AGENTS = _Agents()
