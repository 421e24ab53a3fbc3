"""Whole scenes, with the maps that the finder should answer."""

from dataclasses import replace

import cv2
import numpy as np

from kibitz_datasets.render.camera import develop
from kibitz_datasets.render.chance import pick, spread
from kibitz_datasets.render.scenes import LabelledScene, SceneCard, Studio
from kibitz_datasets.training.dataset import NO_INDEX, Example, Shelf
from kibitz_vision.pixels import GREY, Floats, Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition import maps

FINDER_SIZE = 192
_TOO_LONG = 230
_LOOKALIKES = 0.16
"""A further share of scenes with a lookalike alone. The readers see too little of one to reject its cards."""
_PILES = 0.18
"""A further share of scenes with a pile, at the size at which a game's pile is read."""


class FinderDataset:
    def __init__(self, studio: Studio) -> None:
        self.rng = studio.rng
        self.shelf = Shelf(studio, lambda: self._scene(studio), 4)

    def _scene(self, studio: Studio) -> LabelledScene:
        if self.rng.random() < _LOOKALIKES:
            return studio.scene(FINDER_SIZE, spread(self.rng, 55, 210), "lookalike")
        if self.rng.random() < _LOOKALIKES:  # real cards, as alone as those on a lookalike
            return studio.scene(FINDER_SIZE, spread(self.rng, 40, 110), pick(self.rng, ["single", "fan"]))
        if self.rng.random() < _PILES:
            return studio.scene(FINDER_SIZE, spread(self.rng, 55, 85), "pile")
        return studio.scene(FINDER_SIZE, self._card_length())

    def _card_length(self) -> float:
        if self.rng.random() < 0.09:  # the finder's finer passes see parts of cards, which are no cards
            return spread(self.rng, _TOO_LONG, 560)
        return spread(self.rng, 32, 175) if self.rng.random() < 0.5 else self.rng.uniform(60, 125)

    def __call__(self) -> Example:
        rng, scene = self.rng, self.shelf.take()
        image, cards = develop(scene.image, rng), scene.cards
        lookalike = cv2.resize(
            scene.lookalike.astype(np.float32), _CARD_PLACES.shape[:2], interpolation=cv2.INTER_AREA
        )
        for _ in range(rng.integers(4)):
            image, lookalike = (cv2.rotate(each, cv2.ROTATE_90_CLOCKWISE) for each in (image, lookalike))
            cards = [replace(c, quad=c.quad[:, ::-1] * (-1, 1) + (FINDER_SIZE - 1, 0)) for c in cards]
        mirrored = rng.random() < 0.08
        if mirrored:
            image, lookalike = cv2.flip(image, 1), cv2.flip(lookalike, 1)
            cards = [replace(c, quad=c.quad * (-1, 1) + (FINDER_SIZE - 1, 0)) for c in cards]
        shown = np.vstack([_CARD_PLACES[lookalike > 0], *(card.quad for card in cards)])
        if len(shown) and rng.random() < 0.4:
            self._letterbox(image, shown)
        targets = {"cards": _card_maps(cards), "indices": _index_maps(cards, mirrored)}
        return {"img": image, "lookalike": lookalike} | targets

    def _letterbox(self, image: Image, corners: Floats) -> None:
        """The grey round a picture that ends close to its cards."""
        margins = self.rng.uniform(-4, pick(self.rng, [3, 12, 30, 60]), (2, 2))
        left, top = np.maximum(corners.min(0) - margins[0], 0).astype(int)
        right, bottom = np.maximum(corners.max(0) + margins[1], 0).astype(int)
        image[:top] = image[bottom:] = image[:, :left] = image[:, right:] = GREY


def _places(stride: int) -> Floats:
    cells = np.arange(FINDER_SIZE // stride)
    return maps.cell_centres(np.stack(np.meshgrid(cells, cells), -1), stride).astype(np.float32)


_CARD_PLACES, _INDEX_PLACES = _places(maps.CARD_STRIDE), _places(maps.INDEX_STRIDE)


def _bump(places: Floats, at: Floats, width: float) -> Floats:
    """A bell that is 1 at the cell nearest to `at`."""
    squared = (places[0, :, 0] - at[0])[None] ** 2 + (places[:, 0, 1] - at[1])[:, None] ** 2
    return np.asarray(np.exp((squared.min() - squared) / (2 * width**2)))


def _inside(at: Floats) -> bool:
    return bool(at.min() >= 0 and at.max() < FINDER_SIZE)


def _card_maps(cards: list[SceneCard]) -> Floats:
    """Score, then the shape, then the weight of the shape, then the weight of the score."""
    target = np.zeros((*_CARD_PLACES.shape[:2], maps.CARD_MAPS + 2), np.float32)
    target[..., -1] = 1
    for card in cards:
        centre = card.quad.mean(0)
        if card.seen < 0.4 or card.covered > 0.55 or geo.length(card.quad) > _TOO_LONG or not _inside(centre):
            continue
        bump = _bump(_CARD_PLACES, centre, max(4.5, geo.length(card.quad) * 0.065))
        # The top card of a pile must outshine those under it.
        score = bump * (1 if card.covered < 0.02 else 0.8 - card.covered)
        mine = (score > target[..., 0]) & (bump > 0.1)
        target[mine, 1:-2] = maps.encode_card(card.quad, _CARD_PLACES[mine])
        target[mine, -2] = score[mine] * 3 / bump.sum()
        target[..., 0] = np.maximum(target[..., 0], score)
    return target


def _index_maps(cards: list[SceneCard], mirrored: bool) -> Floats:
    target = np.zeros((*_INDEX_PLACES.shape[:2], maps.INDEX_MAPS + 2), np.float32)
    target[..., -1] = not mirrored  # a mirrored picture is flipped before its indices are sought
    for card in () if mirrored else cards:
        size = geo.length(card.quad)
        for _, frame, shows in card.ends:
            if shows < 0.3 or card.card in NO_INDEX or not _inside(frame[0]):
                continue
            bump = _bump(_INDEX_PLACES, frame[0], max(2.4, size * 0.028))
            if shows < 0.45 or not 45 < size < 1.3 * _TOO_LONG:
                target[..., -1] *= 1 - bump
                continue
            mine = (bump > target[..., 0]) & (bump > 0.1)
            target[mine, 1:-2] = maps.encode_index(frame, _INDEX_PLACES[mine])
            target[mine, -2] = bump[mine] * 3 / bump.sum()
            target[..., 0] = np.maximum(target[..., 0], bump)
    return target
