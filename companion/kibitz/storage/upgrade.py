"""Fills in what format 2 keeps and format 1 did not: the players, each game's scoring, and the bluffs."""

import json
import sqlite3
from contextlib import suppress
from functools import cache
from typing import cast

from kibitz.errors import KibitzError
from kibitz.rules import uno
from kibitz.rules.log import read_log, replay
from kibitz.rules.notation import parse_event
from kibitz.storage.journal_rows import journal_of, read_rows
from kibitz.storage.profiles import add_profile, seat_players
from kibitz.storage.records import Scoring
from kibitz.storage.uno_results import bluffs_of, caught_bluffs, scoring_of

MOST_REPLAYED = 200
"""Bluffs are found by playing a game again, which is too slow for more than the newest games."""
# Damage is reported when the game is opened. It must not keep the other games from migrating.
_UNREADABLE = (KibitzError, ValueError, TypeError, LookupError, AttributeError)


def fill_format_2(db: sqlite3.Connection) -> None:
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
        with suppress(*_UNREADABLE):
            _fill_uno(db, game_id, start_of(header), age < MOST_REPLAYED)


def _fill_uno(db: sqlite3.Connection, game_id: int, state: uno.State, play_again: bool) -> None:
    moves = []
    for entry in journal_of(read_rows(db, game_id)).entries if play_again else ():
        with suppress(KibitzError):  # a line that an edit left unreadable counts for nothing
            if event := parse_event(entry.text, state.names):
                before, state = state, uno.apply(state, event)[0]
                moves.append((before, event, state))
    db.execute("UPDATE games SET scoring = ? WHERE id = ?", (scoring_of(state), game_id))
    bluffs, caught = bluffs_of(state), caught_bluffs(moves)
    db.executemany(
        "UPDATE standings SET bluffs = ?, bluffs_caught = ? WHERE game = ? AND name = ?",
        [(bluffs[name], caught[name], game_id, name) for name in bluffs | caught],
    )
