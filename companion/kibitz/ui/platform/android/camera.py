"""The device's own cameras, as upright and unmirrored pictures.

This uses `android.hardware.Camera`. Camera2 and CameraX call back through abstract classes, which pyjnius
cannot extend, and Kivy's camera widget needs the screen's thread and knows nothing of rotation.
"""

import math
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any

from jnius import JavaException, PythonJavaClass, autoclass, java_method

from kibitz.i18n import N_, _
from kibitz_vision.errors import VisionError

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image
    from kibitz_vision.sources import Source

Camera = autoclass("android.hardware.Camera")
CameraInfo = autoclass("android.hardware.Camera$CameraInfo")
SurfaceTexture = autoclass("android.graphics.SurfaceTexture")

TITLES = {"front": N_("Front camera"), "back": N_("Back camera")}
"""By the source's name, which is stored with a game."""
PERMISSION, GRANTED = "android.permission.CAMERA", 0
REFUSED = N_("Kibitz may not use the camera: allow it in Settings, under Apps, Kibitz, Permissions")
AWAY = N_("the camera rests while Kibitz is in the background")
MISSING = {"front": N_("this device has no front camera"), "back": N_("this device has no back camera")}
WIDTH, HEIGHT, FPS = 1280, 960, 15
TIMEOUT = 4.0
NEW_VISIT = 5.0
"""The camera is tried every second while it is wanted, so a gap this long means it was chosen anew."""


@dataclass(frozen=True, slots=True)
class Lens:
    number: int
    front: bool
    mounting: int
    """Degrees clockwise that make its picture upright while the screen is not turned."""

    def quarter_turns(self, screen: int) -> int:
        """How many clockwise quarter turns make the picture upright at this `Display.getRotation()`."""
        return (self.mounting // 90 + (screen if self.front else -screen)) % 4


class _Listener(PythonJavaClass):
    __javainterfaces__ = ("android/hardware/Camera$PreviewCallback",)

    def __init__(self, arrived: Callable[[Any], None]) -> None:
        super().__init__()
        self._arrived = arrived

    @java_method("([BLandroid/hardware/Camera;)V")  # type: ignore[untyped-decorator]
    def onPreviewFrame(self, data: Any, _camera: Any) -> None:
        """Copies a frame, and no more, since it runs on Android's main thread."""
        if data is not None:
            self._arrived(data)


class Cameras:
    """Holds one camera at a time, which is all that most devices allow, and none in the background."""

    def __init__(self, activity: Any) -> None:
        self._activity = activity
        self._display = activity.getWindowManager().getDefaultDisplay()
        # One for the app's whole life: Java would crash on calling a listener that Python had freed.
        self._listener = _Listener(self._arrived)
        self._lock = threading.Lock()
        self._preview: CameraPreview | None = None
        self._away = False
        self._refused_at = -math.inf

    def lenses(self) -> dict[str, Lens]:
        """The first camera on each side of the device, which is its main one."""
        found: dict[str, Lens] = {}
        for number in range(Camera.getNumberOfCameras()):
            info = CameraInfo()
            with suppress(JavaException):
                Camera.getCameraInfo(number, info)
                front = info.facing == CameraInfo.CAMERA_FACING_FRONT
                found.setdefault("front" if front else "back", Lens(number, front, info.orientation))
        return found

    def open(self, side: str) -> "Source":
        from kibitz_vision.sources import LiveSource

        return LiveSource(f"the {side} camera", partial(self.connect, side))

    def connect(self, side: str) -> "CameraPreview":
        with self._lock:
            self._need_permission()
            if self._away:
                raise VisionError(_(AWAY))
            if (lens := self.lenses().get(side)) is None:
                raise VisionError(_(MISSING[side]))
            self._let_go()
            try:
                self._preview = CameraPreview(lens, self._display, self._listener)
            except JavaException as error:
                raise VisionError(_("cannot open the camera: another app may be using it")) from error
            return self._preview

    def suspend(self) -> None:
        with self._lock:
            self._away = True
            self._let_go(_(AWAY))

    def wake(self) -> None:
        """Lets a source that is still trying to connect open the camera again."""
        self._away = False

    def _need_permission(self) -> None:
        """Asks once each time the camera is chosen. The next attempt finds the answer."""
        if self._activity.checkSelfPermission(PERMISSION) == GRANTED:
            return
        if monotonic() - self._refused_at > NEW_VISIT:
            if self._away:
                raise VisionError(_(AWAY))
            self._activity.requestPermissions([PERMISSION], 1)
        self._refused_at = monotonic()
        raise VisionError(_(REFUSED))

    def _let_go(self, why: str = "another camera was chosen") -> None:
        if self._preview:
            self._preview.close(why)
            self._preview = None

    def _arrived(self, data: Any) -> None:
        if (preview := self._preview) and monotonic() >= preview.due:
            preview.offer(data.tostring())


class CameraPreview:
    """One open camera: a `Device` for a live source."""

    def __init__(self, lens: Lens, display: Any, listener: _Listener) -> None:
        self._lens, self._display = lens, display
        self._frames: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closing = threading.Lock()
        self._why_closed = ""
        self.due = 0.0
        """Frames that come before this `monotonic` time are neither copied nor converted."""
        self._camera = Camera.open(lens.number)
        # Nothing is drawn there, but no frames come without it, and they stop if it is collected.
        self._texture = SurfaceTexture(0)
        try:
            self._width, self._height = _configure(self._camera)
            self._camera.setPreviewTexture(self._texture)
            self._camera.setPreviewCallback(listener)
            self._camera.startPreview()
        except JavaException:
            self.close()
            raise

    def offer(self, nv21: bytes) -> None:
        """Replaces a frame that was not read. One of another size is the last of the camera before."""
        if len(nv21) == self._width * self._height * 3 // 2:
            with suppress(queue.Empty):
                self._frames.get_nowait()
            self._frames.put(nv21)

    def read_after(self, moment: float) -> "Image":
        self.due = moment
        return self.read()

    def read(self) -> "Image":
        import cv2  # slow to load, so not before the first screen is up
        import numpy as np

        try:
            nv21 = b"" if self._why_closed else self._frames.get(timeout=TIMEOUT)
        except queue.Empty:
            raise VisionError(_("the camera sends no picture")) from None
        if self._why_closed:
            raise VisionError(self._why_closed)
        # Android mirrors the front camera only on the screen, never in these bytes.
        image = cv2.cvtColor(np.frombuffer(nv21, np.uint8).reshape(-1, self._width), cv2.COLOR_YUV2BGR_NV21)
        turns = self._lens.quarter_turns(self._display.getRotation())
        ways = cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE
        return cv2.rotate(image, ways[turns - 1]) if turns else image

    def interrupt(self) -> None:
        self.close()

    def close(self, why: str = "the camera was closed") -> None:
        with self._closing:
            if self._why_closed:
                return
            self._why_closed = why
            self._frames.put(b"")  # wakes the reader
            # The listener goes first, or a frame on its way would use the released camera and crash the app.
            with suppress(JavaException):
                self._camera.setPreviewCallback(None)
                self._camera.stopPreview()
            self._camera.release()
            self._texture.release()


def _configure(camera: Any) -> tuple[int, int]:
    """Returns the picture's size. Each wish is made alone, since a device may refuse one that it lists."""
    for wish in _choose_size, _choose_rate, _choose_focus:
        with suppress(JavaException):
            parameters = camera.getParameters()
            wish(parameters)
            camera.setParameters(parameters)
    size = camera.getParameters().getPreviewSize()
    return size.width, size.height


def _choose_size(parameters: Any) -> None:
    """The preview size to use: by width, which gives a card its pixels, and then nearest to 4:3."""
    sizes = [(size.width, size.height) for size in parameters.getSupportedPreviewSizes()]
    parameters.setPreviewSize(*min(sizes, key=lambda size: (abs(size[0] - WIDTH), abs(size[1] - HEIGHT))))


def _choose_rate(parameters: Any) -> None:
    """The frame rate to use: one that cannot sink in dim light, and no higher, to save the battery."""
    wanted = FPS * 1000
    if ranges := parameters.getSupportedPreviewFpsRange():
        parameters.setPreviewFpsRange(*min(ranges, key=lambda span: (max(0, wanted - span[0]), span[1])))


def _choose_focus(parameters: Any) -> None:
    offered = list(parameters.getSupportedFocusModes() or ())
    for mode in "continuous-video", "continuous-picture":  # the first hunts less when a hand passes
        if mode in offered:
            parameters.setFocusMode(mode)
            return
