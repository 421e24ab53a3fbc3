"""Finds hands, and cards in the air, with a small YOLO pose model."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.network import Network
from kibitz_vision.sightings import Point
from kibitz_vision.tracking.background import with_difference

NAME = "hand-detector"
INPUT = 256, 192
CLASSES = HAND, BACK, FACE = "hand", "back", "face"
"""A hand, and a card in the air by the side of it that shows."""
_SAME_OBJECT = 0.45
"""The overlap from which two boxes of one class are one thing."""


@dataclass(frozen=True, slots=True, eq=False)
class Detection:
    kind: str
    score: float
    box: Floats
    """Its top left and bottom right corners."""
    keypoints: Floats
    """A hand's fingertips, its wrist, and a point on its forearm."""
    tip: Point
    """A hand's fingertips, or a card's centre."""
    centre: Point
    heading: float
    """Radians, from a hand's fingertips towards its elbow."""
    forearm_shows: float = 1.0
    """The chance that the point on the forearm is in the picture. Beyond its edge, that point is a guess."""


class HandDetector:
    def __init__(self) -> None:
        self._network = Network(NAME)

    def detect(self, picture: Image, background: Image, least_score: float) -> list[Detection]:
        """Both pictures are of the size `INPUT`."""
        output = self._network(with_difference(picture, background)).T
        found = []
        for number, kind in enumerate(CLASSES):
            rows = output[output[:, 4 + number] > least_score]
            boxes = np.column_stack([rows[:, :2] - rows[:, 2:4] / 2, rows[:, 2:4]])
            for kept in cv2.dnn.NMSBoxes(boxes.tolist(), rows[:, 4 + number].tolist(), 0, _SAME_OBJECT):
                row = rows[kept]
                box = row[:2] + np.outer([-0.5, 0.5], row[2:4])
                keypoints = row[4 + len(CLASSES) :].reshape(3, 3)[:, :2]
                (x, y), (tip_x, tip_y), (along, down) = np.array(
                    [row[:2], keypoints[0], keypoints[2] - keypoints[0]]
                ).tolist()
                tip, score = (tip_x, tip_y) if kind == HAND else (x, y), float(row[4 + number])
                heading = math.atan2(down, along)
                found.append(Detection(kind, score, box, keypoints, tip, (x, y), heading, float(row[-1])))
        return found
