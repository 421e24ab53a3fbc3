"""Where frames come from: a camera, a stream, a video, a film or a folder of images."""

import re
from contextlib import suppress
from pathlib import Path

from kibitz_vision.errors import VisionError
from kibitz_vision.logins import with_escaped_login
from kibitz_vision.sources.devices import Capture, Mjpeg
from kibitz_vision.sources.film import Film, FilmWriter
from kibitz_vision.sources.frames import Fallible, Frame, Recording, Source
from kibitz_vision.sources.live import Device, LiveSource
from kibitz_vision.sources.recordings import FOLDER_FPS, Folder, Paced, Video, read_ahead
from kibitz_vision.sources.streams import NotMjpegError

__all__ = [
    "FOLDER_FPS",
    "Device",
    "Fallible",
    "Film",
    "FilmWriter",
    "Frame",
    "LiveSource",
    "Paced",
    "Recording",
    "Source",
    "open_source",
    "read_ahead",
]

with suppress(ModuleNotFoundError):  # Android has no build of it
    from pillow_heif import register_heif_opener

    register_heif_opener()

BARE_ADDRESS = re.compile(r"(\S+@)?\d{1,3}(\.\d{1,3}){3}:\d{1,5}(/\S*)?")
"""As some camera apps show it, with no `http://`."""


def open_source(name: str | Path, *, fps: float = FOLDER_FPS) -> Source:
    """Opens a camera number, a URL or a path, or raises `VisionError`. `fps` is for a folder of images.

    A camera or stream may take some seconds to answer.
    """
    text = str(name).strip()
    if isinstance(name, str) and text.isdecimal() and len(text) < 4 and not Path(text).exists():
        return LiveSource(f"camera {text}", lambda: Capture(int(text)))
    if isinstance(name, str) and "://" in text:
        return LiveSource("the stream", lambda: _connect(with_escaped_login(text)))
    if isinstance(name, str) and BARE_ADDRESS.fullmatch(text) and not Path(text).exists():
        return open_source(f"http://{text}")
    path = Path(name).expanduser()
    try:
        if path.is_dir():
            return Folder(path, fps)
        with path.open("rb") as file:
            zipped = file.read(2) == b"PK"
    except OSError as error:
        raise VisionError(f"cannot open {path}: {error.strerror or error}") from error
    return Film(path) if zipped else Video(path)


def _connect(url: str) -> Device:
    if url.lower().startswith(("http://", "https://")):
        try:
            return Mjpeg(url)
        except NotMjpegError:
            pass
    return Capture(url)
