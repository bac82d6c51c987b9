"""Offering a model to judge with, and the agent's own to rehearse on.

Logs leave this machine only on an explicit yes, so only a local model is the default.
"""

import os
from math import ceil
from urllib.parse import urlsplit

from analysis.llm.claude_code.invocation import PROGRAM, find_program
from analysis.run.preview import preview
from bot.app.application import options_of
from bot.cli import discovery
from bot.cli.commands.init.interview import Interview, Table
from bot.terminal.screen import tell

_MINUTES_PER_QUESTION = 2  # on a home server; a hosted model is several times faster
_FIRST_RUN_MINUTES, _RUN_MINUTES = 120, 20
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_CLOUD_TAGS = (":cloud", "-cloud")  # Ollama passes such a model's requests on to its own servers
_CLAUDE_CLOUDS = {
    "CLAUDE_CODE_USE_BEDROCK": "Amazon Bedrock",
    "CLAUDE_CODE_USE_VERTEX": "Google Vertex AI",
    "CLAUDE_CODE_USE_FOUNDRY": "Microsoft Foundry",
}


async def choose_models(interview: Interview) -> None:
    table = interview.table
    if interview.flags.model is not False:
        agents_model = discovery.nanobot_model()
        if agents_model and await _offer_agents_model(interview, agents_model):
            table["model"] = agents_model
            return  # rehearsal uses it too
        claude = {"program": PROGRAM, "context_tokens": discovery.LARGEST_USEFUL_CONTEXT}
        if find_program() and await _offer_claude_code(interview, claude):
            table["model"] = claude
            _offer_rehearsal(interview, agents_model)
            return
    tell(interview.say("init-no-model"))


async def _offer_agents_model(interview: Interview, model: Table) -> bool:
    say = interview.say
    tell("", say("init-model", name=model["name"], host=_host(model["base_url"])), say("init-what-is-sent"))
    _warn_of_cloud_tag(interview, model)
    await _tell_of_backlog(interview, model)
    return interview.confirm("init-use-model", flag=interview.flags.model, default=_is_local(model))


async def _offer_claude_code(interview: Interview, model: Table) -> bool:
    say = interview.say
    tell("", say("init-claude", recipient=_claudes_recipient()), say("init-what-is-sent"))
    await _tell_of_backlog(interview, model)
    return interview.confirm("init-use-claude", default=False)


def _offer_rehearsal(interview: Interview, model: Table | None) -> None:
    """Offer the agent's model beside another judge: only its answers show what the agent would do."""
    agents = {entry["agent"] for entry in interview.table["workspace"]}
    if model and "nanobot" in agents:
        tell("", interview.say("init-rehearsal", name=model["name"], host=_host(model["base_url"])))
        _warn_of_cloud_tag(interview, model)
        if interview.confirm("init-use-rehearsal", default=_is_local(model)):
            interview.table["rehearsal"] = {key: model[key] for key in ("base_url", "name", "api_key")}
            return
    if agents != {"claude-code"}:
        tell(interview.say("init-rehearsal-on-judge"))


async def _tell_of_backlog(interview: Interview, model: Table) -> None:
    """Say roughly what this model would need for the logs so far."""
    say, config = interview.say, interview.config(model=model)
    assert config.model is not None
    options = options_of(config)
    seen = await preview(config.folder.database, options)
    tokens = seen.likely_tokens(options.rehearsal.tries if options.rehearsal else 0)
    if not tokens:
        tell(say("init-no-backlog"))
        return
    said = [say("init-backlog", tokens=int(float(f"{tokens:.2g}")))]  # two digits, since it is a guess
    minutes = 0
    if "base_url" in model and _is_local(model):
        minutes = (len(seen.judging) + len(seen.patching)) * _MINUTES_PER_QUESTION
    if minutes:
        said.append(say("init-backlog-minutes", minutes=minutes))
    minutes_left = max(minutes - _FIRST_RUN_MINUTES, 0)
    nights = max(ceil(tokens / config.model.nightly_tokens), 1 + ceil(minutes_left / _RUN_MINUTES))
    if nights > 1:
        said.append(say("init-backlog-nights", nights=nights))
    tell(" ".join(said))


def _warn_of_cloud_tag(interview: Interview, model: Table) -> None:
    if _has_cloud_tag(model):
        tell(interview.say("init-cloud-model", name=model["name"]))


def _is_local(model: Table) -> bool:
    return _host(model["base_url"]) in _THIS_MACHINE and not _has_cloud_tag(model)


def _has_cloud_tag(model: Table) -> bool:
    name: str = model["name"].lower()
    return ":" in name and name.endswith(_CLOUD_TAGS)


def _claudes_recipient() -> str:
    for variable, cloud in _CLAUDE_CLOUDS.items():
        if os.environ.get(variable, "").lower() not in ("", "0", "false"):
            return cloud
    return _host(os.environ.get("ANTHROPIC_BASE_URL", "")) or "Anthropic"


def _host(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
