"""A live camera: its latest frame, a watchdog, and reconnection."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from typing import Protocol, runtime_checkable

import cv2
import numpy as np

from kibitz_vision.errors import VisionError
from kibitz_vision.i18n import _
from kibitz_vision.observations import CameraState, CameraStatus
from kibitz_vision.pixels import Image
from kibitz_vision.sources.frames import Frame

SILENCE = 1.5
"""Seconds without a new picture before the camera is reported."""
RETRY = 0.5
LET_GO = 6.0
"""Seconds that `close` waits for a device which cannot be interrupted to time out."""
# Some cameras smooth a still table into identical frames, so a freeze gets longer before it is cut off.
FROZEN_RECONNECT = 10.0
BUSY_STEP, IDLE_STEP, IDLE_AFTER = 0.04, 0.19, 1.5
"""Seconds between decoded pictures: as a rule, and once nothing has moved for a while. Decoding is most
of what a still table costs, and an arm takes longer than the idle step to reach a pile."""
MOVED, FEWEST_MOVED = 20, 0.001
"""Grey levels by which a sampled pixel must change, and the share of them that makes a movement."""


class Device(Protocol):
    def read(self) -> Image:
        """Waits for the next picture, or raises `VisionError`."""

    def close(self) -> None: ...


@runtime_checkable
class SkippingDevice(Device, Protocol):
    def read_after(self, moment: float) -> Image:
        """Like `read`, but leaves undecoded whatever comes before that `time.monotonic`."""


@runtime_checkable
class InterruptibleDevice(Device, Protocol):
    def interrupt(self) -> None:
        """From any thread, makes a waiting `read` and every later one fail at once."""


class LiveSource:
    """Reads on its own thread and keeps only the latest frame, so a slow reader never falls behind.

    `connect` is called at once, and again whenever the device fails.
    """

    live = True

    def __init__(self, name: str, connect: Callable[[], Device], silence: float = SILENCE) -> None:
        self._name, self._connect, self._silence = name, connect, silence
        self.thrifty = True
        """Whether pictures that would add nothing are left undecoded."""
        self.step = BUSY_STEP
        """The seconds between pictures that their reader needs, while anything moves."""
        self.cut_short = ""
        """Why `until_lost` gave up, if it has."""
        self._device: Device | None = connect()
        self._suspended = ""
        self._opened = time.monotonic()
        self._news = threading.Condition()
        self._closed = threading.Event()
        self._latest: Frame | None = None
        self._sample: Image | None = None
        self._changed_at = 0.0
        self._problem = ""
        self._reader = threading.Thread(target=self._keep_reading, name="camera", daemon=True)
        self._reader.start()

    def __iter__(self) -> Iterator[Frame | CameraStatus]:
        return self.until_lost(math.inf)

    def until_lost(self, patience: float) -> Iterator[Frame | CameraStatus]:
        """Ends when no frame has come for `patience` seconds."""
        state: CameraState | None = None
        given: Frame | None = None
        while not self._closed.is_set():
            with self._news:
                if self._latest is given:
                    self._news.wait(self._silence / 8)
                frame, status = self._latest, self._status()
            if status.state != state and (frame is not None or status.state != CameraState.WORKING):
                state = status.state
                yield status
            if frame is not None and frame is not given:
                given = frame
                yield frame
            elif status.time - (frame.time if frame else 0.0) > patience:
                self.cut_short = f"{self._name} was lost for good: {status.reason or 'it sends no picture'}"
                return

    def suspend(self, reason: str) -> None:
        """Lets go of the device until `resume`, and meanwhile reports it as lost for that reason."""
        self._suspended = reason
        self._interrupt()

    def resume(self) -> None:
        self._suspended = ""

    def close(self) -> None:
        """Returns once the device has been let go."""
        self._closed.set()
        self._interrupt()
        self._reader.join(LET_GO)

    def _interrupt(self) -> None:
        with self._news:
            self._news.notify_all()
            if isinstance(self._device, InterruptibleDevice):
                self._device.interrupt()

    def _now(self) -> float:
        return time.monotonic() - self._opened

    def _status(self) -> CameraStatus:
        now = self._now()
        if now - (self._latest.time if self._latest else 0.0) > self._silence:
            reason = self._suspended or self._problem or _("the camera sends no picture")
            return CameraStatus(now, CameraState.LOST, reason)
        if now - self._changed_at > self._silence and self._latest and self._latest.time > self._changed_at:
            return CameraStatus(now, CameraState.FROZEN, _("the camera keeps sending the same picture"))
        return CameraStatus(now, CameraState.WORKING)

    def _keep_reading(self) -> None:
        while True:
            try:
                if not self._suspended:
                    self._device = self._device or self._connect()
                    self._read(self._device)
            except (VisionError, cv2.error) as error:
                self._problem = str(error).strip()
            finally:
                with self._news:
                    device, self._device = self._device, None
                if device is not None:
                    device.close()
            if self._closed.wait(RETRY):
                return

    def _read(self, device: Device) -> None:
        connected = moved_at = self._now()
        due = 0.0
        while not (self._closed.is_set() or self._suspended):
            if self._now() - max(connected, self._changed_at) > FROZEN_RECONNECT:
                return
            image = device.read_after(due) if isinstance(device, SkippingDevice) else device.read()
            frame, change = Frame(image, self._now()), self._change(image)
            if not due or np.count_nonzero(change > MOVED) > FEWEST_MOVED * change.size:
                moved_at = frame.time
            step = IDLE_STEP if frame.time - moved_at > IDLE_AFTER else self.step
            due = self._opened + frame.time + (step if self.thrifty else 0)
            with self._news:
                if change.any():
                    self._changed_at = frame.time
                self._latest, self._problem = frame, ""
                self._news.notify_all()

    def _change(self, image: Image) -> Image:
        """How far a sample of its pixels is from the picture before. A first picture is all change."""
        size = max(1, image.shape[1] // 7), max(1, image.shape[0] // 7)
        before, self._sample = self._sample, cv2.resize(image, size, interpolation=cv2.INTER_NEAREST)
        if before is None or before.shape != self._sample.shape:
            return np.full_like(self._sample, 255)
        return cv2.absdiff(self._sample, before)
