"""Reading the values that every log format spells in several ways."""

import ntpath
import posixpath
import re
import shlex
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import Any

from analysis.logs.agents.files import Record, parse_json

_MILLISECONDS_FROM = 1e11  # as seconds, the year 5138
_ENDING_CHARACTERS = 100


def text_of(content: Any) -> str:
    """The words in a string, a block or a list of blocks."""
    if isinstance(content, dict):
        content = content.get("text")
    elif isinstance(content, list):
        return "\n".join(filter(None, map(text_of, content)))
    return content if isinstance(content, str) else ""


def arguments_of(value: Any) -> Record:
    """A call's arguments, whether given as an object, as JSON text or as free text."""
    if isinstance(value, str):
        try:
            parsed = parse_json(value)
        except ValueError:
            parsed = None
        return parsed if isinstance(parsed, dict) else {"input": value}
    return value if isinstance(value, dict) else {}


@lru_cache(maxsize=32)  # parsing is slow, and each log's reading asks about the same settings
def yaml_object(text: str) -> Record:
    """The object in a YAML text, or nothing if that is broken or holds none."""
    import yaml

    try:
        return object_at(yaml.safe_load(text))
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, OverflowError, RecursionError):  # from bad tags
        return {}


def command_line(command: Any) -> str:
    """A command as it was typed, whether given as text or as a list of words."""
    if not isinstance(command, list):
        return "" if command is None else str(command)
    words = [str(word) for word in command]
    is_handed_to_shell = len(words) == 3 and words[1] in ("-c", "-lc")
    is_handed_to_powershell = len(words) in (3, 4) and words[-2] == "-Command"
    return words[-1] if is_handed_to_shell or is_handed_to_powershell else shlex.join(words)


def folder_unless_root(folder: str, root: str) -> str:
    """`folder` as a whole path, or nothing if it is only another spelling of `root`."""
    paths = ntpath if ntpath.splitdrive(root)[0] else posixpath
    if not folder.startswith(("~", "$")):
        folder = paths.normpath(paths.join(root, folder))
    return "" if paths.normcase(folder) == paths.normcase(paths.normpath(root)) else folder


def seconds_of(value: Any, zone: tzinfo) -> float | None:
    """Epoch seconds from ISO text, or from epoch seconds or milliseconds."""
    if isinstance(value, str):
        try:
            moment = datetime.fromisoformat(value)
            value = (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()
        except (ValueError, OverflowError):
            return None
    elif not isinstance(value, int | float) or isinstance(value, bool):
        return None
    elif value >= _MILLISECONDS_FROM:
        value /= 1000
    return float(value) if value > 0 else None


def without_blocks(text: str, opening: str, closing: str) -> str:
    """`text` less everything from each `opening` to its `closing`."""
    kept, position = [], 0
    while (start := text.find(opening, position)) >= 0 and (end := text.find(closing, start)) >= 0:
        kept.append(text[position:start])
        position = end + len(closing)
    return "".join([*kept, text[position:]]).strip()


def without_ending(text: str, ending: re.Pattern[str]) -> tuple[str, int | None]:
    """A command's output less the closing line that gives its exit code, and that code."""
    text = text.rstrip()
    found = ending.search(text, max(0, len(text) - _ENDING_CHARACTERS))
    return (text[: found.start()].rstrip(), int(found[1])) if found else (text, None)


def objects_in(listed: object) -> list[Record]:
    """The objects in a list. Anything else has none."""
    return [item for item in listed if isinstance(item, dict)] if isinstance(listed, list) else []


def texts_in(listed: object) -> list[str]:
    """The texts in a list, but for blank ones."""
    return [item for item in listed if isinstance(item, str) and item.strip()] if isinstance(listed, list) else []


def object_at(value: Any, *path: str) -> Record:
    """The object under a path of keys, or an empty one."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}
