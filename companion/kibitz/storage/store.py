"""The stored games and preferences. One thread uses a store; every method is one transaction."""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from kibitz.errors import KibitzError
from kibitz.journal import Add, Change, Entry, Journal, JournalStep, Origin, Replace, Retract, Rewind
from kibitz.storage import checksums, database
from kibitz.storage.backups import AutomaticBackups
from kibitz.storage.errors import DamagedError, DamagedGameError, NewerFormatError, explained
from kibitz.storage.records import Outcome, RoundRecord, Settings, Setup, Standing, Statistics, Summary
from kibitz.storage.salvage import salvage

_SqlRow = tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class StoredGame:
    summary: Summary
    setup: Setup
    settings: Settings
    journal: Journal
    outcome: Outcome
    """As it was when it was played, whatever a replay would say today."""


class Store:
    def __init__(self, path: Path | None, db: sqlite3.Connection | None = None) -> None:
        """Opens the file, or with no path a store in memory. `db` is a connection to use instead."""
        self.path = path
        self._db = db or database.connect(path)
        self._tables = checksums.tables(self._db)
        self._backups = AutomaticBackups(path) if path and db is None else None
        self.lost: Sequence[int] = ()
        """The games that are left out, in a store that holds what is sound in a damaged file."""

    def close(self) -> None:
        self._db.close()
        if self._backups:
            self._backups.finish()

    @contextmanager
    def _transaction(self, *, lock: bool = False, ends_game: bool = False) -> Iterator[sqlite3.Connection]:
        """`lock` keeps other windows out from the start, which whatever reads and then writes needs."""
        changes = self._db.total_changes
        with explained(self.path), self._db:
            self._db.execute("BEGIN IMMEDIATE" if lock else "BEGIN")
            yield self._db
        if self._backups and self._db.total_changes != changes:
            self._backups.changed(urgent=ends_game)

    def create(
        self,
        setup: Setup,
        settings: Settings,
        outcome: Outcome,
        now: float,
        steps: Sequence[JournalStep] = (),
    ) -> int:
        with self._transaction() as db:
            game_id: int = (
                db.execute(
                    "INSERT INTO games (game, title, header, settings, started, updated) "
                    "VALUES (?, ?, ?, ?, ?, ?)",
                    (setup.game, setup.title, setup.header, json.dumps(settings.to_json()), now, now),
                ).lastrowid
                or 0
            )
            for number, step in enumerate(steps):
                self._write_step(game_id, number, step, now)
            self._write_outcome(game_id, outcome)
        return game_id

    def append(
        self, game_id: int, number: int, step: JournalStep, outcome: Outcome | None, now: float
    ) -> None:
        """Commits the game's step of that number (from 0), and with it the outcome if that has changed."""
        with self._transaction(ends_game=outcome is not None and outcome.finished) as db:
            self._write_step(game_id, number, step, now)
            db.execute("UPDATE games SET updated = ? WHERE id = ?", (now, game_id))
            if outcome is not None:
                self._write_outcome(game_id, outcome)

    def _write_step(self, game_id: int, number: int, step: JournalStep, now: float) -> None:
        if isinstance(step, Rewind):
            rows: list[_SqlRow] = [(step.value, None, None, None, None, now, None)]
        else:
            rows = [_to_row(change, now) for change in step]
        self._db.executemany(
            "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(game_id, number, part, *row) for part, row in enumerate(rows)],
        )

    def _write_outcome(self, game_id: int, outcome: Outcome) -> None:
        db = self._db
        db.execute(
            "UPDATE games SET winner = ?, finished = ? WHERE id = ?",
            (outcome.winner, outcome.finished, game_id),
        )
        db.execute("DELETE FROM rounds WHERE game = ?", (game_id,))
        db.executemany(
            "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?)",
            [
                (game_id, place, r.number, r.winner, r.points, json.dumps(dict(r.scores)))
                for place, r in enumerate(outcome.rounds)
            ],
        )
        db.execute("DELETE FROM standings WHERE game = ?", (game_id,))
        db.executemany(
            "INSERT INTO standings (game, seat, name, score, rounds_won, fouls) VALUES (?, ?, ?, ?, ?, ?)",
            [
                (game_id, seat, s.name, s.score, s.rounds_won, s.fouls)
                for seat, s in enumerate(outcome.standings)
            ],
        )

    def save_settings(self, game_id: int, settings: Settings) -> None:
        with self._transaction() as db:
            db.execute(
                "UPDATE games SET settings = ? WHERE id = ?", (json.dumps(settings.to_json()), game_id)
            )

    def delete(self, game_id: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
            db.execute("DELETE FROM checksums WHERE game = ? AND game != ?", (game_id, checksums.NO_GAME))

    def load(self, game_id: int) -> StoredGame:
        """The whole game. Raises `DamagedGameError` rather than give anything but what was stored."""
        try:
            return self._load(game_id)
        except DamagedError as error:
            raise DamagedGameError(game_id) from error

    def _load(self, game_id: int) -> StoredGame:
        with self._transaction() as db:
            parts = [(game_id, checksums.SUMMARY), (game_id, checksums.LOG)] if 0 < game_id < 2**63 else []
            if game_id in self.lost or not all(checksums.is_sound(db, self._tables, part) for part in parts):
                raise DamagedGameError(game_id)
            found = self._summaries("WHERE id = ?", (game_id,)) if parts else []
            if not found:
                raise KibitzError(f"there is no game {game_id}: `kibitz history` lists them")
            (summary,) = found
            game, header, settings = db.execute(
                "SELECT game, header, settings FROM games WHERE id = ?", (game_id,)
            ).fetchone()
            rows = db.execute(
                "SELECT step, op, entry, before, line, origin, time, runners_up FROM journal "
                "WHERE game = ? ORDER BY step, part",
                (game_id,),
            )
            steps = [_to_step([row[1:] for row in parts]) for _, parts in groupby(rows, lambda row: row[0])]
            rounds = tuple(
                RoundRecord(number, winner, points, json.loads(scores))
                for number, winner, points, scores in db.execute(
                    "SELECT number, winner, points, scores FROM rounds WHERE game = ? ORDER BY place",
                    (game_id,),
                )
            )
            return StoredGame(
                summary,
                Setup(game, summary.title, header),
                Settings.from_json(json.loads(settings)),
                Journal().then(*steps),
                Outcome(summary.standings, rounds, summary.winner, summary.finished),
            )

    def history(self, limit: int, offset: int = 0) -> list[Summary]:
        """A page of games, newest first."""
        with self._transaction():
            return self._summaries("ORDER BY id DESC LIMIT ? OFFSET ?", (limit, offset))

    def count(self) -> int:
        with self._transaction() as db:
            return int(db.execute("SELECT count(*) FROM games").fetchone()[0])

    def _summaries(self, clause: str, values: _SqlRow) -> list[Summary]:
        games = self._db.execute(
            "SELECT id, title, started, updated, winner, finished, "
            f"(SELECT count(*) FROM rounds WHERE rounds.game = games.id) FROM games {clause}",
            values,
        ).fetchall()
        return [
            Summary(
                game_id, title, started, updated, self._standings(game_id), rounds, winner, bool(finished)
            )
            for game_id, title, started, updated, winner, finished, rounds in games
        ]

    def _standings(self, game_id: int) -> tuple[Standing, ...]:
        query = "SELECT name, score, rounds_won, fouls FROM standings WHERE game = ? ORDER BY seat"
        return tuple(Standing(*row) for row in self._db.execute(query, (game_id,)))

    def statistics(self) -> list[Statistics]:
        """Each player's record, most wins first."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT name, count(*), sum(winner IS name) AS wins, sum(rounds_won), max(score), sum(fouls) "
                "FROM standings JOIN games ON games.id = standings.game "
                "GROUP BY name ORDER BY wins DESC, count(*) DESC, name"
            )
            return [Statistics(*row) for row in rows]

    def preferences(self) -> dict[str, Any]:
        with self._transaction() as db:
            return {key: json.loads(value) for key, value in db.execute("SELECT key, value FROM preferences")}

    def remember(self, key: str, value: Any) -> None:
        self.update(key, lambda _stored: value)

    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        """Changes a preference as it is stored now (None if unset), whichever window set it. Returns it."""
        with self._transaction(lock=True) as db:
            stored = db.execute("SELECT value FROM preferences WHERE key = ?", (key,)).fetchone()
            value = change(json.loads(stored[0]) if stored else None)
            db.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (key, json.dumps(value)))
        return value


def _to_row(change: Change, now: float) -> _SqlRow:
    if isinstance(change, Retract):
        return "retract", change.id, None, None, None, now, None
    entry = change.entry
    op, before = ("add", change.before) if isinstance(change, Add) else ("replace", None)
    runners_up = json.dumps(entry.runners_up) if entry.runners_up else None
    return op, entry.id, before, entry.text, entry.origin.value, entry.time, runners_up


def _to_step(rows: list[_SqlRow]) -> JournalStep:
    if rows[0][0] in tuple(Rewind):
        return Rewind(rows[0][0])
    return tuple(_to_change(*row) for row in rows)


def _to_change(
    op: str, entry_id: int, before: int | None, line: str, origin: str, time: float, runners_up: str | None
) -> Change:
    if op == "retract":
        return Retract(entry_id)
    entry = Entry(entry_id, line, Origin(origin), time, tuple(json.loads(runners_up or "[]")))
    changes: dict[str, Change] = {"add": Add(entry, before), "replace": Replace(entry)}
    return changes[op]


def read_only_store() -> Store:
    """The user's games, for a command that only reads: where there are none, no file is made.

    Of a damaged file it holds the sound games, and `lost` names the rest.
    """
    path = database.default_path()
    with explained(path):
        if not path.exists() and not database.backups_of(path):
            return Store(None)
        try:
            return Store(path)
        except NewerFormatError:
            raise
        except KibitzError as error:  # also an old format on a disk where it cannot be migrated
            db, report = salvage(path)
            if not report.readable or "players" in report.lost_tables:
                db.close()
                raise
            if isinstance(error, DamagedError):
                logging.getLogger(__name__).warning("kibitz: %s is damaged: run `kibitz repair`", path)
        store = Store(path, db)
        store.lost = report.lost
        return store
