"""What becomes of the camera's frames: the game reads them, the phone gets advice, the table the piles."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from kibitz.presenter.host import PHONE
from kibitz.scanning.aiming import Advice, advise
from kibitz.scanning.preview import around
from kibitz.session.session import Session, Snapshot
from kibitz.storage.records import Mode
from kibitz.web.camera import PhoneSource

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image

PILE_PIXELS = 240
BETWEEN_ADVICE = 1.0
LONGEST_WAIT = 8.0
"""Seconds that a frame's reply waits for the watcher to take it."""


class CameraLink:
    """Connects a phone's camera to the session. Belongs to the server's thread, but for `pile`."""

    def __init__(self, session: Session, source: Callable[[], PhoneSource | None]) -> None:
        self._session, self._source = session, source
        self._claiming = self._joined_mid_game = False
        self._advice: Future[Advice] | None = None
        self._advised_at = 0.0

    def joined(self, snapshot: Snapshot[Any] | None) -> None:
        """Notes that a camera has joined.

        It takes the game over only with its first picture, since it may yet be refused the camera.
        """
        self._claiming, self._joined_mid_game = True, snapshot is not None

    async def frame(
        self, snapshot: Snapshot[Any] | None, picture: "Image", taken_at: float, aiming: bool
    ) -> dict[str, Any]:
        if snapshot and self._claiming and (snapshot.kept or self._joined_mid_game):
            self._claiming, settings = False, snapshot.settings
            # A game that is set up after the phone has joined keeps the way of playing that was chosen.
            mode = Mode.CAMERA if self._joined_mid_game and settings.mode is Mode.TAPS else settings.mode
            await asyncio.wrap_future(
                self._session.change_settings(replace(settings, camera=PHONE, mode=mode))
            )
        source = self._source()
        if source:
            await asyncio.wait([asyncio.wrap_future(source.offer(picture, taken_at))], timeout=LONGEST_WAIT)
        return {
            "wanted": bool(source and not source.closed),
            "advice": self._advise(picture) if aiming else None,
        }

    def _advise(self, picture: "Image") -> dict[str, Any] | None:
        """The advice on an earlier picture, if it is ready. No frame waits for the recogniser."""
        advice = self._advice
        if advice is None and time.monotonic() - self._advised_at > BETWEEN_ADVICE:
            self._advice = self._session.camera.study(
                lambda recogniser: advise(picture, recogniser.read(picture))
            )
        if advice is None or not advice.done():
            return None
        self._advice, self._advised_at = None, time.monotonic()
        return asdict(advice.result())

    def pile(self, name: str) -> bytes | None:
        """A JPEG of one pile and nothing else, while the game is watched."""
        import cv2

        camera = self._session.camera
        picture, piles = camera.picture, camera.piles
        place = {"draw": piles.draw, "discard": piles.discard}.get(name)
        if not camera.watching or picture is None or place is None:
            return None
        crop = around(picture, place)
        if not crop.size:
            return None
        scale = PILE_PIXELS / max(crop.shape)
        return cv2.imencode(".jpg", cv2.resize(crop, None, fx=scale, fy=scale))[1].tobytes()
