"""Videos and folders of images, read as fast as they are asked for or at their own pace."""

import re
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

from kibitz_vision.errors import VisionError
from kibitz_vision.observations import CameraStatus
from kibitz_vision.sources.frames import Frame, Source, check_size, decode
from kibitz_vision.sources.photos import SUFFIXES

FOLDER_FPS = 12.0
LENGTH_SLACK, LENGTH_SHARE = 0.5, 0.03
"""By how many seconds, and what share, a whole video may fall short of the length that it states: some
formats count their sound, or frames that were trimmed off."""


class Video:
    live = False

    def __init__(self, path: Path) -> None:
        self._path = path
        self._closed = False
        self._capture = cv2.VideoCapture(str(path.resolve()))
        self.cut_short = ""
        width, height = map(self._capture.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        check_size(width, height, path)
        readable, self._first = self._capture.read()
        # FFmpeg would happily draw a text file as a video of its letters.
        if not readable or path.suffix.lower() == ".txt":
            raise VisionError(f"cannot read {path}: it is damaged, or not a video")
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self._step = 1 / (fps if 0 < fps < 1000 else FOLDER_FPS)
        self.seconds = max(0.0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT) * self._step)

    def __iter__(self) -> Iterator[Frame | CameraStatus]:
        capture = self._capture
        image, now, readable = self._first, 0.0, True
        count = 0
        try:
            while readable and not self._closed:
                yield Frame(image, now)
                count += 1
                readable, image = capture.read()
                # Phones film at a varying rate, so the frame's own stamp comes first.
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                now = stamp if stamp > now else now + self._step
        finally:
            capture.release()
        reached = max(now, count * self._step)
        if not readable and self.seconds - reached > max(LENGTH_SLACK, LENGTH_SHARE * self.seconds):
            self.cut_short = f"the recording breaks off at {clock(reached)} of {clock(self.seconds)}"

    def close(self) -> None:
        self._closed = True


def clock(seconds: float) -> str:
    """A time as minutes and seconds: `2:05`."""
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


class Folder:
    """Images in the natural order of their names (2 before 10). A damaged one is a dropped frame."""

    live = False

    def __init__(self, folder: Path, fps: float = FOLDER_FPS) -> None:
        self._folder, self._fps, self._closed = folder, fps, False
        images = (p for p in folder.iterdir() if p.suffix.lower() in SUFFIXES and p.name[0] != ".")
        self._paths = sorted(images, key=_natural)
        if not self._paths:
            raise VisionError(f"there are no images in {folder}")
        self.seconds = len(self._paths) / fps
        self.cut_short = ""

    def __iter__(self) -> Iterator[Frame | CameraStatus]:
        unread: list[Path] = []
        for number, path in enumerate(self._paths):
            if self._closed:
                return
            try:
                image = decode(path.read_bytes(), path)
            except OSError:
                image = None
            if image is None:
                unread.append(path)
            else:
                yield Frame(image, number / self._fps)
        if unread == self._paths:
            raise VisionError(f"none of the images in {self._folder} can be read")
        if len(unread) / self._fps > max(LENGTH_SLACK, LENGTH_SHARE * self.seconds):
            self.cut_short = f"{len(unread)} of {len(self._paths)} images cannot be read, such as {unread[0]}"

    def close(self) -> None:
        self._closed = True


def _natural(path: Path) -> list[str]:
    return [part.zfill(24) if part.isdecimal() else part for part in re.split(r"(\d+)", path.name.lower())]


def read_ahead(recording: Source) -> Iterator[Frame | CameraStatus]:
    """The same frames, each decoded on another core while the one before is being watched."""
    frames = iter(recording)
    with ThreadPoolExecutor(1) as decoder:
        coming = decoder.submit(next, frames, None)
        while (item := coming.result()) is not None:
            coming = decoder.submit(next, frames, None)
            yield item


class Paced:
    """Plays a recording in real time, or `speed` times as fast. It waits for a slow reader."""

    live = False

    def __init__(self, recording: Source, speed: float = 1.0) -> None:
        self._recording, self._speed = recording, speed
        self._closed = threading.Event()

    def __iter__(self) -> Iterator[Frame | CameraStatus]:
        start = time.monotonic()
        for item in self._recording:
            early = start + item.time / self._speed - time.monotonic()
            if early < -0.25:
                start -= early  # after a pause, go on from here rather than race to catch up
            if self._closed.wait(max(0.0, early)):
                return
            yield item

    def close(self) -> None:
        self._closed.set()
        self._recording.close()
