"""A frame, and what every source of frames offers."""

import io
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import cv2
import numpy as np
from PIL import Image as Pillow

from kibitz_vision.errors import VisionError
from kibitz_vision.observations import CameraStatus
from kibitz_vision.pixels import Image

MOST_PIXELS = 52_000_000
"""In one frame: a phone's largest usual photo fits. Several frames are in memory at once."""

warnings.filterwarnings("ignore", category=Pillow.DecompressionBombWarning)  # ours is the lower limit


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    image: Image
    """Shared between threads: never draw on it."""
    time: float
    """Seconds since the source was opened, or into the recording."""


class Source(Protocol):
    @property
    def live(self) -> bool:
        """Whether frames keep coming when nobody reads them."""

    def __iter__(self) -> Iterator[Frame | CameraStatus]:
        """Frames in time order, and a status whenever a live camera fails or recovers."""

    def close(self) -> None:
        """Ends the iteration. Any thread may call it."""


@runtime_checkable
class Recording(Source, Protocol):
    @property
    def seconds(self) -> float:
        """How long it says it is, or 0 if it does not say."""


@runtime_checkable
class Fallible(Protocol):
    """A source that can end before it should."""

    @property
    def cut_short(self) -> str:
        """Once its frames have ended, why some are missing; empty if none are."""


def check_size(width: float, height: float, name: object) -> None:
    """Raises `VisionError` for a frame of more than `MOST_PIXELS`."""
    if width * height > MOST_PIXELS:
        raise _too_large(name)


def decode(data: bytes, name: object = "the stream") -> Image | None:
    """The picture in an image file's bytes, or None if they are damaged. Checks its size first."""
    try:
        with Pillow.open(io.BytesIO(data)) as picture:
            check_size(*picture.size, name)
            if picture.format in ("HEIF", "AVIF"):  # which OpenCV cannot read
                return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)
        return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except Pillow.DecompressionBombError as error:
        raise _too_large(name) from error
    except (OSError, ValueError, cv2.error):
        return None


def _too_large(name: object) -> VisionError:
    return VisionError(f"{name}: a frame has more than {MOST_PIXELS // 10**6} megapixels")
