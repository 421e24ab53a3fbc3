"""Folders of photos whose cards are known, and how a reading scores against them."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from kibitz_vision.errors import VisionError
from kibitz_vision.recognition.card_set import NAMES
from kibitz_vision.sightings import UNKNOWN, Reading
from kibitz_vision.sources.photos import SUFFIXES
from kibitz_vision.text import decoded

LABELS = "labels.csv"
_LARGEST_LABELS = 10_000_000
_COLOUR = re.compile(r"^(red|yellow|green|blue|purple)-")
_KNOWN = {*NAMES, *(_COLOUR.sub("*-", name) for name in NAMES)} - {UNKNOWN}


@dataclass(frozen=True)
class Labelled:
    path: Path
    cards: tuple[str, ...]
    kind: str
    """In a `pile` only the top card is labelled. Any other kind lists every card."""


@dataclass(frozen=True)
class Accuracy:
    right: int
    missed: tuple[str, ...]
    wrong: tuple[str, ...]
    extra: int
    """Cards reported beyond the number that are there, named or not."""

    @property
    def exact(self) -> bool:
        return not (self.missed or self.wrong or self.extra)


def score(photo: Labelled, reading: Reading) -> Accuracy:
    seen = [card.card for card in reading.cards]
    extra = max(0, len(seen) - len(photo.cards)) if photo.cards and photo.kind != "pile" else 0
    if photo.kind in ("pile", "single") and photo.cards != ("back",):
        seen = [reading.top.card] if reading.top else []
    if any(card.startswith("*") for card in photo.cards):
        seen = [_COLOUR.sub("*-", card) for card in seen]
    named, truth = Counter(card for card in seen if card != UNKNOWN), Counter(photo.cards)
    missed, wrong = tuple((truth - named).elements()), tuple((named - truth).elements())
    return Accuracy((named & truth).total(), missed, wrong, extra)


def labelled_photos(folder: Path) -> list[Labelled]:
    """Every photo in and under the folder, labelled by a labels.csv or else by its own name."""
    paths = photos_in(folder)
    listed = {photo.path: photo for table in sorted(folder.rglob(LABELS)) for photo in _from_table(table)}
    return [*listed.values(), *(_from_name(path) for path in paths if path not in listed)]


def photos_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise VisionError(f"{folder}: no such folder")
    paths = sorted(folder.rglob("*"))
    return [path for path in paths if path.suffix.lower() in SUFFIXES and not path.name.startswith(".")]


def label_of(path: Path) -> str:
    """The file's name without what makes it a second photo or a copy."""
    return re.sub(r"(( -)? copy( \d+)?| ?\(\d+\))+$", "", path.name.split(".")[0].lower())


def card_name(text: str) -> str:
    """`Red +2` and `red_draw_two` are both `red-draw-two`."""
    spelt = text.lower().replace("+2", " draw two").replace("+4", " draw four")
    return re.sub(r"[\s_-]+", "-", spelt.strip())


def _from_name(path: Path) -> Labelled:
    label = label_of(path)
    if label == "none":
        return Labelled(path, (), "none")
    if label.startswith("pile-"):
        return Labelled(path, _cards([label.removeprefix("pile-")], str(path)), "pile")
    cards = _cards(re.split(r"\+(?=\s*[a-z])", label), str(path))
    return Labelled(path, cards, "single" if len(cards) == 1 else "spread")


def _cards(words: list[str], where: str) -> tuple[str, ...]:
    cards = tuple(card_name(word) for word in words)
    for card in cards:
        if card not in _KNOWN:
            near = get_close_matches(card, sorted(_KNOWN), 1)
            hint = (
                f"did you mean {near[0]}?" if near else f"name a photo like red-5.jpg, or list it in {LABELS}"
            )
            raise VisionError(f"{where}: {card!r} is not a card: {hint}")
    return cards


def _rows(table: Path) -> list[list[str]]:
    try:
        if table.stat().st_size > _LARGEST_LABELS:
            raise VisionError(f"{table}: larger than {_LARGEST_LABELS // 10**6} MB")
        if (text := decoded(table.read_bytes())) is None:
            raise VisionError(f"{table}: this is not a text file; save it as CSV")
        heading = next((line for line in text.lower().splitlines() if "file" in line and "cards" in line), "")
        delimiter = max(",;\t|", key=heading.count)
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except (OSError, csv.Error) as error:
        raise VisionError(f"{table}: {getattr(error, 'strerror', None) or error}") from error


def _from_table(table: Path) -> list[Labelled]:
    photos, heading = [], None
    for line, row in enumerate(_rows(table), 1):
        if {"file", "cards"} <= {cell.lower() for cell in row}:
            heading = [cell.lower() for cell in row]
        elif heading and any(row) and not row[0].startswith("#"):
            cells = dict(zip(heading, row, strict=False))
            if not cells.get("file") or any(row[len(heading) :]):
                raise VisionError(f"{table}, line {line}: needs a file, and its cards in one cell")
            cards = _cards(cells.get("cards", "").replace(",", " ").split(), f"{table}, line {line}")
            kind = cells.get("kind", "").lower() or {0: "none", 1: "single"}.get(len(cards), "spread")
            photos.append(Labelled(table.parent / cells["file"].replace("\\", "/"), cards, kind))
    if heading is None:
        raise VisionError(f"{table}: no heading with the columns file and cards")
    return photos
