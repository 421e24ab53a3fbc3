"""Cameras for the real recogniser: one over whatever the test lays out, and a film that can be held."""

import math
import time
from concurrent.futures import wait
from functools import cache

import cv2
import numpy as np
from tests.ui.driver import Tablet

from kibitz.presenter.host import CameraChoice
from kibitz_datasets.filmer.something_wild import faces_of, lesson_picture
from kibitz_vision.sources import LiveSource

DECK = 99
faces = cache(faces_of)


class Desk:
    def __init__(self):
        self._frames = 0
        self.clear()

    def clear(self):
        self.picture = np.full((720, 1280, 3), (96, 132, 170), np.uint8)

    def lay_out(self, cards, seed=9900, art=None):
        self.picture = lesson_picture(art or faces(DECK), cards, seed)

    def read(self):
        time.sleep(0.1)
        self._frames += 1
        return cv2.add(self.picture, (self._frames % 2,) * 4)  # or it would pass for frozen

    def close(self):
        pass


class HeldFilm:
    """Plays as fast as it is watched, but no further than `until`."""

    live = False

    def __init__(self, frames, until=math.inf):
        self._frames, self.until, self._next, self._closed = frames, until, 0.0, False
        self.session = None
        """If set, each frame waits for it to catch up, as it would at a real camera's pace."""

    @property
    def held(self):
        return self._next > self.until

    def __iter__(self):
        for frame in self._frames:
            self._next = frame.time
            while self.held and not self._closed:
                time.sleep(0.02)
            if self._closed:
                return
            if self.session:
                wait([self.session.idle()], timeout=5)
            yield frame

    def close(self):
        self._closed = True


def tablet(desk=None, **films):
    def open_camera(source):
        return films[source] if source in films else LiveSource("camera", lambda: desk)

    return Tablet([CameraChoice("0", "Front camera")], open_camera)


def play_until(app, film, seconds):
    film.until = seconds
    app.until(lambda: film.held or "Film ended" in app.words)
    app.settle()
