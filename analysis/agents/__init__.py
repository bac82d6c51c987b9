"""The agents that reflect can read. To add one, write its module and name it here."""

from analysis.agents import blun, claude_code, codex, hermes, kimi, nanobot, openclaw
from analysis.agents.agent import Agent

AGENTS: dict[str, Agent] = {
    module.AGENT.name: module.AGENT for module in (nanobot, hermes, blun, kimi, claude_code, codex, openclaw)
}
