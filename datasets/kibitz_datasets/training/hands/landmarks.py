"""Labels the joints of a boxed real hand with MediaPipe's hand landmark model."""

import math
from pathlib import Path

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.canvas import Affine

WRIST, THUMB_TIP, FOREFINGER_TIP, MIDDLE_KNUCKLE = 0, 4, 8, 9
"""Places among the model's 21 joints. After the wrist, each digit has four, from root to tip."""
_SIDE = 224
_SURE = 0.8


class Landmarker:
    def __init__(self, model: Path) -> None:
        """`model` is hand_landmark_lite.tflite, from the mediapipe wheel."""
        self._net = cv2.dnn.readNetFromTFLite(str(model))

    def joints(self, image: Image, box: Floats) -> Floats | None:
        """Returns the joints of the hand in a box, or None if the model doubts them or they miss the box."""
        # The model expects the fingers to point upwards, so the best of three turns is refined.
        trials = [self._read(image, box, turn) for turn in (-2.1, 0, 2.1)]
        _, joints = max(trials, key=lambda trial: trial[0])
        along, down = joints[MIDDLE_KNUCKLE] - joints[WRIST]
        presence, joints = self._read(image, box, -math.atan2(along, -down))
        size = box[1] - box[0]
        inside = (np.abs(joints - box.mean(0)) < 0.6 * size).all(1)
        fills = np.ptp(joints, axis=0).prod() > 0.3 * size.prod()
        return joints if presence > _SURE and inside.mean() > 0.85 and fills else None

    def _read(self, image: Image, box: Floats, turn: float) -> tuple[float, Floats]:
        scale, cos, sin = _SIDE / 1.7 / (box[1] - box[0]).max(), math.cos(turn), math.sin(turn)
        crop = Affine.of(scale * np.array([[cos, -sin], [sin, cos]]), box.mean(0), (_SIDE / 2, _SIDE / 2))
        self._net.setInput(cv2.dnn.blobFromImage(crop.warp(image, (_SIDE, _SIDE)), 1 / 255, swapRB=True))
        joints, presence = map(np.asarray, self._net.forward(["Identity", "Identity_1"]))
        return float(presence.item()), crop.inverse(joints.reshape(21, 3)[:, :2])


def keypoints(joints: Floats) -> Floats:
    """Returns the detector's keypoints. The forearm is taken to be in line with the palm."""
    pinch = 0.25 * joints[THUMB_TIP] + 0.75 * joints[FOREFINGER_TIP]
    return np.array([pinch, joints[WRIST], joints[WRIST] + 0.9 * (joints[WRIST] - joints[MIDDLE_KNUCKLE])])
