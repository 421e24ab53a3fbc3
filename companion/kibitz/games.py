"""The one registry of card games. docs/architecture.md shows how to add one."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from kibitz.errors import KibitzError


@dataclass(frozen=True)
class Game:
    """A game that has rules of its own. Each layer keeps its part of the game under the same name."""

    name: str
    """As edition files and stored games spell it."""
    package: str

    def module(self, layer: str, *inside: str) -> Any:
        """The game's part of a layer, such as `kibitz.rules.uno`, imported when it is first needed."""
        return _imported("kibitz", layer, self.package, *inside)


GAMES = {game.name: game for game in (Game("uno", "uno"), Game("something-wild", "something_wild"))}


def game_named(name: str) -> Game:
    """The registered game of this name. Raises `KibitzError` for a game that only a later release knows."""
    if name not in GAMES:
        raise KibitzError(f"this Kibitz cannot play {name}: update it")
    return GAMES[name]


@cache
def _imported(*path: str) -> Any:
    return import_module(".".join(path))
