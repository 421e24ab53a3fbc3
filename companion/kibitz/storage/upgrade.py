"""Fills in what each format keeps and the one before it did not."""

import json
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import cast

from kibitz.errors import KibitzError
from kibitz.rules import uno
from kibitz.rules.errors import ReadError
from kibitz.rules.log import read_log, replay
from kibitz.rules.notation import parse_event
from kibitz.storage.errors import DamagedError, explained
from kibitz.storage.identity import derived_identity, write_identity
from kibitz.storage.journal_rows import journal_of, read_rows
from kibitz.storage.profiles import FORGOTTEN, add_profile, note_name, seat_players
from kibitz.storage.records import EARLIEST, LATEST, Scoring
from kibitz.storage.uno_results import bluffs_of, caught_bluffs, scoring_of

MOST_REPLAYED = 200
"""Bluffs are found by playing a game again, which is too slow for more than the newest games."""


def fill_format_2(db: sqlite3.Connection) -> None:
    """Finds the players, each game's scoring, and the bluffs."""
    for (saved,) in db.execute("SELECT value FROM preferences WHERE key = 'players'").fetchall():
        for name in json.loads(saved):
            add_profile(db, name)
    db.execute("DELETE FROM preferences WHERE key = 'players'")
    seated: dict[int, list[str]] = {}
    for game_id, name in db.execute(
        "SELECT id, name FROM standings JOIN games ON id = standings.game ORDER BY id, seat"
    ):
        seated.setdefault(game_id, []).append(name)
    for game_id, names in seated.items():
        seat_players(db, game_id, names)
    db.execute("UPDATE games SET scoring = ? WHERE game != 'uno'", (Scoring.ROUNDS,))
    start_of = cache(lambda header: cast(uno.State, replay(read_log(header)).state))
    games = db.execute("SELECT id, header FROM games WHERE game = 'uno' ORDER BY id DESC").fetchall()
    for age, (game_id, header) in enumerate(games):
        try:
            with explained(None):
                lines = journal_of(read_rows(db, game_id)).lines if age < MOST_REPLAYED else []
            _fill_uno(db, game_id, start_of(str(header)), lines)
        except (DamagedError, ReadError) as error:  # one such game must not keep the others from migrating
            cause = error.__cause__ or error
            logging.getLogger(__name__).warning("kibitz: game %d cannot be read: %s", game_id, cause)


def _fill_uno(db: sqlite3.Connection, game_id: int, state: uno.State, lines: Sequence[str]) -> None:
    moves = []
    for line in lines:
        with suppress(KibitzError):  # a line that an edit left unreadable counts for nothing
            if event := parse_event(str(line), state.names):
                before, state = state, uno.apply(state, event)[0]
                moves.append((before, event, state))
    db.execute("UPDATE games SET scoring = ? WHERE id = ?", (scoring_of(state), game_id))
    bluffs, caught = bluffs_of(state), caught_bluffs(moves)
    db.executemany(
        "UPDATE standings SET bluffs = ?, bluffs_caught = ? WHERE game = ? AND name = ?",
        [(bluffs[name], caught[name], game_id, name) for name in bluffs | caught],
    )


def fill_format_3(db: sqlite3.Connection) -> None:
    """Gives an identity to each game that lacks one, and notes the names that the players have had."""
    db.execute(
        "UPDATE games SET started = min(max(?1, started), ?2), updated = min(max(?1, updated), ?2) "
        "WHERE started NOT BETWEEN ?1 AND ?2 OR updated NOT BETWEEN ?1 AND ?2",
        (EARLIEST, LATEST),
    )
    games = "SELECT id, header, started, updated FROM games WHERE id NOT IN (SELECT game FROM identities)"
    for game_id, header, started, updated in db.execute(games).fetchall():
        rows = db.execute("SELECT score FROM standings WHERE game = ? ORDER BY seat", (game_id,))
        write_identity(db, game_id, derived_identity(str(header), started, updated, (n for (n,) in rows)))
    names = (
        "SELECT uid, seats.name FROM seats LEFT JOIN players ON id = player "
        "UNION SELECT uid, name FROM players WHERE name IS NOT NULL"
    )
    for uid, name in db.execute(names).fetchall():
        note_name(db, uid or FORGOTTEN, name)
