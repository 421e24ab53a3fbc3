"""A steady, small picture of the table, and the hands over it. Every watcher of a table starts from this."""

import math
from collections import deque

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.geometry import UNIT
from kibitz_vision.sources import Frame
from kibitz_vision.tracking.background import Background, difference, relit
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.detector import INPUT, HandDetector
from kibitz_vision.tracking.hands import Hands
from kibitz_vision.tracking.masks import NEAR, Mask, above, polygon
from kibitz_vision.tracking.steadying import Landmarks, match_frames

_MIDDLE = np.array(INPUT) / 2
_MATCH_EVERY = 1.0
"""Seconds between attempts to find a lost table again, which are dear."""


class TableView:
    """Its coordinates are the pixels of `picture`. They stay with the table when the camera moves."""

    def __init__(self, frame: Frame, detector: HandDetector) -> None:
        height, width = frame.image.shape[:2]
        self.from_frame = Affine.of(
            min(INPUT[0] / width, INPUT[1] / height), (width / 2, height / 2), _MIDDLE
        )
        self.frame, self.picture = frame, self.from_frame.warp(frame.image, INPUT)
        self.hands = Hands()
        self.moving: Mask = np.zeros(INPUT[::-1], np.uint8)
        self._detector = detector
        self._background = Background(self.picture, frame.time)
        self._landmarks = self.picture, Landmarks(self.picture)
        self._steady = frame.image, self.from_frame
        self._unseen: deque[tuple[Image, float]] = deque()
        self._stirred_at, self._matched_at = frame.time, -math.inf
        self._jumped = False
        self.cropped = False
        """Whether it has closed in on part of the frame."""
        self.knocked_at = -math.inf
        """When the camera last moved by more than a tremor."""

    @property
    def time(self) -> float:
        return self.frame.time

    @property
    def background(self) -> Image:
        """The table as it has looked for the last few seconds, without hands."""
        return self._background.picture

    @property
    def awake(self) -> bool:
        """Whether anything has just moved where it matters."""
        return self.time - self._stirred_at <= CONFIG.stays_awake

    @property
    def asleep(self) -> bool:
        """Whether nothing has moved there for so long that the players are chatting, or have gone."""
        return self.time - self._stirred_at > CONFIG.sleeps_after

    def see(self, frame: Frame, attention: Mask | None = None) -> bool:
        """Only movement inside `attention` is worth a look for hands. False if this is another view."""
        if frame.image.shape != self.frame.image.shape and not self._find_table(frame):
            return False
        before, self.frame, self.picture = self.picture, frame, self._steadied(frame)
        self.moving = cv2.erode(self.changed_from(before), NEAR)
        if cv2.countNonZero(self.moving if attention is None else self.moving & attention):
            self._stirred_at = frame.time
        self._unseen.append((self.picture, frame.time))
        while self._unseen[0][1] < frame.time - CONFIG.looks_back:
            self._unseen.popleft()
        if self.awake:
            self.find_hands()
        self._background.learn(self.picture, frame.time, self.hands.mask)
        return True

    def changed_from(self, picture: Image) -> Mask:
        """Returns where it differs from an earlier picture. In a dim room a smaller difference will do."""
        return above(difference(picture, self.picture), CONFIG.motion * self._background.brightness)

    def in_frame(self) -> Mask:
        """Returns the part of the view that the camera's frame fills."""
        return polygon(self.moving, self.from_frame(UNIT * self.frame.image.shape[1::-1]))

    def find_hands(self) -> None:
        """Brings `hands` up to date, as `see` does by itself while it is awake."""
        while self._unseen:
            picture, time = self._unseen.popleft()
            self.hands.add(self._detector.detect(picture, self._background.picture, CONFIG.least_score), time)

    def close_in(self, centre: Floats, length: float, may_crop: bool = True) -> Affine:
        """Zooms to suit a card of this length here, if need be. Returns the map from the old coordinates."""
        least, best, most = CONFIG.card_pixels
        zoom = Affine.of(1.0)
        if length > most or (length < least and may_crop):
            middle = centre if may_crop else _MIDDLE
            zoom = Affine.of((best if length < least else most) / length, middle, _MIDDLE)
            self.from_frame, self.cropped = self.from_frame.then(zoom), self.cropped or length < least
            self.picture = self.from_frame.warp(self.frame.image, INPUT)
            self.hands, self._background = Hands(), Background(self.picture, self.time)
            self._steady = self.frame.image, self.from_frame
            self._unseen.clear()
        self.hands.card_length = length * zoom.scale
        return zoom

    def _steadied(self, frame: Frame) -> Image:
        table, (small, back) = self._background.picture, self.from_frame.shrunk(frame.image)
        picture = back.then(self.from_frame).warp(small, INPUT)
        if self._landmarks[0] is not table:
            self._landmarks = table, Landmarks(table)
        landmarks = self._landmarks[1]
        if shift := landmarks.shift(relit(picture, table)):
            self.from_frame = self.from_frame.then(shift)
        if not landmarks.lost:
            self._steady, self._matched_at, self._jumped = (frame.image, self.from_frame), -math.inf, False
        else:  # people may hide most landmarks too, but not from one frame to the next
            self._jumped = self._jumped or landmarks.upset(difference(self.picture, picture))
        if shift and math.dist(shift(_MIDDLE), _MIDDLE) > CONFIG.knock * self.hands.card_length:
            self.knocked_at = frame.time
        due = self._jumped and frame.time - self._matched_at > _MATCH_EVERY
        if shift or (due and self._find_table(frame)):
            return back.then(self.from_frame).warp(small, INPUT)
        return picture

    def _find_table(self, frame: Frame) -> bool:
        self._matched_at = frame.time
        image, from_frame = self._steady
        if move := match_frames(frame.image, image):
            self.from_frame, self._jumped = move.then(from_frame), False
            self.knocked_at = frame.time
        return move is not None
