"""Compares laid-out cards with those that were played.

A far numeral in an odd typeface puzzles the readers, but the same print has lain on the pile in plain view.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

import cv2
import numpy as np

from kibitz_vision.observations import ClassScores
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import classes
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.tracking.cards import is_dark
from kibitz_vision.tracking.config import CONFIG

Distances = Mapping[str, float]
"""How unlike a card's centre is to that of each value which has been played, from 0."""

_SIZE, _SLACK = (48, 72), 4
"""A card's pixels, and by how many its outline may be out."""
_ROWS, _LEFT, _RIGHT = slice(20, 52), 0.22, 0.78
"""Where the numeral or symbol lies: in pixels down, and in widths across."""
_NARROWEST = 0.15


class Exemplars:
    """The latest plain view of each card that has topped the discards."""

    def __init__(self) -> None:
        self._inks: dict[str, Floats] = {}

    def add(self, name: str, image: Image, outline: Floats) -> None:
        self._inks[name] = _ink(image, outline, is_dark(name))

    def distances(self, image: Image, outline: Floats, neighbours: Sequence[Floats]) -> Distances:
        """Returns them for a card on which one of `neighbours` may lie, by the part that fits best."""
        inks = {dark: _ink(image, outline, dark) for dark in set(map(is_dark, self._inks))}
        parts = (self._distances(inks, *part) for part in _showing(outline, neighbours))
        return min(parts, key=lambda part: min(part.values(), default=1))

    def _distances(self, inks: Mapping[bool, Floats], left: float, right: float) -> Distances:
        start, end = round(left * _SIZE[0]), round(right * _SIZE[0])
        around = np.s_[_ROWS.start - _SLACK : _ROWS.stop + _SLACK, start - _SLACK : end + _SLACK]
        found: dict[str, float] = {}
        for name, played in self._inks.items():
            value, ink = _value(name), inks[is_dark(name)]
            for way_up in played, played[::-1, ::-1]:
                fits = cv2.matchTemplate(way_up[around], ink[_ROWS, start:end], cv2.TM_CCOEFF_NORMED)
                found[value] = min(found.get(value, 1.0), 1 - float(fits.max()))
        return found


def weighed(names: ClassScores, looks: Sequence[Distances]) -> ClassScores:
    """Returns the names, each weighed by how like the card is to those of its value that were played.

    A value that nobody played loses only to one that is plainly the same print, and the only such one.
    """
    values = {value for look in looks for value in look}
    if len(values) < CONFIG.fewest_exemplars:
        return names
    means = {value: fmean(look[value] for look in looks if value in look) for value in values}
    apart = {value: CONFIG.noise_distance + min(mean, CONFIG.unlike) for value, mean in means.items()}
    nearest, second = sorted(apart.values())[:2]
    unplayed = float(np.clip(CONFIG.noise_distance + CONFIG.alike, nearest, second))
    fits = {
        name: chance * (unplayed / apart.get(_value(name), unplayed)) ** CONFIG.likeness_counts
        for name, chance in names
    }
    unlisted = max(0.0, 1 - sum(chance for _, chance in names))
    total = sum(fits.values()) + unlisted
    return tuple((name, fit / total) for name, fit in Counter(fits).most_common())


def _value(name: str) -> str:
    """Returns what a card's centre shows. A card may lie either way up, so a 9 is a 6."""
    _, value = classes.split(name)
    return "6" if value == "9" else value


def _ink(image: Image, outline: Floats, dark: bool) -> Floats:
    """Returns a card's print without its colour or the light."""
    face = geo.white_balanced(geo.rectify(image, outline, geo.UNIT * _SIZE - 0.5, _SIZE), inset=False)
    # White print stands out in an ink's darkest channel, and a dark side's black print in its brightest.
    grey = face.max(axis=2) if dark else face.min(axis=2)
    ink = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 0.9)
    return np.asarray(ink - cv2.GaussianBlur(ink, (0, 0), 4))


def _showing(outline: Floats, neighbours: Sequence[Floats]) -> list[tuple[float, float]]:
    """Returns, for each card that may lie on this one, between which widths its centre would then show."""
    offsets = (geo.offset(outline, other) for other in neighbours)
    steps = (across for across, down in offsets if abs(across) < 1 and abs(down) < CONFIG.row_neighbours[1])
    parts = ((_LEFT, min(_RIGHT, step)) if step > 0 else (max(_LEFT, 1 + step), _RIGHT) for step in steps)
    return [(left, right) for left, right in parts if right - left > _NARROWEST] or [(_LEFT, _RIGHT)]
