"""Opens the SQLite file, and says plainly what is wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.home import data_folder

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Kbtz")

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL, title TEXT NOT NULL, settings TEXT NOT NULL,
    started REAL NOT NULL, updated REAL NOT NULL,
    winner TEXT, finished INTEGER NOT NULL DEFAULT 0,
    header TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS journal (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    step INTEGER NOT NULL, part INTEGER NOT NULL, op TEXT NOT NULL,
    entry INTEGER, before INTEGER, line TEXT, origin TEXT, time REAL, runners_up TEXT,
    PRIMARY KEY (game, step, part)
) WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS append_only BEFORE UPDATE ON journal
    BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TABLE IF NOT EXISTS rounds (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    place INTEGER NOT NULL, number INTEGER NOT NULL,
    winner TEXT, points INTEGER NOT NULL, scores TEXT NOT NULL,
    PRIMARY KEY (game, place)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS standings (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL, name TEXT NOT NULL,
    score INTEGER NOT NULL, rounds_won INTEGER NOT NULL, fouls INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS results ON games (id, finished, winner);
CREATE TABLE IF NOT EXISTS preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class StorageError(KibitzError):
    """The games could not be read or saved. What was stored before is as it was."""


class DamagedError(StorageError):
    """The file is not, or is no longer, a Kibitz database."""


def default_path() -> Path:
    return data_folder() / "games.sqlite"


def connect(path: Path | None) -> sqlite3.Connection:
    """Opens or makes the file. With no path, the games last only as long as the connection."""
    with explained(path):
        if path is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path or ":memory:", timeout=3)
        try:
            _prepare(connection, path)
        except BaseException:
            connection.close()
            raise
    return connection


def _prepare(connection: sqlite3.Connection, path: Path | None) -> None:
    owner, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise DamagedError(f"{path} belongs to another program; it was left as it is")
    if version > VERSION:
        raise StorageError(f"{path} was saved by a newer Kibitz (format {version}): update Kibitz to open it")
    # EXTRA also syncs the folder, without which a flat battery could roll the last commit back.
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA foreign_keys = ON")
    if not tables:
        connection.executescript(SCHEMA)


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turns the disk's and SQLite's errors into one plain sentence."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"cannot keep games in {error.filename or path}: {error.strerror}") from error
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL:
                raise StorageError("the disk is full: free some space, then try again") from error
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                raise StorageError(f"{path} is in use by another program") from error
            case sqlite3.SQLITE_CONSTRAINT:
                raise StorageError("this game was changed in another window: open it again") from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                raise StorageError(f"cannot write to {path}: check who may change it") from error
            case sqlite3.SQLITE_IOERR:
                raise StorageError(f"the disk failed, or is full, while using {path}") from error
        raise damaged(path) from error


def damaged(path: Path | None) -> DamagedError:
    return DamagedError(f"{path} is damaged; it was left as it is")


def set_aside(path: Path) -> Path:
    """Renames a damaged file, so that a new one can start and this one can still be rescued."""
    stamp = f"{datetime.now():%Y%m%d-%H%M%S-%f}"
    aside = path.with_name(f"{path.stem}-damaged-{stamp}{path.suffix}")
    with explained(path):
        path.rename(aside)
        rollback = path.with_name(f"{path.name}-journal")
        if rollback.exists():
            rollback.rename(aside.with_name(f"{aside.name}-journal"))
    return aside
