"""The cards that the table is playing with, among all that the readers can name."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kibitz_vision.pixels import Floats
from kibitz_vision.recognition.classes import CLASSIC_CARDS, COLOURED, COLOURS, WILDS
from kibitz_vision.sightings import BACK, UNKNOWN

NAMES = (*(f"{colour}-{value}" for value in COLOURED for colour in COLOURS), *WILDS, BACK, UNKNOWN)
STRAY = 0.03
"""How likely a card from another box is, against one from this. It settles a near tie and no more."""


@dataclass(frozen=True)
class CardSet:
    """An edition's cards, which are all that the readers name."""

    cards: tuple[str, ...] = CLASSIC_CARDS
    closed: bool = False
    """Whether a taught deck is held to them too. In a game it is not: players write new cards."""

    @cached_property
    def named(self) -> Floats:
        """Which of `NAMES` the readers may give."""
        return np.isin(NAMES, [*self.cards, BACK])

    @cached_property
    def prior(self) -> Floats:
        return np.where(self.named | np.isin(NAMES, UNKNOWN), 1, STRAY)

    @cached_property
    def two_sided(self) -> bool:
        """Whether the cards have a face on each side, and so no back."""
        return any(card.endswith("-flip") and card.startswith("pink-") for card in self.cards)

    @cached_property
    def value_prior(self) -> Floats:
        """For each of `VALUES` but the last, whatever its colour."""
        coloured = len(COLOURED) * len(COLOURS)
        return np.append(self.prior[:coloured].reshape(len(COLOURED), -1).max(1), self.prior[coloured:])

    def __contains__(self, card: str) -> bool:
        return not self.closed or card in (*self.cards, BACK, UNKNOWN)


CLASSIC = CardSet()
