"""The badges that a player has earned, worked out from the stored games."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from enum import StrEnum, auto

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


def awards_of(store: Store, player: int) -> dict[Award, int]:
    """Returns a player's awards, each with the game in which it was first earned."""
    with store.transaction() as db:

        def games(condition: str) -> Iterator[tuple[int, str, str]]:
            return db.execute(
                _GAMES.format(condition), (player,)
            )  # read only as far as the first that earns it

        found = {
            Award.FIRST_ROUND: (game for game, _name, _scoring in games("rounds_won")),
            Award.FIRST_WIN: (game for game, _name, _scoring in games(_WON)),
            Award.CAUGHT_BLUFF: (
                game for game, name, _scoring in games(_BLUFF_CAUGHT) if _caught(store, game, name)
            ),
            Award.COMEBACK: (game[0] for game in games(_WON) if _was_last(store, *game)),
        }
        return {award: game for award, earned in found.items() if (game := next(earned, None))}


def awards_in(store: Store, games: Collection[int]) -> list[tuple[str, Award]]:
    """Returns the awards that were first earned in these games, each with its player's name of today."""
    with store.transaction():
        names = {name for game in games for name in store.profiles.players_in(game).values()}
        return [
            (profile.name, award)
            for profile in store.profiles.all()
            if profile.name in names
            for award, game in awards_of(store, profile.id).items()
            if game in games
        ]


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
