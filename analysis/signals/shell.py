"""Just enough of the shell's grammar to tell which programs a command line runs, and what for."""

import re
from dataclasses import dataclass
from functools import lru_cache

_TOKEN = re.compile(r"""(&&|\|\||[|;\n()])|((?:"(?:[^"\\]|\\.)*+"?|'[^']*+'?|[^\s|;()"'&]|&(?!&))++)""", re.DOTALL)
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_REDIRECTION = re.compile(r"[\d&]?>>?")
_WRAPPERS = frozenset(
    {"sudo", "env", "time", "timeout", "nohup", "exec", "npx", "bunx", "uvx", "do", "then", "if", "!"}
)
_LAUNCHERS = frozenset({("uv", "run"), ("poetry", "run"), ("python", "-m"), ("python3", "-m"), ("bundle", "exec")})
_PRELUDE = frozenset({"cd", "export", "set", "source", ".", "echo", "printf", "true", "pushd", "mkdir"})

READERS = frozenset({"cat", "head", "tail", "less", "more", "bat", "nl"})
SEARCHERS = frozenset({"grep", "egrep", "fgrep", "rg", "ag", "ack", "find", "fd"})
_PROBES = frozenset({"ls", "test", "[", "[[", "stat", "which", "type", "command", "hash", "whereis", "pgrep", "lsof"})
_COMPARERS = frozenset({"diff", "cmp"})
_WRITERS = frozenset({"tee", "mv", "cp", "rm", "patch", "touch", "mkdir", "chmod", "ln", "apply_patch"})
_GIT_WRITES = frozenset({"add", "commit", "checkout", "switch", "apply", "stash", "reset", "rebase", "merge", "pull"})
_WAITERS = frozenset({"sleep", "wait", "watch"})
_INTERPRETERS = frozenset({"sh", "bash", "zsh", "python", "python3", "node", "ruby", "perl"})
_CHECKERS = frozenset(
    {
        *("ruff", "mypy", "pyright", "flake8", "black", "tox", "nox", "pre-commit", "tsc", "jest", "mocha", "biome"),
        *("prettier", "playwright", "gcc", "g++", "cc", "clang", "rustc", "javac", "cmake", "ninja", "mvn", "mvnw"),
        *("gradle", "gradlew", "make", "rspec", "rubocop", "phpunit", "phpstan", "xcodebuild", "bazel", "py_compile"),
    }
)
_TASK_RUNNERS = frozenset(
    {
        "go",
        "cargo",
        "npm",
        "pnpm",
        "yarn",
        "bun",
        "deno",
        "mise",
        "just",
        "task",
        "dotnet",
        "swift",
        "mix",
        "rake",
        "zig",
    }
)
_ONLY_IMPORTS = re.compile(r"import [\w., ]{1,80}(?:; ?print\(.{0,80}\))?")
_CHECKING = re.compile(r"test|lint|check|fmt|\b(?:build|vet|format|compile|clippy|ci|e2e|verify)\b")


@dataclass(frozen=True)
class Command:
    """One program with its arguments. `words` has its wrappers and variables too."""

    words: tuple[str, ...]
    program: str
    arguments: tuple[str, ...]
    piped: bool  # it reads another command's output
    redirects: bool  # into a file

    @property
    def is_probe(self) -> bool:
        asks = self.arguments in (("--version",), ("--help",), ("-h",), ("-V",))
        tries_import = self.arguments[:1] == ("-c",) and _ONLY_IMPORTS.fullmatch(self.arguments[-1])
        return self.program in _PROBES or asks or bool(tries_import)

    @property
    def wrappers(self) -> tuple[str, ...]:
        return self.words[: -len(self.arguments) - 1]

    @property
    def runs_script(self) -> bool:
        return "." in self.name

    @property
    def inquires(self) -> bool:
        """Its exit status may be the answer to its question."""
        return self._has("status", "show", "inspect", "rev-parse") or "--help" in self.arguments

    @property
    def says_no_by_failing(self) -> bool:
        return self.program in SEARCHERS | _COMPARERS or (self.program == "git" and self._has("grep", "diff"))

    @property
    def is_check(self) -> bool:
        """A linter, a compiler or a test run."""
        if self.program in _TASK_RUNNERS:
            return any(_CHECKING.search(word) for word in self.arguments[:3])
        name = self.name if self.program in _INTERPRETERS else self.words[-len(self.arguments) - 1]
        return self.program in _CHECKERS or (
            not self.is_probe and bool(re.search(r"(?<!la)(?<!con)test|lint|fmt|shellcheck", name))
        )

    @property
    def edits_in_place(self) -> bool:
        return self.program in ("sed", "perl") and any(word.startswith(("-i", "-pi")) for word in self.arguments)

    @property
    def writes(self) -> bool:
        by_git = self.program == "git" and self._has(*_GIT_WRITES)
        return self.redirects or self.edits_in_place or by_git or self.program in _WRITERS

    @property
    def waits(self) -> bool:
        return self.program in _WAITERS

    @property
    def name(self) -> str:
        """What a person would call it: the script, or the program with its subcommand."""
        first = next(iter(self.arguments), "")
        if self.program in _INTERPRETERS and "." in first:
            return first.rpartition("/")[2]
        has_subcommands = self.program in _TASK_RUNNERS or self.program in ("git", "gh", "docker", "kubectl")
        return f"{self.program} {first}" if has_subcommands and first.isalpha() else self.program

    def _has(self, *subcommands: str) -> bool:
        return any(word in subcommands for word in self.arguments[:3])


@lru_cache(maxsize=2048)
def parse(line: str) -> tuple[Command, ...]:
    if "<<" in line:  # a here-document's text is no command
        head, _, rest = line.partition("<<")
        line = f"{head}<<{rest.partition(chr(10))[0]}"
    commands = []
    words: list[str] = []
    piped = False
    for operator, word in _TOKEN.findall(line.replace("\\\n", " ") + "\n"):
        if word:
            words.append(word[1:-1] if word[0] in "\"'" and word[-1] == word[0] else word)
            continue
        if command := _command(words, piped):
            commands.append(command)
        words, piped = [], operator == "|"
    return (*commands, last) if (last := _command(words, piped)) else tuple(commands)


def working(line: str) -> list[Command]:
    """The commands that do the line's work: not its `cd`, nor the filters on their output."""
    commands = parse(line)
    return [c for c in commands if not c.piped and c.program not in _PRELUDE] or list(commands)


def _command(written: list[str], piped: bool) -> Command | None:
    words, redirects, awaits_target = [], False, False
    for word in written:
        redirection = _REDIRECTION.match(word) if ">" in word else None
        if redirection or awaits_target:
            target = word[redirection.end() :] if redirection else word
            awaits_target = not target
            redirects |= bool(target) and not target.startswith(("&", "/dev/"))
        else:
            words.append(word)
    start = 0
    while start < len(words):
        word = words[start]
        if tuple(words[start : start + 2]) in _LAUNCHERS:
            start += 2
        elif word in _WRAPPERS or _ASSIGNMENT.match(word) or (start and word[:1] in "-0123456789"):
            start += 1
        else:
            return Command(tuple(words), word.rpartition("/")[2], tuple(words[start + 1 :]), piped, redirects)
    return None
