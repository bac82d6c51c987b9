"""The tables and columns that a call's SQL names, wherever in the call that stands."""

import re

from analysis.logs.calls.command import words_of

_SELECT = re.compile(r"(?is)\bselect\b(.{1,1500}?)\bfrom\s+([\w.]+)(.{0,600}?)(?=;|\bunion\b|\bselect\b|\"|'''|…|\Z)")
_INSERT = re.compile(r"(?is)\binsert\s+(?:or\s+\w+\s+)?into\s+([\w.]+)\s*\(([\w\s,]+)\)")
_TABLE = re.compile(r"(?i)\b(?:from|join|into|update)\s+([a-z_][\w.]*)(?!\s+import\b|[\w.])")
_IS_SQL = re.compile(r"(?is)\bselect\b.{1,1500}?\bfrom\b|\binsert\s+(?:or\s+\w+\s+)?into\b|\bupdate\s+\w+\s+set\b")
_NO_COLUMN = re.compile(r"(?i)--[^\n]*|'[^']*'|\bas\s+\w+|::\w+|\w+\s*\(|\w+\.|\{[^}]*\}|[$:%]\w+|\S*…\S*")
_ALIAS = re.compile(r"(?i)\bas\s+(\w+)")
_CONDITION = re.compile(r"(?i)\b(?:where|and|or)\s+(?:\w+\.)?([a-z_]\w*)\s*(?:[=<>!]|i?like\b|in\b|is\b|between\b)")
_CREATE = re.compile(r"(?is)\bcreate table (?:if not exists )?\W?(\w+)\W? ?\(([^;…]+)\)")
_TABLE_INFO = re.compile(r"(?i)table_info\(\W*(\w+)")
_INFO_ROW = re.compile(r"\b\d+(?:\||, ')([A-Za-z_]\w*)(?:\||', ')[\w (),]*(?:\||', )[01][|,]")  # 0|id|TEXT|0||1
_NO_DEFINITION = re.compile(r"(?s)--[^\n]*|/\*.*?\*/|\([^()]*\)|'[^']*'")
_CONSTRAINTS = words_of("primary foreign unique check constraint key")
_KEYWORDS = words_of(
    "distinct all case when then else end and or not null is in like ilike between true false over on by order desc asc"
    " partition interval where filter top current_date current_timestamp"
)
_CATALOGUES = ("information_schema", "sqlite_", "pg_", "pragma_")


def tables_in(text: str) -> set[str]:
    if not _IS_SQL.search(text):
        return set()
    return {table for table in _TABLE.findall(text) if not table.lower().startswith(_CATALOGUES)}


def columns_in(text: str) -> dict[str, list[str]]:
    """By table, the columns in the statements that use it alone. In a join, nothing tells whose a column is."""
    columns: dict[str, list[str]] = {}
    for selected, table, rest in _SELECT.findall(text):
        is_joined = re.search(r"(?i)\bjoin\b|^\s*(?:\w+\s*)?,", rest) or re.search(r"(?i)\bselect\b|…", selected)
        if is_joined or table.lower().startswith(_CATALOGUES):
            continue
        names = re.findall(r"\b[A-Za-z_][A-Za-z_\d]*\b", _NO_COLUMN.sub(" ", selected)) + _CONDITION.findall(rest)
        aliases = _ALIAS.findall(selected)
        columns.setdefault(table, []).extend(n for n in names if n.lower() not in _KEYWORDS and n not in aliases)
    for table, listed in _INSERT.findall(text):
        columns.setdefault(table, []).extend(re.findall(r"\w+", listed))
    return columns


def declared_columns(table: str, lookup: str, output: str) -> list[str]:
    """The columns that a lookup shows of the table, in a whole `CREATE TABLE` or in SQLite's `table_info`."""
    for name, body in _CREATE.findall(output):
        if name == table:
            names = re.findall(r"(?:^|,)\W*(\w+)", _NO_DEFINITION.sub("", body))
            return [name for name in names if name.lower() not in _CONSTRAINTS]
    is_alone = _TABLE_INFO.findall(lookup) == [table]  # the rows do not say whose they are
    return _INFO_ROW.findall(output) if is_alone else []
