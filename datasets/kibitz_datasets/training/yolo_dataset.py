"""Writes renders, and any labelled photos, as a standard YOLO-OBB dataset.

Photos are labelled as for `kibitz check`. Those labels have no outlines, so the recogniser supplies them,
and a photo is left out unless it finds just the labelled cards.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import cv2
import numpy as np

from kibitz_datasets.render.camera import develop
from kibitz_datasets.render.chance import spread
from kibitz_datasets.render.scenes import Studio
from kibitz_vision.errors import VisionError
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.card_set import NAMES, CardSet
from kibitz_vision.recognition.labelled import Labelled, labelled_photos
from kibitz_vision.sightings import UNKNOWN
from kibitz_vision.sources.photos import open_photo

Sample = tuple[Image, list[tuple[str, Floats]]]
"""A picture, and each card's name and corners."""
_VALIDATION = 5
"""One picture in so many is kept for validation."""


def renders(count: int, size: int, seed: int, split: str) -> Iterator[Sample]:
    """Each split has printings of its own."""
    rng = np.random.default_rng([seed, *split.encode()])
    studio = Studio(rng, stock=min(150, count + 1))
    for _ in range(count):
        scene = studio.scene(size, size * spread(rng, 0.2, 0.75))
        shown = (card for card in scene.cards if card.seen > 0.45)
        yield develop(scene.image, rng), [(card.card, card.quad) for card in shown]


def outlined(photos: Iterable[Labelled]) -> Iterator[Sample]:
    recogniser = Recogniser(None, CardSet(NAMES[:-1]))
    for photo in photos:
        image = open_photo(photo.path).image
        found = [(seen.card, np.array(seen.outline, np.float32)) for seen in recogniser.read(image).cards]
        if photo.kind == "single" and len(found) == 1:  # whatever it was read as, the owner is right
            found = [(photo.cards[0], found[0][1])]
        if not photo.cards:
            yield image, []
        elif Counter(card for card, _ in found) == Counter(photo.cards):
            yield image, found
        else:
            print(f"{photo.path} is left out: its cards could not all be outlined", file=sys.stderr)


def _label(number: int, quad: Floats, size: tuple[int, ...]) -> str:
    corners = np.clip((quad + 0.5) / size, 0, 1)
    return " ".join([str(number), *(f"{value:.5f}" for value in corners.ravel())]) + "\n"


def write_split(folder: Path, split: str, samples: Iterable[Sample], names: Sequence[str]) -> int:
    """Returns how many pictures it wrote. With a single name, every card is of that class."""
    images, labels, count = folder / "images" / split, folder / "labels" / split, 0
    images.mkdir(parents=True)
    labels.mkdir(parents=True)
    for count, (image, cards) in enumerate(samples, 1):
        (images / f"{count:06}.jpg").write_bytes(cv2.imencode(".jpg", image)[1].tobytes())
        numbers = (names.index(card) if card in names else len(names) - 1 for card, _ in cards)
        lines = (_label(n, quad, image.shape[1::-1]) for n, (_, quad) in zip(numbers, cards, strict=True))
        (labels / f"{count:06}.txt").write_text("".join(lines))
    return count


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty one")
    parser.add_argument("--renders", type=int, default=5000)
    parser.add_argument("--size", type=int, default=192, help="of a render, in pixels")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--photos", type=Path, action="append", default=[], metavar="FOLDER")
    parser.add_argument("--named", action="store_true", help="a class for each card, instead of one for all")
    args = parser.parse_args(argv)
    if args.renders < 0 or not 96 <= args.size <= 2048:
        parser.error("--renders cannot be negative, and --size is from 96 to 2048")
    if args.folder.is_file() or any(args.folder.glob("*")):
        parser.error(f"{args.folder} is not an empty folder")
    names, held = [*NAMES[:-1], UNKNOWN] if args.named else ["card"], args.renders // _VALIDATION
    try:
        photos = [photo for folder in args.photos for photo in labelled_photos(folder)]
        for split, count in (("train", args.renders - held), ("val", held)):
            own = (p for n, p in enumerate(photos, 1) if (n % _VALIDATION == 0) == (split == "val"))
            samples = chain(renders(count, args.size, args.seed, split), outlined(own))
            print(f"{split}: {write_split(args.folder, split, samples, names)} pictures")
        listing = f"train: images/train\nval: images/val\nnames: {json.dumps(names)}\n"
        (args.folder / "data.yaml").write_text(listing)
    except (VisionError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
