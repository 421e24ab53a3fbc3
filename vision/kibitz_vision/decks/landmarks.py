"""Outlines taught cards by the details of their art, where neither the finder nor an edge shows them."""

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition.finder import resized

_FACE = 112, 174
_LONGEST_SIDE, _MOST_OUTLINES, _FEWEST_VOTES = 1280, 24, 4
_CORNERS = (geo.UNIT - 0.5) * _FACE


def _landmarks(image: Image, most: int) -> tuple[Floats, Floats]:
    """Each one's place, and its size and direction, as two complex numbers; and its descriptor."""
    sift = cv2.SIFT.create(most, contrastThreshold=0.02)
    points, descriptors = sift.detectAndCompute(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), None)
    if not points:
        return np.empty((0, 2), complex), np.empty((0, 128), np.float32)
    poses = [(complex(*point.pt), point.size * np.exp(1j * np.radians(point.angle))) for point in points]
    return np.array(poses), np.sqrt(descriptors / (descriptors.sum(1, keepdims=True) + 1))


class ArtLandmarks:
    """Those of one taught picture, placed from its centre."""

    def __init__(self, picture: Image) -> None:
        poses, self.descriptors = _landmarks(resized(picture, *_FACE), 80)
        self.poses = poses - (complex(_FACE[0] - 1, _FACE[1] - 1) / 2, 0)


def _points(places: Floats) -> Floats:
    return np.stack([places.real, places.imag], 1).astype(np.float32)


def landmarked_outlines(image: Image, taught: list[ArtLandmarks]) -> list[Floats]:
    """Cards of a deck share details, so a match says where a card lies and not which one it is."""
    scale = min(1.0, _LONGEST_SIDE / max(image.shape[:2]))
    small = resized(image, max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale)))
    seen, descriptors = _landmarks(small, 2000)
    known = np.vstack([picture.poses for picture in taught])
    if not len(seen) or not len(known):
        return []
    stock = np.vstack([picture.descriptors for picture in taught])
    parts = np.array_split(descriptors, 1 + len(descriptors) // 200)  # bounds the memory
    nearest = np.concatenate([(part @ stock.T).argmax(1) for part in parts])
    matched = (descriptors * stock[nearest]).sum(1) > 0.84
    seen, known = seen[matched], known[nearest[matched]]
    turns = seen[:, 1] / known[:, 1]  # each match votes for a card's size, direction and centre
    centres, sizes = seen[:, 0] - turns * known[:, 0], np.abs(turns)
    agree = (np.abs(centres[:, None] - centres) < 0.3 * _FACE[1] * sizes) & (
        np.abs(turns[:, None] - turns) < 0.55 * sizes
    )
    outlines = []
    for _ in range(_MOST_OUTLINES):
        if not agree.size or (votes := agree.sum(0)).max() < _FEWEST_VOTES:
            break
        voters = agree[:, votes.argmax()].copy()
        agree[voters] = False
        move, _ = cv2.estimateAffine2D(
            _points(known[voters, 0]), _points(seen[voters, 0]), ransacReprojThreshold=4, maxIters=200
        )
        if move is not None:
            quad = np.asarray((_CORNERS @ move[:, :2].T + move[:, 2] + 0.5) / scale - 0.5, np.float32)
            if geo.is_card_shaped(quad) and geo.length(quad) > 60:
                outlines.append(quad)
    return outlines
