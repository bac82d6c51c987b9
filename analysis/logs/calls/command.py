"""One program with its arguments, and what widely used programs are known to be for."""

import re
from functools import cached_property
from itertools import dropwhile

from msgspec import Struct


def words_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


READERS = words_of("cat head tail less more bat nl sed awk strings xxd od type")
SEARCHERS = words_of("grep egrep fgrep rg ag ack find fd findstr")
FETCHERS = words_of("curl wget")
INTERPRETERS = re.compile(r"(?:ba|z|da)?sh|python[\d.]*|py|node|ruby|perl|php|tsx|ts-node|pwsh|powershell")
SCRIPT = re.compile(r".*\.(?:sh|bash|py|[mc]?js|ts|rb|pl|php|ps1)")
# They set the scene for the command that does the work.
PRELUDES = words_of("cd pushd popd export set unset source . echo printf true mkdir sleep date pwd")

_PROBES = words_of("ls dir test [ stat file which where type command hash whereis pgrep lsof ping nc")
_HELP = words_of("--help -h help --version -V -version version")
_ANSWERS_BY_FAILING = words_of("diff cmp pkill kill killall robocopy")
_ASKING_COMMANDS = ("git grep", "git diff", "systemctl status")
_ASKING_VERBS = words_of("is-active is-enabled is-failed has-session outdated check-update")
_SERVING_VERBS = words_of("dev serve runserver watch")
_WRITERS = words_of("tee mv cp rm patch touch mkdir chmod chown ln apply_patch unzip")
_CHANGING_VERBS = words_of(
    "install add upgrade update sync login init checkout switch apply stash reset rebase merge pull fetch clone"
    " restart start stop up down enable fix fmt format lint:fix"
)
_CHECKERS = words_of(
    "ruff mypy pyright flake8 black tox nox pre-commit prek tsc jest mocha biome prettier playwright gcc g++ cc clang"
    " rustc javac cmake ninja mvn mvnw gradle gradlew make rspec rubocop phpunit phpstan xcodebuild bazel py_compile"
    " swiftc msbuild shellcheck"
)
_CHECKING = re.compile(
    r"(?<!la)(?<!con)test|lint|check(?!out|in)|fmt|\b(?:build|tsc|vet|format|compile|clippy|ci|e2e)\b"
)
_CHECKING_VERBS = words_of("verify validate audit doctor")
_PLAIN_FILTERS = words_of("wc sort uniq cut tr tee column jq yq du df ps date tree diff")
# Verbs that do the same kind of job. A subcommand may stand in only for one of its own kind.
READING_VERBS = words_of(
    "list ls show get view read search find query status info inspect describe log logs diff cat events inbox"
    " upcoming today agenda history checks blame"
)
VERB_FAMILIES = (
    READING_VERBS,
    words_of("add put create new insert"),
    words_of("edit update modify change"),
    words_of("done complete finish close"),
    words_of("rm remove delete del"),
)
_SUBCOMMAND = re.compile(r"\+?[a-z][a-z:_-]{0,24}\d?")
_SUBCOMMAND_DEPTH = 3
# After these come names that the agent chose, such as branches and packages.
_ONE_LEVEL = words_of("git cargo go pip pip3 apt apt-get brew make systemctl rclone restic")
_NO_SUBCOMMANDS = (
    READERS | SEARCHERS | PRELUDES | _PROBES | _WRITERS | _PLAIN_FILTERS | words_of("curl wget ssh scp tar sqlite3")
)


class Command(Struct, frozen=True, dict=True):
    """A simple command, apart from the variables and launchers before it."""

    written: str  # the program as it was called, perhaps by a path
    arguments: tuple[str, ...] = ()
    launchers: tuple[str, ...] = ()  # such as `sudo`, `timeout` or `uv run`
    variables: tuple[str, ...] = ()  # the names of those set for it
    folder: str = ""  # where a `cd` earlier in the line has gone
    piped: bool = False  # it reads another command's output
    writes_file: bool = False
    shows_errors: bool = True  # if it fails, its error shows

    @cached_property
    def program(self) -> str:
        return self.written.replace("\\", "/").rpartition("/")[2].removesuffix(".exe")

    @property
    def words(self) -> tuple[str, ...]:
        return (self.written, *self.arguments)

    @property
    def flags(self) -> list[str]:
        return [word.partition("=")[0] for word in self.arguments if word.startswith("-") and word.strip("-")]

    @property
    def operands(self) -> list[str]:
        return [word for word in self.arguments if not word.startswith("-")]

    @property
    def patterns(self) -> tuple[str, ...]:
        """The arguments that it searches for or prints. They may look like paths, but need not exist."""
        if self.program in ("echo", "printf", "locate", "which", "whereis"):
            return self.arguments
        if self.program == "find":
            return tuple(dropwhile(lambda word: not word.startswith("-"), self.arguments))
        return tuple(self.operands[:1]) if self.program in SEARCHERS else ()

    @cached_property
    def script(self) -> str:
        """The path of the script that it runs, if it runs one."""
        if SCRIPT.fullmatch(self.written):
            return self.written
        if INTERPRETERS.fullmatch(self.program) or self.program in ("bun", "deno"):
            return next((word for word in self.operands[:2] if SCRIPT.fullmatch(word)), "")
        return ""

    @cached_property
    def tool(self) -> str:
        """The script's name, or else the program's."""
        return self.script.replace("\\", "/").rpartition("/")[2] or self.program

    @cached_property
    def own_arguments(self) -> tuple[str, ...]:
        """The arguments that the script gets, or else the program."""
        if self.script in self.arguments:
            return self.arguments[self.arguments.index(self.script) + 1 :]
        if self.program in ("git", "make") and self.arguments[:1] == ("-C",):
            return self.arguments[2:]
        return self.arguments

    @cached_property
    def subcommands(self) -> tuple[str, ...]:
        """The plain words right after the program, such as `pr diff`."""
        if self.program in _NO_SUBCOMMANDS:
            return ()
        found = []
        for word in self.own_arguments[: 1 if self.program in _ONE_LEVEL else _SUBCOMMAND_DEPTH]:
            if not _SUBCOMMAND.fullmatch(word):
                break
            found.append(word)
            if any(word in family for family in VERB_FAMILIES):
                break
        return tuple(found)

    @cached_property
    def name(self) -> str:
        """What a person would call it: the script or the program, with its subcommands."""
        return " ".join((self.tool, *self.subcommands[:2]))

    @property
    def is_inline_script(self) -> bool:
        """Whether it runs code or a command line that it is given as text, perhaps on another machine."""
        is_interpreter = bool(INTERPRETERS.fullmatch(self.program)) or self.program in ("cmd", "ssh", "wsl")
        return is_interpreter and not self.script

    @property
    def is_probe(self) -> bool:
        """Whether it asks if something is there, or how a program is used."""
        return self.program in _PROBES or self.asks_for_help

    @property
    def asks_for_help(self) -> bool:
        return not _HELP.isdisjoint((*self.own_arguments[:1], *self.own_arguments[-1:]))

    @property
    def asks_for_usage(self) -> bool:
        """Whether it asks for its help, and not for its version. To the standard tools, `-h` means something else."""
        is_asked = "--help" in self.own_arguments or self.own_arguments[:1] == ("help",)
        return is_asked or (self.own_arguments[-1:] == ("-h",) and self.program not in _NO_SUBCOMMANDS | {"free"})

    @cached_property
    def is_check(self) -> bool:
        """Whether it is a linter, a compiler or a test run, whose job is to report problems."""
        if self.program in _NO_SUBCOMMANDS or self.program == "git":
            return False
        if self.program in _CHECKERS or not _CHECKING_VERBS.isdisjoint(self.subcommands):
            return True
        tasks = [word for word in self.own_arguments[:4] if not word.startswith("-") and len(word) < 30]
        return any(_CHECKING.search(word) for word in (self.tool, *tasks) if "/" not in word)

    @property
    def answers_by_failing(self) -> bool:
        """Whether a non-zero exit status is just its way to say no, as with `grep` and `diff`."""
        asks = self.name in _ASKING_COMMANDS or not _ASKING_VERBS.isdisjoint(self.subcommands)
        asks |= any(flag.endswith(("-exitcode", "-exit-code", "-exit-status")) for flag in self.flags)
        return asks or self.program in SEARCHERS | _ANSWERS_BY_FAILING

    @property
    def shows_text(self) -> bool:
        """Whether it prints a file, a log or search results, in which any words may stand."""
        is_log = self.program in ("journalctl", "dmesg") or not {"log", "logs", "capture-pane"}.isdisjoint(
            self.arguments
        )
        return is_log or (self.program in READERS | SEARCHERS and not self.piped and not self.writes_file)

    @property
    def only_reads(self) -> bool:
        if self.changes_things:
            return False
        if self.program in READERS | _PROBES | _PLAIN_FILTERS | (SEARCHERS - {"find", "fd"}):
            return True
        return bool(self.subcommands) and self.subcommands[-1] in READING_VERBS

    @property
    def changes_things(self) -> bool:
        """Whether it may change what a later command finds."""
        edits = self.program in ("sed", "perl") and any(flag.startswith(("-i", "-pi")) for flag in self.flags)
        by_verb = not _CHANGING_VERBS.isdisjoint(self.subcommands) or "--fix" in self.flags
        return self.writes_file or edits or by_verb or self.program in _WRITERS

    @property
    def waits(self) -> bool:
        """Whether it takes as long as it is left to: a pause, a server, or a log that is followed."""
        follows = "-f" in self.flags and (self.program in ("tail", "journalctl") or "logs" in self.subcommands)
        serves = not _SERVING_VERBS.isdisjoint(self.subcommands)
        return self.program in ("sleep", "wait", "watch") or follows or serves or "--watch" in self.flags

    def hands_on(self, word: str) -> bool:
        """Whether the word is meant for a program that this one starts, perhaps on another machine."""
        before = self.arguments[: self.arguments.index(word)] if word in self.arguments else self.arguments
        if self.program in ("docker", "podman", "kubectl") and not {"exec", "run"}.isdisjoint(before[:2]):
            return len([other for other in before if not other.startswith("-")]) > 2
        return "--" in before or (self.program == "ssh" and any(not other.startswith("-") for other in before))
