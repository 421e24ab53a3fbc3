"""Runs a source and a watcher on a thread of their own."""

import logging
import threading
from collections.abc import Callable

from kibitz_vision.errors import VisionError
from kibitz_vision.observations import CameraState, CameraStatus, Gap, Observation, Piles
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.sightings import Point
from kibitz_vision.sources import Frame, Source
from kibitz_vision.tracking.cards import Reader
from kibitz_vision.tracking.watcher import Watcher

RETRY = 1.0
_UNMARKED = None, None, ()


class WatcherThread:
    """Opens the source and the models off the caller's thread. No method but `close` waits.

    `report` is called on that thread with each observation; a failure is a `CameraStatus` too.
    A source that will not open is reported as lost, and tried again until it does. So is a fault
    in reading or watching, after which a new watcher starts.
    """

    def __init__(
        self,
        open_source: Callable[[], Source],
        report: Callable[[Observation], object],
        recogniser: Callable[[], Reader] = Recogniser,
        watcher: Callable[[Reader], Watcher] = Watcher,
    ) -> None:
        self.frame: Frame | None = None
        """The latest frame, for a preview or a scan. A live one stays fresh during a pause."""
        self.piles = Piles()
        self._open_source, self._report, self._recogniser = open_source, report, recogniser
        self._watcher = watcher
        self._marks: tuple[Point | None, Point | None, tuple[Point, ...]] = _UNMARKED
        self._source: Source | None = None
        self._paused = False
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="watcher_thread", daemon=True)
        self._thread.start()

    def mark(self, discard: Point | None, draw: Point | None) -> None:
        """Says where the piles are, in the frame's pixels. None leaves a pile for the watcher to find."""
        self._marks = discard, draw, self._marks[2]

    def mark_seats(self, seats: tuple[Point, ...]) -> None:
        """Says where each player sits, in the frame's pixels. With none, the seats are left to be found."""
        if seats != self._marks[2]:
            self._marks = *self._marks[:2], seats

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
            recogniser = self._recogniser()
            while not self._closed.is_set() and not self._try_source(recogniser):
                self._closed.wait(RETRY)
        except VisionError as error:
            logging.getLogger(__name__).exception("watching cannot go on")
            self._announce(CameraState.FAILED, str(error))
        except Exception as error:  # the game must go on by taps, and the players must be told
            self._failed(CameraState.FAILED, error)

    def _try_source(self, recogniser: Reader) -> bool:
        """Watches until the source ends. False if a live one broke, and is worth opening again."""
        watcher = self._watcher(recogniser)
        source = self._source = self._open()
        if source is None:
            return True
        try:
            if not self._closed.is_set():
                self._watch(source, watcher, recogniser)
        except Exception as error:
            if isinstance(error, VisionError) or not source.live:
                raise
            self._failed(CameraState.LOST, error)
            return False
        finally:
            source.close()
        return True

    def _watch(self, source: Source, watcher: Watcher, recogniser: Reader) -> None:
        if not source.live:
            self._announce(CameraState.WORKING)
        marks: object = _UNMARKED
        failed_at = None
        for item in source:
            if isinstance(item, CameraStatus):
                self._report(item)
                continue
            self.frame = item
            while self._paused and not source.live and not self._closed.wait(0.05):
                pass
            if (wanted := self._marks) is not marks:
                watcher.mark(*wanted)
                marks = wanted
            if self._paused or (failed_at is not None and 0 <= item.time - failed_at < RETRY):
                continue
            try:
                observations = watcher.see(item)
            except VisionError:
                raise
            except Exception as error:  # such as OpenCV's, on one odd frame
                self._failed(CameraState.LOST, error)
                watcher, marks, failed_at = self._watcher(recogniser), _UNMARKED, item.time
                continue
            if failed_at is not None:
                failed_at = None
                observations = [CameraStatus(item.time, CameraState.WORKING), Gap(item.time), *observations]
            self.piles = watcher.piles
            watcher.pace(source)
            for observation in observations:
                self._report(observation)
        if not self._closed.is_set():
            self._announce(CameraState.ENDED)

    def _failed(self, state: CameraState, error: Exception) -> None:
        logging.getLogger(__name__).error("watching failed", exc_info=error)
        self._announce(state, f"watching failed: {error!r}")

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
