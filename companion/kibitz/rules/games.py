"""Any game behind one set of functions, for code that does not care which is being played."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

from kibitz.rules import something_wild, uno
from kibitz.rules.events import Event
from kibitz.rules.fouls import Foul
from kibitz.rules.house_rules import HouseRule
from kibitz.rules.sections import Section

AnyEdition: TypeAlias = uno.Edition | something_wild.Edition
AnyState: TypeAlias = uno.State | something_wild.State


class Engine(Protocol):
    """What each game's package under `rules` offers."""

    def read_edition(self, top: Section, name: str, base: Any) -> AnyEdition: ...

    def start(self, edition: Any, players: Sequence[str]) -> AnyState: ...

    def apply(self, state: Any, event: Event) -> tuple[AnyState, Foul | None]: ...

    def champions(self, state: Any) -> list[str]: ...

    def summary(self, state: Any) -> dict[str, Any]: ...

    def house_rules(self, edition: Any) -> list[HouseRule]: ...


ENGINES: dict[str, Engine] = {"uno": uno, "something-wild": something_wild}
"""Each game's engine, by the name that edition files and stored games give it."""


def start(edition: AnyEdition, players: Sequence[str]) -> AnyState:
    return ENGINES[edition.game].start(edition, players)


def apply(state: AnyState, event: Event) -> tuple[AnyState, Foul | None]:
    return ENGINES[state.edition.game].apply(state, event)


def champions(state: AnyState) -> list[str]:
    """Returns all who have won the game, in seating order."""
    return ENGINES[state.edition.game].champions(state)


def summary(state: AnyState) -> dict[str, Any]:
    return ENGINES[state.edition.game].summary(state)


def house_rules(edition: AnyEdition) -> list[HouseRule]:
    return ENGINES[edition.game].house_rules(edition)
