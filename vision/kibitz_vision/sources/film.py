"""Kibitz's own film format, which needs no video codec: a zip of JPEG patches with their times.

`film.json` holds `{"version": 1, "frames": [[time, x, y], [time], ...]}`. Frame n with a position pastes
`n.jpg` there onto the frame before; one without repeats it. A patch at a null position is a whole frame.
"""

import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from kibitz_vision.errors import VisionError
from kibitz_vision.observations import CameraStatus
from kibitz_vision.pixels import Image
from kibitz_vision.sources.frames import Frame, decode
from kibitz_vision.zips import read_member

VERSION = 1
INDEX = "film.json"
LARGEST_PICTURE = 64 << 20
LARGEST_INDEX = 16 << 20  # about six hours at 30 frames a second
BLOCK = 16  # JPEG's own block, so that patches leave no seams
NOISE = 5  # grey levels by which a quarter-block's mean may wander and still count as unchanged
DAMAGE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, LookupError, ValueError, TypeError, RuntimeError)


class Film:
    live = False

    def __init__(self, path: Path) -> None:
        self._path, self._closed = path, False
        try:
            with zipfile.ZipFile(path) as archive:
                index = json.loads(read_member(archive, INDEX, LARGEST_INDEX))
            if index["version"] > VERSION:
                raise VisionError(f"{path} was filmed by a newer Kibitz: update to play it")
            self._frames = list(index["frames"])
            self.seconds = float(self._frames[-1][0]) if self._frames else 0.0
        except DAMAGE as error:
            raise VisionError(f"cannot read {path}: it is damaged, or not a film") from error

    def __iter__(self) -> Iterator[Frame | CameraStatus]:
        image: Image = np.zeros((0, 0, 3), np.uint8)
        try:
            with zipfile.ZipFile(self._path) as archive:
                for number, (time, *position) in enumerate(self._frames):
                    if self._closed:
                        return
                    if position or not number:
                        patch = read_member(archive, f"{number}.jpg", LARGEST_PICTURE)
                        image = _pasted(image, decode(patch, self._path), *position)
                    yield Frame(image, float(time))
        except DAMAGE as error:
            raise VisionError(f"cannot read {self._path}: it is damaged") from error

    def close(self) -> None:
        self._closed = True


def _pasted(image: Image, patch: Image | None, x: int | None, y: int | None) -> Image:
    if patch is None:
        raise ValueError("not a picture")
    if x is None or y is None:
        return patch
    image = image.copy()
    image[y : y + patch.shape[0], x : x + patch.shape[1]] = patch
    return image


class FilmWriter:
    """Stores only the part of each frame that has changed. The film is readable once it is closed."""

    def __init__(self, path: Path, quality: int = 85, whole: bool = False) -> None:
        """With `whole`, it stores all of every frame, the camera's noise and flicker included."""
        self._whole = whole
        self._archive = zipfile.ZipFile(path, "w")
        self._quality = quality
        self._frames: list[list[float | None]] = []
        self._shape: tuple[int, ...] = ()
        self._stored: Image = np.zeros(0)

    def add(self, frame: Frame) -> None:
        image, cell = frame.image, BLOCK // 2
        padded = cv2.copyMakeBorder(
            image, 0, -image.shape[0] % BLOCK, 0, -image.shape[1] % BLOCK, cv2.BORDER_REPLICATE
        )
        means = cv2.resize(padded, None, fx=1 / cell, fy=1 / cell, interpolation=cv2.INTER_AREA)
        entry: list[float | None] = [round(frame.time, 4)]
        if self._whole or image.shape != self._shape:
            self._shape, self._stored = image.shape, means
            self._store(image)
            entry += [None, None]
        else:
            changed = cv2.absdiff(means, self._stored).max(axis=2) > NOISE
            x, y, width, height = cv2.boundingRect(changed.astype(np.uint8))
            if width:
                left, top, right, bottom = x & ~1, y & ~1, (x + width + 1) & ~1, (y + height + 1) & ~1
                self._stored[top:bottom, left:right] = means[top:bottom, left:right]
                self._store(image[top * cell : bottom * cell, left * cell : right * cell])
                entry += [left * cell, top * cell]
        self._frames.append(entry)

    def _store(self, patch: Image) -> None:
        options = [cv2.IMWRITE_JPEG_QUALITY, self._quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
        self._write(f"{len(self._frames)}.jpg", cv2.imencode(".jpg", patch, options)[1].tobytes())

    def _write(self, name: str, data: bytes) -> None:
        self._archive.writestr(zipfile.ZipInfo(name), data)  # undated, so the same frames give the same file

    def close(self) -> None:
        index = {"version": VERSION, "frames": self._frames}
        self._write(INDEX, json.dumps(index, separators=(",", ":")).encode())
        self._archive.close()
