"""A short scene from the filmer, watched through the real models."""

from dataclasses import replace
from unittest.mock import Mock

import cv2
import numpy as np

from kibitz_datasets.filmer import Rig
from kibitz_datasets.filmer.gestures import Gestures
from kibitz_datasets.filmer.projector import Projector
from kibitz_datasets.filmer.timeline import Laid
from kibitz_vision.observations import (
    DrawSeen,
    PileChange,
)
from kibitz_vision.tracking import Watcher

RIG = Rig((0, 120, 240), size=(640, 400), card_length=115, fps=8, noise=1.5)


BOTTOM, LEFT, RIGHT = range(3)


class Scene:
    def __init__(self, rig=RIG, first="red-5"):
        self.rig, self.hands = rig, Gestures(rig, np.random.default_rng(1))
        self.timeline, self.exposure = self.hands.timeline, lambda time: 1.0
        backs = tuple(Laid("back", *rig.draw, 0.02 * n) for n in range(3))
        self.timeline.lay_out(0, discards=(Laid(first, *rig.discard, 0.3),) if first else (), draws=backs)

    def frames(self, seconds):
        self.timeline.seconds = seconds
        for frame in Projector(self.rig, np.random.default_rng(8)).frames(self.timeline):
            yield replace(frame, image=cv2.convertScaleAbs(frame.image, alpha=self.exposure(frame.time)))

    def watch(self, recogniser, seconds, marks=(None, None)):
        self.watcher = Watcher(recogniser)
        self.watcher.mark(*marks)
        self.seen = [observation for frame in self.frames(seconds) for observation in self.watcher.see(frame)]
        return self

    def only(self, kind):
        return [observation for observation in self.seen if isinstance(observation, kind)]

    def last_reported(self, kind):
        last = {
            observation.serial: observation for observation in self.seen if hasattr(observation, "serial")
        }
        return [report for report in last.values() if isinstance(report, kind)]

    @property
    def changes(self):
        return self.last_reported(PileChange)

    @property
    def plays(self):
        return [
            (seat(change.arm.bearing), change.names[0][0]) for change in self.changes if change.laid > 0.5
        ]

    @property
    def draws(self):
        """The seats of the disturbances that may well be draws. A passing arm is reported as a faint one."""
        return [seat(draw.arm.bearing) for draw in self.last_reported(DrawSeen) if draw.taken > 0.15]


def seat(side):
    return round(side / 120) % 3


BOX = Rig(
    (70, 150, 220), (720, 540), 125, 8, tilt=48, distance=5.5, middle=(0.5, 0.65), radius=5.6, shadows=0.5
)


def nameless(recogniser, card, ghosts=()):
    """Returns a reader that cannot name this card, and finds such ghosts of it."""

    def spoilt(reading):
        if reading.top is None or reading.top.card != card:
            return reading
        top = replace(reading.top, card="unknown", runners_up=())
        under = (replace(top, card=ghost, covered=1.0) for ghost in ghosts)
        others = (one for one in reading.cards if one != reading.top)
        return replace(reading, cards=(top, *under, *others), top=top, mirrored=False)

    reader = Mock(wraps=recogniser)
    reader.read = lambda image: spoilt(recogniser.read(image))
    reader.read_pile = lambda *where: spoilt(recogniser.read_pile(*where))
    return reader
