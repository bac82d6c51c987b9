"""Asking for the bot's token, and checking it."""

from bot.app.config import Config, UsageProblem
from bot.cli import discovery
from bot.cli.commands.init.interview import Interview
from bot.terminal.screen import tell
from store.text.problem import Problem

_TRIES = 3


async def choose_token(interview: Interview) -> None:
    flags = interview.flags
    stated = {"api_base": flags.api_base, "allowed_users": list(flags.user)}
    section = interview.table["telegram"] = {key: value for key, value in stated.items() if value}
    is_given = bool(flags.token or interview.config().telegram.token)  # the latter is the environment's
    for tries_left in reversed(range(_TRIES)):
        token = flags.token if is_given else interview.ask("init-token", hidden=True)
        if token:
            section["token"] = token
        elif not is_given:
            return
        try:
            await _check(interview.config())
            return
        except Problem as problem:
            if is_given or not tries_left:
                raise UsageProblem(problem.phrase.key, **problem.phrase.values) from None
            tell(interview.say.phrase(problem.phrase))
            del section["token"]


async def _check(config: Config) -> None:
    if file := discovery.agent_file_with(config.telegram.token, config.workspaces):
        raise Problem("telegram-token-shared", file=str(file))
    from bot.telegram.client import Unreachable, username_of  # aiogram is slow to load

    try:
        tell(config.say("init-token-works", name=await username_of(config.telegram)))
    except Unreachable:
        tell(config.say("init-token-unchecked"))
