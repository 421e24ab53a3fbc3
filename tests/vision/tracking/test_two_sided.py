"""Which of two face-up piles is the draw pile."""

from types import SimpleNamespace

from kibitz_datasets.render.ink import box
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.cards import TableCard
from kibitz_vision.tracking.survey import PileCandidate
from kibitz_vision.tracking.two_sided import FaceUpDrawPile


def survey(name, x):
    top = TableCard(name, ((name, 0.99),), box((x, 90), 20, 30, 0), 0.0, True)
    return SimpleNamespace(candidates=[PileCandidate(top, several=False, new=True)], backs=[])


def test_a_wild_first_card_is_not_taken_for_a_dark_draw_pile_that_one_search_has_missed():
    draws, before, after = FaceUpDrawPile(), survey("teal-5", 100), survey("wild", 140)
    draws.sort_out(before, Affine.of(1.0), 2)
    draws.sort_out(after, Affine.of(1.0), 5)
    assert (before.candidates, [one.top.name for one in after.candidates]) == ([], ["wild"])


def test_spare_backs_do_not_stand_in_for_a_draw_pile_that_is_being_turned_over():
    draws, spare = FaceUpDrawPile(), survey("back", 180).candidates[0].top
    found = SimpleNamespace(candidates=[], backs=[spare])
    draws.remember((100, 90), 50)
    draws.sort_out(found, Affine.of(1.0), 52)
    assert found.backs == []
