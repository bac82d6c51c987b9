"""Knowing a damaged, emptied or deleted database for what it is, and naming the way back."""

import sqlite3
import time
from pathlib import Path

from store.files.folder import StateFolder
from store.seconds import DAY
from store.text.problem import Problem

BACKUP_FOLDER = "backups"
# SQLite has no code of their own for these.
_SIGNS_OF_DAMAGE = ("malformed JSON", "Could not decode to UTF-8", "no such table", "unsupported file format")


class Damaged(Problem):
    """The database cannot be trusted any more."""


def damaged(database: Path, cause: str) -> Damaged:
    """The Problem for a damaged database, which names the newest backup."""
    backups = all_backups(database)
    backup = str(backups[0]) if backups else "none"
    return Damaged("database-damaged", file=str(database), cause=cause, backup=backup)


def problem_of(database: Path, error: Exception) -> Problem:
    """SQLite's error in the owner's words."""
    is_corrupt = getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    if is_corrupt or str(error).startswith(_SIGNS_OF_DAMAGE):
        return damaged(database, str(error))
    return Problem("database-failed", file=str(database), cause=str(error))


def refuse_if_lost(database: Path) -> None:
    """Refuse to start afresh where a database was deleted or emptied. That would forget every decision."""
    folder = StateFolder(database.parent)
    if database != folder.database:
        return
    backups = all_backups(database)
    if not database.exists():
        if backups:  # with none, starting afresh is the only way on
            raise Damaged("database-missing", file=str(database), backup=str(backups[0]), folder=str(folder.path))
        return
    is_empty = database.stat().st_size <= 1  # SQLite takes it for a new one, and deletes its log
    if is_empty and (backups or folder.audit_log.exists() or any(folder.results.glob("*.md"))):
        raise damaged(database, "empty")


def nightly_backups(database: Path) -> list[Path]:
    """The daily backups, newest first. One from the future was made under a wrong clock, and counts as the oldest."""
    tomorrow = time.strftime(f"{database.stem}-%Y-%m-%d.db", time.gmtime(time.time() + DAY))
    found = (database.parent / BACKUP_FOLDER).glob(f"{database.stem}-????-??-??.db")
    return sorted(found, key=lambda backup: (backup.name <= tomorrow, backup.name), reverse=True)


def all_backups(database: Path) -> list[Path]:
    return nightly_backups(database) + sorted(database.parent.glob(f"{database.name}.v*.backup"), reverse=True)
