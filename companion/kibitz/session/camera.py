"""The session's camera. OpenCV and the models are loaded only here, and never on the screen's thread."""

import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from kibitz.teaching.glimpses import Glimpse, GlimpseRecorder
from kibitz_vision.observations import CameraStatus, Observation, Piles
from kibitz_vision.sightings import Point, Reading

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import TaughtDeck
    from kibitz_vision.pixels import Floats, Image
    from kibitz_vision.recogniser import Recogniser
    from kibitz_vision.sources import Frame, Source
    from kibitz_vision.tracking import WatcherThread

T = TypeVar("T")
Opener = Callable[[str], "Source"]
Scan = tuple["Image", Reading]
OnObservation = Callable[[int, Observation, Mapping[float, Glimpse]], object]
"""Takes an observation on the watcher's thread, with that watcher's generation and any cards' pictures."""


def open_camera(source: str) -> "Source":
    """A camera's number or a stream's URL; or a recording, played at its own pace."""
    from kibitz_vision.sources import Paced, open_source

    opened = open_source(source)
    return opened if opened.live else Paced(opened)


def load_recogniser() -> "Recogniser":
    from kibitz_vision.recogniser import Recogniser

    return Recogniser()


class _SharedRecogniser:
    """One recogniser for the watcher and the scans, in turns: a second would take 100 MB more."""

    def __init__(self, make: Callable[[], "Recogniser"]) -> None:
        self.deck: TaughtDeck | None = None
        """The taught deck for the next call. Set by the session's thread, and immutable."""
        self.cards: tuple[str, ...] = ()
        """The edition's cards, likewise. With none, those of the classic box."""
        self._make, self._lock = make, threading.Lock()
        self._recogniser: Recogniser | None = None
        self._in_use: object = (), ()

    def loaded(self) -> "_SharedRecogniser":
        """Returns itself once the models are loaded."""
        return self.lend(lambda _recogniser: self)

    def lend(self, work: Callable[["Recogniser"], T]) -> T:
        """Returns the result of the work, which has the recogniser to itself, set to the deck in use."""
        with self._lock:
            recogniser = self._recogniser = self._recogniser or self._make()
            deck, cards = self.deck, self.cards
            if (wanted := (deck.pictures if deck else (), cards)) != self._in_use:
                from kibitz_vision.recognition.card_set import CLASSIC, CardSet

                self._in_use = wanted
                recogniser.use(deck, CardSet(cards) if cards else CLASSIC)
            return work(recogniser)

    def read(self, image: "Image") -> Reading:
        return self.lend(lambda recogniser: recogniser.read(image))

    def read_rows(self, image: "Image", expected: Sequence["Floats"]) -> Reading:
        return self.lend(lambda recogniser: recogniser.read_rows(image, expected))

    def read_pile(self, image: "Image", centre: Point, card_length: float, glance: bool = False) -> Reading:
        return self.lend(lambda recogniser: recogniser.read_pile(image, centre, card_length, glance))

    def are_printed(self, image: "Image", outlines: Sequence["Floats"]) -> bool:
        return self.lend(lambda recogniser: recogniser.are_printed(image, outlines))


class CameraController:
    """Runs the camera, its watcher and the scans.

    `point` and `use` belong to the session's thread. Any thread may use the rest, and none of it waits.
    """

    def __init__(self, opener: Opener, recogniser: Callable[[], "Recogniser"], report: OnObservation) -> None:
        self.source, self.sight = "", "piles"
        self.generation = 0
        """Goes up whenever the watcher is replaced, so that the old one's last observations can be told."""
        self.status: CameraStatus | None = None
        """None until the camera first answers."""
        self.watching = False
        self._opener, self._report = opener, report
        self._shared = _SharedRecogniser(recogniser)
        self._watcher_thread: WatcherThread | None = None
        self._scans = ThreadPoolExecutor(1, "scans")
        self._closing: list[threading.Thread] = []

    def use(self, deck: "TaughtDeck | None", cards: tuple[str, ...] = ()) -> None:
        """Has the watcher and the scans read an edition's cards, with this deck's help."""
        self._shared.deck, self._shared.cards = deck, cards

    def point(self, source: str, watching: bool, sight: str = "piles", seats: tuple[Point, ...] = ()) -> None:
        """Opens, changes or (with no source) closes the camera. It reports the table only while watching."""
        if (source, sight) != (self.source, self.sight):
            self._put_away()
            self.source, self.sight = source, sight
            self._watcher_thread = self._start() if source else None
        self.watching = watching and bool(source)
        if self._watcher_thread:
            self._watcher_thread.mark_seats(seats)
            self._watcher_thread.resume() if watching else self._watcher_thread.pause()

    def _start(self) -> "WatcherThread":
        from kibitz_vision.tracking import WATCHERS, WatcherThread

        generation, recorder = self.generation, GlimpseRecorder(self._shared.loaded)
        return WatcherThread(
            partial(self._opener, self.source),
            lambda observation: self._report(generation, observation, recorder.glimpses(observation)),
            recorder.loaded,
            WATCHERS[self.sight],
        )

    def _put_away(self) -> None:
        if self._watcher_thread:
            # A stream may take seconds to let go, and taps must not wait for that.
            closing = threading.Thread(target=self._watcher_thread.close, name="closing", daemon=True)
            closing.start()
            self._closing = [*filter(threading.Thread.is_alive, self._closing), closing]
        self._watcher_thread, self.status = None, None
        self.generation += 1

    @property
    def frame(self) -> "Frame | None":
        watcher_thread = self._watcher_thread
        return watcher_thread.frame if watcher_thread else None

    @property
    def picture(self) -> "Image | None":
        frame = self.frame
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
        return self._scans.submit(self._shared.lend, work)

    def _read(self) -> Scan | None:
        recogniser, picture = self._shared.loaded(), self.picture
        return None if picture is None else (picture, recogniser.read(picture))

    def close(self) -> None:
        self._put_away()
        self._scans.shutdown(cancel_futures=True)
        for closing in self._closing:
            closing.join()
