"""Opens photos as phones and scanners save them."""

import warnings
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from kibitz_vision.errors import VisionError
from kibitz_vision.pixels import PADDING, Image

MOST_PIXELS = 120_000_000
LONGEST_SIDE = 2000
"""A larger photo is shrunk to between this and twice this, which leaves any card large enough to read."""
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".heic", ".heif")
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF", "HEIF")
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


@dataclass(frozen=True)
class Photo:
    image: Image
    scale: float
    """The file's pixels, once upright, for each pixel of `image`."""


def open_photo(path: Path) -> Photo:
    """The photo upright, in colour and no larger than is of use. Raises `VisionError`."""
    try:
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's own size and EXIF warnings
            head = file.read(12)
            Pillow.init()
            with Pillow.open(file, formats=[name for name in _FORMATS if name in Pillow.OPEN]) as picture:
                return _decode(picture)
    except Pillow.DecompressionBombError as error:
        raise VisionError(f"{path}: the image has more than {MOST_PIXELS // 10**6} megapixels") from error
    except UnidentifiedImageError as error:
        if head[4:8] == b"ftyp" and head[8:] in _HEIF_BRANDS:
            cause = "this HEIC file cannot be read: export it as JPEG"
        else:
            cause = "not a JPEG, HEIC, PNG, WebP, BMP or TIFF image" if head else "the file is empty"
        raise VisionError(f"{path}: {cause}") from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or f"the image is damaged ({error})"
        raise VisionError(f"{path}: {cause}") from error


def _decode(picture: Pillow.Image) -> Photo:
    width, height = picture.size
    if width * height > MOST_PIXELS:
        raise Pillow.DecompressionBombError
    longer = max(width, height)
    if (shrink := longer // LONGEST_SIDE) > 1:
        picture.draft(None, (max(1, width // shrink), max(1, height // shrink)))  # JPEG decodes at that size
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        picture = Pillow.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode != mode:
        picture = picture.convert(mode)
    if (shrink := max(picture.size) // LONGEST_SIDE) > 1:
        picture = picture.reduce(shrink)
    if mode == "RGBA":  # a cut-out card needs something behind its white border
        picture = Pillow.alpha_composite(Pillow.new(mode, picture.size, (*PADDING, 255)), picture)
    image = cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGBA2BGR if mode == "RGBA" else cv2.COLOR_RGB2BGR)
    return Photo(image, longer / max(picture.size))
