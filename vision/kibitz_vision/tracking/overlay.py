"""Draws what the tracker sees and decides on a frame, for `kibitz watch --overlay`."""

from collections.abc import Sequence

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.sources import Frame
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.detector import BACK
from kibitz_vision.tracking.discards import PileState
from kibitz_vision.tracking.table import PileTracker

_Colour = tuple[int, int, int]
_GREEN, _AMBER, _RED, _BLUE, _WHITE = (80, 230, 80), (0, 200, 255), (60, 60, 255), (255, 190, 60), (255,) * 3
_STATES = {
    PileState.CLEAR: _GREEN,
    PileState.COVERED: _AMBER,
    PileState.CHANGED: _BLUE,
    PileState.ABSENT: _RED,
}
_SEAT_AT = 2.4
"""Card lengths from the discard pile at which a seat's name is written."""


def draw_overlay(
    frame: Frame, tracker: PileTracker | None, seats: dict[str, float], lines: Sequence[str]
) -> Image:
    """`seats` are the players' bearings in the picture, and `lines` the latest of the log."""
    image = frame.image.copy()
    if tracker is not None:
        _draw_hands(image, tracker)
        if tracker.discards and tracker.plane:
            to_frame = tracker.view.from_frame.then(tracker.plane).inverse
            _draw_piles(image, tracker, to_frame)
            for name, bearing in seats.items():
                way = np.array([-np.sin(np.radians(bearing)), np.cos(np.radians(bearing))]) * _SEAT_AT
                _write(image, name, to_frame(way).clip(30, np.subtract(image.shape[1::-1], 60)), _WHITE)
    for row, line in enumerate([f"{frame.time:.1f} s", *lines], 1):
        _write(image, line, np.array([10, row * len(image) / 24]), _WHITE)
    return image


def _draw_hands(image: Image, tracker: PileTracker) -> None:
    view, to_frame = tracker.view, tracker.view.from_frame.inverse
    carried = [card for time, card in view.hands.carried if time == view.time]
    for found in (*view.hands.now, *carried):
        colour = _GREEN if found in view.hands.now else _RED if found.kind == BACK else _BLUE
        (left, top), (right, bottom) = found.box
        corners = to_frame(np.array([(left, top), (right, top), (right, bottom), (left, bottom)]))
        _outline(image, corners, colour)
        _write(image, f"{found.kind} {found.score:.1f}", corners[0], colour)
    for hand in view.hands.now:
        _outline(image, to_frame(hand.keypoints), _AMBER, closed=False)


def _draw_piles(image: Image, tracker: PileTracker, to_frame: Affine) -> None:
    assert tracker.discards is not None
    state, top = tracker.discards.state, tracker.discards.layers[-1]
    _outline(image, to_frame(top.outline), _STATES[state])
    name = top.names[0][0] if top.names else "?"
    _write(image, f"{name}, {state}", to_frame(tracker.discards.centre + np.array([-0.5, 1])), _STATES[state])
    for pile in tracker.draw_piles:
        _outline(image, to_frame(pile.outline), _RED if pile.absent else _WHITE)


def _outline(image: Image, points: Floats, colour: _Colour, closed: bool = True) -> None:
    cv2.polylines(
        image, [points.round().astype(np.int32)], closed, colour, 1 + len(image) // 400, cv2.LINE_AA
    )


def _write(image: Image, text: str, at: Floats, colour: _Colour) -> None:
    x, y = at.astype(int).tolist()
    for offset, ink in ((2, (0, 0, 0)), (0, colour)):
        cv2.putText(image, text, (x + offset, y + offset), 0, len(image) / 900, ink, 2, cv2.LINE_AA)
