"""Notices when the camera is covered."""

import cv2
import numpy as np

from kibitz_vision.observations import CameraState, CameraStatus
from kibitz_vision.pixels import Image
from kibitz_vision.sources import Frame
from kibitz_vision.tracking.config import CONFIG

_SAMPLE = 64, 48
_DARK = 40
"""The grey level that nothing in a dark picture reaches."""


class LensCheck:
    """A covered lens gives a dark picture, or another picture that has suddenly lost all its detail."""

    def __init__(self) -> None:
        self._contrast = 0.0
        self._last: Image = np.zeros((*_SAMPLE[::-1], 3), np.uint8)
        """A sample of the last picture that showed anything."""
        self._blind_since: float | None = None
        self._covered = False

    @property
    def blind(self) -> bool:
        """Whether the latest picture showed nothing."""
        return self._blind_since is not None

    def see(self, frame: Frame, had_cards: bool) -> list[CameraStatus]:
        """Returns any change in the camera's state. A table that had no cards has no detail to lose."""
        sample = cv2.resize(frame.image, _SAMPLE, interpolation=cv2.INTER_NEAREST)
        green = sample[..., 1]
        contrast = float(np.quantile(cv2.absdiff(green[:, 1:], green[:, :-1]), 0.995))
        dark = green.max() < _DARK and contrast < CONFIG.featureless
        wiped = had_cards and contrast < min(CONFIG.featureless, self._contrast / 5)
        # A plain table that has been cleared has no detail either, but most of it looks as it did.
        if not dark and not (wiped and np.median(cv2.absdiff(sample, self._last).max(2)) > CONFIG.motion):
            self._contrast += 0.1 * (contrast - self._contrast)
            was_covered, self._covered, self._blind_since, self._last = self._covered, False, None, sample
            return [CameraStatus(frame.time, CameraState.WORKING)] if was_covered else []
        if self._blind_since is None:
            self._blind_since = frame.time
        if self._covered or frame.time - self._blind_since < CONFIG.covered_after:
            return []
        self._covered = True
        return [
            CameraStatus(frame.time, CameraState.COVERED, "the camera is covered, or the room is too dark")
        ]
