"""Whether two views of a card show the same print."""

import cv2
import numpy as np
import pytest

from kibitz_vision.tracking.print_features import other_ink, print_features

WHITE, BLACK, ORANGE, TEAL, YELLOW = (
    (240, 240, 240),
    (15, 15, 15),
    (15, 110, 230),
    (140, 130, 15),
    (15, 210, 240),
)


def face(numeral, pen, ink, light=0.6):
    picture = np.full((48, 32, 3), ink, np.uint8)
    cv2.putText(picture, numeral, (6, 34), cv2.FONT_HERSHEY_DUPLEX, 1, pen, 2)
    return print_features(cv2.convertScaleAbs(picture, alpha=light))


@pytest.mark.parametrize(("pen", "ink"), [(BLACK, ORANGE), (BLACK, TEAL), (WHITE, YELLOW)])
def test_another_numeral_shows_on_the_same_ink_but_a_shadow_does_not(pen, ink):
    four = face("4", pen, ink)
    assert cv2.countNonZero(other_ink(four, face("3", pen, ink))) > 200
    assert cv2.countNonZero(other_ink(four, face("4", pen, ink, 0.45))) < 30
