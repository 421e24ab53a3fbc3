"""Hard negatives: places in renders where the models in use see a card or an index that is not there."""

from collections.abc import Callable

from kibitz_datasets.render.camera import develop
from kibitz_datasets.render.chance import Rng, pick
from kibitz_datasets.render.scenes import LabelledScene
from kibitz_vision.pixels import Floats
from kibitz_vision.recognition.finder import Finder, Proposal
from kibitz_vision.recognition.readers import CardReader, IndexReader


class HardNegativeMiner:
    """A reader drifts towards whatever looks most like a card, so places picked at random are too easy."""

    def __init__(self, rng: Rng, indices: bool, is_empty: Callable[[LabelledScene, Floats], bool]) -> None:
        self.rng, self.indices, self.is_empty = rng, indices, is_empty
        self.finder = Finder(least_heat=0.1)
        self.reader = IndexReader() if indices else CardReader()
        self.caught: list[tuple[LabelledScene, Floats]] = []

    def search(self, scene: LabelledScene) -> None:
        image = develop(scene.image, self.rng)
        found = self.finder.find(image, pick(self.rng, [128, 192, 288]) / len(image))
        proposals: list[Proposal] = found.indices if self.indices else found.cards
        for proposal in [p for p in proposals if self.is_empty(scene, p.quad)][:6]:
            look = self.reader.read(image, proposal)
            if look and look.real > 0.1 and self.is_empty(scene, look.quad):
                self.caught.append((scene, look.quad))
        del self.caught[:-4000]
