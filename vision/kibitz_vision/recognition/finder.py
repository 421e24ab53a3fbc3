"""Proposes where cards and corner indices lie. It outlines any card; only the readers reject."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from kibitz_vision.pixels import PADDING, Floats, Image
from kibitz_vision.recognition import geometry, maps
from kibitz_vision.recognition.network import Network, sigmoid

CARD_LENGTHS = 28.0, 190.0
"""How long a card may be in the finder's input."""
_MOST = 200
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_TILE, _MARGIN = 640, 96
"""A pass takes 80 bytes a pixel, so a larger picture is halved, with this much of the other half in view."""


@dataclass(frozen=True, eq=False)
class Proposal:
    quad: Floats
    """For an index, its card, beginning at the index's corner."""
    score: float

    @cached_property
    def length(self) -> float:
        return geometry.length(self.quad)

    @cached_property
    def frame(self) -> Floats:
        """Of the first corner's index."""
        return geometry.index_frame(self.quad)

    @cached_property
    def place(self) -> tuple[float, float]:
        return float(self.frame[0, 0]), float(self.frame[0, 1])


@dataclass(frozen=True, eq=False)
class FinderPass:
    """The finder's maps of one picture, which are decoded as they are needed."""

    output: Floats
    stretch: Floats
    offset: Floats
    """With `stretch`, this takes a place in the finder's input to the picture."""
    least_heat: float

    @cached_property
    def cards(self) -> list[Proposal]:
        scores, values, places = _peaks(self.output[maps.CARDS], maps.CARD_STRIDE, self.least_heat)
        return [
            Proposal(self._placed(quad), score)
            for quad, score in zip(map(maps.decode_card, values, places), scores, strict=True)
            if CARD_LENGTHS[0] < geometry.length(quad) < CARD_LENGTHS[1]
        ]

    @cached_property
    def indices(self) -> list[Proposal]:
        packed = self.output[maps.INDICES].reshape(maps.INDEX_MAPS, 2, 2, *self.output.shape[1:])
        unpacked = packed.transpose(0, 3, 1, 4, 2).reshape(maps.INDEX_MAPS, 2 * self.output.shape[1], -1)
        scores, values, places = _peaks(unpacked, maps.INDEX_STRIDE, self.least_heat)
        quads = (geometry.from_index(frame) for frame in maps.decode_indices(values, places))
        return [
            Proposal(self._placed(quad), score)
            for quad, score in zip(quads, scores, strict=True)
            if geometry.is_card_shaped(quad)
        ]

    def lookalike(self, points: Floats) -> float:
        """Returns the chance that a box or the like shows at these points."""
        chances = self.output[maps.LOOKALIKE]
        cells = ((points - self.offset) / self.stretch / maps.CARD_STRIDE).astype(int)
        columns, rows = cells.clip(0, np.subtract(chances.shape[::-1], 1)).T
        return float(sigmoid(chances[rows, columns]).mean())

    def _placed(self, quad: Floats) -> Floats:
        return np.asarray(quad * self.stretch + self.offset, np.float32)


class Finder:
    def __init__(self, least_heat: float = 0.25) -> None:
        self._network, self._least_heat = Network("finder"), least_heat

    def find(
        self, image: Image, scale: float, origin: tuple[int, int] = (0, 0), taller: float = 1
    ) -> FinderPass:
        """One pass over the picture at `scale`. `origin` is added to every place.

        `taller` stretches it upwards, which undoes what a low camera does.
        """
        height, width = max(1, round(image.shape[0] * scale * taller)), max(1, round(image.shape[1] * scale))
        rows, columns = (max(96, -(-side // 32) * 32) for side in (height, width))
        top, left = (rows - height) // 2, (columns - width) // 2
        margins = top, rows - height - top, left, columns - width - left
        canvas = cv2.copyMakeBorder(
            resized(image, width, height), *margins, cv2.BORDER_CONSTANT, value=PADDING
        )
        stretch = np.array([image.shape[1] / width, image.shape[0] / height])
        offset = (0.5 - np.array([left, top])) * stretch - 0.5 + origin
        return FinderPass(self._in_tiles(canvas), stretch, offset, self._least_heat)

    def _in_tiles(self, canvas: Image, axis: int = 0) -> Floats:
        if axis == 2:
            return self._network(canvas)
        side = canvas.shape[axis]
        if side <= _TILE:
            return self._in_tiles(canvas, axis + 1)
        half = -(-side // 64) * 32
        reach, stride = half + _MARGIN, maps.CARD_STRIDE
        first = self._in_tiles(canvas.take(range(reach), axis), axis + 1)
        second = self._in_tiles(canvas.take(range(side - reach, side), axis), axis + 1)
        first = first.take(range(half // stride), axis + 1)
        second = second.take(range((half - side) // stride, 0), axis + 1)
        return np.concatenate([first, second], axis + 1)


def resized(image: Image, width: int, height: int) -> Image:
    """Halving is OpenCV's one fast way to average."""
    while image.shape[1] >= 1.5 * width and image.shape[0] >= 1.5 * height and min(image.shape[:2]) > 1:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
    return cv2.resize(image, (width, height))


def _peaks(output: Floats, stride: int, least: float) -> tuple[list[float], Floats, Floats]:
    """Returns the scores, shapes and places of the cells that outdo their neighbours, best first."""
    logits = output[0]
    peaks = (logits >= cv2.dilate(logits, _NEIGHBOURS)) & (logits > math.log(least / (1 - least)))
    cells = sorted(np.flatnonzero(peaks).tolist(), key=logits.item, reverse=True)[:_MOST]
    values = output.reshape(len(output), -1).take(cells, 1)
    places = np.array([divmod(cell, logits.shape[1])[::-1] for cell in cells]).reshape(-1, 2)
    return sigmoid(values[0]).tolist(), values[1:].T, maps.cell_centres(places, stride)
