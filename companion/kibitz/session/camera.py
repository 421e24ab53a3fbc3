"""The session's camera. OpenCV and the models are loaded only here, and never on the screen's thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from kibitz_vision.observations import CameraStatus, Observation, Piles
from kibitz_vision.sightings import Point, Reading

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image
    from kibitz_vision.recogniser import Recogniser
    from kibitz_vision.sources import Source
    from kibitz_vision.tracking import WatcherThread

T = TypeVar("T")
Opener = Callable[[str], "Source"]
Scan = tuple["Image", Reading]


def open_camera(source: str) -> "Source":
    """A camera's number or a stream's URL; or a recording, played at its own pace."""
    from kibitz_vision.sources import Paced, open_source

    opened = open_source(source)
    return opened if opened.live else Paced(opened)


def load_recogniser() -> "Recogniser":
    from kibitz_vision.recogniser import Recogniser

    return Recogniser()


class _Shared:
    """One recogniser for the watcher and the scans, in turns: a second would take 100 MB more."""

    def __init__(self, make: Callable[[], "Recogniser"]) -> None:
        self._make, self._lock = make, threading.Lock()
        self._recogniser: Recogniser | None = None

    def loaded(self) -> "Recogniser":
        with self._lock:
            self._recogniser = self._recogniser or self._make()
        return cast("Recogniser", self)

    def __getattr__(self, method: str) -> Callable[..., object]:
        def in_turn(*arguments: object) -> object:
            with self._lock:
                return getattr(self._recogniser, method)(*arguments)

        return in_turn


class CameraController:
    """`point` belongs to the session's thread. Any thread may use the rest, and none of it waits."""

    def __init__(self, opener: Opener, recogniser: Callable[[], "Recogniser"]) -> None:
        self.source, self.sight = "", "piles"
        self.status: CameraStatus | None = None
        """None until the camera first answers."""
        self.watching = False
        self._opener, self._recogniser = opener, _Shared(recogniser).loaded
        self._watcher_thread: WatcherThread | None = None
        self._scans = ThreadPoolExecutor(1, "scans")
        self._closing: list[threading.Thread] = []

    def point(
        self, source: str, watching: bool, report: Callable[[str, Observation], object], sight: str = "piles"
    ) -> None:
        """Opens, changes or (with no source) closes the camera. It reports the table only while watching."""
        if (source, sight) != (self.source, self.sight):
            self._put_away()
            self.source, self.sight = source, sight
            if source:
                from kibitz_vision.tracking import WATCHERS, WatcherThread

                self._watcher_thread = WatcherThread(
                    partial(self._opener, source),
                    partial(report, source),
                    self._recogniser,
                    WATCHERS[sight],
                )
        self.watching = watching and bool(source)
        if self._watcher_thread:
            self._watcher_thread.resume() if watching else self._watcher_thread.pause()

    def _put_away(self) -> None:
        if self._watcher_thread:
            # A stream may take seconds to let go, and taps must not wait for that.
            closing = threading.Thread(target=self._watcher_thread.close, name="closing", daemon=True)
            closing.start()
            self._closing = [*filter(threading.Thread.is_alive, self._closing), closing]
        self._watcher_thread, self.status = None, None

    @property
    def picture(self) -> "Image | None":
        watcher_thread = self._watcher_thread
        frame = watcher_thread.frame if watcher_thread else None
        return frame.image if frame else None

    @property
    def piles(self) -> Piles:
        watcher_thread = self._watcher_thread
        return watcher_thread.piles if watcher_thread else Piles()

    def mark(self, discard: Point | None, draw: Point | None) -> None:
        if watcher_thread := self._watcher_thread:
            watcher_thread.mark(discard, draw)

    def scan(self) -> "Future[Scan | None]":
        """The latest picture and every card in it; None while there is no picture. Nothing is kept."""
        return self._scans.submit(self._read)

    def study(self, work: Callable[["Recogniser"], T]) -> "Future[T]":
        """Lends the recogniser to something else that takes time, such as teaching."""
        return self._scans.submit(lambda: work(self._recogniser()))

    def _read(self) -> Scan | None:
        recogniser, picture = self._recogniser(), self.picture
        return None if picture is None else (picture, recogniser.read(picture))

    def close(self) -> None:
        self._put_away()
        self._scans.shutdown(cancel_futures=True)
        for closing in self._closing:
            closing.join()
