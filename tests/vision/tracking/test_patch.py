"""The square of the table round a pile."""

from types import SimpleNamespace

import numpy as np
import pytest

from kibitz_datasets.render.ink import box, flat, polygon
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.patch import Patch

CARD = box((2, 2), 0.64, 1)


def view_of(card, hand):
    image, mask = flat(400, 400, (60, 90, 130)), np.zeros((400, 400), np.uint8)
    polygon(image, 100 * card, (30, 30, 220))
    polygon(image, 100 * hand, (200, 200, 200))
    polygon(mask, 100 * hand, 255)
    frame, hands = SimpleNamespace(image=image), SimpleNamespace(mask=mask)
    return {"frame": frame, "hands": hands, "moving": mask, "from_frame": Affine.of(1.0), "time": 0.0}


@pytest.mark.parametrize(("slides", "still"), [(0, True), (0.4, False)])
def test_a_card_that_a_hand_uncovers_lies_still_unless_it_slides(slides, still):
    view = SimpleNamespace(**view_of(CARD, box((2, 2.5), 1, 1.2)))
    patch = Patch(view, Affine.of(0.01), np.array([2.0, 2.0]), 3.8)
    patch.update(patch.polygon(CARD))
    card = CARD + np.array([slides, 0])
    vars(view).update(view_of(card, box((2, 3.2), 1, 1.2)))
    patch.update(patch.polygon(card))
    assert patch.lies_still(card) == still
