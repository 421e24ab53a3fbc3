"""Small pictures of the table, and the affine maps between them, the frame and the table's plane."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from kibitz_vision.pixels import PADDING, Floats, Image
from kibitz_vision.recognition.geometry import ASPECT, axes
from kibitz_vision.sightings import Point

CARD = 40.0
"""A card's length in the pictures that are compared with each other."""
CARD_AREA = CARD * CARD * ASPECT


def card_length(outline: Sequence[Point] | Floats) -> float:
    """From the area, so that it does not depend on which way a card lies under a slanting camera."""
    return math.sqrt(max(1e-6, cv2.contourArea(np.array(outline, np.float32))) / ASPECT)


@dataclass(frozen=True, eq=False)
class Affine:
    matrix: Floats
    """Three by three."""

    @staticmethod
    def of(linear: Floats | float, origin: Floats | Point = (0, 0), at: Floats | Point = (0, 0)) -> "Affine":
        """The map with this matrix or scale that takes `origin` to `at`."""
        matrix = np.eye(3)
        matrix[:2, :2] = np.dot(linear, np.eye(2))
        matrix[:2, 2] = np.subtract(at, matrix[:2, :2] @ origin)
        return Affine(matrix)

    def __call__(self, points: Floats | Point | Sequence[Point]) -> Floats:
        return np.asarray(np.asarray(points) @ self.matrix[:2, :2].T + self.matrix[:2, 2])

    def then(self, other: "Affine") -> "Affine":
        return Affine(other.matrix @ self.matrix)

    @cached_property
    def inverse(self) -> "Affine":
        return Affine(np.linalg.inv(self.matrix))

    @cached_property
    def scale(self) -> float:
        (a, b, _), (c, d, _), _ = self._rows
        return math.sqrt(abs(a * d - b * c))

    def point(self, point: Floats | Point) -> Point:
        (a, b, c), (d, e, f), _ = self._rows
        return float(a * point[0] + b * point[1] + c), float(d * point[0] + e * point[1] + f)

    @cached_property
    def _rows(self) -> list[list[float]]:
        return list(self.matrix.tolist())

    def shrunk(self, image: Image) -> tuple[Image, "Affine"]:
        """The image at a size that suits this map, and the map from that image to the given one."""
        # Each pixel is the mean of four, which removes most noise for far less than averaging all would cost.
        factor = 2 ** int(math.log2(max(1.0, 1.3 / self.scale)))
        height, width = image.shape[0] // factor, image.shape[1] // factor
        if factor == 1 or min(height, width) < 1:
            return image, Affine.of(1.0)
        small = cv2.resize(image[: height * factor, : width * factor], (width, height))
        return small, Affine.of(float(factor), at=((factor - 1) / 2, (factor - 1) / 2))

    def warp(self, image: Image, size: tuple[int, int]) -> Image:
        image, back = self.shrunk(image)
        padding = PADDING if image.ndim == 3 else (0,)
        return cv2.warpAffine(image, back.then(self).matrix[:2], size, borderValue=padding)


def table_plane(outlines: Sequence[Floats]) -> Affine:
    """The map that undoes the slant of these cards: to card lengths, from the first one's centre."""
    sides = [np.array([across / ASPECT, down]) for across, down in map(axes, outlines)]
    stretches, directions = np.linalg.eigh(np.mean([side.T @ side for side in sides], axis=0))
    return Affine.of(directions / np.sqrt(stretches) @ directions.T, outlines[0].mean(axis=0))


def distortion(outline: Floats) -> float:
    """How many times too long, short or narrow an outline on the table's plane is for a card lying flat."""
    across, down = axes(outline)
    longest, shortest = np.linalg.svd([across / ASPECT, down], compute_uv=False)
    return float(max(longest, 1 / shortest, longest / shortest))


def bearing_of(direction: Floats) -> float:
    """Degrees clockwise from the picture's bottom edge."""
    return math.degrees(math.atan2(-direction[0], direction[1])) % 360
