"""`kibitz read`: names the cards in photos."""

import argparse
import json
import sys
from itertools import count
from pathlib import Path

import cv2

from kibitz.errors import KibitzError
from kibitz.files import write_new
from kibitz.rules.editions import load_edition
from kibitz.teaching.decks import deck_to_read_with
from kibitz.teaching.lessons import cards_of
from kibitz_vision.errors import VisionError
from kibitz_vision.pixels import Image
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.annotate import annotated
from kibitz_vision.recognition.card_set import CLASSIC, CardSet
from kibitz_vision.sightings import Reading
from kibitz_vision.sources.photos import open_photo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", metavar="IMAGE")
    parser.add_argument("--deck", metavar="NAME", help="also know the cards of this taught deck")
    add_edition(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line, an image each")
    parser.add_argument(
        "--annotate", type=Path, metavar="DIR", help="save each photo there with its cards outlined"
    )


def add_edition(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--edition", metavar="E", help="name only this edition's cards, such as flip's; any other is unknown"
    )


def card_set(edition: str | None) -> CardSet:
    return CLASSIC if edition is None else CardSet(cards_of(load_edition(edition)), closed=True)


def run(args: argparse.Namespace) -> int:
    cards, status = card_set(args.edition), 0
    recogniser = Recogniser(deck_to_read_with(args.deck) if args.deck else None, cards)
    for name in args.images:
        try:
            photo = open_photo(Path(name))
        except VisionError as error:
            print(f"kibitz: {error}", file=sys.stderr)
            status = 2
            continue
        reading = recogniser.read(photo.image)
        print(
            json.dumps({"file": name, **reading.scaled(photo.scale).as_json()})
            if args.json
            else _as_table(name, reading)
        )
        if args.annotate:
            _save(annotated(photo.image, reading), args.annotate, Path(name).stem)
    return status


def _as_table(name: str, reading: Reading) -> str:
    lines = [name + (" (mirrored)" if reading.mirrored else "")]
    for card in reading.cards:
        doubts = ", ".join(f"{other} {chance:.2f}" for other, chance in card.runners_up if chance >= 0.01)
        notes = ("top" if card == reading.top else "   ") + (f"  or {doubts}" if doubts else "")
        lines.append(f"  {card.card:<20} {card.confidence:.2f}  {notes}".rstrip())
    return "\n".join(lines if reading.cards else [*lines, "  no cards"])


def _save(picture: Image, folder: Path, stem: str) -> None:
    """Saves the annotated photo, never over an existing file, which might be the photo itself."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / (f"{stem}.{number}.jpg" if number > 1 else f"{stem}.jpg") for number in count(1))
        write_new(
            next(path for path in paths if not path.exists()), cv2.imencode(".jpg", picture)[1].tobytes()
        )
    except OSError as error:
        raise KibitzError(f"cannot save pictures in {folder}: {error.strerror}") from error
