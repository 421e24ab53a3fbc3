"""Laid-out cards that the readers doubt, beside the cards that were played."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from tests.vision.tracking.scene import LEFT, Scene

from kibitz_datasets.filmer.timeline import Laid
from kibitz_vision.observations import LaidOut
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.geometry import UNIT
from kibitz_vision.tracking.exemplars import Exemplars


class Puzzled(Recogniser):
    """Leans to a 3 for every 8 in a row."""

    def read_rows(self, image, expected=()):
        reading = super().read_rows(image, expected)
        doubt = {"card": "green-3", "confidence": 0.55, "runners_up": (("green-8", 0.4),)}
        cards = (replace(one, **doubt) if one.card == "green-8" else one for one in reading.cards)
        return replace(reading, cards=tuple(cards))


def green_card_after(played, step=0.8):
    scene = Scene()
    for number, card in enumerate(played.split()):
        scene.hands.play(0.6 + 1.6 * number, LEFT, card)
    scene.timeline.lay_out(8, leftovers=(Laid("green-8", -0.4, -1.5, 0), Laid("blue-7", step - 0.4, -1.5, 0)))
    cards = scene.watch(Puzzled(), 13).only(LaidOut)[-1].cards
    return next(dict(card.names) for card in cards if card.names[0][0].startswith("green"))


@pytest.mark.parametrize(("step", "least"), [(0.8, 0.9), (0.4, 0.7)])
def test_a_doubtful_numeral_is_told_by_its_like_of_another_colour_on_the_pile(step, least):
    assert green_card_after("red-3 yellow-8 blue-1 blue-2", step)["green-8"] > least


def test_a_numeral_that_nobody_played_is_not_given_up_for_one_that_was():
    assert green_card_after("red-3 red-4 blue-1 blue-2")["green-8"] > 0.12


def test_black_numerals_on_strong_inks_are_told_apart():
    def face(numeral, ink):
        picture = np.full((144, 96, 3), ink, np.uint8)
        return cv2.putText(picture, numeral, (26, 95), cv2.FONT_HERSHEY_DUPLEX, 2.2, (0, 0, 0), 7)

    played, outline = Exemplars(), UNIT * (96, 144)
    for numeral in "38":
        played.add(f"orange-{numeral}", face(numeral, (0, 120, 240)), outline)
    distances = played.distances(face("8", (140, 130, 0)), outline, [])
    assert distances["8"] < 0.05 < distances["3"]
