"""A picture for the hand detector with its labels, and their files in a YOLO pose dataset."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.background import with_difference
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.detector import CLASSES, HAND, INPUT

NO_KEYPOINTS = np.full((3, 2), np.nan)
_UNCOMPRESSED = cv2.IMWRITE_TIFF_COMPRESSION, 1
_LEAST_HAND, _LEAST_CARD = 0.15, 0.3
"""The share of its box that must be inside the picture for a thing to be labelled."""
_ENOUGH = 700
"""Square pixels of a box that are labelled however much more of it is outside."""


@dataclass(frozen=True, eq=False)
class Label:
    kind: str
    box: Floats
    """Its top left and bottom right corners."""
    keypoints: Floats
    """The fingertips, the wrist and a point on the forearm. One that is not known is NaN."""


@dataclass(frozen=True, eq=False)
class Sample:
    picture: Image
    """The detector's four channels."""
    labels: list[Label]

    def write(self, split: Path, name: str) -> None:
        """Writes the picture and then its labels, so that a label file stands for a whole sample."""
        lines = []
        for label in self.labels:
            low, high = label.box / INPUT
            values = [*(low + high) / 2, *(high - low)]
            for point in label.keypoints / INPUT:
                values += [0, 0, 0] if np.isnan(point).any() else [*point, 2]
            lines.append(f"{CLASSES.index(label.kind)} {' '.join(f'{value:.4f}' for value in values)}\n")
        cv2.imwritemulti(str(split / "images" / f"{name}.tiff"), cv2.split(self.picture), _UNCOMPRESSED)
        (split / "labels" / f"{name}.txt").write_text("".join(lines), encoding="utf-8")

    @staticmethod
    def read(split: Path, name: str) -> "Sample":
        labels = []
        for line in (split / "labels" / f"{name}.txt").read_text(encoding="utf-8").splitlines():
            values = np.array(line.split(), float)
            box, points = values[1:3] + np.outer([-0.5, 0.5], values[3:5]), values[5:].reshape(3, 3)
            keypoints = np.where(points[:, 2:] > 0, points[:, :2], np.nan)
            labels.append(Label(CLASSES[int(values[0])], box * INPUT, keypoints * INPUT))
        _, channels = cv2.imreadmulti(str(split / "images" / f"{name}.tiff"), flags=cv2.IMREAD_UNCHANGED)
        return Sample(cv2.merge(channels), labels)


@dataclass(frozen=True, eq=False)
class LabelledView:
    """What the detector is handed: a picture of the input's size, and the background beside it."""

    picture: Image
    usual: Image
    labels: list[Label]

    def sample(self) -> Sample:
        return Sample(with_difference(self.picture, self.usual), self.labels)


def letterbox(size: tuple[int, ...]) -> Affine:
    """Returns the map that fits a picture of this width and height into the middle of the input."""
    return Affine.of(float(np.divide(INPUT, size).min()), np.divide(size, 2), np.divide(INPUT, 2))


def labelled(kind: str, outline: Floats, keypoints: Floats, view: Floats) -> list[Label]:
    """Returns the label of the part of an outline inside the box `view`, or none if that is too little."""
    whole = np.array([outline.min(0), outline.max(0)])
    box = whole.clip(*view)
    least = (_LEAST_HAND if kind == HAND else _LEAST_CARD) * np.prod(whole[1] - whole[0])
    if np.prod(box[1] - box[0]) <= min(_ENOUGH, least) or (box[1] - box[0]).min() < 4:
        return []
    inside = ((view[0] <= keypoints) & (keypoints <= view[1])).all(1, keepdims=True)
    return [Label(kind, box, np.where(inside, keypoints, np.nan))]
