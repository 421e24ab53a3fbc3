"""The stored games and preferences. One thread uses a store; every method is one transaction."""

import json
import logging
import secrets
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kibitz.errors import KibitzError
from kibitz.journal import Journal, JournalStep
from kibitz.storage import checksums, database
from kibitz.storage.automatic_backups import AutomaticBackups
from kibitz.storage.card_names import CardRenamer
from kibitz.storage.errors import (
    DamagedError,
    DamagedGameError,
    NewerFormatError,
    changed_elsewhere,
    explained,
)
from kibitz.storage.forgetting import delete_files_naming
from kibitz.storage.identity import Identity, read_identity, write_identity
from kibitz.storage.journal_rows import journal_of, read_rows, rows_of, write_rows
from kibitz.storage.notes import rename_in_notes
from kibitz.storage.profiles import Profiles, seat_players
from kibitz.storage.records import GameOutcome, RoundRecord, Scoring, Settings, Setup, Standing, Summary
from kibitz.storage.renaming import Renaming, renaming_of
from kibitz.storage.salvage import salvage
from kibitz.storage.statistics import Statistics, read_statistics

_SqlRow = tuple[Any, ...]
_PAGE = 500
_STANDING = "name, score, rounds_won, fouls, bluffs, bluffs_caught"
_PLAYED = (
    "(EXISTS (SELECT 1 FROM standings WHERE standings.game = id AND (score OR rounds_won)) "
    "OR EXISTS (SELECT 1 FROM journal WHERE journal.game = id AND line LIKE '% play %'))"
)
"""The condition for a game in which a card was played, a round was won or a score was set."""


@dataclass(frozen=True, slots=True)
class StoredGame:
    summary: Summary
    setup: Setup
    settings: Settings
    journal: Journal
    outcome: GameOutcome
    """As it was when it was played, whatever a replay would say today."""
    identity: Identity


class Store:
    def __init__(
        self,
        path: Path | None,
        db: sqlite3.Connection | None = None,
        on_failure: Callable[[KibitzError], object] = lambda _error: None,
    ) -> None:
        """Opens the file, or with no path a store in memory. `db` is a connection to use instead.

        `on_failure` is called, on any thread, when an automatic backup has failed.
        """
        self.path = path
        self._db = db or database.connect(path)
        self._tables = checksums.tables(self._db)
        self._backups = AutomaticBackups(path, on_failure) if path and db is None else None
        self.profiles = Profiles(self.transaction, self._purge)
        self._writers: dict[int, str] = {}
        """This store's name in the revision of each game that it has written to."""
        self._renamings: dict[int, Renaming] = {}
        """These games are being played under other names than their logs have."""
        self.lost: Sequence[int] = ()
        """The games that are left out, in a store that holds what is sound in a damaged file."""

    def close(self) -> None:
        self._db.close()
        if self._backups:
            self._backups.finish()

    @contextmanager
    def transaction(self, *, lock: bool = False, ends_game: bool = False) -> Iterator[sqlite3.Connection]:
        """Makes all inside it one transaction, the store's own methods too.

        `lock` keeps other windows out from the start, which whatever reads and then writes needs.
        """
        if self._db.in_transaction:
            with explained(self.path):
                yield self._db
            return
        changes = self._db.total_changes
        with explained(self.path), self._db:
            self._db.execute("BEGIN IMMEDIATE" if lock else "BEGIN")
            yield self._db
        if self._backups and self._db.total_changes != changes:
            self._backups.changed(urgent=ends_game)

    def _purge(self, names: set[str]) -> None:
        """Removes a forgotten player's names from all that is left once their games have been deleted."""
        self._writers.clear()
        with self.transaction(lock=True) as db:
            cards = CardRenamer(db, names)
            unreadable = cards.rewrite_database()
            rename_in_notes(db, cards.guests)
        if self.path and self._backups:
            with explained(self.path):
                try:
                    self._db.execute("VACUUM")  # rows that SQLite has moved leave copies in the gaps
                finally:
                    delete_files_naming(names, self.path, self._db, self._backups.make_now())
                cards.rewrite_files(self.path.parent)
        if unreadable:  # the name may be on a card there
            raise DamagedGameError(unreadable[0])

    def _note_step(self, game_id: int, identity: Identity) -> None:
        writer = self._writers.setdefault(game_id, secrets.token_hex(6))
        write_identity(self._db, game_id, identity.stepped(writer))

    def create(
        self,
        setup: Setup,
        settings: Settings,
        outcome: GameOutcome,
        now: float,
        steps: Sequence[JournalStep] = (),
    ) -> int:
        with self.transaction() as db:
            game_id: int = (
                db.execute(
                    "INSERT INTO games (game, title, header, settings, started, updated) "
                    "VALUES (?, ?, ?, ?, ?, ?)",
                    (setup.game, setup.title, setup.header, json.dumps(settings.to_json()), now, now),
                ).lastrowid
                or 0
            )
            for number, step in enumerate(steps):
                write_rows(db, game_id, rows_of(number, step, now))
            self._note_step(game_id, Identity())
            self.write_outcome(game_id, outcome)
        return game_id

    def append(
        self,
        game_id: int,
        setup: Setup,
        number: int,
        step: JournalStep,
        outcome: GameOutcome | None,
        now: float,
    ) -> None:
        """Commits the game's step of that number (from 0), and with it the outcome if that has changed."""
        rows = rows_of(number, step, now)
        if renaming := self._renamings.get(game_id):
            setup, rows = renaming.logged_setup, renaming.rows(rows, back=True)
            outcome = outcome and renaming.outcome(outcome, back=True)
        with self.transaction(ends_game=outcome is not None and outcome.finished) as db:
            write_rows(db, game_id, rows)
            update = "UPDATE games SET updated = ? WHERE id = ? AND header = ?"
            if not db.execute(update, (now, game_id, setup.header)).rowcount:  # its cards have been renamed
                raise changed_elsewhere()
            self._note_step(game_id, read_identity(db, game_id))
            if outcome is not None:
                self.write_outcome(game_id, outcome)

    def write_outcome(self, game_id: int, outcome: GameOutcome) -> None:
        """Replaces a game's results, inside a transaction."""
        db = self._db
        db.execute(
            "UPDATE games SET winner = ?, finished = ?, scoring = ? WHERE id = ?",
            (outcome.winner, outcome.finished, outcome.scoring, game_id),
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
            f"INSERT INTO standings (game, seat, {_STANDING}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(game_id, seat, *standing.row) for seat, standing in enumerate(outcome.standings)],
        )
        db.execute("DELETE FROM champions WHERE game = ?", (game_id,))
        db.executemany(
            "INSERT INTO champions VALUES (?, ?)",
            [(game_id, seat) for seat, standing in enumerate(outcome.standings) if standing.won],
        )
        seat_players(db, game_id, (standing.name for standing in outcome.standings))

    def save_settings(self, game_id: int, settings: Settings) -> None:
        if renaming := self._renamings.get(game_id):
            settings = renaming.settings(settings, back=True)
        with self.transaction() as db:
            db.execute(
                "UPDATE games SET settings = ? WHERE id = ?", (json.dumps(settings.to_json()), game_id)
            )

    def save_note(self, game_id: int, note: str) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM notes WHERE game = ?", (game_id,))
            if note:
                db.execute("INSERT INTO notes SELECT id, ? FROM games WHERE id = ?", (note, game_id))

    def delete(self, game_id: int) -> None:
        self._writers.pop(game_id, None)  # an older copy of it may be restored, and go on differently
        with self.transaction() as db:
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
            db.execute("DELETE FROM checksums WHERE game = ? AND game != ?", (game_id, checksums.NO_GAME))

    def load(self, game_id: int) -> StoredGame:
        """The whole game. Raises `DamagedGameError` rather than give anything but what was stored."""
        try:
            return self._load(game_id)
        except DamagedError as error:
            raise DamagedGameError(game_id) from error

    def load_to_play(self, game_id: int) -> StoredGame:
        """Returns the game under its players' names of today, in which its later steps are then given."""
        with self.transaction() as db:
            game = self.load(game_id)
            logged = {
                name: name for (name,) in db.execute("SELECT name FROM seats WHERE game = ?", (game_id,))
            }
            renaming = renaming_of(game.setup, logged | self.profiles.players_in(game_id))
            self._renamings.pop(game_id, None)
            if renaming is None:
                return game
            self._renamings[game_id] = renaming
            return replace(
                game,
                setup=renaming.setup,
                settings=renaming.settings(game.settings),
                journal=journal_of(renaming.rows(read_rows(db, game_id))),
                outcome=renaming.outcome(game.outcome),
            )

    def _load(self, game_id: int) -> StoredGame:
        with self.transaction() as db:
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
                journal_of(read_rows(db, game_id)),
                GameOutcome(summary.standings, rounds, summary.winner, summary.finished, summary.scoring),
                read_identity(db, game_id),
            )

    def history(self, limit: int, offset: int = 0, played: bool = False) -> list[Summary]:
        """Returns a page of games, newest first, with the players under the names that they have today.

        With `played`, those in which nothing was played are left out.
        """
        clause = f"WHERE {_PLAYED if played else 1} ORDER BY started DESC, id DESC LIMIT ? OFFSET ?"
        return self._as_today(clause, (limit, offset))

    def played_since(self, time: float) -> list[Summary]:
        """Returns the games that were played or played on since then, as `history` does but oldest first."""
        return self._as_today(f"WHERE updated >= ? AND {_PLAYED} ORDER BY started, id", (time,))

    def _as_today(self, clause: str, values: _SqlRow) -> list[Summary]:
        with self.transaction():
            return [game.renamed(self.profiles.names_in(game.id)) for game in self._summaries(clause, values)]

    def whole_history(self, played: bool = False) -> list[Summary]:
        """Returns all of `history`, read a page at a time so that another window can save."""
        pages = (self.history(_PAGE, offset, played) for offset in range(0, self.count() + _PAGE, _PAGE))
        return list({game.id: game for page in pages for game in page}.values())

    def count(self, played: bool = False) -> int:
        with self.transaction() as db:
            return int(
                db.execute(f"SELECT count(*) FROM games WHERE {_PLAYED if played else 1}").fetchone()[0]
            )

    def titles(self) -> list[str]:
        """The editions that have been played, most played first."""
        with self.transaction() as db:
            return [
                row[0] for row in db.execute("SELECT title FROM games GROUP BY title ORDER BY count(*) DESC")
            ]

    def sound_games(self, clause: str, values: _SqlRow) -> list[StoredGame]:
        """The games that an SQL condition picks, less any that is damaged."""
        games = []
        with self.transaction() as db:
            for (game_id,) in db.execute(f"SELECT id FROM games WHERE {clause}", values).fetchall():
                with suppress(DamagedGameError):
                    games.append(self.load(game_id))
        return games

    def games_like(self, title: str, outcome: GameOutcome) -> list[StoredGame]:
        """The games of that edition in which the first player has the same name and score."""
        first = outcome.standings[0]
        clause = "title = ? AND id IN (SELECT game FROM standings WHERE seat = 0 AND name = ? AND score = ?)"
        return self.sound_games(clause, (title, first.name, first.score))

    def _summaries(self, clause: str, values: _SqlRow) -> list[Summary]:
        games = self._db.execute(
            "SELECT id, title, started, updated, winner, finished, scoring, "
            "(SELECT count(*) FROM rounds WHERE rounds.game = games.id), "
            f"(SELECT text FROM notes WHERE notes.game = games.id) FROM games {clause}",
            values,
        ).fetchall()
        return [
            Summary(
                own,
                title,
                started,
                updated,
                self._standings(own),
                rounds,
                winner,
                bool(over),
                Scoring(scoring),
                note or "",
            )
            for own, title, started, updated, winner, over, scoring, rounds, note in games
        ]

    def _standings(self, game_id: int) -> tuple[Standing, ...]:
        query = (
            f"SELECT {_STANDING}, champions.seat IS NOT NULL FROM standings "
            "LEFT JOIN champions USING (game, seat) WHERE game = ? ORDER BY seat"
        )
        rows = self._db.execute(query, (game_id,))
        return tuple(Standing.from_row(row, won=bool(won)) for *row, won in rows)

    def statistics(self, since: float = float("-inf"), title: str = "") -> Statistics:
        """The statistics of the games begun since then; with a title, of that edition alone."""
        with self.transaction() as db:
            names = {profile.id: profile.name for profile in self.profiles.all()}
            return read_statistics(db, names, since, title)

    def preferences(self) -> dict[str, Any]:
        with self.transaction() as db:
            return {key: json.loads(value) for key, value in db.execute("SELECT key, value FROM preferences")}

    def remember(self, key: str, value: Any) -> None:
        self.update(key, lambda _stored: value)

    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        """Changes a preference as it is stored now (None if unset), whichever window set it. Returns it."""
        with self.transaction(lock=True) as db:
            stored = db.execute("SELECT value FROM preferences WHERE key = ?", (key,)).fetchone()
            value = change(json.loads(stored[0]) if stored else None)
            db.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (key, json.dumps(value)))
        return value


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
