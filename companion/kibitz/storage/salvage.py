"""Builds a sound database from what can be trusted in a damaged one, and in its backups."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kibitz.storage import checksums, database, schema
from kibitz.storage.checksums import LOG, NO_GAME, SUMMARY, Part, SqlTable
from kibitz.storage.upgrade import fill_format_3

# SQLite quotes the damage in its messages, which Python may then fail to decode.
_UNREADABLE = (sqlite3.DatabaseError, ValueError, TypeError)

_Rows = dict[SqlTable, list[tuple[Any, ...]]]


@dataclass
class SalvageReport:
    """What became of each game, by its number."""

    sound: list[int] = field(default_factory=list)
    restored: dict[int, Path] = field(default_factory=dict)
    """With the backup that each came from."""
    scores_only: list[int] = field(default_factory=list)
    """Their results stay in the history, but their logs are gone."""
    lost: list[int] = field(default_factory=list)
    lost_tables: list[str] = field(default_factory=list)
    """Those that belong to no game, such as the preferences."""
    readable: bool = True
    """False if the file's list of games could not be read, so that more may be missing than is named."""

    @property
    def whole(self) -> bool:
        """Whether every game and table was found somewhere."""
        return not (self.scores_only or self.lost or self.lost_tables) and (
            self.readable or bool(self.restored)
        )


class _Source:
    """A database that may be damaged anywhere. What cannot be read or trusted comes as None."""

    def __init__(self, db: sqlite3.Connection | None, covered: Sequence[SqlTable]) -> None:
        self.db, self.covered = db, covered
        self._present = list(covered)
        """Less the tables that an older format lacks, which read as empty."""
        with suppress(*_UNREADABLE):
            names = {name for (name,) in self._rows("SELECT name FROM sqlite_master")}
            self._present = [table for table in covered if table.name in names]
        self.games: set[int] = set()
        self.listed = False
        for query in ("SELECT id FROM games NOT INDEXED", "SELECT game FROM standings"):
            with suppress(*_UNREADABLE):
                self.games.update(n for (n,) in self._rows(query) if isinstance(n, int) and n > 0)
                self.listed = True

    def _rows(self, query: str, *values: object) -> Iterator[tuple[Any, ...]]:
        if self.db is None:
            raise sqlite3.DatabaseError("the file cannot be opened")
        return self.db.execute(query, values)

    def read(self, part: Part) -> _Rows | None:
        if self.db is None:
            return None
        with suppress(*_UNREADABLE):
            rows = {
                table: self._read_table(table, part[0]) for table in self.covered if table.part == part[1]
            }
            if checksums.is_sound(self.db, self._present, part):
                return rows
        return None

    def _read_table(self, table: SqlTable, game: int) -> list[tuple[Any, ...]]:
        if table not in self._present:
            return []
        columns = ", ".join(table.columns)
        query = f"SELECT {columns} FROM {table.name} WHERE {table.game_column or NO_GAME} = ?"
        rows = list(self._rows(query, game))
        if table.name == "preferences":
            for _key, value in rows:
                json.loads(value)
        return rows


def salvage(path: Path, backups: Sequence[Path] = ()) -> tuple[sqlite3.Connection, SalvageReport]:
    """A database in memory with each game from the file if it is sound there, or else from the first
    backup where it is. Changes no file."""
    target = database.connect(None)
    with ExitStack() as stack:
        covered = checksums.tables(target)
        sources = {file: _open(stack, file, covered) for file in (path, *backups)}
        return target, _fill(target, sources)


def _open(stack: ExitStack, path: Path, covered: Sequence[SqlTable]) -> _Source:
    with suppress(*_UNREADABLE):
        db = stack.enter_context(closing(database.open_unchecked(path, read_only=True)))
        db.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that was cut short
        if not _is_format_1(db):
            return _Source(db, covered)
        if schema.version_of_tables(db) and database.is_intact(db):
            migrated = stack.enter_context(closing(database.open_unchecked(None)))
            db.backup(migrated)
            migrated.execute("PRAGMA user_version = 1")
            schema.migrate(migrated)
            return _Source(migrated, covered)
    return _Source(None, covered)


def _is_format_1(db: sqlite3.Connection) -> bool:
    with suppress(*_UNREADABLE):
        return not db.execute("SELECT 1 FROM sqlite_master WHERE name IN ('checksums', 'seats')").fetchone()
    return False


def _fill(target: sqlite3.Connection, sources: dict[Path, _Source]) -> SalvageReport:
    file, *_backups = sources.values()
    report = SalvageReport(readable=file.listed)
    games = set().union(*(source.games for source in sources.values()))
    with target:
        target.execute("BEGIN")
        for name in (table.name for table in file.covered if table.game_column is None):
            found = (source.read((NO_GAME, name)) for source in sources.values())
            if not any(rows and _insert(target, rows) for rows in found):
                report.lost_tables.append(name)
        for game in sorted(games):
            _copy_game(target, sources, game, report)
        fill_format_3(target)
        # A lost game's number is not given to a new one.
        target.execute("DELETE FROM sqlite_sequence")
        target.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (max(games, default=0),))
    return report


def _copy_game(
    target: sqlite3.Connection, sources: dict[Path, _Source], game: int, report: SalvageReport
) -> None:
    summaries, stored = [], False
    for place, (path, source) in enumerate(sources.items()):
        summary, log = source.read((game, SUMMARY)), source.read((game, LOG))
        stored = stored or game in source.games
        if summary and not any(summary.values()):
            if stored:
                continue
            return  # it was deleted, and an older backup must not bring it back
        if summary and log and _insert(target, summary | log):
            if place:
                report.restored[game] = path
            else:
                report.sound.append(game)
            return
        summaries.append(summary)
    if not any(summary and _insert(target, summary) for summary in summaries):
        report.lost.append(game)
        return
    report.scores_only.append(game)
    # No rows add up to this, so the game stays marked as damaged.
    target.execute("INSERT INTO checksums VALUES (?, ?, -1)", (game, LOG))


def _insert(target: sqlite3.Connection, rows: _Rows) -> bool:
    """Adds all the rows, or none if one breaks a table's rules."""
    target.execute("SAVEPOINT game")
    try:
        for table, values in rows.items():
            marks = ", ".join("?" * len(table.columns))
            target.executemany(f"INSERT INTO {table.name} VALUES ({marks})", values)
    except sqlite3.IntegrityError:
        target.execute("ROLLBACK TO game")
        return False
    finally:
        target.execute("RELEASE game")
    return True
