"""Reads piles of themed decks in typefaces that training never draws: how honest, and how soon learnt.

A round is 45 stills of a growing pile. Every top card that is read at under 0.9 counts as a question, and the
answer teaches it. The follower, which knows the rules, asks less often.
"""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from kibitz_datasets.render.assets import fonts
from kibitz_datasets.render.camera import capture, develop, light
from kibitz_datasets.render.chance import Rng
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.hands import DECK
from kibitz_datasets.render.ink import box, paste
from kibitz_datasets.render.printings import invent_printing
from kibitz_datasets.render.tables import table_top
from kibitz_vision.decks.deck import TaughtDeck, cut_out
from kibitz_vision.pixels import Image
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.geometry import ASPECT, project
from kibitz_vision.sightings import UNKNOWN

TYPEFACES = "FreeSerifBold Oxygen-Sans-Bold BMKIRANGHAERANG-TTF FreeMonoBold URWBookman-DemiItalic"
SURE, PLAYS, LENGTH, SIZE = 0.9, 45, 170, 420


def unseen_deck(font: str, rng: Rng) -> dict[str, Image]:
    """The faces of a themed printing in that typeface."""
    printing = replace(invent_printing(rng, "themed"), font=font)
    return {card: draw_face(card, printing, rng) for card in dict.fromkeys(DECK)}


def growing_pile(faces: dict[str, Image], rng: Rng) -> list[tuple[str, Image]]:
    """One round, from a tablet that leans 35 to 50 degrees."""
    table, tilt, piles = table_top(rng, SIZE, SIZE, "wood"), np.radians(rng.uniform(35, 50)), []
    lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / 5, 1]])
    view = np.array([[LENGTH, 0, SIZE / 2], [0, LENGTH, SIZE / 2], [0, 0, 1]]) @ lean
    for card in map(str, rng.permutation(DECK)[:PLAYS]):
        x, y = rng.normal(0, 0.12, 2)
        paste(table, faces[card], project(box((x, y), ASPECT, 1, rng.uniform(0, 7)), view), 0.25)
        piles.append((card, develop(capture(light(table, rng), rng, 1.0), rng, 0.5)))
    return piles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    untaught, learning, named = Recogniser(), Recogniser(), []
    for number, font in enumerate(fonts(TYPEFACES)):
        rng = np.random.default_rng(args.seed + number)
        faces, deck, rounds = unseen_deck(font, rng), TaughtDeck("unseen"), []
        for _ in range(args.rounds):
            tally: Counter[str] = Counter()
            for card, pile in growing_pile(faces, rng):
                learning.use(deck)
                first, top = (
                    r.read_pile(pile, (SIZE / 2, SIZE / 2), LENGTH).top for r in (untaught, learning)
                )
                if first and first.card != UNKNOWN:
                    named.append((first.confidence, first.card == card))
                asked = top is None or top.card == UNKNOWN or top.confidence < SURE
                tally.update(asked=asked, misread=bool(top and not asked and top.card != card))
                if top and (asked or top.card != card):
                    deck = deck.learn(cut_out(pile, top, card))
            rounds.append(f"{tally['asked']} questions, {tally['misread']} misread")
        print(f"{font}: {'; '.join(rounds)}")
    for low, high in pairwise((0.5, 0.7, 0.9, 0.99, 1.01)):
        if within := [entry for entry in named if low <= entry[0] < high]:
            said, right = np.mean(within, axis=0)
            print(f"untaught, from {low}: {len(within)} cards, {said:.3f} claimed, {right:.3f} right")


if __name__ == "__main__":
    main()
