"""Laid-out cards from one reading to the next."""

import numpy as np
import pytest

from kibitz_datasets.render.ink import box
from kibitz_vision.tracking.card_tracks import CardTrack, distinct
from kibitz_vision.tracking.cards import TableCard
from kibitz_vision.tracking.masks import polygon
from kibitz_vision.tracking.rows import Surroundings, laid_cards


def card(x):
    return TableCard("red-4", (("red-4", 0.99),), box((x + 30, 30), 20, 30, 0).astype(np.float32), 0.0, True)


def track(x, serial=0, found=1, cut_off=False):
    return CardTrack(card(x).outline, None, 0, 0, [card(x).look(False)] * found, cut_off, serial, found)


def row(*places):
    tracks = [track(x, serial, found=3) for serial, x in enumerate(places)]
    for one in tracks[:-1]:
        one.covered = 1.0
    return tracks


def bare_but_for(*places):
    bare = np.full((60, 160), 255, np.uint8)
    for x in places:
        bare &= ~polygon(bare, card(x).outline)
    return Surroundings(bare, [])


def test_looks_that_a_hand_spoilt_do_not_count_against_a_card_once_it_is_uncovered():
    hidden = track(0, cut_off=True)
    for _ in range(6):
        hidden.looked_at(cut_off=True)
    assert laid_cards([hidden], bare_but_for(0)) == ()
    hidden.looked_at(cut_off=False)
    hidden.found(card(0), None, 5)
    assert [one.names for one in laid_cards([hidden], bare_but_for(0))] == [(("red-4", 0.99),)]


def test_two_tracks_of_one_card_are_one_but_twins_side_by_side_are_two():
    tracks = [track(0, 0, found=2), track(1, 1, found=4), track(12, 2, found=3)]
    assert [one.serial for one in distinct(tracks)] == [1, 2]


@pytest.mark.parametrize(
    ("found", "beside_gaps"),
    [((0, 10, 20, 30, 40), []), ((10, 20, 30, 40), [0]), ((0, 10, 30, 40), [1]), ((0, 10, 20, 30), [3])],
)
def test_a_row_says_where_one_of_its_cards_has_not_been_found(found, beside_gaps):
    laid = laid_cards(row(*found), bare_but_for(0, 10, 20, 30, 40))
    assert [one.serial for one in laid if one.beside_gap] == beside_gaps


def test_a_nameless_corner_whose_card_would_lie_on_bare_table_is_no_card():
    mark = track(-16, serial=9, found=3)
    mark.readings, mark.covered = [((("unknown", 0.9),), 1.0)] * 3, 1.0
    assert [one.serial for one in laid_cards([mark, *row(0, 10)], bare_but_for(0, 10))] == [0, 1]
    assert len(laid_cards([mark, *row(0, 10)], bare_but_for(-16, 0, 10))) == 3
