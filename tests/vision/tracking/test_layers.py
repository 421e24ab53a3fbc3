"""When a sighting on the discard pile is a card that has been seen already."""

import pytest

from kibitz_datasets.render.ink import box
from kibitz_vision.tracking.cards import TableCard
from kibitz_vision.tracking.layers import Layer, was_being_lifted

WHOLE, END = box((0, 0), 0.64, 1), box((0, 0.18), 0.64, 0.64)


def card(name, outline=WHOLE):
    return TableCard(name, ((name, 0.99),), outline, 0.0, True)


def layer(name, outline=WHOLE, settled=True):
    return Layer(outline, None, [card(name).look(settled)], settled)


def test_the_end_that_showed_beside_an_arm_is_the_card_that_the_arm_uncovers():
    assert layer("red-8", END, settled=False).is_part_of(card("red-8"))


@pytest.mark.parametrize(
    "under",
    [layer("red-3", END, settled=False), layer("red-8", END), layer("red-8", WHOLE + 0.15, settled=False)],
    ids=["another name", "seen clear of hands", "a twin laid a little aside"],
)
def test_any_other_card_is_not_part_of_the_next(under):
    assert not under.is_part_of(card("red-8"))


@pytest.mark.parametrize(
    ("settled", "shows", "lifted"), [(False, "red-8", True), (True, "red-8", False), (False, "red-2", False)]
)
def test_a_card_that_is_glimpsed_again_as_it_is_picked_up_is_no_twin(settled, shows, lifted):
    layers = [layer("red-8"), layer("blue-1"), layer("blue-1", settled=settled)]
    assert was_being_lifted(layers, card(shows)) == lifted
