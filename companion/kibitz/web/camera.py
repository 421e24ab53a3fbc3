"""A browser's camera as a source of frames. They are held in memory, one at a time, and never stored."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from io import BytesIO
from typing import TYPE_CHECKING

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.web import limits
from kibitz_vision.observations import CameraState, CameraStatus

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image
    from kibitz_vision.sources import Frame

SILENCE = 2.5
"""Seconds without a frame before the camera is reported lost."""


def decode_frame(jpeg: bytes) -> "Image":
    """The picture in a JPEG, whose size is checked before it is decoded. Raises `KibitzError`."""
    from PIL.JpegImagePlugin import JpegImageFile

    from kibitz_vision.sources.frames import decode

    try:
        size = JpegImageFile(BytesIO(jpeg)).size
    except (OSError, SyntaxError, ValueError) as error:
        raise KibitzError("the frame is not a JPEG") from error
    if not 32 <= min(size) <= max(size) <= limits.FRAME_SIDE:
        raise KibitzError(f"a frame's sides must be from 32 to {limits.FRAME_SIDE} pixels")
    if (picture := decode(jpeg)) is None:
        raise KibitzError("the frame is damaged")
    return picture


class PhoneSource:
    """Frames on the phone's own clock, so that a delay on the Wi-Fi does not distort a movement."""

    live = True

    def __init__(self) -> None:
        self.closed = False
        self._news = threading.Condition()
        self._waiting: tuple[Image, float, Future[None]] | None = None

    def offer(self, picture: "Image", taken_at: float) -> "Future[None]":
        """The future is done when the frame has been read or dropped. The phone sends no other till then."""
        read: Future[None] = Future()
        read.set_running_or_notify_cancel()
        with self._news:
            self._drop()
            self._waiting = picture, taken_at, read
            if self.closed:
                self._drop()
            self._news.notify_all()
        return read

    def _drop(self) -> None:
        if self._waiting:
            self._waiting[2].set_result(None)
        self._waiting = None

    def __iter__(self) -> "Iterator[Frame | CameraStatus]":
        from kibitz_vision.sources import Frame

        state: CameraState | None = None
        moment, last_taken, last_read = 0.0, 0.0, time.monotonic()
        while True:
            with self._news:
                self._news.wait_for(lambda: self._waiting or self.closed, SILENCE)
                waiting = self._waiting
                self._drop()
            elapsed = time.monotonic() - last_read
            if self.closed:
                return
            if waiting is None:
                if state is not CameraState.LOST:
                    state = CameraState.LOST
                    yield CameraStatus(moment + elapsed, state, _("the phone sends no picture"))
                continue
            picture, taken_at, _read = waiting
            # A phone's clock stands still while it sleeps, and starts again when the page is reloaded.
            steady = state is CameraState.WORKING and 0 < taken_at - last_taken <= SILENCE
            moment += taken_at - last_taken if steady else elapsed
            last_taken, last_read = taken_at, last_read + elapsed
            if state is not CameraState.WORKING:
                state = CameraState.WORKING
                yield CameraStatus(moment, state)
            yield Frame(picture, moment)

    def close(self) -> None:
        with self._news:
            self.closed = True
            self._drop()
            self._news.notify_all()
