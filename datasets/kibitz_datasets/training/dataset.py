"""Training examples, cut from a shelf of scenes that is renewed as it is used."""

from collections.abc import Callable
from typing import Generic

from kibitz_datasets.render.chance import T, pick
from kibitz_datasets.render.scenes import Studio
from kibitz_vision.pixels import Floats
from kibitz_vision.recognition import classes

Example = dict[str, Floats]
NO_INDEX = ("back", classes.OTHER_CARD)
_FIRST, _RENDERS_A_DECK = 300, 10
"""The renders that are made before any is used again, and those kept for each deck of the studio's stock."""


class Shelf(Generic[T]):
    """Rendering costs more than learning from one crop, so each render is used about `uses` times."""

    def __init__(self, studio: Studio, make: Callable[[], T], uses: float) -> None:
        self.rng, self.make, self.uses = studio.rng, make, uses
        self.room = _FIRST + _RENDERS_A_DECK * studio.stock
        self.stock: list[T] = []

    def take(self) -> T:
        if len(self.stock) < _FIRST or self.rng.random() < 1 / self.uses:
            self.stock.append(self.make())
            del self.stock[: -self.room]
            return self.stock[-1]
        return pick(self.rng, self.stock)
