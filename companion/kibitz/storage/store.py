"""The stored games and preferences. One thread uses a store; every method is one transaction."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from kibitz.errors import KibitzError
from kibitz.journal import Add, Change, Entry, Journal, JournalStep, Origin, Replace, Retract, Rewind
from kibitz.storage import database
from kibitz.storage.records import Outcome, RoundRecord, Settings, Setup, Standing, Statistics, Summary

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
    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._db = database.connect(path)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with database.explained(self.path), self._db:
            self._db.execute("BEGIN")
            try:
                yield self._db
            except (ValueError, TypeError, LookupError) as error:  # rows that no Kibitz wrote
                raise database.damaged(self.path) from error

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
        with self._transaction() as db:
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
            "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?)",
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

    def load(self, game_id: int) -> StoredGame:
        with self._transaction() as db:
            found = self._summaries("WHERE id = ?", (game_id,)) if 0 < game_id < 2**63 else []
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
        text = json.dumps(value)
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (key, text))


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
    """The user's games, for a command that only reads: where there are none, no file is made."""
    path = database.default_path()
    with database.explained(path):
        return Store(path if path.exists() else None)
