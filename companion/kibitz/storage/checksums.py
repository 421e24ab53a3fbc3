"""Checksums over every stored row, because SQLite keeps none and reads a flipped bit as data.

A part's checksum is the sum of its rows' CRCs. Triggers add and subtract as rows come and go, so a write
costs the same however long the game is, and can never make a damaged part look sound.
A game has two parts, `LOG` and `SUMMARY`. A table that belongs to no game is one part, under `NO_GAME`.
"""

import math
import sqlite3
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from kibitz.storage.errors import DamagedError, explained

LOG, SUMMARY = "log", "summary"
NO_GAME = 0
GAMES_AT_ONCE = 100
_SCHEMA, _FORMAT = "schema", "format"

Part = tuple[int, str]


@dataclass(frozen=True, slots=True)
class SqlTable:
    name: str
    columns: tuple[str, ...]

    @property
    def game_column(self) -> str | None:
        return "id" if self.name == "games" else "game" if "game" in self.columns else None

    @property
    def part(self) -> str:
        return LOG if self.name == "journal" else SUMMARY if self.game_column else self.name

    def game_sql(self, row: str = "") -> str:
        if self.game_column is None:
            return str(NO_GAME)
        return f"CAST(ifnull({row}{self.game_column}, {NO_GAME}) AS INTEGER)"  # even in a damaged row

    def crc_sql(self, row: str = "") -> str:
        # Text goes as bytes, since damaged text may be no UTF-8.
        values = (
            f"CASE typeof({cell}) WHEN 'text' THEN CAST({cell} AS BLOB) WHEN 'blob' THEN hex({cell}) "
            f"ELSE {cell} END"
            for cell in (f'{row}"{column}"' for column in self.columns)
        )
        return f"crc({', '.join(values)})"


def register(db: sqlite3.Connection) -> None:
    """Gives a connection the SQL function that everything else here needs."""
    db.create_function("crc", -1, lambda *row: zlib.crc32(ascii(row).encode()), deterministic=True)


def tables(db: sqlite3.Connection) -> list[SqlTable]:
    """The tables that checksums cover, `games` first."""
    names = db.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' "
        "AND name != 'checksums' ORDER BY name != 'games', name"
    ).fetchall()
    query = "SELECT name FROM pragma_table_info(?)"
    return [SqlTable(name, tuple(column for (column,) in db.execute(query, (name,)))) for (name,) in names]


def maintain(db: sqlite3.Connection, only: Sequence[SqlTable] = ()) -> None:
    """Makes every write on this connection keep the checksums up to date, or every write to `only`."""
    db.execute("PRAGMA recursive_triggers = ON")  # or the row that a REPLACE removes would go uncounted
    for table in only or tables(db):
        add, subtract = (
            "INSERT INTO checksums "
            f"VALUES ({table.game_sql(row)}, '{table.part}', {sign}{table.crc_sql(row)}) "
            "ON CONFLICT (game, part) DO UPDATE SET total = total + excluded.total;"
            for row, sign in (("NEW.", ""), ("OLD.", "-"))
        )
        for event, body in ("INSERT", add), ("DELETE", subtract), ("UPDATE", subtract + add):
            db.execute(
                f"CREATE TEMP TRIGGER IF NOT EXISTS {table.name}_{event} AFTER {event} ON main.{table.name} "
                f"BEGIN {body} END"
            )


def compute_all(db: sqlite3.Connection) -> None:
    """Takes the database as it stands to be sound. Only a migration may do that."""
    totals = _totals(db, tables(db))
    db.execute("DELETE FROM checksums")
    db.executemany("INSERT INTO checksums VALUES (?, ?, ?)", [(*part, n) for part, n in totals.items()])


def seal(db: sqlite3.Connection, version: int) -> None:
    """Takes the schema as it stands to be sound, and of this format. Only a migration may do that."""
    rows = (NO_GAME, _SCHEMA, _schema_total(db)), (NO_GAME, _FORMAT, version)
    db.executemany("INSERT OR REPLACE INTO checksums VALUES (?, ?, ?)", rows)


def sealed_format(db: sqlite3.Connection) -> int:
    """Returns the format that `seal` was given; 0 for format 2, which did not keep it."""
    return _stored(db, (NO_GAME, _FORMAT))


def schema_is_sound(db: sqlite3.Connection) -> bool:
    return _stored(db, (NO_GAME, _SCHEMA)) == _schema_total(db)


def is_sound(db: sqlite3.Connection, covered: Sequence[SqlTable], part: Part) -> bool:
    """Whether one part matches its checksum. `covered` is what `tables` gives."""
    total = 0
    for table in covered:
        if table.part == part[1]:
            query = (
                f"SELECT sum({table.crc_sql()}) FROM {table.name} WHERE {table.game_column or NO_GAME} = ?"
            )
            total += db.execute(query, part[:1]).fetchone()[0] or 0
    return total == _stored(db, part)


def all_sound(db: sqlite3.Connection, covered: Sequence[SqlTable]) -> bool:
    """Whether these tables match their checksums, and their indexes match them.

    It reads a few games at a time, since no other window can save during a read.
    """
    for name in ("checksums", *(table.name for table in covered)):
        if db.execute(f"PRAGMA integrity_check({name})").fetchone() != ("ok",):
            return False
    parts = {table.part for table in covered}
    games = [game for (game,) in db.execute("SELECT id FROM games ORDER BY id")]
    for after, last in pairwise([-math.inf, *games[GAMES_AT_ONCE::GAMES_AT_ONCE], math.inf]):
        db.execute("SAVEPOINT checking")  # which, unlike BEGIN, may be inside a transaction
        try:
            query = "SELECT game, part, total FROM checksums WHERE total != 0 AND game > ? AND game <= ?"
            stored = {(game, part): n for game, part, n in db.execute(query, (after, last)) if part in parts}
            if _totals(db, covered, after, last) != stored:
                return False
        finally:
            db.execute("RELEASE checking")
    return True


def _stored(db: sqlite3.Connection, part: Part) -> int:
    row = db.execute("SELECT total FROM checksums WHERE game = ? AND part = ?", part).fetchone()
    return row[0] if row else 0


def _totals(
    db: sqlite3.Connection, covered: Sequence[SqlTable], after: float = -math.inf, last: float = math.inf
) -> dict[Part, int]:
    totals: Counter[Part] = Counter()
    for table in covered:
        column = table.game_column or NO_GAME
        query = (
            f"SELECT {table.game_sql()}, sum({table.crc_sql()}) FROM {table.name} "
            f"WHERE {column} > ? AND {column} <= ? GROUP BY {table.game_column or 'NULL'}"
        )
        for game, total in db.execute(query, (after, last)):
            totals[game, table.part] += total
    return dict(totals)


def _schema_total(db: sqlite3.Connection) -> int:
    master = SqlTable("sqlite_master", ("type", "name", "tbl_name", "sql"))
    query = f"SELECT sum({master.crc_sql()}) FROM sqlite_master WHERE name NOT LIKE 'sqlite_stat%'"
    return int(db.execute(query).fetchone()[0])


def file_is_sound(db: sqlite3.Connection) -> bool:
    """Returns whether the schema and every row are as they were written."""
    with suppress(DamagedError), explained(None):
        return schema_is_sound(db) and all_sound(db, tables(db))
    return False
