"""A taught deck and its file: a zip of rectified pictures with a list of their names.

Nothing that a model computed is stored, so a deck outlives the models that it was taught with.
"""

import errno
import hashlib
import io
import json
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow

from kibitz_vision.errors import VisionError
from kibitz_vision.pixels import Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.sightings import UNKNOWN, Sighting
from kibitz_vision.zips import read_member

FORMAT = 1
PICTURE = 168, 260
MOST_PICTURES = 1000
_LARGEST_PICTURE, _LARGEST_FILE = 200_000, 100_000_000
_IN_PICTURE = (geo.UNIT * PICTURE - 0.5).astype(np.float32)


class DamagedDeckError(VisionError):
    """The file could be read, but holds no sound deck."""


@dataclass(frozen=True)
class Taught:
    """One picture of one card."""

    card: str
    jpeg: bytes
    unasked: bool = False
    """Whether it was learnt from play, with no person naming it."""

    def __post_init__(self) -> None:
        if (
            not re.fullmatch(r"[^\s#\"]{1,80}", self.card)
            or not self.card.isprintable()
            or self.card == UNKNOWN
        ):
            raise VisionError(f"{self.card[:80]!r} cannot be a card's name: write it like red-5 or wild-dare")

    @property
    def id(self) -> str:
        return hashlib.sha256(self.jpeg).hexdigest()[:16]

    @property
    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


def cut_out(image: Image, sighting: Sighting, card: str, mirrored: bool = False) -> Taught:
    """The sighted card's picture under the name `card`. `mirrored` is the reading's."""
    picture = geo.rectify(image, np.array(sighting.outline, np.float32), _IN_PICTURE, PICTURE)
    picture = cv2.flip(picture, 1) if mirrored else picture
    return Taught(card, cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tobytes())


@dataclass(frozen=True)
class TaughtDeck:
    name: str
    pictures: tuple[Taught, ...] = ()

    @property
    def cards(self) -> list[str]:
        return sorted({taught.card for taught in self.pictures})

    def learn(self, *pictures: Taught) -> "TaughtDeck":
        """With these too. A picture taught again takes its new name."""
        merged = {taught.id: taught for taught in (*self.pictures, *pictures)}
        if len(merged) > MOST_PICTURES:
            raise VisionError(f"the deck {self.name} is full ({MOST_PICTURES} pictures): unlearn some first")
        return TaughtDeck(self.name, tuple(merged.values()))

    def unlearn(self, *ids: str) -> "TaughtDeck":
        return TaughtDeck(self.name, tuple(taught for taught in self.pictures if taught.id not in ids))


def save_deck(deck: TaughtDeck, path: Path) -> None:
    """Writes straight to the path, so give it a draft where a file could be lost. Raises `OSError`."""
    listing = [
        {"card": taught.card, "picture": f"{taught.id}.jpg"} | ({"unasked": True} if taught.unasked else {})
        for taught in deck.pictures
    ]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("deck.json", json.dumps({"format": FORMAT, "name": deck.name, "cards": listing}))
        for taught in deck.pictures:
            archive.writestr(f"{taught.id}.jpg", taught.jpeg)


def load_deck(path: Path) -> TaughtDeck:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise VisionError(f"larger than {_LARGEST_FILE // 10**6} MB")
        with zipfile.ZipFile(path) as archive:
            return _unpack(archive)
    except VisionError as error:
        raise VisionError(f"{path}: {error}") from error
    except (
        *(OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError),
        *(ValueError, LookupError, TypeError, Pillow.DecompressionBombError),
    ) as error:
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):  # EINVAL: a wild offset
            raise VisionError(f"{path}: {error.strerror}") from error
        raise DamagedDeckError(f"{path}: not a taught deck, or a damaged one") from error


def _unpack(archive: zipfile.ZipFile) -> TaughtDeck:
    listing = json.loads(read_member(archive, "deck.json", 1_000_000))
    if listing["format"] > FORMAT:
        raise VisionError("saved by a newer Kibitz: update this one to open it")
    if len(listing["cards"]) > MOST_PICTURES:
        raise VisionError(f"more than {MOST_PICTURES} pictures")
    pictures = [
        Taught(entry["card"], read_member(archive, entry["picture"], _LARGEST_PICTURE), "unasked" in entry)
        for entry in listing["cards"]
    ]
    for taught in pictures:
        with Pillow.open(io.BytesIO(taught.jpeg), formats=["JPEG"]) as picture:
            if picture.size != PICTURE:
                raise ValueError(taught.card)
            picture.load()
    if not isinstance(listing["name"], str):
        raise TypeError("name")
    return TaughtDeck(listing["name"]).learn(*pictures)
