"""The database's tables, and the migrations from each format to the next.

A new file is made as format 1 and migrated, so it cannot differ from an old one.

- `games` holds each log's header with its edition embedded, and the table's settings.
- `journal` holds the append-only steps: add, replace, retract, undo and redo. An entry keeps its id.
- `rounds`, `standings` and `champions` hold the results as they were when played. They are written in the
  transaction of the step that changed them.
- `players` and `seats` say who each name in each game is. A forgotten or merged player's row has no name.
- `identities` holds each game's uid, and a version vector that tells an earlier copy from a diverged one.
- `names` holds a 16-bit hash of each name that each player has had, which tells namesakes apart.
- `erased` holds the uids of players who were forgotten with their games, and of those games.
- `backup_number` orders the automatic backups, so that a wrong clock cannot make an old one look new.
- `checksums` also repeats the format's number, so that a flipped bit in `user_version` is known for damage.
"""

import sqlite3

from kibitz.storage import checksums
from kibitz.storage.upgrade import fill_format_2, fill_format_3

VERSION = 3
APPLICATION_ID = int.from_bytes(b"Kbtz")

_FORMAT_1 = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL, title TEXT NOT NULL, settings TEXT NOT NULL,
        started REAL NOT NULL, updated REAL NOT NULL,
        winner TEXT, finished INTEGER NOT NULL DEFAULT 0,
        header TEXT NOT NULL
    )""",
    """CREATE TABLE journal (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        step INTEGER NOT NULL, part INTEGER NOT NULL, op TEXT NOT NULL,
        entry INTEGER, before INTEGER, line TEXT, origin TEXT, time REAL, runners_up TEXT,
        PRIMARY KEY (game, step, part)
    ) WITHOUT ROWID""",
    """CREATE TRIGGER append_only BEFORE UPDATE ON journal
        BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END""",
    """CREATE TABLE rounds (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        place INTEGER NOT NULL, number INTEGER NOT NULL,
        winner TEXT, points INTEGER NOT NULL, scores TEXT NOT NULL,
        PRIMARY KEY (game, place)
    ) WITHOUT ROWID""",
    """CREATE TABLE standings (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL, name TEXT NOT NULL,
        score INTEGER NOT NULL, rounds_won INTEGER NOT NULL, fouls INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID""",
    "CREATE INDEX results ON games (id, finished, winner)",
    "CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
)

_FORMAT_2 = (
    """CREATE TABLE checksums (
        game INTEGER NOT NULL, part TEXT NOT NULL, total INTEGER NOT NULL,
        PRIMARY KEY (game, part)
    ) WITHOUT ROWID""",
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, name TEXT,
        colour INTEGER NOT NULL, avatar TEXT NOT NULL, merged_into INTEGER
    )""",
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        name TEXT NOT NULL, player INTEGER,
        PRIMARY KEY (game, name)
    ) WITHOUT ROWID""",
    "ALTER TABLE games ADD scoring TEXT NOT NULL DEFAULT 'points'",
    "ALTER TABLE standings ADD bluffs INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE standings ADD bluffs_caught INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX by_start ON games (started)",
)

# Only new tables, so that the checksums of format 2 still hold, and damage from before stays known.
_FORMAT_3 = (
    """CREATE TABLE identities (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        uid TEXT NOT NULL, revision TEXT NOT NULL
    )""",
    "CREATE INDEX by_uid ON identities (uid)",
    """CREATE TABLE champions (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, seat INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID""",
    "CREATE TABLE notes (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, text TEXT NOT NULL)",
    "CREATE TABLE names (uid TEXT NOT NULL, mark TEXT NOT NULL, PRIMARY KEY (uid, mark)) WITHOUT ROWID",
    "CREATE TABLE erased (uid TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE backup_number (number INTEGER NOT NULL)",
)


def _to_format_1(db: sqlite3.Connection) -> None:
    for statement in _FORMAT_1:
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _to_format_2(db: sqlite3.Connection) -> None:
    for statement in _FORMAT_2:
        db.execute(statement)
    fill_format_2(db)
    checksums.compute_all(db)


def _to_format_3(db: sqlite3.Connection) -> None:
    for statement in _FORMAT_3:
        db.execute(statement)
    checksums.maintain(db)
    fill_format_3(db)


_MIGRATIONS = (_to_format_1, _to_format_2, _to_format_3)


def version_of(db: sqlite3.Connection) -> int:
    """The database's format; 0 for one that is still empty."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def version_of_tables(db: sqlite3.Connection) -> int:
    """Returns the format that the tables are in. It differs from `version_of` only through damage."""
    names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if "checksums" not in names:
        return 1 if names else 0
    return checksums.sealed_format(db) or 2


def migrate(db: sqlite3.Connection) -> None:
    """Brings a database up to today's format in one transaction, so that a kill leaves it as it was."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        start = version_of(db)  # another window may have just done it
        if start >= VERSION:
            return
        for migration in _MIGRATIONS[start:]:
            migration(db)
        db.execute(f"PRAGMA user_version = {VERSION}")
        checksums.seal(db, VERSION)
