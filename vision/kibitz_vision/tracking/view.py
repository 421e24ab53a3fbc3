"""The steady picture of the table, and the arms that pass over it."""

import math
from collections.abc import Sequence

import cv2

from kibitz_vision.pixels import Floats
from kibitz_vision.sightings import Point
from kibitz_vision.sources import Frame
from kibitz_vision.tracking.arms import Arms
from kibitz_vision.tracking.canvas import CARD, Canvas, CanvasTransform
from kibitz_vision.tracking.masks import Mask, tones
from kibitz_vision.tracking.scene import Scene


class View:
    def __init__(self, frame: Frame) -> None:
        self.canvas = Canvas(frame.image.shape, min(frame.image.shape[:2]) / 4.5)
        self.scene = Scene(tones(self.canvas.paint(frame.image)), frame.time)
        self.arms = Arms()
        self.knocked_at = -math.inf
        """When the camera last moved by more than a tremor."""

    def see(self, frame: Frame, piles: Mask, middle: Floats) -> None:
        picture = tones(self.canvas.paint(frame.image))
        if (shift := self.scene.camera_shift(picture)) is not None:
            self.canvas.follow(shift)
            if math.dist(shift @ (*middle, 1), middle) > 0.05 * CARD:
                self.knocked_at = frame.time
            picture = tones(self.canvas.paint(frame.image))
        self.scene.see(picture, frame.time, piles)
        if cv2.countNonZero(self.scene.moving) > 0.25 * self.scene.moving.size:
            self.knocked_at = frame.time  # a repeating pattern may hide which way it went
        self.arms.see(self.scene.blobs, frame.time, middle)

    def reframe(self, frame: Frame, length: float, piles: Sequence[Point]) -> CanvasTransform | None:
        """Moves to the canvas that suits these piles, unless the present one will do."""
        old, known = self.canvas, self.scene
        canvas = Canvas(frame.image.shape, length, piles)
        carry = CanvasTransform(canvas.map_from(old), canvas.size)
        corners = carry.points([(0, 0), old.size]) - [(0, 0), canvas.size]
        if abs(math.log(canvas.card_length / old.card_length)) < 0.2 and abs(corners).max() < CARD:
            return None
        self.canvas, self.arms = canvas, Arms()
        self.scene = Scene(tones(canvas.paint(frame.image)), frame.time)
        # Arms in the picture just now must not be taken for table.
        self.scene.passing = cv2.warpAffine(known.passing, carry.matrix, canvas.size, flags=cv2.INTER_NEAREST)
        cv2.copyTo(carry.picture(known.table), self.scene.passing, self.scene.table)
        return carry
