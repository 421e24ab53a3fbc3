"""Adds a game from a backup or an export to the history, or the moves that our copy of it lacks."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from enum import Enum, auto
from itertools import takewhile
from typing import Any

from kibitz.journal import Add, Journal, Retract
from kibitz.storage.identity import Identity, is_erased, write_identity
from kibitz.storage.journal_rows import JournalRow, journal_of, read_rows, rows_of, write_rows
from kibitz.storage.records import LONGEST_NOTE, GameOutcome, Settings, Setup
from kibitz.storage.store import Store, StoredGame
from kibitz.transfer.lookalikes import BY_MOVES, Lookalikes


@dataclass(frozen=True)
class IncomingGame:
    identity: Identity
    setup: Setup
    started: float
    updated: float
    rows: Sequence[JournalRow]
    outcome: GameOutcome
    seats: Mapping[str, str | None]
    """The uid behind each name. A name that is missing is seated as in a new game."""
    settings: Settings = field(default_factory=Settings)
    number: int = 0
    """Its number where it came from, which it keeps if that is free."""
    note: str = ""


class Merged(Enum):
    ADDED = auto()
    """The game was new, or had later moves."""
    KNOWN = auto()
    ERASED = auto()
    """It is a game of a player who was forgotten with their games."""


def merge_game(
    store: Store, game: IncomingGame, players: Mapping[str, int | None], lookalikes: Lookalikes
) -> tuple[Merged, int]:
    """Returns what became of the game, and its number here if it has one. `players` gives each uid's id.

    A game that went on differently on two devices is kept twice. Its note is taken if ours has none.
    """
    with store.transaction() as db:
        merged, game_id = _merge_moves(store, game, players, lookalikes)
        if game_id and game.note:
            db.execute("INSERT OR IGNORE INTO notes VALUES (?, ?)", (game_id, game.note[:LONGEST_NOTE]))
    return merged, game_id


def _merge_moves(
    store: Store, game: IncomingGame, players: Mapping[str, int | None], lookalikes: Lookalikes
) -> tuple[Merged, int]:
    with store.transaction() as db:
        if any(is_erased(db, uid) for uid in (game.identity.uid, *game.seats.values())):
            return Merged.ERASED, 0
        copies = store.sound_games("id IN (SELECT game FROM identities WHERE uid = ?)", (game.identity.uid,))
        if found := _related(db, copies, game):
            ours, behind = found
            game_id = ours.summary.id
            if (joined := ours.identity.joined(game.identity)) != ours.identity:
                write_identity(db, game_id, joined)
            if not (behind and _catch_up(db, ours, game)):
                return Merged.KNOWN, game_id
        elif not copies and (twin := _lookalike(lookalikes, game)):
            if twin.identity.revision == BY_MOVES:  # untouched since, so later copies can be known by the uid
                write_identity(db, twin.summary.id, game.identity)
            return Merged.KNOWN, twin.summary.id
        else:
            game_id = _insert(db, game)
        seated = dict(db.execute("SELECT name, player FROM seats WHERE game = ?", (game_id,)))
        for name, uid in game.seats.items():
            if name not in seated:
                player = players.get(uid) if uid else None
                seated[name] = None if player in seated.values() else player  # two who were merged here
                values = game_id, name, seated[name]
                db.execute("INSERT INTO seats (game, name, player) VALUES (?, ?, ?)", values)
        store.write_outcome(game_id, game.outcome)
    return Merged.ADDED, game_id


def _lookalike(lookalikes: Lookalikes, game: IncomingGame) -> StoredGame | None:
    entries = journal_of(game.rows).entries
    return lookalikes.find(game.identity, game.setup, game.started, entries, game.outcome)


def _related(
    db: sqlite3.Connection, copies: Sequence[StoredGame], game: IncomingGame
) -> tuple[StoredGame, bool] | None:
    """Returns our copy that is an earlier or a later state of the game, and whether it is the earlier."""
    for ours in copies:
        if ours.identity.is_later_than(game.identity):
            return ours, False
    for ours in copies:
        if game.identity.is_later_than(ours.identity):
            return ours, True
    # Games from before revisions were kept, and moves that were tapped on both devices, show only here.
    lines = journal_of(game.rows).lines if copies else []
    for ours in copies:
        for own, theirs in (read_rows(db, ours.summary.id), game.rows), (ours.journal.lines, lines):
            if _starts_with(own, theirs):
                return ours, False
            if _starts_with(theirs, own):
                return ours, True
        if ours.identity == game.identity and ours.setup.header != game.setup.header:
            return ours, False  # a forgotten name has come off the cards in one of them
    return None


def _starts_with(whole: Sequence[Any], start: Sequence[Any]) -> bool:
    return list(whole[: len(start)]) == list(start)


def _catch_up(db: sqlite3.Connection, ours: StoredGame, game: IncomingGame) -> bool:
    """Appends the steps that bring our copy to the other's moves. Returns whether there were any."""
    game_id = ours.summary.id
    own = read_rows(db, game_id)
    if _starts_with(game.rows, own):
        rows = game.rows[len(own) :]
    else:  # one of the two came through an export, which has the moves but not the steps that led to them
        rows = _step_to(ours.journal, journal_of(game.rows), game.updated)
    if rows:
        write_rows(db, game_id, rows)
        db.execute("UPDATE games SET updated = ? WHERE id = ?", (game.updated, game_id))
    return bool(rows)


def _step_to(ours: Journal, theirs: Journal, now: float) -> list[JournalRow]:
    pairs = zip(ours.lines, theirs.lines, strict=False)
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    added = (Add(replace(entry, id=n)) for n, entry in enumerate(theirs.entries[same:], ours.next_id))
    return rows_of(ours.steps, (*(Retract(entry.id) for entry in ours.entries[same:]), *added), now)


def _insert(db: sqlite3.Connection, game: IncomingGame) -> int:
    # A very large number would use up those to come.
    taken = db.execute("SELECT 1 FROM games WHERE id = ?", (game.number,)).fetchone()
    number = game.number if 0 < game.number < 2**31 and not taken else None
    insert = (
        "INSERT INTO games (id, game, title, header, settings, started, updated) VALUES (?, ?, ?, ?, ?, ?, ?)"
    )
    values = number, *astuple(game.setup), json.dumps(game.settings.to_json()), game.started, game.updated
    game_id = db.execute(insert, values).lastrowid or 0
    write_identity(db, game_id, game.identity)
    write_rows(db, game_id, game.rows)
    return game_id
