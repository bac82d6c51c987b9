"""Knowing a damaged or emptied database for what it is, and naming the way back."""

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
    backups = _all_backups(database)
    backup = str(backups[0]) if backups else "none"
    return Damaged("database-damaged", file=str(database), cause=cause, backup=backup)


def problem_of(database: Path, error: Exception) -> Problem:
    """SQLite's error in the owner's words."""
    is_corrupt = getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    if is_corrupt or str(error).startswith(_SIGNS_OF_DAMAGE):
        return damaged(database, str(error))
    return Problem("database-failed", file=str(database), cause=str(error))


def refuse_if_used_before(database: Path) -> None:
    """Refuse an empty database file in a folder with a history. Starting afresh would forget every decision."""
    folder = StateFolder(database.parent)
    has_history = _all_backups(database) or folder.audit_log.exists() or any(folder.results.glob("*.md"))
    if database == folder.database and has_history:
        raise damaged(database, "empty")


def nightly_backups(database: Path) -> list[Path]:
    """The daily backups, newest first. One from the future was made under a wrong clock, and counts as the oldest."""
    tomorrow = time.strftime(f"{database.stem}-%Y-%m-%d.db", time.gmtime(time.time() + DAY))
    found = (database.parent / BACKUP_FOLDER).glob(f"{database.stem}-????-??-??.db")
    return sorted(found, key=lambda backup: (backup.name <= tomorrow, backup.name), reverse=True)


def _all_backups(database: Path) -> list[Path]:
    return nightly_backups(database) + sorted(database.parent.glob(f"{database.name}.v*.backup"), reverse=True)
