"""Telling arms from the table, on plain shapes."""

import numpy as np

from kibitz_vision.tracking.masks import tones
from kibitz_vision.tracking.scene import Scene

TABLE = np.full((160, 240, 3), 150, np.uint8)
TABLE[60:100, 110:136] = 240  # a card
NO_PILES = np.zeros(TABLE.shape[:2], np.uint8)


def blobs(picture):
    scene = Scene(tones(TABLE), 0.0)
    scene.see(tones(picture), 0.1, NO_PILES)
    return scene.blobs


def test_an_arm_that_shows_plainly_only_over_a_card_still_has_its_entry():
    picture = TABLE.copy()
    picture[70:90, :125] = 132
    (arm,) = blobs(picture)
    assert len(arm.rim)
    assert arm.rim[:, 0].max() < 3
    assert arm.points[:, 0].min() >= 108


def test_a_soft_shadow_alone_is_no_arm():
    picture = TABLE.copy()
    picture[70:90, :125] = picture[70:90, :125] * 0.88
    assert blobs(picture) == []


def test_a_hand_that_rests_on_the_pile_is_not_taken_for_a_striped_cloth():
    cloth = TABLE.copy()
    cloth[::4] = cloth[1::4] = 60
    picture, piles = cloth.copy(), NO_PILES.copy()
    picture[60:100, :125], piles[60:100, 110:136] = (70, 100, 170), 255
    scene = Scene(tones(cloth), 0.0)
    for time in np.arange(0.1, 1.5, 0.1):
        scene.see(tones(picture), time, piles)
    assert len(scene.blobs) == 1
    scene.see(tones(cloth), 1.5, piles)
    assert scene.blobs == []
