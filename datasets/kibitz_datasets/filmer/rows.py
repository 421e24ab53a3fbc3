"""Finds room in the picture for the rows of cards that losers lay out."""

import math
from collections.abc import Sequence

import numpy as np

from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.filmer.timeline import Laid
from kibitz_datasets.render.chance import Rng
from kibitz_vision.pixels import Floats

LONGEST_ROW = 7
_TRIES = 400


def row_of(
    cards: Sequence[str], rig: Rig, seat: Floats, taken: Sequence[tuple[Floats, float]], rng: Rng
) -> list[Laid]:
    """Returns the cards in a row, often overlapping, as near to the seat as the picture and the table allow.

    `taken` has each thing on the table, with the distance that a card's centre should keep from it.
    """
    along = (np.arange(len(cards)) - (len(cards) - 1) / 2) * rng.uniform(rig.tightest_row, 0.72)
    things, room = np.array([place for place, _ in taken]), np.array([room for _, room in taken])

    def places(row: Floats) -> Floats:
        return np.asarray(row[:2] + np.outer(along, [math.cos(row[2]), math.sin(row[2])]))

    def awkwardness(row: Floats) -> float:
        spots = places(row)
        pixels, scales = rig.project(np.column_stack([spots, np.zeros(len(spots))]))
        outside = np.abs(pixels - np.divide(rig.size, 2)) + 0.75 * scales[:, None] - np.divide(rig.size, 2)
        crowding = room - np.linalg.norm(spots[:, None] - things, axis=2)
        off_table = np.hypot(*spots.T) - (rig.radius - 2.6)
        flaws = (2 * outside / scales[:, None], crowding, off_table)
        return float(20 * sum(flaw.clip(0).sum() for flaw in flaws) + 0.3 * math.dist(row[:2], seat))

    rows = np.column_stack([rng.uniform(-3.5, 3.5, (_TRIES, 2)), rng.normal(0, 0.6, _TRIES)])
    best = min(rows, key=awkwardness)
    return [
        Laid(card, x, y, best[2] + rng.normal(0, 0.04))
        for card, (x, y) in zip(cards, places(best).tolist(), strict=True)
    ]
