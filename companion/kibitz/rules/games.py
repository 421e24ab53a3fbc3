"""Any game behind one set of functions, for code that does not care which is being played."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

from kibitz.games import GAMES
from kibitz.rules import something_wild, uno
from kibitz.rules.events import Event
from kibitz.rules.fouls import Foul
from kibitz.rules.house_rules import HouseRule

AnyEdition: TypeAlias = uno.Edition | something_wild.Edition
AnyState: TypeAlias = uno.State | something_wild.State


class Engine(Protocol):
    """What each game's package under `rules` offers."""

    def start(self, edition: Any, players: Sequence[str]) -> AnyState: ...

    def apply(self, state: Any, event: Event) -> tuple[AnyState, Foul | None]: ...

    def summary(self, state: Any) -> dict[str, Any]: ...

    def house_rules(self, edition: Any) -> list[HouseRule]: ...


def _engine(edition: AnyEdition) -> Engine:
    engine: Engine = GAMES[edition.game].module("rules")
    return engine


def start(edition: AnyEdition, players: Sequence[str]) -> AnyState:
    return _engine(edition).start(edition, players)


def apply(state: AnyState, event: Event) -> tuple[AnyState, Foul | None]:
    return _engine(state.edition).apply(state, event)


def summary(state: AnyState) -> dict[str, Any]:
    return _engine(state.edition).summary(state)


def house_rules(edition: AnyEdition) -> list[HouseRule]:
    return _engine(edition).house_rules(edition)
