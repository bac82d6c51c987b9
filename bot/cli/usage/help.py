"""The text of `--help`, in the owner's language."""

import click

from bot.cli.usage.parameters import COMMANDS, CONFIG, HELP, VERSION
from bot.words.catalogue import Catalogue, plain


def help_text(command: str, say: Catalogue) -> str:
    """Describe one command, or with an empty name the whole program."""
    parameters = COMMANDS[command] if command else []
    arguments = [parameter for parameter in parameters if isinstance(parameter, click.Argument)]
    options = [parameter for parameter in parameters if isinstance(parameter, click.Option)]
    names = [argument.human_readable_name for argument in arguments] if command else [say("help-command")]

    page = click.HelpFormatter()
    synopsis = " ".join([say("help-options"), *names])
    page.write_usage(f"reflect {command}".strip(), synopsis, prefix=f"{say('help-usage')} ")
    page.write_paragraph()
    page.write_text(plain(say(f"cli-{command or 'about'}")))
    sections = {
        "help-commands-heading": [] if command else [(name, f"cli-{name}") for name in COMMANDS],
        "help-arguments-heading": [_argument_row(argument) for argument in arguments],
        "help-options-heading": [_option_row(option) for option in (*options, CONFIG, VERSION, HELP)],
    }
    for heading, rows in sections.items():
        if rows:
            with page.section(say(heading)):
                page.write_dl([(term, plain(say(key))) for term, key in rows])
    return page.getvalue().rstrip()


def _argument_row(argument: click.Argument) -> tuple[str, str]:
    """Return the argument's name, and the key of its description."""
    name = argument.human_readable_name.strip("[]")
    return name, f"flag-{name.lower()}"


def _option_row(option: click.Option) -> tuple[str, str]:
    """Return the option's spellings with its value, and the key of its description."""
    term = ", ".join([*option.opts, *option.secondary_opts])
    if isinstance(option.type, click.Choice):
        term += " " + "|".join(option.type.choices)
    elif option.metavar:
        term += f" {option.metavar}"
    return term, option.help or f"flag-{option.opts[0].removeprefix('--')}"
