"""`kibitz teach`: learns a deck from photos named after their cards."""

import argparse
import re
import sys
from difflib import get_close_matches
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.files import drafted, keep_old, refuse_to_overwrite
from kibitz.rules.cards import is_card_name
from kibitz.teaching.decks import SUFFIX, deck_path, keep_deck, open_deck, stored_deck
from kibitz.teaching.lessons import with_named
from kibitz_vision.decks.deck import DamagedDeckError, Taught, TaughtDeck, cut_out, load_deck, save_deck
from kibitz_vision.decks.faults import faults
from kibitz_vision.errors import VisionError
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.card_set import NAMES
from kibitz_vision.recognition.classes import COLOURED, COLOURS
from kibitz_vision.recognition.labelled import card_name, label_of, photos_in
from kibitz_vision.sources.photos import open_photo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the deck; teaching it again adds to it")
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="FOLDER",
        help=f"photos such as red-5.jpg and red-5.2.jpg, or a {SUFFIX} file",
    )
    parser.add_argument(
        "--forget", action="append", default=[], metavar="CARD", help="unlearn that card first"
    )
    parser.add_argument(
        "--export", type=Path, metavar="FILE", help=f"save a copy of the deck as FILE{SUFFIX}"
    )


def run(args: argparse.Namespace) -> int:
    deck = before = _to_teach(args.name) if args.folder else open_deck(args.name)
    for card in map(card_name, args.forget):
        if card not in deck.cards:
            raise KibitzError(f"the deck {deck.name} has no {card} to forget")
        deck = deck.unlearn(*(taught.id for taught in deck.pictures if taught.card == card))
    status = 0
    if args.folder and args.folder.suffix.lower() == SUFFIX:
        deck = deck.learn(*load_deck(args.folder).pictures)
    elif args.folder:
        pictures, status = _pictures(args.folder)
        deck = with_named(deck, pictures)
    if deck != before:
        keep_deck(deck)
    for fault in faults(deck):
        print(fault.message)
    print(f"{deck.name}: {len(deck.cards)} cards, {len(deck.pictures)} pictures")
    if args.export:
        path = args.export if args.export.suffix.lower() == SUFFIX else Path(f"{args.export}{SUFFIX}")
        refuse_to_overwrite(path, [deck_path(deck.name), args.name, *filter(None, [args.folder])])
        if kept := keep_old(path):
            print(f"What was in {path} is kept as {kept}")
        with drafted(path, make_folder=True) as draft:
            save_deck(deck, draft)
        print(f"Exported to {path}")
    return status


def _to_teach(name: str) -> TaughtDeck:
    try:
        return stored_deck(name)
    except DamagedDeckError as error:
        print(f"kibitz: {error}; it is taught afresh, and the old file is kept beside it", file=sys.stderr)
        return TaughtDeck(name.strip())


def _pictures(folder: Path) -> tuple[list[Taught], int]:
    paths = photos_in(folder)
    if not paths:
        raise KibitzError(f"{folder}: no photos there")
    recogniser, pictures = Recogniser(), []
    for done, path in enumerate(paths):
        if sys.stderr.isatty():
            print(f"{done} of {len(paths)}", end="\r", file=sys.stderr)
        try:
            pictures.append(_picture(recogniser, path))
        except VisionError as error:
            print(f"kibitz: {error}", file=sys.stderr)
    return pictures, 0 if len(pictures) == len(paths) else 2


def _name_of(path: Path) -> str:
    """The card that a photo is named after. Refuses a camera's own name, and a misspelt colour."""
    name = card_name(label_of(path))
    colour, _, value = name.partition("-")
    if (re.search(r"\d{3}", name) and not is_card_name(name)) or not re.search(r"[^\W\d]", name):
        raise VisionError(f"{path}: name the photo after its card, like red-5.jpg or wild-dare.jpg")
    if value in COLOURED and not is_card_name(name) and (near := get_close_matches(colour, COLOURS, 1, 0.5)):
        raise VisionError(f"{path}: {colour!r} is not a colour: did you mean {near[0]}-{value}?")
    if name not in NAMES and (near := get_close_matches(name, NAMES, 1, 0.88)):
        print(f"{path.name} is taught as {name}: did you mean {near[0]}?")
    elif name not in NAMES and not is_card_name(name):
        print(f"{path.name} is taught as {name}, but no game has such a card: begin with its colour or wild.")
    return name


def _picture(recogniser: Recogniser, path: Path) -> Taught:
    name, image = _name_of(path), open_photo(path).image
    card = recogniser.outline(image)
    if card is None:
        raise VisionError(f"{path}: no card found: photograph it alone, with all four corners showing")
    try:
        return cut_out(image, card, name)
    except VisionError as error:
        raise VisionError(f"{path}: {error}") from error
