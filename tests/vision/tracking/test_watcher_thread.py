import queue

import cv2
import numpy as np

from kibitz_vision.errors import VisionError
from kibitz_vision.observations import CameraState, Gap, Piles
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


class Flaky:
    """A watcher that fails on the first frame of all."""

    piles = Piles()

    def __init__(self, _recogniser):
        pass

    def see(self, frame):
        if frame.time == 0:
            raise cv2.error("an odd frame")
        return []

    def pace(self, source):
        pass


def test_watching_goes_on_after_a_fault_in_the_watcher(monkeypatch):
    monkeypatch.setattr(watcher_thread, "RETRY", 0.15)
    reports = queue.Queue()
    watching = WatcherThread(Recording, reports.put, Blind, Flaky)
    _, lost, back, gap, ended = (reports.get(timeout=30) for _ in range(5))
    watching.close()
    assert (lost.state, back.state, ended.state) == (CameraState.LOST, CameraState.WORKING, CameraState.ENDED)
    assert "an odd frame" in lost.reason
    assert gap == Gap(0.2)


def test_a_camera_that_raises_is_opened_again(monkeypatch):
    class Broken(Recording):
        live = True

        def __iter__(self):
            raise cv2.error("the driver")

    monkeypatch.setattr(watcher_thread, "RETRY", 0.001)
    sources = iter([Broken(), Recording()])
    states = [state for state, _ in statuses(sources.__next__, Blind, 3)]
    assert states == [CameraState.LOST, CameraState.WORKING, CameraState.ENDED]
