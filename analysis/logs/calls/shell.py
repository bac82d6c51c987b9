"""Parses a command line into its commands, with tree-sitter-bash."""

import posixpath
import re
from dataclasses import dataclass
from functools import lru_cache

import tree_sitter_bash
from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Language, Node, Parser

from analysis.logs.calls.command import PRELUDES, Command

_BASH = Language(tree_sitter_bash.language())
_POWERSHELL = re.compile(
    r"\$env:|\$null\b|^\s*\$\w+ ?= ?\S|@['\"]\r?\n|(?:^|[;|(]\s*)(?:Get|Set|New|Select|Invoke|Test|Write|Remove|Where"
    r"|ForEach|Start|Out|ConvertTo|ConvertFrom|Add)-[A-Z]",
    re.MULTILINE,
)
# Programs that run another, each with its options that take a value.
_LAUNCHERS: dict[str, tuple[str, ...]] = {
    "sudo": ("-u", "-g", "-h", "-p"),
    "env": ("-u", "-C"),
    "timeout": ("-s", "-k", "--signal", "--kill-after"),
    "nice": ("-n",),
    "xargs": ("-n", "-I", "-P", "-d", "-L"),
    "uv run": ("--with", "--python", "-p", "--project", "--directory", "--extra", "--group", "--package"),
    "uvx": ("--from", "--with", "--python"),
    "npx": ("-p", "--package"),
    **dict.fromkeys(("time", "nohup", "exec", "bunx", "poetry run", "pipenv run", "pdm run", "bundle exec"), ()),
    **dict.fromkeys(("pnpm exec", "mise exec", "python -m", "python3 -m", "py -m"), ()),
}
TASK_RUNNERS = ("npm", "pnpm", "yarn", "bun", "deno", "make", "just", "task", "composer", "gradle", "gradlew")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_DURATION = re.compile(r"[\d.]+[smhd]?")
_KEEP_ERRORS = ("head", "tail", "tee", "cat")  # other filters may drop an error that is piped into them
_DEPTH = 60


@lru_cache(maxsize=2048)
def parse(line: str) -> tuple[Command, ...]:
    """The commands in the order in which they stand. PowerShell is not bash, and gives none."""
    if is_powershell(line):
        return ()
    walk = _Walk([])
    walk.visit(Parser(_BASH).parse(line.encode(errors="replace")).root_node, _Place())
    return tuple(walk.commands)


def is_powershell(line: str) -> bool:
    return "<<" not in line and _POWERSHELL.search(line) is not None


def working(commands: tuple[Command, ...]) -> list[Command]:
    """The commands that do the line's work: not its `cd`, nor the filters on their output."""
    return [command for command in commands if not command.piped and command.program not in PRELUDES]


class _Place(Struct, frozen=True):
    """What surrounds a command."""

    piped: bool = False
    writes_file: bool = False
    shows_errors: bool = True
    depth: int = 0


@dataclass
class _Walk:
    """Gathers the commands of a syntax tree, following each `cd`."""

    commands: list[Command]
    folder: str = ""

    def visit(self, node: Node, place: _Place) -> None:
        if place.depth > _DEPTH:
            return
        place = replace(place, depth=place.depth + 1)
        match node.type:
            case "command":
                self._command(node, place)
            case "declaration_command":
                names = tuple(_text(child).partition("=")[0] for child in node.named_children)
                self.commands.append(Command(_text(node.children[0]), variables=names, folder=self.folder))
            case "pipeline":
                self._pipeline(node, place)
            case "redirected_statement":
                self._redirected(node, place)
            case "subshell" | "command_substitution":
                outside = self.folder
                self._children(node, replace(place, piped=False, writes_file=False))
                self.folder = outside
            case "list" if any(child.type == "||" for child in node.children):
                self._either(node, place)
            case "if_statement" | "while_statement" | "case_statement" | "function_definition":
                self._children(node, replace(place, shows_errors=False))  # it may not have run at all
            case "heredoc_body":
                pass
            case _:
                self._children(node, place)

    def _children(self, node: Node, place: _Place) -> None:
        for child in node.named_children:
            self.visit(child, place)

    def _either(self, node: Node, place: _Place) -> None:
        """Visit `a || b`, in which only the first command is sure to have run."""
        for index, child in enumerate(node.named_children):
            self.visit(child, replace(place, shows_errors=place.shows_errors and index == 0))

    def _pipeline(self, node: Node, place: _Place) -> None:
        stages = node.named_children
        for index, stage in enumerate(stages):
            filters = [_text(later).partition(" ")[0] for later in stages[index + 1 :]]
            is_filtered = "2>&1" in _text(stage) and any(name not in _KEEP_ERRORS for name in filters)
            shows_errors = place.shows_errors and not is_filtered
            self.visit(stage, replace(place, piped=place.piped or index > 0, shows_errors=shows_errors))

    def _redirected(self, node: Node, place: _Place) -> None:
        """Give redirections to the last command. The grammar hangs them on a whole list or pipeline."""
        redirections = [child for child in node.named_children if child.type.endswith("_redirect")]
        before = len(self.commands)
        if body := node.child_by_field_name("body"):
            self.visit(body, place)
        if len(self.commands) > before:
            self.commands[-1] = _with_redirections(self.commands[-1], redirections)
        for redirection in redirections:  # a here-document's line may go on with a pipe or a list
            self._children(redirection, replace(place, piped="|" in _text(redirection).partition("\n")[0]))

    def _command(self, node: Node, place: _Place) -> None:
        words, variables = [], []
        for child in node.named_children:
            if child.type == "variable_assignment":
                variables.append(_text(child).partition("=")[0])
            elif not child.type.endswith("_redirect"):
                words.append(_unquoted(child))
            source = child.text or b""
            if b"$(" in source or b"`" in source:
                self.visit(child, place)
        launchers = _take_launchers(words, variables)
        if not words:
            return
        command = Command(words[0], tuple(words[1:]), launchers, tuple(variables), self.folder, place.piped)
        self.commands.append(replace(command, shows_errors=place.shows_errors))
        if command.program in ("cd", "pushd"):
            target = next(iter(command.operands), "~")
            self.folder = target if target.startswith(("~", "$")) else posixpath.join(self.folder, target)


def _with_redirections(command: Command, redirections: list[Node]) -> Command:
    written = " ".join(_text(node).partition("\n")[0] for node in redirections)
    is_silenced = re.search(r"[2&]>\s*/dev/null|>\s*/dev/null 2>&1", written) is not None
    writes_file = re.search(r"(?<![2>])>>?\s*(?!&|/dev/)[^\s>]", written) is not None
    return replace(command, writes_file=writes_file, shows_errors=command.shows_errors and not is_silenced)


def _take_launchers(words: list[str], variables: list[str]) -> tuple[str, ...]:
    """Remove the launchers and their options from the start of `words`, and return them."""
    launchers = []
    while launcher := _launcher_at_start(words):
        start = len(launcher.split())
        rest = words[start:]
        while rest and (rest[0].startswith("-") or _DURATION.fullmatch(rest[0]) or _ASSIGNMENT.match(rest[0])):
            word = rest.pop(0)
            if _ASSIGNMENT.match(word):
                variables.append(word.partition("=")[0])
            elif word in _LAUNCHERS[launcher] and rest:
                rest.pop(0)
        if not rest:
            break
        launchers.append(" ".join(words[:start]))
        words[:] = rest
    return tuple(launchers)


def _launcher_at_start(words: list[str]) -> str:
    if not words:
        return ""
    program = words[0].rpartition("/")[2]
    return next((name for name in (" ".join([program, *words[1:2]]), program) if name in _LAUNCHERS), "")


def _unquoted(node: Node) -> str:
    if node.type in ("command_name", "concatenation"):
        return "".join(map(_unquoted, node.children))
    text = _text(node)
    return text[1:-1] if node.type in ("string", "raw_string") else text


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")
