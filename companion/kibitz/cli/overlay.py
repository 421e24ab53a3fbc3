"""The film that `kibitz watch --overlay` writes."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import cv2

from kibitz import files
from kibitz.errors import KibitzError
from kibitz.follow.uno.follower import UnoFollower
from kibitz.headless import Headless
from kibitz_vision.sources import Frame
from kibitz_vision.tracking.overlay import draw_overlay

FPS = 12
_CODECS = {".mp4": "mp4v", ".avi": "MJPG"}
_LINES_SHOWN = 4


class OverlayFilm:
    """A video of the frames with the tracker's findings drawn on them.

    Plays at the pace of the frames' clock. Raises `KibitzError` at once for a path that will not do.
    """

    def __init__(self, path: Path, inputs: Iterable[str | Path]) -> None:
        if path.suffix.lower() not in _CODECS:
            raise KibitzError(f"cannot write {path}: an overlay's name must end in {' or '.join(_CODECS)}")
        files.refuse_to_overwrite(path, inputs)
        self._path, self._open = path, ExitStack()
        self._writer: cv2.VideoWriter | None = None
        self._size, self._written = (0, 0), 0

    def add(self, frame: Frame, game: Headless) -> None:
        if self._writer is None:
            self._size, self._written = (frame.image.shape[1], frame.image.shape[0]), int(frame.time * FPS)
            self._writer = self._start()
        follower, way = game.match.follower, -1 if game.watcher.mirrored else 1
        seats = follower.seats if isinstance(follower, UnoFollower) else {}
        lines = [entry.logged() for entry in game.match.entries[-_LINES_SHOWN:]]
        image = draw_overlay(
            frame, game.watcher.tracker, {name: way * at for name, at in seats.items()}, lines
        )
        while self._written <= frame.time * FPS:
            self._writer.write(cv2.resize(image, self._size))
            self._written += 1

    def close(self) -> None:
        self._open.close()

    def _start(self) -> cv2.VideoWriter:
        files.keep_old(self._path)
        codec = cv2.VideoWriter.fourcc(*_CODECS[self._path.suffix.lower()])
        writer = cv2.VideoWriter(str(self._path), codec, FPS, self._size)
        if not writer.isOpened():
            raise KibitzError(f"cannot write {self._path}: its folder is missing, or may not be written to")
        self._open.callback(writer.release)
        return writer
