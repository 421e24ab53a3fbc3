"""The rows that laid-out cards form, and the places in them where a card may have been missed."""

from collections.abc import Iterator
from itertools import combinations, pairwise, product
from statistics import median
from typing import NamedTuple

import numpy as np

from kibitz_vision.observations import LaidCard
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.geometry import UNIT, offset, on_card, turn
from kibitz_vision.recognition.pairing import CLEAR
from kibitz_vision.sightings import UNKNOWN
from kibitz_vision.tracking import masks
from kibitz_vision.tracking.canvas import card_length
from kibitz_vision.tracking.card_tracks import CardTrack
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.masks import Mask

_FACE, _LEFT, _RIGHT = (
    UNIT * (width, 0.7) + (left, 0.15) for left, width in ((0.1, 0.8), (-0.4, 0.25), (1.15, 0.25))
)
"""A card's face, and where its neighbours would show, in its own widths and lengths."""
_POINTS = np.stack(np.meshgrid(np.linspace(0, 1, 5), np.linspace(0, 1, 8)), -1)
_TIGHT = 0.4
"""The step in card widths below which a neighbour would not fill its place there."""


class Surroundings(NamedTuple):
    """What the view shows round the cards."""

    picture: Image
    in_view: Mask
    """Where neither a hand nor the picture's edge hides the table."""
    bare: Mask
    """The part of that which looks as it did during play."""
    piles: list[Floats]


def laid_cards(tracks: list[CardTrack], around: Surroundings) -> tuple[LaidCard, ...]:
    """Returns the cards that have been found often enough to be reported."""
    cards = [one for one in tracks if one.real and not _is_on_bare_table(one, around.bare)]
    numbers = _row_numbers([one.outline for one in cards])
    rows = {n: [one for one, row in zip(cards, numbers, strict=True) if row == n] for n in set(numbers)}
    gaps = {one for row in rows.values() for one in _beside_gaps(row, around)}
    return tuple(
        LaidCard(one.names, one.since, row, one.cut_off, one.serial, one in gaps)
        for one, row in zip(cards, numbers, strict=True)
    )


def _is_on_bare_table(track: CardTrack, bare: Mask) -> bool:
    """Returns whether it is only a mark at another card's edge, which was taken for a strange corner."""
    unnamed = all(name == UNKNOWN for name, _ in track.names[:1])
    return unnamed and track.covered >= CLEAR and _share(bare, track, _FACE) > 1 / 2


def _beside_gaps(row: list[CardTrack], around: Surroundings) -> Iterator[CardTrack]:
    """Yields each card that may have an unread neighbour, even under another row."""
    explained = around.bare.copy()
    for outline in (*around.piles, *(one.outline for one in row)):
        explained |= masks.polygon(explained, outline)
    for one, side in product(row, (_LEFT, _RIGHT)):
        if _share(explained, one, side) < CONFIG.card_changes and not _shows_table(around, one, side):
            yield one
    ordered = sorted(row, key=lambda one: offset(row[0].outline, one.outline)[0])
    steps = {one: abs(offset(one.outline, then.outline)[0]) for one, then in pairwise(ordered)}
    usual = median(steps.values() or [0.0])
    yield from (one for one, step in steps.items() if step > CONFIG.long_step * usual)
    if usual < _TIGHT and all(one.covered >= CLEAR for one in row):  # the top card has not been found
        yield row[-1]


def _shows_table(around: Surroundings, track: CardTrack, side: Floats) -> bool:
    """Returns whether a place has the table's colours. It looks new if an arm lay there during play."""
    if _share(around.in_view, track, side) < 1 / 2:
        return False
    centre, reach = track.outline.mean(axis=0), CONFIG.table_nearby * card_length(track.outline)
    place = masks.polygon(around.bare, on_card(track.outline, side)) & around.in_view
    nearby = masks.disc(around.bare, centre, reach) & around.bare
    return masks.like_table(around.picture, place, nearby) > CONFIG.table_beside


def _share(mask: Mask, track: CardTrack, part: Floats) -> float:
    """Returns the share of a place on or beside a card that is in the mask. Nothing beyond the view is."""
    places = np.round(on_card(on_card(track.outline, part), _POINTS)).astype(int)
    x, y = places[np.all((places >= 0) & (places < mask.shape[::-1]), axis=1)].T
    return np.count_nonzero(mask[y, x]) / len(places)


def _row_numbers(outlines: list[Floats]) -> list[int]:
    """Returns a number for each outline, which is the same for the cards of one row."""
    rows = list(range(len(outlines)))
    for one, other in combinations(range(len(outlines)), 2):
        near = np.all(np.abs(offset(outlines[one], outlines[other])) < CONFIG.row_neighbours)
        if near and turn(outlines[one], outlines[other]) < CONFIG.row_bends:
            rows = [rows[one] if row == rows[other] else row for row in rows]
    return rows
