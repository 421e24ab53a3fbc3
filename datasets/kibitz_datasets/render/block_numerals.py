"""Numerals built of bars, as in the lettering of video games and films. No installed font is so heavy."""

import cv2
import numpy as np

from kibitz_datasets.render.assets import trim
from kibitz_datasets.render.chance import Rng
from kibitz_datasets.render.ink import polygon
from kibitz_vision.pixels import Image

_HEIGHT = 90
_SEGMENTS = {"0": "abcdef", "2": "abged", "3": "abgcd", "4": "fgbc", "5": "afgcd"}
_SEGMENTS |= {"6": "afgecd", "7": "abc", "8": "abcdefg", "9": "abfgcd"}
"""As on a seven-segment display: clockwise from the top, and then the middle."""


def block_text(text: str, rng: Rng) -> Image:
    """The mask of digits and plus signs. Generators in one state give one typeface."""
    width = int(rng.uniform(52, 92))
    bar, stem = int(_HEIGHT * rng.uniform(0.15, 0.31)), int(width * rng.uniform(0.22, 0.43))
    chamfer = int(rng.uniform(4, 15)) if rng.random() < 0.45 else 0
    habits = [rng.random() < share for share in (0.6, 0.5, 0.3, 0.4, 0.5, 0.5)]
    glyphs = [_glyph(sign, width, bar, stem, chamfer, *habits) for sign in text]
    return trim(np.hstack([np.pad(glyph, ((0, 0), (0, 9))) for glyph in glyphs]))


def _glyph(sign: str, width: int, bar: int, stem: int, chamfer: int, *habits: bool) -> Image:
    leaning_seven, flagged_one, tailless, serifs, low_four, waisted = habits
    mask = np.zeros((_HEIGHT, width), np.uint8)
    middle = (_HEIGHT - bar) // 2
    if sign == "+":
        mask = np.zeros((_HEIGHT, 54), np.uint8)
        mask[18:72, 18:36] = mask[36:54] = 255
        return mask
    if sign == "1":
        mask = np.zeros((_HEIGHT, stem * 2), np.uint8)
        mask[:, stem // 2 : stem // 2 + stem] = 255
        mask[:bar, : stem // 2] = 255 * flagged_one
        mask[-bar:] |= np.uint8(255 * (serifs and flagged_one))
        return trim(mask)
    if sign == "4" and low_four:
        middle += bar // 2
    upper, lower = slice(0, middle + bar), slice(middle, _HEIGHT)
    places = {"a": slice(0, bar), "g": slice(middle, middle + bar), "d": slice(_HEIGHT - bar, _HEIGHT)}
    sides = {"b": (upper, slice(width - stem, width)), "c": (lower, slice(width - stem, width))}
    sides |= {"f": (upper, slice(0, stem)), "e": (lower, slice(0, stem))}
    segments = _SEGMENTS[sign]
    if sign == "7" and leaning_seven:
        segments, foot = "a", width * 0.15
        polygon(mask, np.array([(width - stem, bar), (width, bar), (foot + stem, 90), (foot, 90)]), 255)
    elif sign in "69" and tailless:
        segments = segments.replace("d" if sign == "9" else "a", "")
    for segment in segments:
        mask[places[segment] if segment in places else sides[segment]] = 255
    if sign == "3":
        mask[places["g"], : width // 4] = 0
    if sign in "38" and waisted:
        waist = slice(middle + bar // 4, middle + bar - bar // 4)
        mask[waist, : stem // 3] = mask[waist, -(stem // 3) :] = 0
    if chamfer:
        padded = cv2.copyMakeBorder(mask, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
        radius = min(chamfer, bar // 2 - 1, stem // 2 - 1)
        diamond = np.abs(np.mgrid[-radius : radius + 1, -radius : radius + 1]).sum(0) <= radius
        return np.asarray(cv2.morphologyEx(padded, cv2.MORPH_OPEN, diamond.astype(np.uint8))[1:-1, 1:-1])
    return mask
