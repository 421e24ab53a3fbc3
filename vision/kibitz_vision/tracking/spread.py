"""Watches many cards that lie apart, reading only where something has changed and come to rest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import cv2
import numpy as np

from kibitz_vision.observations import ClassScores, Lying, Observation, Place, Spread
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.sightings import BACK, UNKNOWN, Point, Sighting
from kibitz_vision.sources import Frame
from kibitz_vision.tracking import masks
from kibitz_vision.tracking.canvas import CARD, CARD_AREA, Affine, card_length
from kibitz_vision.tracking.cards import Reader
from kibitz_vision.tracking.masks import Mask
from kibitz_vision.tracking.view import TableView
from kibitz_vision.tracking.watcher import Watcher

STILL, RESTING = 0.3, 4.0
"""Seconds without movement before a change is read; and the same for what reaches in from outside."""
MOVED = 0.13 * masks.NAT
SURVEY_EVERY = 30.0
MOST_SPOTS = 7
"""With more places to read than this, reading the whole picture is quicker."""
SURE = 0.9
SAME_PLACE = 0.3
ZOOMS = 1.0, 0.8
SECOND_LOOKS = (0.7, 1.25), (2.0, 0.65), (4.0, 0.9)
"""Where a change showed no card that could be named: after how many seconds to look again, at what zoom."""
UPHEAVAL = 0.3
"""With this share of the picture changed, the camera or the light has changed, and not just cards."""
_THUMB = 24, 36
_IN_THUMB = (geo.UNIT * _THUMB - 0.5).astype(np.float32)
_GAPS, _ELBOW_ROOM = np.ones((7, 7), np.uint8), np.ones((13, 13), np.uint8)


def names_of(seen: Sighting) -> ClassScores:
    return tuple(n for n in ((seen.card, seen.confidence), *seen.runners_up) if n[0] not in (BACK, UNKNOWN))


def _thumbnail(image: Image, seen: Sighting) -> Floats:
    face = geo.rectify(image, np.array(seen.outline, np.float32), _IN_THUMB, _THUMB).astype(np.float32)
    face -= face.mean((0, 1))
    return np.asarray(face.ravel() / (np.linalg.norm(face) + 1e-6))


@dataclass(frozen=True, eq=False)
class _Known:
    seen: Sighting
    since: float
    thumbnail: Floats

    def still_in(self, image: Image) -> bool:
        return float(self.thumbnail @ _thumbnail(image, self.seen)) > 0.95

    def lies_at(self, centre: Point, reach: float = SAME_PLACE) -> bool:
        return math.dist(self.seen.centre, centre) < reach * card_length(self.seen.outline)

    @property
    def lying(self) -> Lying:
        place = Place(self.seen.centre, card_length(self.seen.outline))
        return Lying(self.since, names_of(self.seen), place, self.seen.covered, self.seen.card == BACK)


class SpreadWatcher(Watcher):
    """Reports a `Spread` whenever the cards on the table are not as they were."""

    def __init__(self, recogniser: Reader) -> None:
        super().__init__(recogniser)
        self._cards: list[_Known] = []
        self._canvas: Affine | None = None
        self._view: TableView | None = None
        self._told: tuple[Lying, ...] | None = None
        self._surveyed = self._latest = -math.inf
        self._unread: list[tuple[float, float, Point]] = []

    def _look(self, frame: Frame) -> list[Observation]:
        view = self._view
        if self._canvas is None or view is None or view.frame.image.shape != frame.image.shape:
            self._cards, self._view = [], TableView(frame, self._detector)
            self._survey(frame)
        else:
            view.see(frame)
            self._follow(frame, self._canvas)
        cards = tuple(known.lying for known in self._cards)
        if cards == self._told:
            return []
        self._told = cards
        return [Spread(frame.time, cards)]

    def _survey(self, frame: Frame) -> None:
        self._take(frame, self._reader.read(frame.image).cards)
        self._surveyed = frame.time
        lengths = [card_length(known.seen.outline) for known in self._cards]
        length = max(
            median(lengths) if lengths else min(frame.image.shape[:2]) / 6, frame.image.shape[1] / 24
        )
        self._canvas = Affine.of(CARD / length)
        height, width = (max(16, int(size * CARD / length)) for size in frame.image.shape[:2])
        self._size = width, height
        self._before = masks.tones(self._canvas.warp(frame.image, self._size))
        self._as_read = self._before.copy()
        self._moved_at = np.full(self._before.shape[:2], frame.time - RESTING)
        self._disturbed: Mask = np.zeros(self._before.shape[:2], np.uint8)

    def _follow(self, frame: Frame, canvas: Affine) -> None:
        picture = masks.tones(canvas.warp(frame.image, self._size))
        before, self._before = masks.relit(self._before, masks.light_between(self._before, picture)), picture
        moving = masks.above(masks.strongest(cv2.absdiff(before, picture)), MOVED)
        moving = cv2.dilate(cv2.morphologyEx(moving, cv2.MORPH_OPEN, masks.NEAR), _ELBOW_ROOM)
        assert self._view is not None
        hands = self._view.from_frame.inverse.then(canvas).warp(self._view.hands.mask, self._size)
        # What a hand has covered is read only once it has gone, however long it rests there.
        self._moved_at[cv2.max(moving, cv2.min(hands, self._disturbed)) > 0] = frame.time
        self._disturbed |= moving
        due: Mask = np.where(self._moved_at < frame.time - STILL, self._disturbed, np.uint8(0))
        if cv2.countNonZero(due):
            self._read_changes(frame, canvas, picture, due)
        self._look_again(frame, canvas)
        # An arm that only pauses would be taken for table, and hide the cards beside its place.
        patience = SURVEY_EVERY * (2 if cv2.countNonZero(self._disturbed) else 1)
        if frame.time - self._surveyed > patience and not cv2.countNonZero(moving):
            self._survey(frame)  # finds what a quick look missed

    def _look_again(self, frame: Frame, canvas: Affine) -> None:
        for entry in [entry for entry in self._unread if entry[0] < frame.time][:1]:
            self._unread.remove(entry)
            _, zoom, spot = entry
            x, y = np.clip(canvas([spot])[0], 0, np.array(self._size) - 1).astype(int)
            if self._moved_at[y, x] < frame.time - STILL:
                self._read_at(frame, spot, CARD / canvas.scale, [], [zoom])

    def _read_changes(self, frame: Frame, canvas: Affine, picture: Image, due: Mask) -> None:
        rested, busy = self._changes(picture, frame.time)
        if np.count_nonzero(rested | busy) > UPHEAVAL * busy.size:
            if (self._moved_at > frame.time - STILL).mean() < UPHEAVAL:
                self._survey(frame)
            return
        due &= ~busy
        self._disturbed &= ~due
        gone = []
        for known in self._cards:
            face = masks.polygon(picture, canvas(known.seen.outline))
            if not masks.share(due | rested, face):
                continue
            if masks.share(busy | self._disturbed, face):
                self._disturbed |= face & ~busy & due  # to be checked once all of it is in the clear
            elif not known.still_in(frame.image):
                gone.append(known)
        self._cards = [known for known in self._cards if known not in gone]
        spots = [known.seen.centre for known in gone]
        for spot in map(canvas.inverse.point, _spots(rested)):
            if all(math.dist(spot, other) > 0.4 * CARD / canvas.scale for other in spots):
                spots.append(spot)
        if len(spots) > MOST_SPOTS or (spots and not self._cards and not gone):
            self._survey(frame)
            return
        for spot in spots:
            self._read_at(frame, spot, CARD / canvas.scale, gone, ZOOMS)
            was, now = (any(known.lies_at(spot, 0.4) for known in cards) for cards in (gone, self._cards))
            if not self._named_at(spot) and (now or not was):
                self._unread += [(frame.time + wait, zoom, spot) for wait, zoom in SECOND_LOOKS]
        light = masks.light_between(self._as_read, picture)
        read: Mask = (due | rested) & ~busy
        self._as_read = cv2.copyTo(picture, read, masks.relit(self._as_read, light).copy())

    def _changes(self, picture: Image, time: float) -> tuple[Mask, Mask]:
        """What differs from the table as last read: the parts at rest, and those still busy, such as arms."""
        changed = cv2.morphologyEx(masks.differs(self._as_read, picture), cv2.MORPH_CLOSE, _GAPS)
        count, labels, stats, _ = cv2.connectedComponentsWithStats(changed)
        rested, busy = np.zeros_like(changed), np.zeros_like(changed)
        for label in range(1, count):
            x, y, width, height, area = stats[label]
            if area < 0.1 * CARD_AREA:
                continue
            box = np.s_[y : y + height, x : x + width]
            inside = labels[box] == label
            at_rim = min(x, y, changed.shape[1] - x - width, changed.shape[0] - y - height) < 1
            still = self._moved_at[box][inside].max() < time - (RESTING if at_rim else STILL)
            (rested if still else busy)[box][inside] = 255
        return rested, busy

    def _named_at(self, spot: Point) -> bool:
        there = (known.seen for known in self._cards if known.lies_at(spot, 0.4))
        return any(seen.confidence > SURE and seen.card != UNKNOWN and seen.covered < 0.5 for seen in there)

    def _read_at(
        self, frame: Frame, spot: Point, length: float, gone: list[_Known], zooms: Sequence[float]
    ) -> None:
        for zoom in zooms:
            if self._named_at(spot):
                return
            found = self._reader.read_pile(frame.image, spot, length * zoom).cards
            sized = tuple(seen for seen in found if 0.6 < card_length(seen.outline) / length < 1.6)
            self._take(frame, sized, gone)

    def _take(self, frame: Frame, found: tuple[Sighting, ...], gone: list[_Known] | None = None) -> None:
        """Without `gone`, the cards that have left are still to be sorted out."""
        if gone is None:
            gone = [known for known in self._cards if not known.still_in(frame.image)]
            self._cards = [known for known in self._cards if known not in gone]
        for seen in sorted(found, key=lambda seen: -seen.covered):
            rival = next((known for known in self._cards if known.lies_at(seen.centre)), None)
            if rival and _merit(rival.seen) > _merit(seen) - 0.05:
                continue
            olds = (known for known in (rival, *gone) if known and known.lies_at(seen.centre))
            same = next((known for known in olds if known.seen.card == seen.card), None)
            # The time tells one card from another, so no two may share it.
            self._latest = max(frame.time, self._latest + 0.001)
            known = _Known(seen, self._latest, _thumbnail(frame.image, seen))
            self._cards = [other for other in self._cards if other is not rival]
            self._cards.append(replace(known, since=same.since) if same else known)


def _merit(seen: Sighting) -> float:
    return (seen.confidence if seen.card != UNKNOWN else 0.0) + 2 * (seen.covered < 0.5)


def _spots(changed: Mask) -> list[Floats]:
    """A few places on the canvas from which all of a change can be read."""
    points, spots = np.argwhere(changed[::2, ::2])[:, ::-1] * 2.0, []
    while len(points) > 0.1 * CARD_AREA / 4:
        spot = points[0]
        for _ in range(4):
            spot = points[np.hypot(*(points - spot).T) < 0.6 * CARD].mean(axis=0)
        near = np.hypot(*(points - spot).T) < 0.65 * CARD
        if near.sum() > 0.1 * CARD_AREA / 4:
            spots.append(spot)
        near[0] = True
        points = points[~near]
    return spots
