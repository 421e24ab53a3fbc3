"""Sees a card in the air by its colours, which needs no detector and so works for a card of any design."""

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking.background import difference
from kibitz_vision.tracking.canvas import CARD, CARD_AREA
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.masks import Mask, above, tones

_COLOURS = 512
"""Eight tones for each of three channels."""
_SPOT = 9, 9


class CardColours:
    """Tells the colours of a pile's top card from those of the hands, sleeves and shadows that pass it."""

    def __init__(self) -> None:
        self._passing = np.ones(_COLOURS)
        self._likeness = np.zeros(_COLOURS, np.float32)

    def learn(self, picture: Image, top: Mask) -> None:
        """Takes the top card's colours from a clear view, both sharp and as blurred as a card in flight."""
        counts = np.sum([_counts(_colours(cv2.blur(picture, (size, size))), top) for size in (2, 5)], axis=0)
        own = counts / max(1, counts.sum())
        self._likeness = (own / (own + 2 * self._passing / self._passing.sum() + 1 / _COLOURS)).astype(
            np.float32
        )

    def in_flight(self, clear: Image, last: Image, picture: Image, top: Mask) -> tuple[float, Floats]:
        """Returns the area in cards that moves with the top card's colours, and its pull from the pile.

        The pull is that area's offset from the top's centre, in card lengths, times its part off the pile.
        """
        moving = above(difference(clear, picture), CONFIG.motion) & above(
            difference(last, picture), CONFIG.motion
        )
        colours = _colours(picture)
        self._passing += _counts(colours, moving & ~top)
        # Stray pixels of any colour are everywhere, so only patches count.
        card = (cv2.blur(self._likeness[colours] * (moving > 0), _SPOT) - CONFIG.stray_colour).clip(0)
        off, own = cv2.moments(card * (top == 0)), cv2.moments(top, True)
        pull = (
            (
                np.array([off["m10"], off["m01"]])
                - off["m00"] * np.array([own["m10"], own["m01"]]) / max(1, own["m00"])
            )
            / CARD
            / CARD_AREA
        )
        return float(card.sum()) / CARD_AREA, pull


def _colours(picture: Image) -> Floats:
    return np.asarray((tones(picture) >> 5) @ np.array([64, 8, 1], np.int16))


def _counts(colours: Floats, inside: Mask) -> Floats:
    return np.bincount(colours[inside > 0], minlength=_COLOURS).astype(float)
