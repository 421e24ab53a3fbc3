"""Laid-out cards from one reading to the next."""

from dataclasses import replace

import numpy as np
import pytest

from kibitz_datasets.render.ink import box, flat
from kibitz_vision.tracking.card_tracks import CardTrack, distinct
from kibitz_vision.tracking.cards import TableCard
from kibitz_vision.tracking.masks import polygon
from kibitz_vision.tracking.rows import Surroundings, laid_cards


def card(x, turn=0):
    outline = box((x + 30, 30), 20, 30, turn).astype(np.float32)
    return TableCard("red-4", (("red-4", 0.99),), outline, 0.0, True)


def track(x, serial=0, found=1, cut_off=False):
    return CardTrack(card(x).outline, None, 0, 0, [card(x).look(False)] * found, cut_off, serial, found)


def row(*places):
    tracks = [track(x, serial, found=3) for serial, x in enumerate(places)]
    for one in tracks[:-1]:
        one.covered = 1.0
    return tracks


def bare_but_for(*places):
    in_view, picture = np.full((60, 160), 255, np.uint8), flat(160, 60, (60, 90, 130))
    bare = in_view.copy()
    for x in places:
        bare &= ~polygon(bare, card(x).outline)
    picture[bare == 0] = 40, 40, 220
    return Surroundings(picture, in_view, bare, [])


def gaps(tracks, around):
    return [one.serial for one in laid_cards(tracks, around) if one.beside_gap]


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
    assert gaps(row(*found), bare_but_for(0, 10, 20, 30, 40)) == beside_gaps


def test_a_tight_row_with_no_uncovered_card_lacks_its_top_one():
    assert gaps(row(0, 3, 6, 9)[:-1], bare_but_for(0, 3, 6, 9)) == [2]


def test_where_an_arm_lay_during_play_there_is_no_gap_but_where_one_lies_now_there_is():
    around = bare_but_for(0, 10)
    around.bare[:, 50:64] = 0
    assert gaps(row(0, 10), around) == []
    around.in_view[:, 50:64] = 0
    assert gaps(row(0, 10), around) == [1]


@pytest.mark.parametrize(("turn", "rows"), [(0.3, 1), (1.0, 2)])
def test_a_row_that_crosses_another_is_its_own_and_may_hide_a_card(turn, rows):
    tracks, around = row(0, 10, 20), bare_but_for(0, 10)
    tracks[-1].outline = card(20, turn).outline
    around.bare[polygon(around.bare, tracks[-1].outline) > 0] = 0
    around.picture[around.bare == 0] = 40, 40, 220
    assert len({one.row for one in laid_cards(tracks, around)}) == rows
    assert (1 in gaps(tracks, around)) == (rows == 2)


@pytest.mark.parametrize(("rivals", "sure"), [("5 8 9 0", True), ("9 9 9 9", False)])
def test_looks_that_agree_on_one_name_and_differ_on_the_others_make_it_sure(rivals, sure):
    looked_at = track(0, found=4)
    looked_at.readings = [((("red-6", 0.65), (f"red-{rival}", 0.35)), 1.0) for rival in rivals.split()]
    name, chance = looked_at.names[0]
    assert (name, chance > 0.88) == ("red-6", sure)


def test_one_sure_look_does_not_outvote_several_that_differ():
    looked_at, chances = track(0, found=6), (0.6, 0.2, 0.3, 0.98, 0.7, 0.3)
    names = (sorted([("red-skip", one), ("red-6", 1 - one)], key=lambda name: -name[1]) for one in chances)
    looked_at.readings = [replace(card(0), names=tuple(one)).look(False) for one in names]
    assert looked_at.names[0][1] < 0.8


def test_a_nameless_corner_whose_card_would_lie_on_bare_table_is_no_card():
    mark = track(-16, serial=9, found=3)
    mark.readings, mark.covered = [((("unknown", 0.9),), 1.0)] * 3, 1.0
    assert [one.serial for one in laid_cards([mark, *row(0, 10)], bare_but_for(0, 10))] == [0, 1]
    assert len(laid_cards([mark, *row(0, 10)], bare_but_for(-16, 0, 10))) == 3


def test_a_played_9_is_no_reason_to_give_up_a_6():
    doubtful = track(0)
    doubtful.readings = [((("red-9", 0.6), ("red-6", 0.3)), 1.0)]
    before = doubtful.names
    doubtful.distances = [{"6": 0.02, "7": 0.5, "1": 0.8, "skip": 0.7}]
    assert doubtful.names[0][1] / doubtful.names[1][1] == pytest.approx(before[0][1] / before[1][1], 0.01)


@pytest.mark.parametrize(("four", "seven"), [(0.01, 0.01), (0.9, 0.4)])
def test_art_that_values_share_or_that_no_played_card_has_tells_nothing(four, seven):
    doubtful = track(0)
    doubtful.readings = [((("red-4", 0.6), ("red-7", 0.3)), 1.0)]
    before = doubtful.names
    doubtful.distances = [{"4": four, "7": seven, "1": 0.8, "skip": 0.7}]
    assert doubtful.names == before
