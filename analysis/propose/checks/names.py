"""The programs, packages, paths and addresses that a text names."""

import re
from collections.abc import Collection

from analysis.logs.calls import paths, shell
from analysis.logs.calls.command import PRELUDES, READERS, SEARCHERS, words_of
from store.text import prose

_CODE = re.compile(r"```\w*\n(.*?)```|`([^`\n]+)`", re.DOTALL)
_PLACEHOLDER = re.compile(r"<[\w .|/-]+>|\{\w+\}|\$\w+|YYYY[-\w:]*|\b[DM]{1,2}[./][DM]{1,2}\b[./YR]*|\bHH:MM[:S]*")
# Words that are joined as in a path, a host, an IP or an e-mail address, and a host that is written as one number.
_JOINED = re.compile(r"(?:~|\.\.?)?/?\.?\w[\w+-]*(?:(?:[./\\@]|::?)+[\w+-]+)+|\b(?:0x[\da-f]{8}|\d{8,})\b")
_SCHEME = re.compile(r"\b\w+://(?:www\.)?")
_ORDINARY = re.compile(
    r"(?:\w\.)+\w|[a-z]?\d+(?:[.:/]\d+){1,2}\w{0,2}"  # an abbreviation, a version, a time
    r"|[A-Z]\.\d+|[a-z][\w-]*(?::[a-z][\w-]*){1,2}"  # a standard such as E.164, a project's task such as test:run
)
_ALTERNATIVES = re.compile(r"[^\W\d][\w-]*(?:/[\w-]+)+")  # in prose, as in "read/write"
_INSTALLERS = words_of("pip pip3 pipx uv npm pnpm yarn bun apt apt-get dnf apk brew cargo gem go conda")
_INSTALLS = re.compile(
    rf"\b(?:(?:{'|'.join(_INSTALLERS)})(?: \w+)? (?:install|add|i|get)|npx|uvx|bunx)((?: +[^\s&|;]+)+)"
)
_TABLE = re.compile(r"\w+\([\w, ]+\)")  # with its columns
_PROGRAM = re.compile(r"[a-z][\w+-]*")
_HARMLESS = READERS | SEARCHERS | PRELUDES | _INSTALLERS | words_of("ls which wc sort import from")


def names_in(text: str) -> list[str]:
    spans = [fenced or inline for fenced, inline in _CODE.findall(text)]
    outside = _CODE.sub("`", text)
    names = [name for name in _joined_words(outside) if not _ALTERNATIVES.fullmatch(name)]
    for operands in _INSTALLS.findall(outside):  # in a sentence, only the first word is surely a package
        names += _packages(operands)[:1]
    for span in spans:
        names += _joined_words(span)
        for operands in _INSTALLS.findall(span):
            names += _packages(operands)
        is_run = prose.has("order_to_run", " ".join(text.partition(f"`{span}`")[0].split()[-3:]))
        if (" " in span or is_run) and not _TABLE.fullmatch(span):
            names += _programs(span)
    return list(dict.fromkeys(names))


def options_in(text: str, programs: Collection[str]) -> list[str]:
    """The long options that the text's commands give to one of these programs or scripts."""
    options = []
    for fenced, inline in _CODE.findall(text):
        for command in shell.parse(_PLACEHOLDER.sub("X", fenced or inline)):
            if command.tool in programs:
                options += [flag for flag in command.flags if flag.startswith("--")]
    return list(dict.fromkeys(options))


def occurs_whole(name: str, text: str) -> bool:
    """Whether the text has the name, and not only as a part of a longer one. A path may be the end of a longer one."""
    if name.removeprefix("~") not in text:
        return False
    start = "" if name.startswith("-") else r"(?:(?<![\w.@-])|(?<=www\.)|(?<=\\[nt]))"
    whole = rf"{start}{re.escape(name)}(?![\w@-]|\.\w)"
    return re.search(whole, f"{text}\n{paths.without_home(text)}") is not None


def _joined_words(text: str) -> list[str]:
    text = _SCHEME.sub(" ", _PLACEHOLDER.sub("\0", text))
    names = []
    for match in _JOINED.finditer(text):
        is_function = text[match.end() :].startswith("(")
        if not is_function and not _ORDINARY.fullmatch(match[0]):
            is_an_ending = text.endswith("\0-", 0, match.start())  # as in `<month>-costs.csv`
            names.append("-" * is_an_ending + match[0].removeprefix("./").removeprefix("/"))
    return names


def _packages(operands: str) -> list[str]:
    words = _PLACEHOLDER.sub(" ", operands).split()
    return [re.split(r"[=<>\[]", word)[0].strip("\"'.,") for word in words if not word.startswith(("-", "`"))]


def _programs(code: str) -> list[str]:
    programs = []
    for command in shell.parse(_PLACEHOLDER.sub("X", code)):
        programs += [launcher.split()[0] for launcher in command.launchers]
        programs.append(command.written)
    return [program for program in programs if _PROGRAM.fullmatch(program) and program not in _HARMLESS]
