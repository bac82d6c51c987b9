"""Calls that only ask how something is used or where it is: a program's help, a schema, a search for one file."""

import re
from enum import StrEnum
from typing import NamedTuple

from analysis.logs.calls.attempt import Attempt
from store.records.event import Role
from store.text.redact.values import Hints

_SCHEMA = re.compile(
    r"(?i)[\"' ]\.(?:schema|tables)\b|\bpragma[ _]table_info|\binformation_schema\.(?:columns|tables)|\bsqlite_master\b"
    r"|psql\b.{0,200}[\"']\\+d[t+]?[ \"']|[\"'](?:describe \w+|show (?:tables|columns))"
)
_SCHEMA_HINTS = Hints("schema|table|sqlite_master|psql|describe |show columns")
_FILE_NAME = re.compile(r"(?:\*\*/|\*)?([\w-]+(?:\.[\w-]+)*\.[a-z]\w{0,5})")


class Sought(StrEnum):
    HELP = "help"
    SCHEMA = "schema"
    FILE = "file"


class Lookup(NamedTuple):
    sought: Sought
    name: str  # of the program or the file


def lookup_in(attempt: Attempt) -> Lookup | None:
    text = attempt.code
    if attempt.call.role is Role.SEARCH:
        arguments = attempt.arguments
        is_for_names = (
            "glob" in attempt.call.tool.lower() or "find" in attempt.call.tool or "files" in arguments.values()
        )
        file = _FILE_NAME.fullmatch(str(arguments.get("pattern") or attempt.call.target))
        return Lookup(Sought.FILE, file[1]) if file and is_for_names else None
    if text and _SCHEMA_HINTS.are_in(text) and _SCHEMA.search(text):
        return Lookup(Sought.SCHEMA, "")
    if not attempt.is_shell or not any(hint in text for hint in ("help", " -h", "name ")):  # spares most the parsing
        return None
    for command in attempt.commands:
        if command.asks_for_usage:
            return Lookup(Sought.HELP, command.tool)
        if command.program == "find" and len(command.patterns) > 1:
            files = [file[1] for word in command.patterns if (file := _FILE_NAME.fullmatch(word))]
            return Lookup(Sought.FILE, files[0]) if len(files) == 1 else None
    return None
