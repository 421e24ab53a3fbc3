"""Measures how far the camera has moved."""

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.canvas import CARD
from kibitz_vision.tracking.masks import NAT, NEAR

FEWEST = 8
TREMOR = 0.35
"""Canvas pixels of movement that are not worth taking up."""


class Landmarks:
    """The best corner in each cell of a grid, so that the table outvotes a pile that is being moved."""

    def __init__(self, table: Image) -> None:
        self._grey = cv2.cvtColor(table, cv2.COLOR_BGR2GRAY)
        found = cv2.goodFeaturesToTrack(self._grey, 120, 0.0005, CARD / 3, blockSize=5)
        points = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)
        contrast = cv2.morphologyEx(self._grey, cv2.MORPH_GRADIENT, NEAR, iterations=2)
        columns, rows = points.astype(int).T
        self._points = points[contrast[rows, columns] > 0.08 * NAT]

    def shift(self, picture: Image) -> Floats | None:
        """The map from this picture onto the table as it was, or None if the camera has not moved."""
        if len(self._points) < FEWEST:
            return None
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        if not self._suspect(grey):
            return None
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            self._grey, grey, self._points, self._points.copy(), winSize=(13, 13), maxLevel=3
        )
        tracked = found.ravel() > 0
        if tracked.sum() < FEWEST:
            return None
        before, after = self._points[tracked], moved[tracked]
        shift, agree = cv2.estimateAffine2D(after, before, ransacReprojThreshold=0.8, maxIters=200)
        if shift is None or agree.sum() < max(FEWEST, 0.45 * len(self._points)):
            return None
        agreeing = agree.ravel() > 0
        distance = np.median(np.linalg.norm(after[agreeing] - before[agreeing], axis=1))
        plausible = np.abs(shift[:, :2] - np.eye(2)).max() < 0.25
        return shift if plausible and distance > TREMOR else None

    def _suspect(self, grey: Image) -> bool:
        """Whether most landmarks have changed, which no arm brings about. Far cheaper than tracking them."""
        change = cv2.blur(cv2.absdiff(grey, self._grey), (5, 5))
        columns, rows = self._points.astype(int).T
        return bool(np.mean(change[rows, columns] > 0.02 * NAT) > 0.6)
