"""Looks a card game up in a layer's registry. docs/contributing/architecture.md shows how to add one."""

from collections.abc import Mapping
from typing import TypeVar

from kibitz.errors import KibitzError

T = TypeVar("T")


def look_up(registry: Mapping[str, T], game: str) -> T:
    """Returns the game's entry. Raises `KibitzError` for a game that only a later release knows."""
    if game not in registry:
        raise KibitzError(f"this Kibitz cannot play {game}: update it")
    return registry[game]
