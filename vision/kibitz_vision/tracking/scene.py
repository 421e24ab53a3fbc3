"""Tells what lies on the table from what is passing over it. Knows nothing of how an arm looks."""

from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.canvas import CARD_AREA
from kibitz_vision.tracking.masks import (
    INK,
    NAT,
    NEAR,
    Mask,
    above,
    cards,
    light_between,
    relit,
    strongest,
    unevenness,
)
from kibitz_vision.tracking.steadying import Landmarks

MOVED = 0.13 * NAT
LIGHTER, DARKER, TINTED = 0.15 * NAT, 0.2 * NAT, 0.12 * NAT  # the faintest shadows are let off
SMALLEST = 0.06 * CARD_AREA
# Seconds of stillness after which something that reaches in from outside counts as part of the table.
RESTING, RESTING_ON_PILE = 1.0, 5.0
LOOSE_HAND = 0.6
"""The same for something larger than a card that seems to have no arm: its sleeve may match the table."""
QUIET = 0.4
"""Seconds of stillness after which the picture is the table. An arm of its colour pauses for less."""
RELIGHTING = 0.8
"""Seconds for which the table is learnt afresh after the light has changed."""
BRIDGE = cv2.getStructuringElement(cv2.MORPH_RECT, (5, 5))


@dataclass(frozen=True, slots=True, eq=False)
class Blob:
    points: Floats
    """A sample of its pixels, as x and y."""
    rim: Floats
    """Those on the canvas's edge: where it comes in from outside."""


class Scene:
    def __init__(self, picture: Image, time: float) -> None:
        self.picture, self.time = picture, time
        self.table = picture.copy()
        self.moving: Mask = np.zeros(picture.shape[:2], np.uint8)
        self.passing: Mask = self.moving.copy()
        self.blobs: list[Blob] = []
        self.arrived: Mask = self.moving.copy()
        """What has come to rest on the table, or left it, since a reader last cleared this."""
        self._moved_at = np.full(picture.shape[:2], time)
        self._relit_at = time - RELIGHTING
        self._stirred_at = time
        self._landmarks: Landmarks | None = None
        self._rim = np.ones(picture.shape[:2], bool)
        self._rim[3:-3, 3:-3] = False

    def camera_shift(self, picture: Image) -> Floats | None:
        self._landmarks = self._landmarks or Landmarks(self.table)
        return self._landmarks.shift(relit(picture, -light_between(self.table, picture)))

    def see(self, picture: Image, time: float, piles: Mask) -> None:
        before = relit(self.picture, light_between(self.picture, picture))
        self.picture, self.time = picture, time
        self.moving = _solid(above(strongest(cv2.absdiff(before, picture)), MOVED))
        self._moved_at[self.moving > 0] = time
        light = light_between(self.table, picture)
        foreign = _foreign(relit(self.table, light), picture)
        flooded = cv2.countNonZero(foreign) > 0.45 * foreign.size
        if flooded or np.abs(light).max() > MOVED:
            if flooded or np.abs(light).max() > 2 * MOVED or unevenness(self.table, picture) > MOVED / 2:
                self._relit_at = time
            self.table, self._landmarks, light = relit(self.table, light).copy(), None, light * 0
        if time - self._relit_at < RELIGHTING:
            # A lamp lights the table unevenly. Whatever keeps still meanwhile is table.
            still = above(cv2.compare(self._moved_at, np.array([time - 0.3]), cv2.CMP_LT), 0) & ~piles
            self.arrived |= foreign & still
            self._learn(still, light)
            foreign &= ~still
        self._sort(foreign, piles, light)
        if self.blobs or cv2.countNonZero(self.moving):
            self._stirred_at = time
        elif time - self._stirred_at > QUIET:
            if cards(above(strongest(cv2.absdiff(self.table, picture)), MOVED / 2)) > 0.05:
                self._landmarks = None
            self.table = picture.copy()

    def adopt(self, mask: Mask) -> None:
        """Takes what is in the mask for part of the table from now on."""
        self._learn(mask, light_between(self.table, self.picture))
        self.passing &= ~mask

    def _learn(self, mask: Mask, light: Floats) -> None:
        cv2.copyTo(relit(self.picture, -light), mask, self.table)

    def _sort(self, foreign: Mask, piles: Mask, light: Floats) -> None:
        """Splits what is not table into things that have come to rest and things still passing."""
        self.blobs, self.passing = [], np.zeros_like(foreign)
        if cv2.countNonZero(foreign) < SMALLEST:
            return
        parts = _parts(foreign, self._rim)
        if self.time - self._relit_at > RELIGHTING and not all(len(part.rim) for part in parts):
            parts = _bridged(parts, _faint(relit(self.table, light), self.picture) | foreign, self._rim)
        for box, inside, rim in parts:
            y, x = box[0].start, box[1].start
            large = np.count_nonzero(inside) > 1.3 * CARD_AREA
            on_pile = bool(piles[box][inside].any())
            patience = RESTING_ON_PILE if large and on_pile else RESTING
            if not len(rim):
                patience = LOOSE_HAND * large
            since = self.time - self._moved_at[box][inside]
            # A faint hand that hides the edges of cards looks like a ghost, but soon moves on.
            pause = LOOSE_HAND * bool(on_pile and len(rim))
            if np.mean(since <= patience) < 0.02 or (
                np.mean(since <= pause) < 0.02 and self._is_ghost(box, inside)
            ):
                rested = np.zeros_like(foreign)
                rested[box][inside] = 255
                self.arrived |= rested
                self._learn(cv2.dilate(rested, NEAR), light)
            else:
                self.passing[box][inside] = 255
                self.blobs.append(Blob(np.argwhere(inside[::2, ::2])[:, ::-1] * 2 + (x, y), rim))

    def _is_ghost(self, box: tuple[slice, slice], inside: Mask) -> bool:
        """Whether something taken for table has left here: the outline is only in the old picture."""
        patch = inside.astype(np.uint8)
        outline, interior = cv2.morphologyEx(patch, cv2.MORPH_GRADIENT, NEAR), cv2.erode(patch, BRIDGE)

        def sharpness(picture: Image) -> float:
            # A patterned cloth has edges everywhere, so an outline must stand out from what it encloses.
            steps = strongest(cv2.morphologyEx(picture[box], cv2.MORPH_GRADIENT, NEAR))
            return cv2.mean(steps, outline)[0] / (cv2.mean(steps, interior)[0] + INK)

        return sharpness(self.table) > 1.3 * sharpness(self.picture)


class Part(NamedTuple):
    box: tuple[slice, slice]
    inside: Mask
    """Within the box, as booleans."""
    rim: Floats


def _parts(mask: Mask, edge: Mask) -> list[Part]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    parts = []
    for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= SMALLEST) + 1:
        x, y, width, height, _ = stats[label]
        box = np.s_[y : y + height, x : x + width]
        inside = labels[box] == label
        parts.append(Part(box, inside, np.argwhere(inside & edge[box])[:, ::-1] + (x, y)))
    return parts


def _bridged(parts: list[Part], faint: Mask, edge: Mask) -> list[Part]:
    """Joins up an arm of nearly the table's colour, which shows plainly only at its cuff and over cards."""
    if cv2.countNonZero(faint) > 0.4 * faint.size:
        return parts
    for whole in _parts(faint, edge):
        if not len(whole.rim):
            continue
        region = np.zeros(faint.shape, bool)
        region[whole.box] = whole.inside
        within = [bool(region[part.box][part.inside].any()) for part in parts]
        own = list(compress(parts, within))
        if all(len(part.rim) for part in own):
            continue
        region[:] = False
        for part in own:
            region[part.box] |= part.inside
        # Shadows are faint too, so they only ever stand in for a missing entry.
        rim = np.vstack([part.rim for part in own])
        parts = [part for part, joined in zip(parts, within, strict=True) if not joined]
        parts.append(Part(whole.box, region[whole.box], rim if len(rim) else whole.rim))
    return parts


def _faint(table: Image, picture: Image) -> Mask:
    """What differs from the table by more than the camera's noise."""
    change = strongest(cv2.blur(cv2.absdiff(table, picture), (3, 3)))
    noise = float(np.median(change[::6, ::6]))
    return cv2.morphologyEx(_solid(above(change, max(0.05 * NAT, 2.5 * noise))), cv2.MORPH_CLOSE, BRIDGE)


def _foreign(table: Image, picture: Image) -> Mask:
    blue, green, red = cv2.split(cv2.addWeighted(picture, 1, table, -1, 128))
    most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    mask = above(most, 128 + LIGHTER) | ~above(least, 128 - DARKER) | above(cv2.subtract(most, least), TINTED)
    return cv2.morphologyEx(_solid(mask), cv2.MORPH_CLOSE, BRIDGE)


def _solid(mask: Mask) -> Mask:
    """Drops specks, and the thin lines that a trembling camera leaves along edges."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, NEAR)
