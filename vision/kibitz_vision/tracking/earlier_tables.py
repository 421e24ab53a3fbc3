"""Remembers how the table looked during play, so that the box and spare cards are never taken for new."""

from collections import deque
from functools import reduce

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.geometry import UNIT, on_card
from kibitz_vision.tracking import masks
from kibitz_vision.tracking.background import likeness
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.masks import Mask
from kibitz_vision.tracking.view import TableView

_PARTS = np.array([UNIT, *((UNIT + corner) / 2 for corner in UNIT)])
"""A card and its quarters."""


class EarlierTables:
    """The table at each of the last few discards. An arm may hide the box at any one."""

    def __init__(self, view: TableView) -> None:
        self._view, self._pictures = view, deque([view.picture], maxlen=CONFIG.earlier_tables)

    def add(self, picture: Image) -> None:
        self._pictures.append(picture)

    def changed(self) -> Mask:
        """Returns where the table now looks like none of them."""
        return reduce(cv2.bitwise_and, map(self._view.changed_from, self._pictures))

    def show(self, outline: Floats) -> bool:
        """Returns whether any of them has this card.

        A hand or a mug may have hidden most of it then, so one quarter that is just the same is enough.
        """
        now, in_frame = self._view.picture, cv2.erode(self._view.in_frame(), masks.NEAR, iterations=2)
        whole, *quarters = (masks.polygon(in_frame, on_card(outline, part)) & in_frame for part in _PARTS)
        parts = [(whole, CONFIG.same_print)]
        parts += [(part, CONFIG.same_quarter) for part in quarters if masks.share(part, whole) > 1 / 8]
        return any(likeness(old, now, part) >= same for old in self._pictures for part, same in parts)
