"""The cells under a heading that names a credential, in CSV, in Markdown and in what database clients print."""

import re
from collections.abc import Iterator
from itertools import islice

from ahocorasick_rs import BytesAhoCorasick, Implementation

from store.text.languages import any_of, hints
from store.text.redact.values import MASK, Span, is_stand_in

HINTS = ("pass", "pwd", "secret", "token", "key", "pin", *hints("column_hints").split("|"))

_SEARCH = BytesAhoCorasick([hint.encode() for hint in HINTS], implementation=Implementation.DFA)
_LONGEST_HEADER = 400
_COLUMN = re.compile(
    rf"(?i)(?:\w+[ _-]){{0,2}}(?:password|passwd|passphrase|pwd|{any_of('column_hints')}|secret"
    r"|(?:api|access|secret|private)[ _-]?key)"
    r"|(?:(?:api|access|auth|refresh)[ _-]?)token"
)
_SHORT_COLUMN = re.compile(r"(?i)pass|pin|token")  # these are credentials only beside an account
_ACCOUNT = re.compile(f"(?i){any_of('account_column')}")
_END_OF_HEADING = re.compile(r'\w{3,12}+["*]{0,2}(?: *+[,;|│\t\r\n]|  )')
_HEADING = re.compile(r"(?:[^\W\d][\w./-]*+(?: [\w()/-]+){0,3}|#)?")
_RULER = re.compile(r"[-+=|:─┼├┤┌┬┐ \t\r]+")
_DESCRIPTION = re.compile(rf"[A-Z]+(?:_[A-Z\d]+)+|.*`.*|(?i:{any_of('describing_cell')})")
_CELLS = {
    **{sign: re.compile(rf'(?:^|(?<=[{sign}])) *+(?:"(?:[^"]|"")*+"|[^{sign}]*+)') for sign in "|│\t;,"},
    "  ": re.compile(r"\S+(?: \S+)*+"),
}
_INSERT = re.compile(
    r"(?i)insert into \S{1,80}? ?\((?P<names>[^()]{1,400})\)\s{1,24}values ?\((?P<values>[^\n]{1,800})"
)
_SQL_VALUE = re.compile(r"\s*+(?:[\w.]{1,40}\()?(?:'((?:[^']|'')*+)'[^,]*+|[^,]++)")
_ROW = re.compile(r"\n([^\n]*)")


def hints_in(text: str) -> list[int]:
    return [start for _, start, _ in _SEARCH.find_matches_as_indexes(text.encode("ascii", "replace").lower())]


def find_all(text: str, positions: list[int]) -> Iterator[Span]:
    """The spans of the secret cells. `positions` are those of the hints, in order. No line is read twice."""
    done = 0
    for position in positions:
        if position < done or not _END_OF_HEADING.match(text, position):
            continue
        earliest = max(position - _LONGEST_HEADER, 0)
        start, end = text.rfind("\n", earliest, position) + 1, text.find("\n", position, position + _LONGEST_HEADER)
        if start < earliest or end < 0:
            continue
        done, header = end, text[start:end]
        sign = next((sign for sign in _CELLS if sign in header.strip(" ")), None)
        if sign is None or not (columns := _secret_columns(header, sign)):
            continue
        width = len(_cells(header, sign))
        below = text[end + 1 : end + _LONGEST_HEADER].partition("\n")[0]
        if header.lstrip().startswith(("|", "│")) and not _RULER.fullmatch(below):
            continue  # a row of a drawn table, not its header
        for row in _ROW.finditer(text, end):
            if _RULER.fullmatch(row[1]):
                continue
            cells = _cells(row[1], sign)
            if not max(columns[-1] + 1, width - 1, 2) <= len(cells) <= width:
                break
            done = row.end()
            for column in columns:
                offset, value = cells[column]
                if MASK not in value and not is_stand_in(value) and not _DESCRIPTION.fullmatch(value):
                    yield row.start(1) + offset, row.start(1) + offset + len(value)


def find_inserted(text: str, position: int) -> Span | None:
    """The value that an SQL statement inserts into such a column."""
    statement = _INSERT.match(text, position)
    if statement is None:
        return None
    values = _SQL_VALUE.finditer(text, *statement.span("values"))
    for name, value in zip(statement["names"].split(","), values, strict=False):
        if _COLUMN.fullmatch(name.strip(' \n"`')) and value[1] and not is_stand_in(value[1]):
            return value.span(1)
    return None


def _secret_columns(header: str, sign: str) -> list[int]:
    """The indexes of the columns that name a credential, or none if the line is no header.

    A list of arguments or of imports is told from a header by the space after each comma.
    """
    if sign in ",;" and (f"{sign} " in header or header.rstrip().endswith(sign)):
        return []
    headings = [value.strip("*") for _, value in _cells(header, sign)]
    if sum(map(bool, headings)) < 2 or not all(map(_HEADING.fullmatch, headings)):
        return []
    columns = []
    for index, heading in enumerate(headings):
        if _COLUMN.fullmatch(heading) or (_SHORT_COLUMN.fullmatch(heading) and _ACCOUNT.search(header)):
            columns.append(index)
    return columns


def _cells(line: str, sign: str) -> list[tuple[int, str]]:
    """Each cell's place and its text, without padding and quotes."""
    cells = []
    for cell in islice(_CELLS[sign].finditer(line), _LONGEST_HEADER):
        value = cell[0].strip(' \r"`\ufeff')
        cells.append((cell.start() + cell[0].find(value), value))
    return cells
