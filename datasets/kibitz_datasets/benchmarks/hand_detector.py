"""Compares the hand detector with MediaPipe's palm detector, on films of real hands."""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.network import sigmoid
from kibitz_vision.sources import Frame, open_source
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.detector import HandDetector
from kibitz_vision.tracking.view import TableView

STEP = 0.1
"""Seconds between the frames that are compared."""
_SIDE = 192
_ANCHORS = np.array(
    [
        ((x + 0.5) * stride, (y + 0.5) * stride)
        for stride, each in ((8, 2), (16, 6))
        for y in range(_SIDE // stride)
        for x in range(_SIDE // stride)
        for _ in range(each)
    ]
)


def palms(net: cv2.dnn.Net, image: Image) -> list[Floats]:
    """The centre of each palm, at MediaPipe's own threshold."""
    height, width = image.shape[:2]
    fit = Affine.of(_SIDE / max(height, width), (width / 2, height / 2), (_SIDE / 2, _SIDE / 2))
    net.setInput(cv2.dnn.blobFromImage(fit.warp(image, (_SIDE, _SIDE)), 1 / 255, swapRB=True))
    logits, boxes = sorted(map(np.asarray, net.forward(net.getUnconnectedOutLayersNames())), key=np.size)
    scores, boxes = sigmoid(logits.ravel()), boxes.reshape(len(_ANCHORS), -1)
    centres = boxes[:, :2] + _ANCHORS
    rectangles = np.column_stack([centres - boxes[:, 2:4] / 2, boxes[:, 2:4]])
    return [fit.inverse(centres[n]) for n in cv2.dnn.NMSBoxes(rectangles.tolist(), scores.tolist(), 0.5, 0.3)]


def compare(
    film: Path, net: cv2.dnn.Net, costs: dict[str, list[float]], disputed: list[Image]
) -> Counter[str]:
    """Counts the hands that both find and that only one does. The frames where they differ are kept."""
    counts: Counter[str] = Counter()
    detector, view, due = HandDetector(), None, 0.0
    for frame in open_source(film):
        if not isinstance(frame, Frame) or frame.time < due:
            continue
        due, view = frame.time + STEP - 1e-3, view or TableView(frame, detector)
        view.see(frame)
        view.find_hands()
        start = time.process_time()
        detector.detect(view.picture, view.picture, CONFIG.least_score)
        between = time.process_time()
        theirs = [view.from_frame(palm) for palm in palms(net, frame.image)]
        costs["ours"].append(between - start)
        costs["theirs"].append(time.process_time() - between)
        ours = [hand.box for hand in view.hands.now]
        inside = np.array(
            [[np.all((box[0] < palm) & (palm < box[1])) for box in ours] for palm in theirs], bool
        )
        inside = inside.reshape(len(theirs), len(ours))
        both, only_ours = int(inside.any(1).sum()), int((~inside.any(0)).sum())
        counts.update(frames=1, both=both, only_theirs=len(theirs) - both, only_ours=only_ours)
        if only_ours or both < len(theirs):
            picture = view.picture.copy()
            for box in ours:
                cv2.rectangle(
                    picture, box[0].astype(int).tolist(), box[1].astype(int).tolist(), (0, 255, 255), 2
                )
            for palm in theirs:
                cv2.circle(picture, palm.astype(int).tolist(), 6, (255, 0, 255), -1)
            disputed.append(picture)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("palm_model", type=Path, help="palm_detection_lite.tflite, from the mediapipe wheel")
    parser.add_argument("films", type=Path, nargs="+")
    parser.add_argument("--sheet", type=Path, help="a picture of up to 96 frames where the two differ")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    net = cv2.dnn.readNetFromTFLite(str(args.palm_model))
    costs: dict[str, list[float]] = {"ours": [], "theirs": []}
    disputed: list[Image] = []
    for film in args.films:
        print(film.name, dict(compare(film, net, costs, disputed)))
    print({name: f"{1000 * statistics.median(times):.1f} ms" for name, times in costs.items()})
    if args.sheet and disputed:
        shown = disputed[:: -(-len(disputed) // 96)]
        shown += [np.zeros_like(shown[0])] * (-len(shown) % 12)
        cv2.imwrite(
            str(args.sheet), np.vstack([np.hstack(shown[n : n + 12]) for n in range(0, len(shown), 12)])
        )


if __name__ == "__main__":
    main()
