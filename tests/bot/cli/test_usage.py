import inspect
import shlex
from importlib import import_module

import pytest

from bot.cli import main as cli
from bot.cli.commands.init.interview import Flags
from bot.cli.usage import parsing
from bot.cli.usage.parameters import COMMANDS

BARE = {"note": ["text"], "revert": ["abc1234"], "import": ["file"]}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_takes_exactly_the_values_that_are_parsed_for_it(command):
    module = import_module(f"bot.cli.commands.{command.replace('import', 'import_legacy')}")
    _, *taken = inspect.signature(Flags if command == "init" else module.main).parameters
    assert set(parsing.values_of(command, BARE.get(command, []))) == set(taken)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("analyze --window 3 --dry --dead=0.5", {"window_days": 3, "dry_run": True, "deadline_minutes": 0.5}),
        ("analyze --window-days=1 --window-days 0", {"window_days": 0, "again": False, "workspace": None}),
        ("findings --w shed", {"workspace": "shed"}),
        ("init", {"model": None, "take_over": None, "user": (), "yes": False}),
        ("init --model --no-m --imp --no-exclude-cli", {"model": False, "take_over": True, "exclude_cli": False}),
        ("init --user 1 --user -2 --workspace a --work='b c'", {"user": (1, -2), "workspace": ("a", "b c")}),
        ("note '--force is bad' -5 '- so is this'", {"words": ("--force is bad", "-5", "- so is this")}),
        ("note --workspace w -- -h --config x", {"words": ("-h", "--config", "x"), "workspace": "w"}),
        ("revert --rej abc", {"sha": "abc", "reject": True}),
        ("review", {"finding_id": None}),
    ],
)
def test_accepted_spellings(line, expected):
    _, _, (command, *words) = parsing.take_global_flags(shlex.split(line))
    assert parsing.values_of(command, words).items() >= expected.items()


@pytest.mark.parametrize("line", ["--config a stats --json", "stats --config=a --json", "stats --json --config a"])
def test_the_configuration_may_be_named_anywhere(line):
    assert parsing.take_global_flags(line.split()) == ("a", False, ["stats", "--json"])


@pytest.mark.parametrize("line", ["--version", "--version stats", "revert --version"])
def test_the_version_may_be_asked_anywhere(capsys, line):
    assert cli.main(line.split()) == 0
    assert capsys.readouterr().out.startswith("reflect ")


def test_help_names_every_command_and_flag_in_the_owners_language(world):
    for language, usage in (("en", "Usage: reflect "), ("cs", "Použití: reflect ")):
        world.table["language"] = language
        world.configure()
        overview = world.cli("-h").out
        assert overview.startswith(usage)
        for command, parameters in COMMANDS.items():
            result = world.cli(command, "--help")
            assert (result.code, f"\n  {command} " in overview) == (0, True)
            assert result.out.startswith(usage + command)
            flags = [parameter.opts[0] for parameter in parameters]
            assert all(flag in result.out for flag in flags if flag.startswith("--"))


@pytest.mark.parametrize(
    ("line", "english", "czech"),
    [
        ("", "Name a command: run,", "Zadej příkaz: run,"),
        ("analyse", "`analyse` is not a command", "Příkaz `analyse` neexistuje"),
        ("stats --jsno", "no option `--jsno`", "nemá přepínač `--jsno`"),
        ("analyze --d", "any of --deadline-minutes, --dry-run", "víc přepínačů: --deadline-minutes, --dry-run"),
        ("history all", "does not take `all`", "`all` je u tohoto příkazu navíc"),
        ("revert", "SHA is missing", "Chybí argument SHA"),
        ("stats --json=1", "`--json` takes no value", "`--json` se píše bez hodnoty"),
        ("init --token --yes", "`--token` needs a value", "U `--token` chybí hodnota"),
        ("demo --language de", "one of cs, en", "jedno z: cs, en"),
        ("analyze --deadline-minutes nan", "a number, 0 or more", "být číslo, 0 nebo větší"),
        ("stats --window-days -1", "a whole number, 0 or more", "celé číslo, 0 nebo větší"),
        ("init --user me", "`--user` must be a whole number.", "`--user` musí být celé číslo."),
    ],
)
def test_wrong_usage_is_explained_in_the_owners_language(world, line, english, czech):
    for language, said in (("en", english), ("cs", czech)):
        world.table["language"] = language
        world.configure()
        result = world.cli(*line.split())
        assert (result.code, result.out) == (2, "")
        assert said in result.err
        assert "--help" in result.err


@pytest.mark.parametrize("line", ["stats --config", "init --config --yes"])
def test_a_configuration_flag_with_no_file_is_refused(world, line):
    result = world.cli(*line.split())
    assert (result.code, "`--config` needs a value" in result.err) == (2, True)
