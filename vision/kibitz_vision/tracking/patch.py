"""A square of the table round one pile, seen as if from above."""

from collections.abc import Iterable
from statistics import fmean

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.tracking import masks
from kibitz_vision.tracking.canvas import CARD, Affine
from kibitz_vision.tracking.cards import Reader, TableCard, table_cards
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.masks import Mask
from kibitz_vision.tracking.print_features import other_ink, print_features
from kibitz_vision.tracking.view import TableView


class Patch:
    """Its methods take places on the table's plane."""

    def __init__(self, view: TableView, plane: Affine, centre: Floats, size: float) -> None:
        self._view, self._plane, self.centre = view, plane, centre
        self.size = round(size * CARD), round(size * CARD)
        self.from_plane = Affine.of(CARD, centre, np.array(self.size) / 2)
        self.image = self.painted(self.from_plane, self.size)
        self.print_features = print_features(self.image)
        self.moving: Mask = np.zeros(self.size, np.uint8)
        self.hands: Mask = self.moving
        self._hands_before = self.hands
        self._painted_at = view.time

    def update(self, area: Mask) -> None:
        """Paints it anew, unless all has kept still round the part `area` of it."""
        to_patch, view = self._plane.then(self.from_plane), self._view
        stirred = masks.cards(self.moving & area) or cv2.countNonZero(to_patch.warp(view.moving, self.size))
        self._hands_before, self.hands = self.hands, to_patch.warp(view.hands.mask, self.size)
        if not stirred and not masks.cards(self.hands & area) and view.time - self._painted_at < 0.5:
            self.moving = np.zeros_like(self.moving)
            return
        self._painted_at = view.time
        before, self.image = self.print_features, self.painted(self.from_plane, self.size)
        self.print_features = print_features(self.image)
        self.moving = other_ink(before, self.print_features)

    def changed_from(self, old: Image) -> Mask:
        """Where it differs from an earlier `print_features`."""
        return other_ink(old, self.print_features)

    def lies_still(self, outline: Floats) -> bool:
        """Returns whether a card is at rest. The part that a hand has just uncovered only seems to move."""
        showing = self.polygon(outline) & ~self.hands & ~self._hands_before
        return masks.share(self.moving, showing) < CONFIG.moving_card

    def polygon(self, outline: Floats, scale: float = 1.0) -> Mask:
        return masks.polygon(self.moving, self.from_plane(outline), scale)

    def disc(self, centre: Floats, radius: float) -> Mask:
        return masks.disc(self.moving, self.from_plane(centre), radius * CARD)

    def middle_of(self, mask: Mask) -> Floats:
        moments = cv2.moments(mask, True)
        if not moments["m00"]:
            return self.centre
        return self.from_plane.inverse(np.array([moments["m10"], moments["m01"]]) / moments["m00"])

    def approach(self, place: Floats, movements: Iterable[Mask]) -> Floats:
        """Returns the way from a place to what has moved round it: the longer, the clearer that is."""
        ring = self.disc(place, CONFIG.approach_ring[1]) & ~self.disc(place, CONFIG.approach_ring[0])
        pull, area = np.zeros(2), CONFIG.new_share
        for moving in (moving & ring for moving in movements):
            pull += masks.cards(moving) * (self.middle_of(moving) - place) / fmean(CONFIG.approach_ring)
            area += masks.cards(moving)
        return pull / area

    def like_table(self, inside: Mask) -> float:
        """The share of a part that has the colours of the patch's rim."""
        return masks.like_table(self.image, inside, ~self.disc(self.centre, 0.45 * self.size[0] / CARD))

    def read(
        self, reader: Reader, centre: Floats, zoom: float = 1.0, glance: bool = False
    ) -> list[TableCard]:
        from_frame = self._view.from_frame.then(self._plane)
        image, length = self._view.frame.image, zoom / from_frame.scale
        reading = reader.read_pile(image, from_frame.inverse.point(centre), length, glance)
        return table_cards(reading, from_frame)

    def painted(self, from_plane: Affine, size: tuple[int, int]) -> Image:
        """Returns a picture of this size of the table's plane, as it is now."""
        to_patch, image = self._view.from_frame.then(self._plane).then(from_plane), self._view.frame.image
        corners = to_patch.inverse(np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * size)
        left, top = np.clip(corners.min(0), 0, np.subtract(image.shape[1::-1], 1)).astype(int).tolist()
        right, bottom = np.maximum(corners.max(0), (left + 1, top + 1)).astype(int).tolist()
        return Affine.of(1.0, at=(left, top)).then(to_patch).warp(image[top:bottom, left:right], size)
