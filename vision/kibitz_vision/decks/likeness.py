"""Compares a card with taught pictures, pixel by pixel and with no network, whatever the light."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from kibitz_vision.decks.deck import PICTURE, Taught
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import geometry as geo

SIZE = 64, 96
_MARGIN = 8
_VIEW = SIZE[0] + 2 * _MARGIN, SIZE[1] + 2 * _MARGIN
_IN_VIEW = (geo.UNIT * SIZE - 0.5 + _MARGIN).astype(np.float32)
_TRIM = np.s_[3:-3, 3:-3]  # the table shows at the rounded corners
_ALIGNING = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 14, 2e-3


def _marks(face: Floats, reach: int = 11) -> Floats:
    """The printing without the light: each pixel against its surroundings."""
    detail = face - cv2.blur(face, (reach, reach))
    energy = cv2.blur(cv2.transform(detail * detail, np.full((1, 3), 1 / 3)), (2 * reach + 1,) * 2)
    return np.asarray(detail / np.sqrt(energy + 0.15 * energy.mean() + 1e-3)[..., None], np.float32)


def _unit(values: Floats) -> Floats:
    flat = values.ravel() - values.mean()
    return np.asarray(flat / (np.linalg.norm(flat) + 1e-6))


def _sketch(face: Floats) -> Floats:
    """A short vector that survives a crop a few pixels off: coarse marks, and coarse colour."""
    small = cv2.resize(face[_TRIM], (14, 22), interpolation=cv2.INTER_AREA)
    tint = small / (small.sum(2, keepdims=True) + 30)
    tint -= tint.mean(2, keepdims=True)
    return np.concatenate([_unit(_marks(small, 5)) * 0.85, tint.ravel() / (np.linalg.norm(tint) + 1) * 0.55])


def _grey(face: Floats) -> Floats:
    return np.asarray(_marks(face).mean(2), np.float32)


class Template:
    """A taught picture, ready to compare."""

    def __init__(self, picture: Image) -> None:
        small = geo.white_balanced(cv2.resize(picture, SIZE, interpolation=cv2.INTER_AREA), inset=False)
        self.face = small.astype(np.float32)
        self.grey = _grey(self.face)[_TRIM].copy()
        self.sketches = np.stack([_sketch(self.face), _sketch(self.face[::-1, ::-1].copy())])


@dataclass(frozen=True)
class Likeness:
    quad: Floats
    """Where the taught picture fits best."""
    overall: float
    """How the marks correlate over the whole card, up to 1."""
    worst: float
    """The same in the least alike patch: low for two cards of a deck that differ only in a numeral."""
    tint: float
    """How far the colours differ once the light is allowed for, from 0."""

    @property
    def same_card(self) -> bool:
        """Beyond doubt, though cards of one deck share most of their face."""
        return self.overall > 0.8 and self.worst > 0.5 and self.tint < 0.06

    @property
    def distance(self) -> float:
        # Two pictures of one colour differ by this much tint from the light alone.
        return 1 - self.overall + 2 * max(0, self.tint - 0.04) + 0.1 * (1 - self.worst)


class CardCrop:
    """A card in a picture, ready to compare."""

    def __init__(self, image: Image, quad: Floats) -> None:
        self.pixels = geo.white_balanced(geo.rectify(image, quad, _IN_VIEW, _VIEW)).astype(np.float32)
        self.quad, self.sketch = quad, _sketch(self.pixels[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN])

    @cached_property
    def grey(self) -> Floats:
        return _grey(self.pixels)

    def compare(self, template: Template, turned: bool) -> Likeness:
        pixels, grey = (a[::-1, ::-1].copy() if turned else a for a in (self.pixels, self.grey))
        _, _, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(grey, template.grey, cv2.TM_CCORR))
        move: Floats = np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float32)
        with suppress(cv2.error):  # unlike pictures do not converge
            _, move = cv2.findTransformECC(template.grey, grey, move.copy(), cv2.MOTION_HOMOGRAPHY, _ALIGNING)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        seen = cv2.warpPerspective(
            pixels, move, template.grey.shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        outline = geo.half_turn(self.quad) if turned else self.quad
        fitted = geo.project(geo.UNIT * SIZE - 3.5, geo.homography(_IN_VIEW, outline) @ move)
        return _likeness(fitted if geo.is_card_shaped(fitted) else outline, seen, template.face[_TRIM])


class LookAlikes:
    """Sorts pictures into groups, each of one card."""

    def __init__(self) -> None:
        self._firsts: list[Template] = []
        self._groups: dict[bytes, int] = {}

    def group(self, taught: Taught) -> int:
        """The number of the picture's group, which is a new one if it is like no picture before it."""
        if taught.jpeg not in self._groups:
            self._groups[taught.jpeg] = self._sort(taught.picture)
        return self._groups[taught.jpeg]

    def _sort(self, picture: Image) -> int:
        framed = cv2.copyMakeBorder(picture, 24, 24, 24, 24, cv2.BORDER_REPLICATE)
        crop = CardCrop(framed, (geo.UNIT * PICTURE + 23.5).astype(np.float32))
        alike = np.array([first.sketches @ crop.sketch for first in self._firsts]).ravel()
        for place in np.argsort(-alike)[:3].tolist():
            if crop.compare(self._firsts[place // 2], bool(place % 2)).same_card:
                return int(place // 2)
        self._firsts.append(Template(picture))
        return len(self._firsts) - 1


def _likeness(quad: Floats, seen: Floats, taught: Floats) -> Likeness:
    # Blurring both hides a difference in focus.
    seen, taught = (cv2.GaussianBlur(face, (0, 0), 0.9) for face in (seen, taught))
    first, second = _marks(seen, 9), _marks(taught, 9)
    both, energy = (first * second).sum(2), (first**2 + second**2).sum(2) / 2
    floor = 0.15 * energy.mean() + 1e-6  # two blank patches are alike
    patches = (cv2.blur(both, (13, 13)) + floor) / (cv2.blur(energy, (13, 13)) + floor)
    return Likeness(
        quad,
        float(both.mean() / (energy.mean() + 1e-6)),
        float(patches[9:-9, 9:-9].min()),  # the rim differs wherever an outline was a little off
        _tint(seen, taught),
    )


def _tint(seen: Floats, taught: Floats) -> float:
    """Glare and shade change a colour's strength from place to place, but hardly its hue."""
    first, second = (face[::2, ::2].reshape(-1, 3) for face in (seen, taught))
    first, second = (colours - colours.mean(1, keepdims=True) for colours in (first, second))
    strong, stronger = np.linalg.norm(first, axis=1), np.linalg.norm(second, axis=1)
    first = first / (strong + 0.35 * strong.mean() + 6)[:, None]
    second = second / (stronger + 0.35 * stronger.mean() + 6)[:, None]
    return float(((first - second) ** 2).sum(1).mean())
