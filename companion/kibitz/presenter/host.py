"""What every screen of one Kibitz shares: the session, the preferences and the cameras."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from kibitz import i18n
from kibitz.errors import KibitzError
from kibitz.presenter import looks
from kibitz.presenter.editions import editions_of
from kibitz.session.camera import load_recogniser
from kibitz.session.session import Session
from kibitz.session.snapshot import Snapshot
from kibitz.storage.store import Store

if TYPE_CHECKING:
    from kibitz_vision.sources import Source

LANGUAGE = "language"
"""The preference that holds the chosen language."""
PHONE = "phone"
"""The name, in a game's settings, of the camera of a phone that has joined."""


@dataclass(frozen=True, slots=True)
class HandClaim:
    """A challenged player's word that their hand is not the size that was counted."""

    player: str
    count: int


News = Snapshot[Any] | HandClaim | KibitzError | None
"""The open game after a change, a claim, a failure that no tap caused, or None once no game is open."""


@dataclass(frozen=True, slots=True)
class CameraChoice:
    source: str
    """What `open_camera` takes. It is stored with the game."""
    title: str


class HostDevice(Protocol):
    """What the host needs of the device that it runs on."""

    def cameras(self) -> list[CameraChoice]: ...

    def open_camera(self, source: str) -> "Source": ...

    def system_language(self) -> str: ...

    def addresses(self) -> list[tuple[str, str]]: ...


class Host:
    """One running Kibitz, with no screen of its own. Any thread may use it."""

    def __init__(
        self, device: HostDevice, path: Path | None, recogniser: Callable[[], Any] = load_recogniser
    ) -> None:
        self.device, self._recogniser = device, recogniser
        self.preferences: dict[str, Any] = {}
        self.background = ThreadPoolExecutor(1, "background")
        self._snapshot: Snapshot[Any] | None = None
        self._listeners: list[Callable[[News], object]] = []
        self._borrowers: dict[object, str] = {}
        self._lock = threading.Lock()
        self.session = self._new_session(path)

    def _new_session(self, path: Path | None) -> Session:
        def failed(news: Snapshot[Any] | KibitzError) -> None:
            if isinstance(news, KibitzError):
                self.tell(news)

        session = Session(path, failed, self.open_camera, self._recogniser)
        session.subscribe(self._moved)
        return session

    def subscribe(self, listener: Callable[[News], object]) -> Callable[[], object]:
        """Calls the listener with the open game now, and then with all news, on whichever thread has it.

        Returns the function that ends the calls.
        """
        with self._lock:
            self._listeners.append(listener)
            listener(self._snapshot)
        return partial(self._listeners.remove, listener)

    def tell(self, news: News) -> None:
        for listener in tuple(self._listeners):
            listener(news)

    def _moved(self, snapshot: Snapshot[Any] | None) -> None:
        with self._lock:
            before, self._snapshot = self._snapshot, snapshot
            self.tell(snapshot)
        if snapshot and snapshot.kept and before and is_same_game(snapshot, before):
            carry = editions_of(snapshot.setup.game).carry_over(before.state.edition, snapshot.state.edition)
            if carry:
                self.update(*carry).add_done_callback(self._report)

    def _report(self, done: "Future[Any]") -> None:
        if isinstance(error := done.exception(), KibitzError):
            self.tell(error)

    def open_camera(self, source: str) -> "Source":
        return self.device.open_camera(source)

    @property
    def has_phone(self) -> bool:
        """Whether a phone is connected as a camera."""
        return False

    def borrow_camera(self, borrower: object, source: str) -> "Future[None]":
        """Lends a camera, or with no source takes it back. The game is watched again once nobody has one."""
        with self._lock:
            self._borrowers.pop(borrower, None)
            if source:
                self._borrowers[borrower] = source
            return self.session.borrow_camera(next(reversed(self._borrowers.values()), ""))

    def read(self, store: Store) -> None:
        """Reads the preferences and the saved players again. Call it on the thread that owns the store."""
        looks.load(store.profiles)
        self.preferences = store.preferences()

    def apply_language(self) -> None:
        chosen = i18n.pinned() or self.preferences.get(LANGUAGE) or self.device.system_language()
        i18n.set_language(i18n.nearest(chosen))

    def update(self, key: str, change: Callable[[Any], Any]) -> "Future[None]":
        """Changes a preference (None if unset) without undoing what another window has done to it."""
        self.preferences[key] = change(self.preferences.get(key))
        return self.session.stored(lambda store: self.preferences.update({key: store.update(key, change)}))

    def use_store(self, path: Path | None) -> None:
        """Starts again on another file; with none, nothing is kept."""
        self.session.close()
        self.preferences = {}
        self.session = self._new_session(path)

    def close(self) -> None:
        self.session.close()
        self.background.shutdown(cancel_futures=True)


def is_same_game(one: Snapshot[Any], other: Snapshot[Any]) -> bool:
    return (one.id, one.kept, one.setup) == (other.id, other.kept, other.setup)
