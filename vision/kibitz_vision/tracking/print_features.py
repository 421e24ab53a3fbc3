"""Compares what is printed in two pictures, whatever shadow, glare or soft focus lies on either."""

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.masks import NAT, Mask, above, tones

_TINTS = np.array([[0.7, -0.7, 0, 128], [0, -0.7, 0.7, 128]])
_WINDOW = 7, 7
_BLACK = 0.35
"""The share of the contrast that goes to black print, which is all that Flip's dark side has."""


def print_features(image: Image) -> Image:
    """Returns three channels round 128: the detail of white or black against any ink, and two tints."""
    blue, green, red = cv2.split(image)
    # A strong ink is as dark as black in one channel, and as bright as white in another.
    darkest, brightest = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
    grey = cv2.addWeighted(darkest, 1 - _BLACK, brightest, _BLACK, 0)
    detail = cv2.addWeighted(cv2.GaussianBlur(grey, (5, 5), 0.9), 1, cv2.blur(grey, (9, 9)), -1, 128)
    return cv2.merge([detail, *cv2.split(cv2.blur(cv2.transform(tones(image), _TINTS), (5, 5)))])


def other_ink(old: Image, new: Image, level: float = CONFIG.other_pattern) -> Mask:
    """Where two pictures' features show another pattern or colour. At a `level` of 1 they are unrelated."""
    before, after = _detail(old), _detail(new)
    mismatch = cv2.blur((before - after) ** 2, _WINDOW)
    energy = cv2.blur(before * before + after * after, _WINDOW) + 2 * CONFIG.faintest_detail**2
    return cv2.bitwise_or(cv2.compare(mismatch, energy * level, cv2.CMP_GT), other_tint(old, new))


def other_tint(old: Image, new: Image) -> Mask:
    """Where two pictures from `print_features` show another colour."""
    _, blue, red = cv2.split(cv2.absdiff(old, new))
    return above(cv2.max(blue, red), CONFIG.other_tint * NAT)


def marks(picture: Image) -> Mask:
    """Where a picture from `print_features` has any pattern to compare."""
    return (
        np.asarray(cv2.blur(_detail(picture) ** 2, _WINDOW) > (2 * CONFIG.faintest_detail) ** 2, np.uint8)
        * 255
    )


def _detail(picture: Image) -> Floats:
    return np.subtract(picture[..., 0], 128, dtype=np.float32)
