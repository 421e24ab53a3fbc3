"""Reads character decks in layouts that training never draws, and things that show cards but are none."""

import argparse
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from kibitz_datasets.benchmarks.unseen_decks import LENGTH, SIZE, TYPEFACES, growing_pile
from kibitz_datasets.render import held_out_lookalikes, lookalikes
from kibitz_datasets.render.assets import fonts
from kibitz_datasets.render.camera import capture, develop, light
from kibitz_datasets.render.chance import Rng
from kibitz_datasets.render.character_cards import HELD_OUT, draw_character_card
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.hands import DECK
from kibitz_datasets.render.ink import box, paste
from kibitz_datasets.render.invented_decks import photograph
from kibitz_datasets.render.printings import invent_printing
from kibitz_datasets.render.tables import table_top
from kibitz_vision.pixels import Image
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.sightings import UNKNOWN, Sighting

_STRAYS = "red-draw-one", "blue-draw-one", "green-draw-three", "yellow-draw-three"
"""Cards that the classic edition lacks."""
_LOOKALIKES = lookalikes.KINDS | held_out_lookalikes.KINDS


def _outcome(top: Sighting | None, card: str) -> str:
    return "unnamed" if top is None or top.card == UNKNOWN else "right" if top.card == card else "misnamed"


def read_deck(recogniser: Recogniser, number: int, rng: Rng) -> tuple[Counter[str], Counter[str]]:
    """Returns the outcomes for a growing pile of one deck's cards, and for its cards of no classic value."""
    layout, typefaces = list(HELD_OUT)[number % len(HELD_OUT)], fonts(TYPEFACES)
    printing = replace(invent_printing(rng, "themed"), font=typefaces[number // 2 % len(typefaces)])
    faces = {
        card: draw_character_card(card, printing, layout, rng) for card in dict.fromkeys([*DECK, *_STRAYS])
    }
    piles = Counter(
        _outcome(recogniser.read_pile(pile, (SIZE / 2, SIZE / 2), LENGTH).top, card)
        for card, pile in growing_pile(faces, rng)
    )
    strays = Counter(
        _outcome(recogniser.read(photograph(faces[c], rng, careful=True)).top, c) for c in _STRAYS
    )
    return piles, strays


def lookalike_photo(kind: str, rng: Rng) -> Image:
    """Returns a picture of one such thing alone on a table."""
    printing, table = invent_printing(rng), table_top(rng, SIZE, SIZE, "wood")
    thing = _LOOKALIKES[kind]([draw_face(str(card), printing, rng) for card in rng.choice(DECK, 4)], rng)
    height, width = np.multiply(thing.picture.shape[:2], LENGTH / lookalikes.CARD)
    paste(table, thing.picture, box((SIZE / 2, SIZE / 2), width, height, rng.uniform(0, 7)), 0.3)
    return develop(capture(light(table, rng), rng, 1.0), rng, 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=700)
    parser.add_argument("--decks", type=int, default=10)
    parser.add_argument("--things", type=int, default=20, help="of each kind")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    recogniser, piles, strays = Recogniser(), Counter[str](), Counter[str]()
    for number in range(args.decks):
        pile, stray = read_deck(recogniser, number, np.random.default_rng([args.seed, number]))
        print(f"deck {number}: {dict(pile)}")
        piles, strays = piles + pile, strays + stray
    print(f"all decks: {dict(piles)}; +1 and +3, which are to be unnamed: {dict(strays)}")
    for kind in _LOOKALIKES:
        rng = np.random.default_rng([args.seed, *kind.encode()])
        tops = [recogniser.read(lookalike_photo(kind, rng)).top for _ in range(args.things)]
        found = [top.card for top in tops if top]
        print(f"{kind}: a top card in {len(found)} of {len(tops)}, {found.count(UNKNOWN)} of them unknown")


if __name__ == "__main__":
    main()
