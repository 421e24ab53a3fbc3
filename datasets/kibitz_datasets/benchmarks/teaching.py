"""Teaches invented decks from one picture a card, then reads them at new angles and in new light."""

import argparse
import time

import cv2
import numpy as np

from kibitz_datasets.render.invented_decks import character_deck, photograph
from kibitz_vision.decks.deck import TaughtDeck, cut_out
from kibitz_vision.decks.faults import faults
from kibitz_vision.recogniser import Recogniser


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[100, 101, 102], help="a deck each")
    parser.add_argument("--views", type=int, default=5, help="of each card")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for seed in args.seeds:
        rng, faces = np.random.default_rng(seed), character_deck(seed)
        photos = {card: photograph(face, rng, careful=True) for card, face in faces.items()}
        start, recogniser, deck = time.process_time(), Recogniser(), TaughtDeck("invented")
        for card, photo in photos.items():
            if outline := recogniser.outline(photo):
                deck = deck.learn(cut_out(photo, outline, card))
        warnings = faults(deck)
        recogniser.use(deck)
        took, right = time.process_time() - start, 0
        for card in [*faces] * args.views:
            seen = [sighting.card for sighting in recogniser.read(photograph(faces[card], rng)).cards]
            right += seen == [card]
            if seen != [card]:
                print(f"  {card} read as {seen}")
        taught = (
            f"{len(deck.cards)} of {len(faces)} cards taught in {took:.1f} s of CPU, {len(warnings)} warnings"
        )
        print(f"deck {seed}: {taught}; {right} of {len(faces) * args.views} views right")


if __name__ == "__main__":
    main()
