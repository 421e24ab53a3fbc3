"""Draws a reading on its picture."""

import cv2
import numpy as np

from kibitz_vision.pixels import Image
from kibitz_vision.sightings import UNKNOWN, Reading


def annotated(image: Image, reading: Reading) -> Image:
    """A copy with each card outlined and named: the top card in green, an unknown one in orange."""
    picture, scale = image.copy(), max(0.4, max(image.shape) / 1800)
    weight = max(1, round(scale * 2))
    for card in reading.cards:
        ink = (
            (60, 230, 60) if card == reading.top else (0, 160, 255) if card.card == UNKNOWN else (255, 220, 0)
        )
        cv2.polylines(picture, [np.array(card.outline, np.int32)], True, ink, weight, cv2.LINE_AA)
    for card in reading.cards:
        label = f"{card.card} {card.confidence:.2f}"
        (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, scale * 0.8, 1)
        # The centres of covered cards hide each other, so those are named at their first corner.
        x, y = (int(at) for at in (card.outline[0] if card.covered == 1 else card.centre))
        x -= width // 2
        cv2.rectangle(picture, (x - 2, y - height - 2), (x + width + 2, y + 4), (0, 0, 0), -1)
        cv2.putText(
            picture, label, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale * 0.8, (255, 255, 255), 1, cv2.LINE_AA
        )
    return picture
