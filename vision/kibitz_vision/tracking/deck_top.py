"""Measures whether the top of a pile of backs is another card. One back never lies quite like the next."""

from typing import NamedTuple

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.masks import BLACK_LEVEL, Mask

_FEWEST_PIXELS = 200
_SPOT = 9, 9


class Mismatch(NamedTuple):
    """How two close views of a pile differ. 0 is the same print in the same place, and 1 unrelated print."""

    as_seen: float
    aligned: float
    """What is left once a shift and a change of focus are allowed for, as the camera causes those too."""
    turn: float
    """Radians."""


def mismatch(before: Image, after: Image, inside: Mask) -> Mismatch | None:
    """Returns how the views differ inside the mask, or None if too little of the pile shows.

    Each figure is the median over the print, so a finger or a shadow on a part of it changes nothing.
    """
    old, new = _detail(before), _detail(after)
    mean = (old + new) / 2
    energy = cv2.blur(old * old + new * new, _SPOT)
    rows, columns = np.nonzero(inside)
    if len(rows) < _FEWEST_PIXELS:
        return None
    printed = energy[rows, columns] >= np.median(energy[rows, columns])

    def typical(error: Floats) -> float:
        picture = np.zeros_like(old)
        picture[rows, columns] = error * error
        return float(np.median((cv2.blur(picture, _SPOT) / (energy + 1e-6))[rows, columns][printed]))

    down, across = (slope[rows, columns] for slope in np.gradient(mean))
    turning = (columns - columns.mean()) * down - (rows - rows.mean()) * across
    causes = np.column_stack(
        [across, down, cv2.Laplacian(mean, -1)[rows, columns], mean[rows, columns], turning]
    )
    change = (new - old)[rows, columns]
    camera = causes[:, :-1] @ np.linalg.lstsq(causes[:, :-1], change)[0]
    turn = np.linalg.lstsq(causes, change)[0][-1]
    return Mismatch(typical(change), typical(change - camera), abs(float(turn)))


def _detail(image: Image) -> Floats:
    """Returns the fine pattern of the log brightness, which no change of light alters."""
    light = np.log(image.astype(np.float32) + BLACK_LEVEL).mean(axis=2)
    return np.asarray(cv2.GaussianBlur(light, (0, 0), 1) - cv2.GaussianBlur(light, (0, 0), 3))
