"""Measures how far the camera has moved: by a tremor, a knock, or a turn of the whole picture."""

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.canvas import Affine

_FEWEST = 8
_TREMOR = 0.2
"""Pixels of movement that are not worth taking up."""
_THUMBNAIL = 560


class Landmarks:
    """Corners from all over the picture, so that the table outvotes a pile or a person that moves."""

    def __init__(self, table: Image) -> None:
        self._grey = cv2.cvtColor(table, cv2.COLOR_BGR2GRAY)
        found = cv2.goodFeaturesToTrack(self._grey, 50, 0.002, 12, blockSize=5)
        self._points = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)
        self.lost = False
        """Whether hardly any of them were found in the last picture."""

    def upset(self, change: Image) -> bool:
        """Whether a difference between two pictures is large at nearly all of them."""
        columns, rows = self._points.astype(int).T
        return bool(np.mean(cv2.blur(change, (5, 5))[rows, columns] > 10) > 0.6)

    def shift(self, picture: Image) -> Affine | None:
        """The map from this picture, at the table's exposure, onto the table. None if they agree."""
        grey, self.lost = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), False
        columns, rows = self._points.astype(int).T
        if (
            len(rows) < _FEWEST
            or np.median(cv2.blur(cv2.absdiff(grey, self._grey), (5, 5))[rows, columns]) < 4
        ):
            return None
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            self._grey, grey, self._points, self._points.copy(), winSize=(11, 11), maxLevel=3
        )
        before, after = self._points[found.ravel() > 0], moved[found.ravel() > 0]
        shift, agreeing = _consensus(after, before, 0.5)
        self.lost = shift is None or agreeing.sum() < 0.25 * len(self._points)
        if shift is None or self.lost or np.abs(shift.matrix[:2, :2] - np.eye(2)).max() > 0.1:
            return None
        return shift if np.median(np.hypot(*(after - before)[agreeing].T)) > _TREMOR else None


def match_frames(new: Image, old: Image) -> Affine | None:
    """The map from one frame onto another of the same table, at any turn or size. None if they differ."""
    orb, found = cv2.ORB.create(500, nlevels=6, fastThreshold=10), []
    for frame in (new, old):
        scale = min(1.0, _THUMBNAIL / max(frame.shape))
        size = max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))
        points, descriptors = orb.detectAndCompute(Affine.of(scale).warp(frame, size), None)
        if len(points) < _FEWEST:
            return None
        found.append((np.array([point.pt for point in points], np.float32) / scale, descriptors))
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING, True).match(found[0][1], found[1][1])
    source, target = found[0][0][[p.queryIdx for p in pairs]], found[1][0][[p.trainIdx for p in pairs]]
    move, agreeing = _consensus(source, target, 2 / scale)
    return move if move and agreeing.sum() >= max(3 * _FEWEST, len(pairs) / 4) else None


def _consensus(source: Floats, target: Floats, tolerance: float) -> tuple[Affine | None, Floats]:
    """The turn, scale and shift that most pairs agree on, and which pairs those are."""
    if len(source) >= _FEWEST:
        move, agree = cv2.estimateAffinePartial2D(
            source, target, ransacReprojThreshold=tolerance, maxIters=300
        )
        if move is not None and agree.sum() >= _FEWEST and np.hypot(*move[0, :2]) > 0.2:
            return Affine(np.vstack([move, [0, 0, 1]])), agree.ravel() > 0
    return None, np.zeros(0, bool)
