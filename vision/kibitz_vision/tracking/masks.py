"""Comparing pictures of the table. A tone picture holds log brightness, so a change of light is an offset."""

import math

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.canvas import CARD_AREA

Mask = Image
"""Rows by columns; 255 inside and 0 outside."""

BLACK_LEVEL = 24  # keeps the noise of dark pixels from being magnified
NAT = 255 / math.log((255 + BLACK_LEVEL) / BLACK_LEVEL)
"""Tone levels for a factor of e in brightness."""
TONES = np.round(NAT * np.log(np.arange(256) / BLACK_LEVEL + 1)).astype(np.uint8)
INK = 0.3 * NAT
"""One ink differs from another, or from white, by more than this; a soft shadow by less."""
NEAR = np.ones((3, 3), np.uint8)


def tones(image: Image) -> Image:
    return cv2.LUT(image, TONES)


def strongest(picture: Image) -> Image:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def above(picture: Image, level: float) -> Mask:
    return cv2.threshold(picture, level, 255, cv2.THRESH_BINARY)[1]


def light_between(old: Image, new: Image) -> Floats:
    """The offset of each channel that holds for most of the picture."""
    offsets = _offsets(old, new)
    return np.asarray(offsets[len(offsets) // 2], np.float64)


def _offsets(old: Image, new: Image) -> Floats:
    step = max(1, int(math.sqrt(old.size / 1200)))
    return np.sort((new[::step, ::step].astype(np.int16) - old[::step, ::step]).reshape(-1, 3), axis=0)


def relit(picture: Image, light: Floats) -> Image:
    return cv2.transform(picture, np.column_stack([np.eye(3), light])) if light.any() else picture


def differs(old: Image, new: Image) -> Mask:
    """Where other ink lies now, forgiving a change of light and a pixel's tremor."""
    old = relit(old, light_between(old, new))
    gained = cv2.max(cv2.subtract(new, cv2.dilate(old, NEAR)), cv2.subtract(cv2.erode(old, NEAR), new))
    lost = cv2.max(cv2.subtract(old, cv2.dilate(new, NEAR)), cv2.subtract(cv2.erode(new, NEAR), old))
    return above(strongest(cv2.max(gained, lost)), INK)


def like_table(image: Image, inside: Mask, table: Mask) -> float:
    """The share of the pixels `inside` whose colour is common in the part `table` of the picture."""
    tone, ranges = tones(image), [0, 256] * 3
    common = cv2.calcHist([tone], [0, 1, 2], table, [12] * 3, ranges) > 0.004 * cv2.countNonZero(table)
    counts = cv2.calcHist([tone], [0, 1, 2], inside, [12] * 3, ranges)
    return float(counts[common].sum() / max(1, counts.sum()))


def polygon(like: Image, outline: Floats, scale: float = 1.0) -> Mask:
    mask = np.zeros(like.shape[:2], np.uint8)
    centre = outline.mean(axis=0)
    cv2.fillConvexPoly(mask, np.round(centre + (outline - centre) * scale).astype(np.int32), 255)
    return mask


def disc(like: Image, centre: Floats, radius: float) -> Mask:
    mask = np.zeros(like.shape[:2], np.uint8)
    cv2.circle(mask, (round(centre[0]), round(centre[1])), round(radius), 255, -1)
    return mask


def cards(mask: Mask) -> float:
    """A mask's area, in cards."""
    return cv2.countNonZero(mask) / CARD_AREA


def share(mask: Mask, of: Mask) -> float:
    return cv2.countNonZero(cv2.bitwise_and(mask, of)) / max(1, cv2.countNonZero(of))


def overlap(one: Floats, other: Floats) -> float:
    """Intersection over union of two outlines."""
    a, b = (cv2.convexHull(outline.astype(np.float32)) for outline in (one, other))
    common = max(0.0, cv2.intersectConvexConvex(a, b)[0])
    return common / max(1e-6, cv2.contourArea(a) + cv2.contourArea(b) - common)


def ramp(value: float, low: float, high: float) -> float:
    """0 at `low`, 1 at `high`, and straight between them."""
    return min(1.0, max(0.0, (value - low) / (high - low)))
