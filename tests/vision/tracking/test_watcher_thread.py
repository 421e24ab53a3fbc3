import queue

import numpy as np

from kibitz_vision.errors import VisionError
from kibitz_vision.observations import CameraState
from kibitz_vision.sightings import Reading
from kibitz_vision.sources import Frame
from kibitz_vision.tracking import WatcherThread, watcher_thread


class Blind:
    def read(self, image):
        return Reading()


class Recording:
    live = False

    def __iter__(self):
        return (Frame(np.full((90, 120, 3), 128, np.uint8), number / 10) for number in range(5))

    def close(self):
        pass


def statuses(open_source, recogniser, count):
    reports = queue.Queue()
    watching = WatcherThread(open_source, reports.put, recogniser)
    try:
        return [(status.state, status.reason) for status in (reports.get(timeout=30) for _ in range(count))]
    finally:
        watching.close()


def test_a_source_that_will_not_open_is_reported_once_and_tried_until_it_does(monkeypatch):
    monkeypatch.setattr(watcher_thread, "RETRY", 0.001)
    attempts = iter(range(10))

    def open_source():
        if next(attempts) < 3:
            raise VisionError("no camera")
        return Recording()

    assert statuses(open_source, Blind, 3) == [
        (CameraState.LOST, "no camera"),
        (CameraState.WORKING, ""),
        (CameraState.ENDED, ""),
    ]


def test_a_damaged_model_is_reported_rather_than_raised():
    def recogniser():
        raise VisionError("the finder is damaged")

    assert statuses(Recording, recogniser, 1) == [(CameraState.FAILED, "the finder is damaged")]
