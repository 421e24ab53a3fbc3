"""Frames in, observations out. Time comes from the frames alone, so every device sees the same."""

import itertools
import math
from dataclasses import replace

import cv2
import numpy as np

from kibitz_vision.observations import (
    CameraState,
    CameraStatus,
    Draw,
    Hover,
    Observation,
    PileChange,
    Piles,
    Place,
)
from kibitz_vision.sightings import Point
from kibitz_vision.sources import Frame
from kibitz_vision.tracking.cards import MirrorCheck, Reader
from kibitz_vision.tracking.table import Table

SHORTEST_STEP = 0.06
"""Seconds. A faster camera adds nothing, and would make a slow hand look still."""
COVERED_AFTER = 1.0
FEATURELESS = 14
"""Grey levels between a picture's darkest and lightest parts, below which it shows nothing."""


class Watcher:
    def __init__(self, recogniser: Reader) -> None:
        self.piles = Piles()
        self._reader = recogniser
        self._mirror = MirrorCheck(recogniser)
        self._serials = itertools.count()
        self._table: Table | None = None
        self._marks: tuple[Point | None, Point | None] = (None, None)
        self._time = -math.inf
        self._contrast = 0.0
        self._blind_since: float | None = None
        self._covered = False

    def see(self, frame: Frame) -> list[Observation]:
        if frame.time - self._time < SHORTEST_STEP:
            return []
        self._time = frame.time
        observations = self._check_lens(frame)
        return observations if self._blind_since is not None else observations + self._look(frame)

    def _look(self, frame: Frame) -> list[Observation]:
        if self._table is None or self._table.shape != frame.image.shape:
            self._table = Table(self._mirror, frame, self._serials, self._marks)
            return []
        seen = self._table.see(frame)
        if self._mirror.mirrored:
            seen = [_unmirrored(observation) for observation in seen]
        piles = self._table.piles()
        if _moved(piles.discard, self.piles.discard) or _moved(piles.draw, self.piles.draw):
            self.piles = piles
            return [piles, *seen]
        return seen

    def mark(self, discard: Point | None, draw: Point | None) -> None:
        """Says where the piles are, in the frame's pixels. None leaves a pile for the watcher to find."""
        self._marks, self._table = (discard, draw), None

    def _check_lens(self, frame: Frame) -> list[Observation]:
        """A covered lens gives a dark picture, or one that has suddenly lost all its detail."""
        step = max(1, frame.image.shape[0] // 48)
        sample = np.ascontiguousarray(frame.image[::step, ::step, 1])
        steps = (
            np.bincount(cv2.absdiff(sample[:, 1:], sample[:, :-1]).ravel()) if sample.shape[1] > 1 else [0]
        )
        contrast = float(np.searchsorted(np.cumsum(steps), 0.995 * sample[:, 1:].size))
        dark = sample.max() < 40 and contrast < FEATURELESS
        wiped = self.piles.discard is not None and contrast < min(FEATURELESS, self._contrast / 5)
        if not dark and not wiped:
            self._contrast += 0.1 * (contrast - self._contrast)
            was_covered, self._covered, self._blind_since = self._covered, False, None
            return [CameraStatus(frame.time, CameraState.WORKING)] if was_covered else []
        if self._blind_since is None:
            self._blind_since = frame.time
        if self._covered or frame.time - self._blind_since < COVERED_AFTER:
            return []
        self._covered = True
        return [
            CameraStatus(frame.time, CameraState.COVERED, "the camera is covered, or the room is too dark")
        ]


def _unmirrored(observation: Observation) -> Observation:
    if isinstance(observation, PileChange | Draw | Hover) and observation.side is not None:
        return replace(observation, side=-observation.side % 360)
    return observation


def _moved(new: Place | None, old: Place | None) -> bool:
    if new is None or old is None:
        return new is not old
    return math.dist(new.centre, old.centre) > 0.3 * new.card_length
