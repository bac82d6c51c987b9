"""The agents that reflect can read. To add one, write its module and name it here."""

from analysis.agents import nanobot
from analysis.agents.agent import Agent

AGENTS: dict[str, Agent] = {module.AGENT.name: module.AGENT for module in (nanobot,)}
