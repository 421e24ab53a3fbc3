"""The taught decks in the user's data folder."""

import hashlib
import re
import shutil
import unicodedata
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.files import drafted
from kibitz.home import data_folder
from kibitz.rules.editions import extended
from kibitz_vision.decks.deck import DamagedDeckError, TaughtDeck, load_deck, save_deck
from kibitz_vision.errors import VisionError

SUFFIX = ".kibitz-deck"


def deck_path(name: str) -> Path:
    """A name is just text, so the file's own name is made safe for every system."""
    if not name.strip() or len(name) > 80 or not name.isprintable():
        raise KibitzError("a deck's name needs 1 to 80 letters")
    key = unicodedata.normalize("NFC", name.strip()).casefold()
    readable = re.sub(r"[^a-z0-9]+", "-", key).strip("-")[:40] or "deck"
    return data_folder() / "decks" / f"{readable}-{hashlib.sha256(key.encode()).hexdigest()[:8]}{SUFFIX}"


def deck_names() -> list[str]:
    """Leaves a damaged deck out; opening it by name says what is wrong."""
    names = []
    for path in sorted((data_folder() / "decks").glob(f"*{SUFFIX}")):
        with suppress(VisionError):
            names.append(load_deck(path).name)
    return names


def stored_deck(name: str) -> TaughtDeck:
    """The deck of that name, or an empty one."""
    path = deck_path(name)
    return load_deck(path) if path.exists() else TaughtDeck(name.strip())


def open_deck(name: str) -> TaughtDeck:
    """A deck that must exist: by its name, or an exported file by its path."""
    if name.lower().endswith(SUFFIX):
        return load_deck(Path(name))
    if not deck_path(name).exists():
        known = ", ".join(deck_names()) or "none yet"
        raise KibitzError(f"no deck named {name!r} has been taught (taught decks: {known})")
    return stored_deck(name)


def lineage(name: str) -> list[str]:
    """The name, and then those of the editions that the edition of that name extends."""
    return [name, *lineage(base)] if (base := extended(name)) and base != name else [name]


def deck_to_read_with(name: str) -> TaughtDeck:
    """Like `open_deck`, but an edition's deck also has the pictures of those that it extends."""
    inherited = [stored_deck(base) for base in lineage(name)[1:] if deck_path(base).exists()]
    own = stored_deck(name) if inherited else open_deck(name)
    return joined(own.name, [own, *inherited])


def joined(name: str, decks: list[TaughtDeck]) -> TaughtDeck:
    """All their pictures. One that is in several keeps the name that it has in the first."""
    pictures = {taught.jpeg: taught for deck in reversed(decks) for taught in deck.pictures}
    return TaughtDeck(name, tuple(pictures.values()))


def keep_deck(deck: TaughtDeck) -> None:
    """Stores a deck under its name. A damaged one there is kept beside it."""
    path = deck_path(deck.name)
    try:
        stored_deck(deck.name)
    except DamagedDeckError:
        with drafted(path.with_suffix(f".damaged-{datetime.now():%Y%m%d-%H%M%S}")) as draft:
            shutil.copyfile(path, draft)
    with drafted(path, make_folder=True) as draft:
        save_deck(deck, draft)
