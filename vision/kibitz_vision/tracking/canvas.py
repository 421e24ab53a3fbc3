"""The table around the piles, at a fixed scale and held steady when the camera moves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.sightings import Point

CARD = 40.0
"""A card's length on the canvas. Every distance in this package is a multiple of it."""
ELONGATION = 1.55
CARD_AREA = CARD * CARD / ELONGATION
MARGIN = 2.8
"""Card lengths of table kept round the piles: enough to see where arms come from, but not held hands."""


def card_length(outline: Sequence[Point]) -> float:
    """From the area, so that it does not depend on which way a card lies under a slanting camera."""
    return math.sqrt(max(1.0, cv2.contourArea(np.array(outline, np.float32))) * ELONGATION)


class Canvas:
    def __init__(self, shape: tuple[int, ...], length: float, piles: Sequence[Point] = ()) -> None:
        """`length` and `piles` are in the frame's pixels. With no piles, the whole frame is kept."""
        self.frame_shape = shape
        left, top, right, bottom = 0.0, 0.0, float(shape[1]), float(shape[0])
        if piles:
            xs, ys = zip(*piles, strict=True)
            left, right = max(left, min(xs) - MARGIN * length), min(right, max(xs) + MARGIN * length)
            top, bottom = max(top, min(ys) - MARGIN * length), min(bottom, max(ys) + MARGIN * length)
        scale = CARD / length
        self.size = max(16, int((right - left) * scale)), max(16, int((bottom - top) * scale))
        self._matrix: Floats = np.array([[scale, 0, -left * scale], [0, scale, -top * scale], [0, 0, 1]])

    @property
    def card_length(self) -> float:
        """In the frame's pixels."""
        return CARD / math.hypot(self._matrix[0, 0], self._matrix[0, 1])

    def paint(self, frame: Image) -> Image:
        # Halving is OpenCV's fast path, and averages away noise that plain sampling would keep.
        matrix = self._matrix
        for _ in range(int(math.log2(max(1.0, self.card_length / CARD * 1.3)))):
            even = frame[: frame.shape[0] & ~1, : frame.shape[1] & ~1]
            frame = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            matrix = matrix @ np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]])
        return cv2.warpAffine(frame, matrix[:2], self.size, borderMode=cv2.BORDER_REPLICATE)

    def follow(self, shift: Floats) -> None:
        """Takes up a camera movement, given as the map from the latest painting to the steady one."""
        self._matrix = np.vstack([shift, [0, 0, 1]]) @ self._matrix

    def from_frame(self, points: Sequence[Point]) -> Floats:
        return np.asarray(np.array(points) @ self._matrix[:2, :2].T + self._matrix[:2, 2])

    def to_frame(self, point: Floats) -> Point:
        x, y, _ = np.linalg.solve(self._matrix, [point[0], point[1], 1])
        return float(x), float(y)

    def map_from(self, other: "Canvas") -> Floats:
        return (self._matrix @ np.linalg.inv(other._matrix))[:2]


@dataclass(frozen=True, slots=True)
class CanvasTransform:
    """Takes things from one canvas to another."""

    matrix: Floats
    size: tuple[int, int]

    def points(self, points: Floats | Sequence[Point]) -> Floats:
        return np.asarray(np.array(points) @ self.matrix[:, :2].T + self.matrix[:, 2])

    def picture(self, picture: Image) -> Image:
        return cv2.warpAffine(picture, self.matrix, self.size, borderMode=cv2.BORDER_REPLICATE)
