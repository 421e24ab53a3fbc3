"""The badges that a player has earned, worked out from the stored games."""

import json
from collections.abc import Collection
from contextlib import suppress
from enum import StrEnum, auto
from itertools import product

from kibitz.rules.errors import ReadError
from kibitz.rules.events import Challenge
from kibitz.rules.notation import format_event
from kibitz.storage.errors import DamagedGameError
from kibitz.storage.records import Scoring
from kibitz.storage.store import Store
from kibitz.storage.uno_results import replay_stored

_GAMES = """
SELECT id, seats.name, scoring FROM games CROSS JOIN seats ON seats.game = id
CROSS JOIN standings ON standings.game = id AND standings.name = seats.name
WHERE player = ? AND {} ORDER BY started, id
"""
"""A player's games that meet a condition, oldest first, each with their name in it."""
_WON = "EXISTS (SELECT 1 FROM champions WHERE champions.game = id AND champions.seat = standings.seat)"
_BLUFF_CAUGHT = (
    "EXISTS (SELECT 1 FROM standings AS any_seat WHERE any_seat.game = id AND any_seat.bluffs_caught)"
)


class Award(StrEnum):
    FIRST_ROUND = auto()
    FIRST_WIN = auto()
    CAUGHT_BLUFF = auto()
    COMEBACK = auto()


def awards_of(store: Store, player: int) -> list[Award]:
    """Returns every award that the player with this id has earned."""
    return [award for award in Award if _first_game(store, player, award)]


def awards_in(store: Store, games: Collection[int]) -> list[tuple[str, Award]]:
    """Returns the awards that were first earned in these games, each with its player's name of today."""
    among = f"id IN ({', '.join(map(str, games))})"
    with store.transaction():
        return [
            (profile.name, award)
            for profile, award in product(store.profiles.all(), Award)
            # The whole history is searched only for an award that one of these games would earn.
            if _first_game(store, profile.id, award, among) and _first_game(store, profile.id, award) in games
        ]


def _first_game(store: Store, player: int, award: Award, among: str = "1") -> int | None:
    """Returns the oldest game that earns the player the award, of those that meet an SQL condition."""
    condition = {Award.FIRST_ROUND: "rounds_won", Award.CAUGHT_BLUFF: _BLUFF_CAUGHT}.get(award, _WON)
    with store.transaction() as db:
        for game, name, scoring in db.execute(_GAMES.format(f"{among} AND {condition}"), (player,)):
            if award is Award.CAUGHT_BLUFF and not _caught(store, game, name):
                continue
            if award is not Award.COMEBACK or _was_last(store, game, name, scoring):
                return int(game)
    return None


def _caught(store: Store, game_id: int, name: str) -> bool:
    """Returns whether the player challenged a bluff. Only a game in which they challenged is played again."""
    with store.transaction() as db, suppress(DamagedGameError, ReadError):  # opening the game reports those
        query = "SELECT 1 FROM journal WHERE game = ? AND line = ?"
        if db.execute(query, (game_id, format_event(Challenge(name)))).fetchone():
            game = store.load(game_id)
            return any(
                owed.victim == name for owed in replay_stored(game.setup.header, game.journal.lines)[1]
            )
    return False


def _was_last(store: Store, game_id: int, name: str, scoring: str) -> bool:
    """Returns whether the player was behind everyone else after some round."""
    sign = -1 if scoring == Scoring.LOWEST else 1
    with store.transaction() as db:
        for (text,) in db.execute("SELECT scores FROM rounds WHERE game = ?", (game_id,)).fetchall():
            scores = json.loads(text)
            own = scores.pop(name, None)
            if own is not None and all(sign * own < sign * score for score in scores.values()):
                return True
    return False
