"""The games that the session can play."""

from typing import Any

from kibitz.games import look_up
from kibitz.rules.log import read_log, replay
from kibitz.session.game import GameAdapter, Replay
from kibitz.session.something_wild import SomethingWildAdapter
from kibitz.session.uno.adapter import UnoAdapter
from kibitz.storage.records import Setup

ADAPTERS: dict[str, GameAdapter[Any]] = {"uno": UnoAdapter(), "something-wild": SomethingWildAdapter()}


def opening(setup: Setup) -> Replay[Any]:
    """Returns the game before its first entry. Raises `KibitzError` if the setup cannot be read."""
    return Replay(look_up(ADAPTERS, setup.game), replay(read_log(setup.header)).state)
