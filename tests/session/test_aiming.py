import numpy as np
import pytest

from kibitz.scanning.aiming import advise
from kibitz_vision.sightings import Reading, Sighting


def card(length=160, x=300, name="red-5", confidence=0.99):
    outline = (x, 100), (x + length * 0.65, 100), (x + length * 0.65, 100 + length), (x, 100 + length)
    return (Sighting(name, confidence, outline),)


def table(light=140):
    """With red ink where `card` lies."""
    picture = np.full((720, 1280, 3), light, np.uint8)
    picture[100:260, 300:404, :2] = light // 4
    return picture


@pytest.mark.parametrize(
    ("light", "cards", "title"),
    [
        (20, card(), "Too dark"),
        (250, (), "Too bright"),
        (140, (), "Show me a card"),
        (140, card(name="back"), "Show me a card"),
        (140, card(length=70), "Move closer"),
        (140, card(length=500), "Move back"),
        (140, card(x=-10), "Aim at the card"),
        (140, card(confidence=0.5), "Hard to read"),
        (140, card() + card(x=410, name="back"), "Move the piles apart"),
        (140, card() + card(x=340, name="back"), "Move the piles apart"),
        (140, card() + card(x=450, name="back"), "That’s a good view"),
        (140, card(), "That’s a good view"),
    ],
)
def test_the_advice_names_what_is_wrong(light, cards, title):
    advice = advise(table(light), Reading(cards))
    assert (advice.title, advice.good) == (title, title == "That’s a good view")


def test_a_lit_card_on_a_black_cloth_is_not_too_dark():
    picture = np.full((720, 1280, 3), 15, np.uint8)
    picture[100:260, 300:404] = 50, 50, 200
    assert advise(picture, Reading(card())).good


def test_glare_on_one_corner_of_the_pile_is_named_and_glare_beside_it_is_not():
    picture = table()
    picture[100:260, 420:600] = 255
    assert advise(picture, Reading(card())).good
    picture[100:180, 352:420] = 200, 200, 250
    assert advise(picture, Reading(card())).title == "Glare on the pile"
