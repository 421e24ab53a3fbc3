"""Times the recogniser beside stock YOLO11n at 640 px through Ultralytics' predict, on the same frames.

One thread each, by CPU time. The stock model is built from its yaml: untrained weights cost the same,
and find nothing, which spares it the suppression step. Needs the `train` extra.
"""

import argparse
import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from kibitz_datasets.benchmarks.unseen_decks import LENGTH, growing_pile
from kibitz_datasets.render.chance import Rng, pick
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.hands import DECK, HEIGHT, WIDTH, lay_out
from kibitz_datasets.render.printings import invent_printing
from kibitz_datasets.render.scenes import Studio
from kibitz_vision.pixels import Image
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.sources.photos import open_photo

PILE_CARD = 220


def _in_frame(scene: Image) -> Image:
    above, beside = (HEIGHT - len(scene)) // 2, (WIDTH - len(scene)) // 2
    return cv2.copyMakeBorder(scene, above, above, beside, beside, cv2.BORDER_REPLICATE)


def _classic_piles(rng: Rng) -> list[Image]:
    """Every third play of a round with one of the two usual printings."""
    printing = invent_printing(rng, pick(rng, ["ring", "oval"]))
    faces = {card: draw_face(card, printing, rng) for card in dict.fromkeys(DECK)}
    return [pile for _, pile in growing_pile(faces, rng)[::3]]


def _race(title: str, frames: list[Image], *runners: Callable[[Image], object]) -> None:
    times: list[list[float]] = [[] for _ in runners]
    for lap in range(4):  # the first warms up; taking turns gives both the same machine
        for frame in frames:
            for runner, taken in zip(runners, times, strict=True):
                start = time.process_time()
                runner(frame)
                taken += [1000 * (time.process_time() - start)] * bool(lap)
    ours, stock = map(median, times)
    print(f"{title}: {ours:.1f} ms, stock {stock:.1f} ms, {stock / ours:.2f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tables", nargs="*", type=Path, help="photos of tables (default: renders of 15 cards)"
    )
    args = parser.parse_args()
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false")
    import torch
    from ultralytics import YOLO

    model, recogniser, rng = YOLO("yolo11n.yaml"), Recogniser(), np.random.default_rng(0)

    def stock(frame: Image) -> object:
        return model.predict(frame, imgsz=640, device="cpu", verbose=False)

    tables = [open_photo(path).image for path in args.tables] or [
        lay_out(rng, 15, "spread")[0] for _ in range(10)
    ]
    stock(tables[0])  # its first call sets its own thread count
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, torch {torch.__version__}, median CPU time a frame")
    studio, middle = Studio(rng), (WIDTH / 2, HEIGHT / 2)
    mixed = [studio.scene(520, PILE_CARD, "pile").image for _ in range(15)]
    classic = _classic_piles(rng) + _classic_piles(rng)
    for title, piles, length in (("classic cards", classic, LENGTH), ("training scenes", mixed, PILE_CARD)):
        read = partial(recogniser.read_pile, centre=middle, card_length=length)
        _race(f"a known pile, {title}", [_in_frame(pile) for pile in piles], read, stock)
    _race("whole table", tables, recogniser.read, stock)


if __name__ == "__main__":
    main()
