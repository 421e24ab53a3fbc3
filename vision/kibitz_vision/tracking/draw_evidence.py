"""What is seen when the draw pile is disturbed, and the chance from that of a card having left it."""

import math
from typing import NamedTuple

import numpy as np

from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.deck_top import Mismatch


class DrawEvidence(NamedTuple):
    """What was seen of one disturbance of the pile."""

    motion: float
    """The largest share of the top that moved from one frame to the next."""
    colours: float
    """The logarithm of the largest area that moved with the top card's colours."""
    back: float
    """How surely the detector saw a back in the air, from 0 to 1."""
    face: float
    """The same for a face."""
    laid: float
    """1 if a card landed on the discard pile just then, or soon after with the top unchanged."""
    hand: float
    """How near to the pile the hand's fingertips came, from 0 to 1."""
    as_seen: float
    aligned: float
    turn: float
    """The logarithms of the `Mismatch` between the top before and after."""

    def with_top(self, change: Mismatch) -> "DrawEvidence":
        as_seen, aligned, turn = logarithms(change)
        return self._replace(as_seen=as_seen, aligned=aligned, turn=turn)

    @property
    def top_unchanged(self) -> bool:
        return self.as_seen <= math.log(2 * CONFIG.mismatch_range[0])

    @property
    def chance(self) -> float:
        """The chance that a card left the pile."""
        return 1 / (1 + math.exp(-float(np.dot(CONFIG.draw_weights, (1, *self)))))


def logarithms(change: Mismatch) -> list[float]:
    """Returns the last fields of a `DrawEvidence`."""
    return [math.log(part) for part in np.clip(change, *CONFIG.mismatch_range)]
