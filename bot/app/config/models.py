"""Which model judges, and which one rehearses."""

from pathlib import Path

from msgspec.structs import replace

from analysis.llm.claude_code.invocation import PROGRAM
from analysis.llm.settings import ModelSettings, RehearsalSettings
from bot.app.config.schema import RehearsalEntry, UsageProblem, path_of, secret


def _program(stated: str, path: Path) -> str:
    """Accept Claude Code's name, or a path to it. No other program takes its flags."""
    if "/" in stated:
        return str(path_of(stated, path))
    if stated not in ("", PROGRAM):
        raise UsageProblem("config-program", file=str(path), value=stated)
    return stated


def model_of(stated: ModelSettings | None, path: Path, *, has_name: bool) -> ModelSettings | None:
    """Check the `[model]` section, if there is one.

    `has_name` says whether the key `name` is there. It may be empty, for a server that has only one model.
    """
    if stated is None:
        return None
    if stated.program and stated.base_url:
        raise UsageProblem("config-model-both", file=str(path))
    if not stated.program and not (stated.base_url and has_name):
        raise UsageProblem("config-model-incomplete", file=str(path))
    api_key = secret("REFLECT_MODEL_API_KEY", stated.api_key)
    return replace(stated, api_key=api_key, program=_program(stated.program, path))


def rehearsal_of(stated: RehearsalEntry, model: ModelSettings | None, path: Path) -> RehearsalSettings | None:
    """Choose the model that stands in for the agent. It keeps the timeouts and limits of `[model]`."""
    api_key = secret("REFLECT_REHEARSAL_API_KEY", stated.api_key)
    if not stated.tries:
        return None
    if stated.base_url:
        if not stated.name:
            raise UsageProblem("config-rehearsal-name", file=str(path))
        # The key of `[model]` must not go to another address.
        model = replace(model or ModelSettings(), program="", base_url=stated.base_url, api_key=api_key)
    if model is None:
        return None
    # The tries must vary as the agent's own answers do, so the server chooses the temperature.
    model = replace(model, name=stated.name or model.name, api_key=api_key or model.api_key, temperature=None)
    return RehearsalSettings(stated.tries, model)
