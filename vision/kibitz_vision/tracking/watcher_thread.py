"""Runs a source and a watcher on a thread of their own."""

import logging
import queue
import threading
from collections.abc import Callable

from kibitz_vision.errors import VisionError
from kibitz_vision.observations import CameraState, CameraStatus, Observation, Piles
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.sightings import Point
from kibitz_vision.sources import Frame, Source
from kibitz_vision.tracking.watcher import Watcher

RETRY = 1.0


class WatcherThread:
    """Opens the source and the models off the caller's thread. No method but `close` waits.

    `report` is called on that thread with each observation; a failure is a `CameraStatus` too.
    A source that will not open is reported as lost, and tried again until it does.
    """

    def __init__(
        self,
        open_source: Callable[[], Source],
        report: Callable[[Observation], object],
        recogniser: Callable[[], Recogniser] = Recogniser,
        watcher: Callable[[Recogniser], Watcher] = Watcher,
    ) -> None:
        self.frame: Frame | None = None
        """The latest frame, for a preview or a scan. A live one stays fresh during a pause."""
        self.piles = Piles()
        self._open_source, self._report, self._recogniser = open_source, report, recogniser
        self._watcher = watcher
        self._orders: queue.SimpleQueue[Callable[[Watcher], None]] = queue.SimpleQueue()
        self._source: Source | None = None
        self._paused = False
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="watcher_thread", daemon=True)
        self._thread.start()

    def mark(self, discard: Point | None, draw: Point | None) -> None:
        """Says where the piles are, in the frame's pixels. None leaves a pile for the watcher to find."""
        self._orders.put(lambda watcher: watcher.mark(discard, draw))

    def pause(self) -> None:
        """Stops watching. A recording waits where it is."""
        self._paused = True

    def resume(self) -> None:
        self._paused = False

    def close(self) -> None:
        self._closed.set()
        if self._source is not None:
            self._source.close()
        if threading.current_thread() is not self._thread:
            self._thread.join(timeout=2)

    def _run(self) -> None:
        try:
            self._watch(self._watcher(self._recogniser()))
        except VisionError as error:
            self._announce(CameraState.FAILED, str(error))
        except Exception as error:  # the game must go on by taps, and the players must be told
            logging.getLogger(__name__).exception("watching failed")
            self._announce(CameraState.FAILED, f"watching failed: {error!r}")
        finally:
            if self._source is not None:
                self._source.close()

    def _watch(self, watcher: Watcher) -> None:
        source = self._source = self._open()
        if source is None or self._closed.is_set():
            return
        if not source.live:
            self._announce(CameraState.WORKING)
        for item in source:
            if isinstance(item, CameraStatus):
                self._report(item)
                continue
            self.frame = item
            while self._paused and not source.live and not self._closed.wait(0.05):
                pass
            while not self._orders.empty():
                self._orders.get()(watcher)
            if not self._paused:
                observations = watcher.see(item)
                self.piles = watcher.piles
                for observation in observations:
                    self._report(observation)
        if not self._closed.is_set():
            self._announce(CameraState.ENDED)

    def _open(self) -> Source | None:
        said = ""
        while True:
            try:
                return self._open_source()
            except VisionError as error:
                if str(error) != said:
                    said = str(error)
                    self._announce(CameraState.LOST, said)
            if self._closed.wait(RETRY):
                return None

    def _announce(self, state: CameraState, reason: str = "") -> None:
        self._report(CameraStatus(self.frame.time if self.frame else 0.0, state, reason))
