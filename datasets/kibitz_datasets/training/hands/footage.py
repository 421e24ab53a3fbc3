"""Real frames with a box round each hand, from films by a moving camera."""

import json
from dataclasses import dataclass
from itertools import combinations, groupby
from pathlib import Path

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image

_NEIGHBOURS = 5
_SHRINK = 2
"""Frames are aligned at this fraction of their size, which is still more than the detector sees."""


@dataclass(frozen=True, eq=False)
class RealFrame:
    image: Image
    boxes: Floats
    """Each hand's top left and bottom right corners."""
    usual: Image
    """Stands in for the tracker's background: the median of the neighbouring frames, once aligned."""


def load_frames(listing: Path) -> list[RealFrame]:
    """Reads NAME.json, which gives each file of the folder NAME its boxes as left, top, right, bottom.

    Files whose names differ only after the last underscore are frames of one film.
    """
    boxes: dict[str, list[list[float]]] = json.loads(listing.read_bytes())
    frames = []
    for _, film in groupby(sorted(boxes), lambda name: name.rpartition("_")[0]):
        names = list(film)
        images = [read_picture(listing.with_suffix("") / name) for name in names]
        for name, image, usual in zip(names, images, _backgrounds(images), strict=True):
            frames.append(RealFrame(image, np.reshape(boxes[name], (-1, 2, 2)), usual))
    return frames


def read_picture(path: Path, mode: int = cv2.IMREAD_COLOR) -> Image:
    """Returns the picture in a file, or raises OSError."""
    image = cv2.imread(str(path), mode)
    if image is None:
        raise OSError(f"{path} cannot be read as a picture")
    return image


def _backgrounds(film: list[Image]) -> list[Image]:
    small = [cv2.resize(image, None, None, 1 / _SHRINK, 1 / _SHRINK, cv2.INTER_AREA) for image in film]
    orb, matcher = cv2.ORB.create(400, edgeThreshold=15, patchSize=15), cv2.BFMatcher(cv2.NORM_HAMMING, True)
    features = [orb.compute(image, orb.detect(image)) for image in small]

    def aligned(other: int, onto: int) -> Image:
        """Where the other frame shows nothing, or cannot be aligned, this one stands in for it."""
        (theirs, their_codes), (ours, our_codes), laid = features[other], features[onto], small[onto].copy()
        matches = matcher.match(their_codes, our_codes) if theirs and ours else ()
        if len(matches) >= 12:
            pairs = np.array([(theirs[match.queryIdx].pt, ours[match.trainIdx].pt) for match in matches])
            move, agreeing = cv2.estimateAffinePartial2D(pairs[:, 0].copy(), pairs[:, 1].copy())
            if agreeing.sum() >= 12:
                cv2.warpAffine(small[other], move, laid.shape[1::-1], laid, borderMode=cv2.BORDER_TRANSPARENT)
        return laid

    backgrounds = []
    for n, image in enumerate(film):
        nearest = [k for _, k in sorted((abs(k - n), k) for k in range(len(film)))][1 : 1 + _NEIGHBOURS]
        ordered = [aligned(k, n) for k in nearest or [n]]
        for low, high in combinations(range(len(ordered)), 2):  # NumPy's sort takes far longer
            pair = ordered[low], ordered[high]
            ordered[low], ordered[high] = cv2.min(*pair), cv2.max(*pair)
        backgrounds.append(cv2.resize(ordered[len(ordered) // 2], image.shape[1::-1]))
    return backgrounds
