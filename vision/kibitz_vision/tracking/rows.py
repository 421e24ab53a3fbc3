"""The rows that laid-out cards form, and the places in them where a card may have been missed."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from kibitz_vision.observations import LaidCard
from kibitz_vision.pixels import Floats
from kibitz_vision.recognition.geometry import offset, on_card
from kibitz_vision.recognition.pairing import CLEAR
from kibitz_vision.sightings import UNKNOWN
from kibitz_vision.tracking import masks
from kibitz_vision.tracking.card_tracks import CardTrack
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.masks import Mask

_DOWN = np.linspace(0.15, 0.85, 8)
_FACE, _LEFT, _RIGHT = (
    np.stack(np.meshgrid(np.linspace(*across, 5), _DOWN), -1)
    for across in ((0.1, 0.9), (-0.4, -0.15), (1.15, 1.4))
)
"""Points on a card, and where its neighbours would show, in its own widths and lengths."""


class Surroundings(NamedTuple):
    """What the view shows round the cards."""

    bare: Mask
    """Where the table is in plain view, and looks as it did during play."""
    piles: list[Floats]


def laid_cards(tracks: list[CardTrack], around: Surroundings) -> tuple[LaidCard, ...]:
    """Returns the cards that have been found often enough to be reported."""
    cards = [one for one in tracks if one.real and not _is_on_bare_table(one, around.bare)]
    numbers = _row_numbers([one.outline for one in cards])
    explained = around.bare.copy()
    for outline in (*around.piles, *(one.outline for one in cards)):
        explained |= masks.polygon(explained, outline)
    rows = {n: [one for one, row in zip(cards, numbers, strict=True) if row == n] for n in set(numbers)}
    gaps = {one for row in rows.values() for one in _beside_gaps(row, explained)}
    return tuple(
        LaidCard(one.names, one.since, row, one.cut_off, one.serial, one in gaps)
        for one, row in zip(cards, numbers, strict=True)
    )


def _is_on_bare_table(track: CardTrack, bare: Mask) -> bool:
    """Returns whether it is only a mark at another card's edge, which was taken for a strange corner."""
    unnamed = all(name == UNKNOWN for name, _ in track.names[:1])
    return unnamed and track.covered >= CLEAR and _share(bare, track, _FACE) > CONFIG.card_changes


def _beside_gaps(row: list[CardTrack], explained: Mask) -> Iterator[CardTrack]:
    """Yields each card that may have an unread neighbour."""
    for one in row:
        if any(_share(explained, one, side) < CONFIG.card_changes for side in (_LEFT, _RIGHT)):
            yield one
    if all(one.covered >= CLEAR for one in row):  # the top card has not been found
        yield row[-1]
    ordered = sorted(row, key=lambda one: offset(row[0].outline, one.outline)[0])
    steps = {one: abs(offset(one.outline, then.outline)[0]) for one, then in pairwise(ordered)}
    yield from (one for one, step in steps.items() if step > CONFIG.long_step * median(steps.values()))


def _share(mask: Mask, track: CardTrack, points: Floats) -> float:
    """Returns the share of some points round a card that are in the mask. None beyond the view is."""
    places = np.round(on_card(track.outline, points)).astype(int)
    x, y = places[np.all((places >= 0) & (places < mask.shape[::-1]), axis=1)].T
    return np.count_nonzero(mask[y, x]) / len(places)


def _row_numbers(outlines: list[Floats]) -> list[int]:
    """Returns a number for each outline, which is the same for the cards of one row."""
    rows = list(range(len(outlines)))
    for one, other in combinations(range(len(outlines)), 2):
        if np.all(np.abs(offset(outlines[one], outlines[other])) < CONFIG.row_neighbours):
            rows = [rows[one] if row == rows[other] else row for row in rows]
    return rows
