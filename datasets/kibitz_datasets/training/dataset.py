"""Training examples, cut from a shelf of scenes that is renewed as it is used."""

from collections.abc import Callable

from kibitz_datasets.render.chance import Rng, pick
from kibitz_datasets.render.scenes import LabelledScene
from kibitz_vision.pixels import Floats
from kibitz_vision.recognition import classes

Example = dict[str, Floats]
NO_INDEX = ("back", classes.OTHER_CARD)


class Shelf:
    """Rendering a scene costs more than learning from one crop of it, so each is used about `uses` times."""

    def __init__(self, rng: Rng, make: Callable[[], LabelledScene], uses: float) -> None:
        self.rng, self.make, self.uses = rng, make, uses
        self.scenes: list[LabelledScene] = []

    def take(self) -> LabelledScene:
        if len(self.scenes) < 300 or self.rng.random() < 1 / self.uses:
            self.scenes.append(self.make())
            del self.scenes[:-4000]
            return self.scenes[-1]
        return pick(self.rng, self.scenes)
