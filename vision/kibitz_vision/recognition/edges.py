"""Outlines cards by their edges alone.

The networks may take a figure or a text panel for the card, or a blank face for no card. A card
that lies apart is a four-sided patch at some level of lightness or colour, whatever is printed on it.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition.finder import resized

_LONGEST_SIDE, _LEVELS, _MOST = 960, 9, 80
_RAGGED = 0.025


def _patches(image: Image) -> Iterator[Image]:
    planes = cv2.split(cv2.cvtColor(cv2.GaussianBlur(image, (0, 0), 1.0), cv2.COLOR_BGR2Lab))
    edges: Image = np.zeros(image.shape[:2], np.uint8)
    for plane in planes:
        low, high, _, _ = cv2.minMaxLoc(plane)
        for level in np.linspace(low, high, _LEVELS + 2)[1:-1] if high - low > 12 else ():
            yield cv2.threshold(plane, level, 255, cv2.THRESH_BINARY)[1]
        edges = cv2.max(edges, cv2.Canny(plane, 14, 40))
    yield cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))  # survives a shadow


def _four_sided(contour: Floats, smallest: float, largest: float) -> tuple[float, Floats] | None:
    """How well the patch fills the tightest four sides round it, and those, beginning with a short one."""
    area = cv2.contourArea(contour)
    if not smallest < area < largest or len(hull := cv2.convexHull(contour)) < 4:
        return None
    if area < 0.85 * cv2.contourArea(hull):
        return None
    quad = np.asarray(cv2.approxPolyN(hull.astype(np.float32), 4), np.float32).reshape(-1, 2)
    if len(quad) != 4 or not geo.is_card_shaped(quad):
        return None
    across, down = (float(np.hypot(*axis)) for axis in geo.axes(quad))
    fill = (area + cv2.contourArea(hull)) / 2 / cv2.contourArea(quad)
    if fill < 0.92 or max(across, down) > 3.6 * min(across, down):
        return None
    return fill, np.roll(quad, 1, 0) if across > down else quad


def _repeats(fit: tuple[float, Floats], cleaner: tuple[float, Floats]) -> bool:
    """The same patch again, or a ragged one that a shadow or the table's grain has grown out of it."""
    leeway = 0.15 if fit[0] < cleaner[0] - _RAGGED else 0.035
    return geo.overlap(cleaner[1], fit[1]) > 0.8 and geo.apart(cleaner[1], fit[1]) < leeway


def edged_outlines(image: Image) -> list[Floats]:
    """The cleanest first."""
    height, width = image.shape[:2]
    scale = min(1.0, _LONGEST_SIDE / max(height, width))
    small = resized(image, max(1, round(width * scale)), max(1, round(height * scale)))
    rows, columns = small.shape[:2]
    found = []
    for patches in _patches(small):
        for contour in cv2.findContours(patches, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, wide, high = cv2.boundingRect(contour)
            inside = min(wide, high) > 24 and x > 0 and y > 0 and x + wide < columns and y + high < rows
            if inside and (fit := _four_sided(contour, 1200, 0.9 * rows * columns)):
                found.append(fit)
    kept: list[tuple[float, Floats]] = []
    for fit in sorted(found, key=lambda fit: -fit[0]):
        if len(kept) < _MOST and not any(_repeats(fit, cleaner) for cleaner in kept):
            kept.append(fit)
    return [np.asarray((quad + 0.5) / scale - 0.5, np.float32) for _, quad in kept]


def edged_outline_at(image: Image, quad: Floats) -> Floats | None:
    """The outline that edges give for a card supposed to lie there."""
    area, origin = geo.cut_round(image, quad, 0.25 * geo.length(quad))
    if not area.size:
        return None
    outlines = [found + np.array(origin, np.float32) for found in edged_outlines(area)]
    return max((o for o in outlines if geo.apart(quad, o) < 0.06), key=cv2.contourArea, default=None)
