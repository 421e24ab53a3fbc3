"""Scores the hand detector against labels: real frames, real faces, and renders left out of training."""

import argparse
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

import cv2
import numpy as np

from kibitz_datasets.training.hands.dataset import generator
from kibitz_datasets.training.hands.footage import RealFrame, load_frames, read_picture
from kibitz_datasets.training.hands.rounds import round_views
from kibitz_datasets.training.hands.samples import NO_KEYPOINTS, Label, LabelledView, letterbox
from kibitz_datasets.training.hands.stills import still_views
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.detector import HAND, INPUT, Detection, HandDetector

LEAST_SCORE, LEAST_OVERLAP = 0.2, 0.3
FACE_WIDTHS = 24, 36, 54
"""Pixels of the detector's input: from a child across a large table to an adult who leans in."""
_SWAY = 2, 1
"""Pixels by which a face has moved from where the background has it."""


def overlap(first: Floats, second: Floats) -> float:
    """Returns two boxes' intersection over their union."""
    shared = (np.minimum(first[1], second[1]) - np.maximum(first[0], second[0])).clip(0).prod()
    return float(shared / ((first[1] - first[0]).prod() + (second[1] - second[0]).prod() - shared))


class Tally:
    """Counts the labels of one class that are found, each by one detection at most."""

    def __init__(self) -> None:
        self.labelled = self.detected = self.matched = 0
        self.tip_errors: list[float] = []

    def add(self, labels: Sequence[Label], detections: Sequence[Detection]) -> None:
        self.labelled, self.detected = self.labelled + len(labels), self.detected + len(detections)
        left = list(labels)
        for found in sorted(detections, key=lambda found: -found.score):
            overlaps = [overlap(label.box, found.box) for label in left]
            if overlaps and max(overlaps) >= LEAST_OVERLAP:
                self.matched += 1
                error = math.dist(left.pop(int(np.argmax(overlaps))).keypoints[0], found.tip)
                self.tip_errors += [] if math.isnan(error) else [error]

    def __str__(self) -> str:
        recall, precision = self.matched / max(1, self.labelled), self.matched / max(1, self.detected)
        tips = f", fingertips {np.median(self.tip_errors):.1f} px off" if self.tip_errors else ""
        return f"recall {recall:.3f} of {self.labelled}, precision {precision:.3f} of {self.detected}{tips}"


def on_frames(detector: HandDetector, frames: Iterable[RealFrame], still: bool) -> Tally:
    """With `still`, each frame is its own background, as when nobody has moved for a while."""
    tally = Tally()
    for frame in frames:
        fit = letterbox(frame.image.shape[1::-1])
        picture, usual = (fit.warp(image, INPUT) for image in (frame.image, frame.usual))
        labels = [Label(HAND, fit(box), NO_KEYPOINTS) for box in frame.boxes]
        tally.add(labels, _hands(detector, picture, picture if still else usual))
    return tally


def boxed_faces(listing: Path) -> Iterator[tuple[Image, Floats]]:
    """Yields each face's photograph and box from an XML listing in the form of dlib's imglab."""
    for entry in ElementTree.parse(listing).iter("image"):
        photo = read_picture(listing.parent / entry.attrib["file"])
        for box in entry.iter("box"):
            left, top, width, height = (int(box.attrib[key]) for key in ("left", "top", "width", "height"))
            yield photo, np.array([(left, top), (left + width, top + height)], float)


def on_faces(detector: HandDetector, faces: Iterable[tuple[Image, Floats]]) -> Counter[bool]:
    """Counts the views of faces by whether a hand is found that overlaps the face or is centred in it."""
    taken: Counter[bool] = Counter()
    for photo, box in faces:
        for width in FACE_WIDTHS:
            view = Affine.of(width / (box[1, 0] - box[0, 0]), box.mean(0), (INPUT[0] / 2, INPUT[1] / 3))
            usual, face = view.then(Affine.of(1.0, at=_SWAY)).warp(photo, INPUT), view(box)
            hands = _hands(detector, view.warp(photo, INPUT), usual)
            centred = any(((face[0] < hand.centre) & (hand.centre < face[1])).all() for hand in hands)
            taken[centred or any(overlap(face, hand.box) >= LEAST_OVERLAP for hand in hands)] += 1
    return taken


def on_renders(detector: HandDetector, views: Iterable[LabelledView]) -> dict[str, Tally]:
    """Returns a tally for each class."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    for view in views:
        found = detector.detect(view.picture, view.usual, LEAST_SCORE)
        for kind in {each.kind for each in found} | {label.kind for label in view.labels}:
            labels = [label for label in view.labels if label.kind == kind]
            tallies[kind].add(labels, [each for each in found if each.kind == kind])
    return tallies


def _hands(detector: HandDetector, picture: Image, usual: Image) -> list[Detection]:
    return [found for found in detector.detect(picture, usual, LEAST_SCORE) if found.kind == HAND]


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=Path, metavar="JSON", help="the listing of real frames")
    parser.add_argument("--faces", type=Path, metavar="XML", nargs="+", help="listings of real faces")
    parser.add_argument("--tables", type=int, default=0, help="to render, for rounds and for stills")
    args = parser.parse_args(argv)
    cv2.setNumThreads(1)
    detector = HandDetector()
    if args.frames:
        frames = load_frames(args.frames)
        print(f"real frames: {on_frames(detector, frames, still=False)}")
        print(f"real frames, each its own background: {on_frames(detector, frames, still=True)}")
    if args.faces:
        taken = on_faces(detector, (face for listing in args.faces for face in boxed_faces(listing)))
        print(f"real faces taken for hands: {taken[True]} of {taken.total()} views")
    for kind, make in (("round", round_views), ("still", still_views)):
        views = (view for n in range(args.tables) for view in make(generator(0, "val", kind, n)))
        for name, tally in sorted(on_renders(detector, views).items()):
            print(f"rendered {kind}s, {name}: {tally}")


if __name__ == "__main__":
    main()
