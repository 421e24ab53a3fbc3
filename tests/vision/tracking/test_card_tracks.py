"""Laid-out cards from one reading to the next."""

import numpy as np

from kibitz_datasets.render.ink import box
from kibitz_vision.tracking.card_tracks import CardTrack, distinct, laid_cards
from kibitz_vision.tracking.cards import TableCard


def card(x):
    return TableCard("red-4", (("red-4", 0.99),), box((x, 0), 20, 30, 0).astype(np.float32), 0.0, True)


def track(x, serial=0, found=1, cut_off=False):
    return CardTrack(card(x).outline, None, 0, 0, [card(x).look(False)] * found, cut_off, serial, found)


def test_looks_that_a_hand_spoilt_do_not_count_against_a_card_once_it_is_uncovered():
    hidden = track(0, cut_off=True)
    for _ in range(6):
        hidden.looked_at(cut_off=True)
    assert laid_cards([hidden]) == ()
    hidden.looked_at(cut_off=False)
    hidden.found(card(0), None, 5)
    assert [one.names for one in laid_cards([hidden])] == [(("red-4", 0.99),)]


def test_two_tracks_of_one_card_are_one_but_twins_side_by_side_are_two():
    tracks = [track(0, 0, found=2), track(1, 1, found=4), track(12, 2, found=3)]
    assert [one.serial for one in distinct(tracks)] == [1, 2]
