"""Training examples, cut from a shelf of scenes that is renewed as it is used."""

from collections.abc import Callable
from typing import Generic

from kibitz_datasets.render.chance import Rng, T, pick
from kibitz_vision.pixels import Floats
from kibitz_vision.recognition import classes

Example = dict[str, Floats]
NO_INDEX = ("back", classes.OTHER_CARD)


class Shelf(Generic[T]):
    """Rendering costs more than learning from one crop, so each render is used about `uses` times."""

    def __init__(self, rng: Rng, make: Callable[[], T], uses: float) -> None:
        self.rng, self.make, self.uses = rng, make, uses
        self.stock: list[T] = []

    def take(self) -> T:
        if len(self.stock) < 300 or self.rng.random() < 1 / self.uses:
            self.stock.append(self.make())
            del self.stock[:-4000]
            return self.stock[-1]
        return pick(self.rng, self.stock)
