"""Finds room in the picture for the rows of cards that losers lay out."""

import math
from collections.abc import Sequence

import numpy as np

from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.filmer.timeline import Laid, Prop
from kibitz_datasets.render.chance import Rng
from kibitz_vision.pixels import Floats

LONGEST_ROW = 7
_TRIES = 400
_CLEAR_OF_PROPS = 1.4


def hidden_by(prop: Prop, rig: Rig) -> list[Floats]:
    """Returns the place of a mug, bowl or phone, and places behind it as the camera sees it."""
    behind = np.array([0, -math.tan(math.radians(rig.tilt))])
    return [prop.track.values[-1][:2] + part * behind for part in (0, 1, 2)]


def is_in_the_way(prop: Prop, row: Sequence[Laid], rig: Rig) -> bool:
    return any(
        math.dist(card.place, place) < _CLEAR_OF_PROPS for card in row for place in hidden_by(prop, rig)
    )


def row_of(
    cards: Sequence[str],
    rig: Rig,
    seat: Floats,
    taken: Sequence[tuple[Floats, float]],
    hidden: Sequence[Floats],
    rng: Rng,
) -> list[Laid]:
    """Returns the cards in a row, often overlapping, as near to the seat as the picture and the table allow.

    `taken` has each thing on the table, with the distance that a card's centre should keep from it.
    `hidden` has the places that can be cleared if there is no other room.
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
        to_clear = any(np.hypot(*(spots - place).T).min() < _CLEAR_OF_PROPS for place in hidden)
        return float(
            20 * sum(flaw.clip(0).sum() for flaw in flaws) + 3 * to_clear + 0.3 * math.dist(row[:2], seat)
        )

    rows = np.column_stack([rng.uniform(-3.5, 3.5, (_TRIES, 2)), rng.normal(0, 0.6, _TRIES)])
    best = min(rows, key=awkwardness)
    return [
        Laid(card, x, y, best[2] + rng.normal(0, 0.04))
        for card, (x, y) in zip(cards, places(best).tolist(), strict=True)
    ]
