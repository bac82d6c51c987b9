"""The working form of a table: its name, with the columns that queries have used or its schema shows."""

from collections import Counter
from collections.abc import Iterator

from analysis.find.evidence.history import History
from analysis.find.evidence.meant_path import is_other_copy
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls import sql
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.lookups import Sought, lookup_in
from analysis.propose.remedies.working_form.form import Form, reached, recurs, rescues
from analysis.propose.remedies.working_form.same_job import is_nearly

_MOST_COLUMNS = 12


def forms(sighting: Sighting, history: History) -> Iterator[Form]:
    for group in rescues(sighting, _tables_reached):
        table, database = group[0].found, _database(group[0].later)
        uses = [use for use in history.attempts if table in use.code and use.worked and _database(use) <= database]
        columns = Counter(column for use in uses for column in set(sql.columns_in(use.code).get(table, ())))
        # With the columns that no query has used, the list does not point at one that the agent took by mistake.
        schemas = [use for use in uses if lookup_in(use)]
        declared = sql.declared_columns(table, schemas[-1].code, schemas[-1].call.text) if schemas else []
        columns.update(declared)
        guessed = {column for rescue in group for column in _guessed_columns(rescue.occurrence)}
        learnt = {column for rescue in group for column in sql.columns_in(rescue.later.code)[table]} - guessed
        best = sorted(columns, key=lambda column: (column not in learnt, -columns[column], column))[:_MOST_COLUMNS]
        if best and (declared or recurs(use for use in uses if table in sql.tables_in(use.code))):
            yield Form(f"{table}({', '.join(sorted(best))})", reached(group))


def _tables_reached(occurrence: Occurrence, later: Attempt) -> list[str]:
    """The tables of a later query that are the failed one's, or are nearly so named. After a lookup, any."""
    attempt = occurrence.attempt
    assert attempt is not None
    tables = [table for table, columns in sql.columns_in(later.code).items() if columns] if later.worked else []
    if _database(later) != _database(attempt) or "create table" in later.code.lower():
        return []
    if attempt.worked:
        return tables if lookup_in(attempt) == (Sought.SCHEMA, "") else []
    meant = sql.tables_in(attempt.code)
    if any(table in occurrence.line for table in meant) and "column" not in occurrence.line.lower():
        return [
            table
            for table in tables
            if any(is_nearly(name, table) and not is_other_copy(name, table) for name in meant)
        ]
    has_looked = any(lookup_in(other) for other in attempt.rest[: attempt.rest.index(later)])
    return [table for table in tables if table in meant and has_looked]  # else it has only guessed again


def _database(attempt: Attempt) -> set[str]:
    return {path.rpartition("/")[2] for path in attempt.paths_used if path.endswith((".db", ".sqlite", ".sqlite3"))}


def _guessed_columns(occurrence: Occurrence) -> set[str]:
    """The columns of a failed query. A lookup guesses none."""
    assert occurrence.attempt is not None
    tables = {} if occurrence.attempt.worked else sql.columns_in(occurrence.attempt.code)
    return {column for columns in tables.values() for column in columns}
