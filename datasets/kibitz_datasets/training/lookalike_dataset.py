"""Real and printed cards with their surroundings, and maps of where a box or the like shows."""

import cv2
import numpy as np

from kibitz_datasets.render.camera import develop
from kibitz_datasets.render.chance import pick, spread
from kibitz_datasets.render.scenes import LabelledScene, Studio
from kibitz_datasets.training.dataset import Example, Shelf
from kibitz_vision.pixels import Floats
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition import maps
from kibitz_vision.recognition.lookalikes import CARD_LENGTHS, surroundings

_SIZE = 288
_SHORTEST, _LONGEST = 22, 130
"""How long a card is in a scene. It is the same for both kinds, or the size of the picture would tell."""
_PRINTED, _CUT_CLOSE = 0.5, 0.25
"""The shares of examples that are of printed cards, and that are from a photo cut close round its subject."""
_LIKE_PRINT = 0.5
"""A further share of real scenes whose cards lie as on a box or a chart: alone, in one fan, or apart."""
_MOST_CUT = 0.2
"""The share of the picture's edge that a thing may reach. What is left of a larger one may be a mat."""
_ENDS = np.array([[-0.5], [0.5]])
"""The top left and bottom right corners of a unit square, from its middle."""


class LookalikeDataset:
    def __init__(self, studio: Studio) -> None:
        self.rng = studio.rng
        self.things = Shelf(studio, lambda: self._thing(studio), 6)
        self.tables = Shelf(studio, lambda: self._table(studio), 6)

    def _thing(self, studio: Studio) -> LabelledScene:
        while True:
            scene = studio.scene(_SIZE, spread(self.rng, 55, 155), "lookalike")
            if np.mean([scene.lookalike[[0, -1]], scene.lookalike.T[[0, -1]]]) < _MOST_CUT:
                return scene

    def _table(self, studio: Studio) -> LabelledScene:
        layouts = "single", "single", "fan", "apart", "apart", "apart"
        layout = pick(self.rng, layouts) if self.rng.random() < _LIKE_PRINT else None
        return studio.scene(_SIZE, spread(self.rng, 24, 115), layout)

    def __call__(self) -> Example:
        rng, printed = self.rng, self.rng.random() < _PRINTED
        scene, place, length = self._card(printed)
        image = cv2.merge([develop(scene.image, rng, 0.8), scene.lookalike * 255])
        if rng.random() < _CUT_CLOSE:
            # A photo of a box shows all of it, so one that shows little but a card is of a real card.
            x, y, width, height = cv2.boundingRect(scene.lookalike)
            subject = np.array([(x, y), (x + width, y + height)]) if printed else place + length * _ENDS
            margins = length * rng.uniform(0, pick(rng, [0.3, 0.8, 1.5, 3]), (2, 2))
            image, origin = geo.cut_round(image, subject + 2 * _ENDS * margins, 0)
            place = place - origin
        crop = surroundings(image, place, spread(rng, min(CARD_LENGTHS), max(CARD_LENGTHS)) / length)
        if rng.random() < 0.2:  # printed cards are the smaller, and so the more often blurred
            crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.4, 1.2))
        crop = np.rot90(crop, int(rng.integers(4)))
        shrink = 1 / maps.CARD_STRIDE
        shown = cv2.resize(crop[..., 3].copy(), None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        return {"img": crop[..., :3].copy(), "lookalike": shown.astype(np.float32) / 255}

    def _card(self, printed: bool) -> tuple[LabelledScene, Floats, float]:
        """Returns a scene, a place in it on a card of that kind, and the card's length."""
        while True:
            scene = (self.things if printed else self.tables).take()
            quads = _printed_cards(scene) if printed else [card.quad for card in scene.cards]
            places = [
                (geo.on_card(quad, self.rng.uniform(0.25, 0.75, 2))[0], length)
                for quad in quads
                if _SHORTEST < (length := geo.length(quad)) < _LONGEST
            ]
            if shown := [(place, length) for place, length in places if _shows(scene, place, printed)]:
                return scene, *pick(self.rng, shown)


def _printed_cards(scene: LabelledScene) -> list[Floats]:
    """Returns the outlines of whole and cut cards, but not a box's own: at a card's size that is a back."""
    shown = cv2.countNonZero(scene.lookalike)
    return scene.printed + [
        quad for quad in scene.decoys if cv2.contourArea(quad.astype(np.float32)) < 0.6 * shown
    ]


def _shows(scene: LabelledScene, place: Floats, printed: bool) -> bool:
    """Returns whether the place is in the picture, and on a lookalike just if it is to be `printed`."""
    x, y = place.astype(int).tolist()
    return 0 <= x < _SIZE and 0 <= y < _SIZE and bool(scene.lookalike[y, x]) == printed
