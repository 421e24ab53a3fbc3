"""Every game's editions, as setup and teaching show them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from kibitz.games import look_up
from kibitz.presenter.offers import Draft, Offer, Warn
from kibitz.presenter.something_wild import editions as something_wild
from kibitz.presenter.uno import editions as uno
from kibitz.rules.cards import Card
from kibitz.rules.editions import list_editions


class GameEditions(Protocol):
    """The functions that each game's `editions` module offers."""

    def offers(self, editions: Sequence[Any], preferences: Mapping[str, Any], warn: Warn) -> list[Offer]:
        """What setup offers, given the game's own editions."""

    def title_of(self, edition: Any, card: Card) -> str:
        """What any card in the box is called."""

    def teaching_advice(self, edition: Any) -> str:
        """What the camera has to be taught before it can follow this edition."""

    def carry_over(self, before: Any, after: Any) -> tuple[str, Callable[[Any], Any]] | None:
        """The preference that keeps a change to the open game's edition for later games, and its update."""

    def opening(self, offer: Offer, draft: Draft) -> list[str]:
        """The lines that a new game starts with, after its header and house rules."""


EDITIONS: dict[str, GameEditions] = {"uno": uno, "something-wild": something_wild}


def editions_of(game: str) -> GameEditions:
    return look_up(EDITIONS, game)


def all_offers(preferences: Mapping[str, Any], warn: Warn) -> list[Offer]:
    """Returns every edition of every game. `warn` is told of a saved deck that cannot be read."""
    editions = list_editions()
    return [
        offer
        for game, own in EDITIONS.items()
        for offer in own.offers([edition for edition in editions if edition.game == game], preferences, warn)
    ]
