"""Weighing a card's centre against its corners."""

from dataclasses import replace

import numpy as np
import pytest

from kibitz_vision.recognition.card_set import CLASSIC, NAMES, CardSet
from kibitz_vision.recognition.classes import COLOURS, VALUES
from kibitz_vision.recognition.credibility import among_strangers, credible
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.geometry import half_turn
from kibitz_vision.recognition.pairing import distinct_cards, pair
from kibitz_vision.recognition.readers import ReaderResult

QUAD = np.array([[0, 0], [65, 0], [65, 100], [0, 100]], np.float32)


def look(chances, covered=0.0, colour="red", among=CLASSIC):
    values = np.array([chances.get(value, 0.0) for value in VALUES])
    return ReaderResult(QUAD, 1.0, values, np.eye(len(COLOURS))[COLOURS.index(colour)], covered, 0.0, among)


def test_two_blurred_corners_do_not_outvote_a_plain_centre():
    corners = [look({"3": 0.5, "5": 0.5}), look({"3": 0.55, "5": 0.45})]
    assert CardEvidence(look({"8": 0.96, "3": 0.04}), corners).sighting().card == "red-8"


def test_corners_that_flatly_contradict_the_centre_leave_doubt():
    seen = CardEvidence(look({"2": 1.0}), [look({"skip": 1.0})] * 2).sighting()
    assert seen.confidence < 0.6


def test_a_centre_that_barely_outweighs_two_likely_corners_names_nothing():
    centre = look({"skip": 0.96, "reverse": 0.02, "8": 0.02})
    corners = [
        look({"reverse": 0.67, "9": 0.3, "skip": 0.03}),
        look({"reverse": 0.95, "4": 0.04, "skip": 0.01}),
    ]
    evidence = CardEvidence(centre, corners)
    assert evidence.chances().max() > 0.5
    assert evidence.sighting().card == "unknown"


@pytest.mark.parametrize("covered", [0.0, 1.0])
def test_plain_corners_name_a_card_whose_centre_says_little(covered):
    centre = look(dict.fromkeys("23456", 0.2), covered)
    seen = CardEvidence(centre, [look({"4": 1.0})] * 2).sighting()
    assert (seen.card, seen.confidence > 0.97) == ("red-4", True)


@pytest.mark.parametrize(
    ("value", "colour"), [("draw-five", "red"), ("4", "orange"), ("wild-draw-two", "red")]
)
def test_a_plain_card_from_another_box_is_unknown_and_in_its_own_is_named(value, colour):
    name = value if value.startswith("wild") else f"{colour}-{value}"

    def seen(among):
        both = look({value: 1.0}, 0.0, colour, among)
        return CardEvidence(both, [both]).sighting()

    assert (seen(CLASSIC).card, seen(CardSet((name, "red-1"))).card) == ("unknown", name)
    assert name not in dict(seen(CLASSIC).runners_up)


def test_the_edition_settles_a_near_tie():
    both = look({"draw-two": 0.45, "draw-one": 0.55})
    assert CardEvidence(both, [both]).sighting().card == "red-draw-two"


def test_a_centre_and_corners_that_all_guess_alike_are_not_sure():
    seen = CardEvidence(look({"6": 0.9, "5": 0.1}), [look({"6": 0.7, "5": 0.3})] * 2).sighting()
    assert (seen.card, seen.confidence < 0.9) == ("red-6", True)


def test_a_special_wild_with_the_plain_wilds_corners_is_unknown():
    centre = look({"stranger": 0.97, "wild-customizable": 0.03})
    assert CardEvidence(centre, [look({"wild": 1.0})] * 2).sighting().card == "unknown"


def test_a_wilds_index_does_not_tell_a_blank_wild_from_a_special_one():
    corners = [look({"wild": 1.0})] * 2
    doubtful, plain = look({"wild-customizable": 0.52, "stranger": 0.48}), look({"wild-customizable": 1.0})
    assert CardEvidence(doubtful, corners).sighting().card == "unknown"
    assert CardEvidence(plain, corners).sighting().card == "wild-customizable"


def test_a_corner_that_may_be_no_index_is_named_if_it_shows_one_value():
    assert CardEvidence(None, [look({"9": 0.8, "nothing": 0.2})]).sighting().card == "red-9"


@pytest.mark.parametrize("scores", [(0.35, 0.8), (0.8, 0.35)])
def test_the_little_cards_on_a_wild_draw_four_are_no_cards_however_the_finder_scores_them(scores):
    card = replace(look({"wild-draw-four": 1.0}), score=scores[0])
    little = replace(look({"stranger": 1.0}), score=scores[1], quad=QUAD * 0.3 + 25)
    assert distinct_cards([card, little]) == [card]


@pytest.mark.parametrize(("corner", "strange"), [("draw-two", True), ("1", False)])
def test_a_centre_that_no_corner_confirms_is_no_uno_card_among_another_games(corner, strange):
    pips = CardEvidence(look({"1": 0.9, "stranger": 0.1}), [look({corner: 0.5, "nothing": 0.5})])
    assert among_strangers(pips, [pips, CardEvidence(look({"stranger": 1.0}))]) == strange
    assert not among_strangers(pips, [pips])


@pytest.mark.parametrize(("wild", "kept"), [(0.6, False), (0.9, True)])
def test_a_mark_beside_a_card_is_a_corner_only_if_it_is_legible(wild, kept):
    top = CardEvidence(look({"5": 1.0}), [look({"5": 1.0})])
    mark = look({"wild": wild, "wild-draw-four": 0.95 - wild, "nothing": 0.05})
    under = CardEvidence(None, [replace(mark, quad=QUAD + np.float32(10))])
    assert (under in credible([top, under], (200, 200), [])) == kept


def test_in_a_row_a_legible_centre_outweighs_a_smudged_index():
    centre, smudge = look({"8": 0.85, "3": 0.15}, covered=1.0), look({"3": 0.7, "8": 0.3})
    chances = [CardEvidence(centre, [smudge], in_row=in_row).chances() for in_row in (True, False)]
    assert [NAMES[one.argmax()] for one in chances] == ["red-8", "red-3"]


def test_a_lone_corner_whose_colour_is_in_doubt_names_nothing():
    corner = look({"4": 1.0})
    doubtful = replace(corner, colours=0.7 * corner.colours + 0.3 * look({}, colour="yellow").colours)
    assert [CardEvidence(None, [one]).sighting().card for one in (corner, doubtful)] == ["red-4", "unknown"]


@pytest.mark.parametrize("real", [0.6, 0.96])
@pytest.mark.parametrize(("beside", "count"), [(0, 1), (16, 2)], ids=["its own", "a twin's under it"])
def test_the_far_corner_of_an_uncovered_card_is_no_second_card(real, beside, count):
    cards = [CardEvidence(look({"7": real, "nothing": 1 - real}), [look({"7": 1.0})])]
    pair(cards, [replace(look({"7": 1.0}), quad=half_turn(QUAD) + np.float32([beside, 0]))])
    assert len(cards) == count
