"""Opening a database file, and its format."""

import sqlite3
from pathlib import Path

FORMAT = 1
APPLICATION_ID = 0x48454154  # "HEAT"

# Commits are appended in order of arrival, so a batch from many tables dirties few pages.
_SCHEMA = (
    """CREATE TABLE tables (
        key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        posted INTEGER)""",
    """CREATE TABLE snapshots (
        table_key INTEGER PRIMARY KEY, seq INTEGER NOT NULL, state BLOB NOT NULL)""",
    """CREATE TABLE tokens (
        table_key INTEGER NOT NULL, seat TEXT NOT NULL, hash BLOB NOT NULL, single_use_until INTEGER)""",
    "CREATE INDEX tokens_by_seat ON tokens (table_key, seat)",
    """CREATE TABLE commits (
        table_key INTEGER NOT NULL, seq INTEGER NOT NULL, seat TEXT NOT NULL, command TEXT NOT NULL,
        digest INTEGER NOT NULL, standing INTEGER NOT NULL, reach INTEGER NOT NULL,
        body BLOB NOT NULL, cards BLOB NOT NULL)""",
    "CREATE UNIQUE INDEX commits_by_seq ON commits (table_key, seq)",
    "CREATE UNIQUE INDEX commits_by_command ON commits (table_key, seat, command)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


class UnusableDatabase(Exception):
    """The file is left exactly as it was."""


def connect(path: Path | str) -> sqlite3.Connection:
    try:
        db = sqlite3.connect(path, isolation_level=None, timeout=10)
        try:
            _prepare(db, path)
        except BaseException:
            db.close()
            raise
    except sqlite3.OperationalError as error:
        raise UnusableDatabase(f"Cannot open {path}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise UnusableDatabase(f"{path} is damaged ({error}). It is untouched; restore a backup.") from None
    return db


def _prepare(db: sqlite3.Connection, path: Path | str) -> None:
    is_new = _check_format(db, path)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync does not reach the disk.
    db.execute("PRAGMA wal_autocheckpoint = 4000")  # So that one command in a thousand waits for it.
    if is_new:
        db.execute("BEGIN IMMEDIATE")
        if _check_format(db, path):  # Another process may have got there first.
            for statement in _SCHEMA:
                db.execute(statement)
        db.commit()


def _check_format(db: sqlite3.Connection, path: Path | str) -> bool:
    """Whether the file is still empty."""
    application, version, objects = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not objects:
        return True
    if application != APPLICATION_ID:
        raise UnusableDatabase(f"{path} is not a heatcheck database. It is untouched.")
    if version > FORMAT:
        raise UnusableDatabase(
            f"{path} has format {version}, and this heatcheck reads up to {FORMAT}. "
            "It is untouched; upgrade heatcheck."
        )
    return False
