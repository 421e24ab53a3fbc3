"""Adds an edition, a taught deck or preferences to those already here, replacing nothing."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kibitz.errors import KibitzError
from kibitz.files import write_new
from kibitz.home import make_folder
from kibitz.i18n import _
from kibitz.rules.cards import hyphenated
from kibitz.rules.editions import BUILT_IN, user_files, user_folder
from kibitz.storage.store import Store
from kibitz.transfer.report import Report
from kibitz_vision.errors import VisionError

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import TaughtDeck

LAST_SETUP = "last"
_NAME_LINE = re.compile(rb"^(\xef\xbb\xbf)?[ \t]*name[ \t]*=.*\n?", re.MULTILINE)


def add_edition(stem: str, content: bytes, report: Report) -> None:
    """Keeps an edition's file. One that differs from ours of the same name gets a number after its name."""
    stem = re.sub(r"[^\w-]+", "-", hyphenated(stem)).strip("-")[:60] or "edition"
    own = user_files()
    nameless = _NAME_LINE.sub(b"", content, 1)  # it then goes by its file's name
    for copy in count(1):
        name = stem if copy == 1 else f"{stem}-{copy}"
        if name in own:
            if _read(own[name]) in (content, nameless):
                return
        elif name not in BUILT_IN:
            break
    make_folder(user_folder())
    write_new(user_folder() / f"{name}.toml", content if copy == 1 else nameless)
    report.editions += 1
    if copy > 1:
        renamed = _("There was another edition called {name}, so this one is called {new_name}.")
        report.warnings.append(renamed.format(name=stem, new_name=name))


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise KibitzError(f"{path}: {error.strerror}") from error


def read_deck(file: Path) -> "TaughtDeck":
    """The taught deck in a file.

    Raises `VisionError` or `KibitzError` unless the file holds a deck that can be kept.
    """
    from kibitz.teaching.decks import deck_path  # these bring in OpenCV
    from kibitz_vision.decks.deck import load_deck

    deck = load_deck(file)
    deck_path(deck.name)
    return deck


def add_deck(theirs: "TaughtDeck", report: Report) -> None:
    """Learns the pictures of a deck that our deck of that name lacks."""
    from kibitz.teaching.decks import keep_deck, stored_deck  # it brings in OpenCV

    try:
        ours = stored_deck(theirs.name)
        known = {taught.id for taught in ours.pictures}
        if new := [taught for taught in theirs.pictures if taught.id not in known]:
            keep_deck(ours.learn(*new))
            report.decks += 1
    except VisionError as error:
        left_out = _("The deck {name} was left out: {reason}")
        report.warnings.append(left_out.format(name=theirs.name, reason=error))


def add_preferences(store: Store, theirs: Mapping[str, Any], report: Report) -> None:
    """Takes the preferences that are not set here, and the items that our lists and tables lack."""
    ours = store.preferences()
    for key, value in theirs.items():
        own = ours.get(key)
        if isinstance(own, list) and isinstance(value, list):
            value = [*own, *(item for item in value if item not in own)]
        elif isinstance(own, dict) and isinstance(value, dict) and key != LAST_SETUP:
            value = {**value, **own}
        elif own is not None:
            if key.startswith("deck:") and value != own:
                kept = _("The cards written on {name} differ from the backup’s. Yours were kept.")
                report.warnings.append(kept.format(name=key.removeprefix("deck:")))
            continue
        if value != own:
            store.remember(key, value)
            report.preferences += 1
