"""Films a round into a fixture's folder, or remakes the demo."""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import cv2

from kibitz.errors import KibitzError
from kibitz.follow import demo, fixture
from kibitz.rules.events import Rule
from kibitz_datasets.filmer import CALM, FAMILY, Manners, Rig, Round, film_round
from kibitz_datasets.render.faces import LENGTH, WIDTH, cut_out
from kibitz_datasets.render.ink import flat, paint, rounded_box
from kibitz_vision.pixels import Image
from kibitz_vision.sources import FilmWriter, Frame

DEMO_SEED = 8
DEMO_LOOK = 2
"""The seed of its table, people and printing. Not every printing is legible at the demo's size."""


def demo_round(seed: int = DEMO_SEED) -> Round:
    rig = Rig(
        (75, 150, 225),
        size=(720, 540),
        card_length=128,
        tilt=44,
        distance=5.2,
        middle=(0.5, 0.68),
        radius=5.6,
        discard=(0.8, 0.0),
        looseness=0.15,
        props=2,
        noise=0,
        tightest_row=0.66,
    )
    manners = Manners(pause=(1.2, 2.0), foul=0.08, fidget=0.2, squaring=0.04, hover=0.04, laying_out=True)
    return film_round(seed, "classic", len(demo.PLAYERS), [Rule("hand-size", demo.HAND_SIZE)], manners, rig)


def demo_back() -> Image:
    """A lattice, like no maker's back."""
    back = flat(WIDTH, LENGTH, (110, 70, 20))
    for y in range(-WIDTH, LENGTH + WIDTH, 31):
        for slope in (WIDTH, -WIDTH):
            cv2.line(back, (0, y), (WIDTH, y + slope), (190, 170, 70), 3, cv2.LINE_AA)
    paint(back, ~rounded_box(WIDTH, LENGTH, 11, 8), (245, 245, 245))
    return cut_out(back, 0.07)


def save(frames: Iterable[Frame], log: str, folder: Path, quality: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    film = FilmWriter(folder / fixture.FILM, quality)
    for frame in frames:
        film.add(frame)
    film.close()
    (folder / fixture.LOG).write_text(log, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m kibitz_datasets.filmer", description=__doc__)
    parser.add_argument("folder", help="where to put the film and its true log; `demo` remakes the demo")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--edition", default="classic")
    parser.add_argument("--players", type=int, default=4, choices=range(2, 11), metavar="2..10")
    parser.add_argument("--hand-size", type=int, default=7, choices=range(1, 11), metavar="1..10")
    parser.add_argument("--calm", action="store_true", help="with no disturbances")
    args = parser.parse_args()
    if args.folder == "demo":
        filmed = replace(demo_round(), seed=DEMO_LOOK)
        save(filmed.frames({"back": demo_back()}), filmed.log, demo.FOLDER, quality=62)
        return
    try:
        rules = [Rule("hand-size", args.hand_size)]
        filmed = film_round(args.seed, args.edition, args.players, rules, CALM if args.calm else FAMILY)
    except KibitzError as error:
        parser.error(str(error))
    save(filmed.frames({"back": demo_back()}), filmed.log, Path(args.folder), quality=85)


if __name__ == "__main__":
    main()
