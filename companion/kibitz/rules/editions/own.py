"""Decks that a family makes in the app: a built-in edition and special cards, kept as an edition file."""

import shutil
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path
from typing import Any

from kibitz.errors import KibitzError
from kibitz.files import drafted, write_replacing
from kibitz.home import make_folder
from kibitz.i18n import _
from kibitz.rules import uno
from kibitz.rules.cards import (
    STANDARD_CARDS,
    Card,
    card_named,
    face_of,
    hyphenated,
    spoken,
    standard_spelling,
)
from kibitz.rules.editions import BUILT_IN, built_in, load_edition, parse_edition, user_files, user_folder
from kibitz.rules.files import read_text
from kibitz.rules.games import AnyEdition
from kibitz.rules.sections import FORMAT, MAX_EDITION_BYTES, Section, write_toml
from kibitz.rules.steps import Step, format_steps
from kibitz.rules.uno.edition import names_a_face

BASES = ("classic", "flip", "no-mercy")
"""The editions that the app offers to start from."""
EARLIER = "earlier"
"""The subfolder that keeps a file which the app has replaced or deleted."""
_DEVICES = ("con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)))
"""No file can have one of these names on Windows."""


@dataclass(frozen=True)
class SpecialCard:
    """A card that the deck adds to its base: a wild, or one face in every colour."""

    title: str
    steps: tuple[Step, ...] = ()
    wild: bool = True
    count: int = 4  # of a wild, or in each colour
    points: int = 50
    key: str = ""
    """Its key under `[cards]`. It outlasts a change of title, since the camera has learnt the card by it."""


@dataclass(frozen=True)
class OwnDeck:
    title: str = ""
    base: str = BASES[0]
    cards: tuple[SpecialCard, ...] = ()
    name: str = ""  # of its file; empty until it is saved
    settings: Mapping[str, Any] = field(default_factory=dict)  # the whole file, of which the app edits a part

    @property
    def text(self) -> str:
        """The deck as an edition file."""
        before = self.settings.get("cards", {})
        special = _special_keys(before, self.settings.get("extends"))
        cards = {key: settings for key, settings in before.items() if key not in special}
        printed = {name for kind in _uno(self.base).kinds for name in (kind.card, face_of(kind.card))}
        # Old keys come first, so that none is taken.
        for card in sorted(self.cards, key=lambda card: not card.key):
            key = card.key or _new_key(card, printed | cards.keys() | STANDARD_CARDS)
            effect = [format_steps([step]) for step in card.steps]
            own = {"title": card.title, "count": card.count, "points": card.points, "effect": effect}
            cards[key] = {**before.get(key, {}), **own}
        base = {"extends": self.base} if self.base else {}
        return write_toml({"format": FORMAT, **self.settings, **base, "title": self.title, "cards": cards})

    def edition(self) -> uno.Edition:
        """The deck as an edition. Raises EditionError if the cards do not make a deck."""
        return parse_deck(self.text, self.name or "new-deck")


def parse_deck(text: str, name: str = "my-deck") -> uno.Edition:
    """The UNO edition in some TOML. Raises `KibitzError` if it is unsound, or is of another game."""
    return _only_uno(parse_edition(text, name))


def _only_uno(edition: AnyEdition) -> uno.Edition:
    if not isinstance(edition, uno.Edition):
        raise KibitzError(_("Only a deck of UNO can be changed here."))
    return edition


def _uno(name: str) -> uno.Edition:
    return _only_uno(built_in(name)) if name else uno.Edition()


def _unused(name: str, taken: Container[str]) -> str:
    return next(one for one in chain([name], (f"{name}-{copy}" for copy in count(2))) if one not in taken)


def _new_key(card: SpecialCard, taken: Container[str]) -> str:
    key = card_named("wild" if card.wild else "red", card.title)
    face = face_of(key)
    return _unused(key if card.wild else face if names_a_face(face) else f"the-{face}", taken)


def _first_card(key: str, edition: uno.Edition) -> Card:
    return standard_spelling(f"{edition.colours[0]}-{key}" if names_a_face(key) else key)


def _special_keys(cards: Mapping[str, Any], base: str | None) -> list[str]:
    """The keys that add a wild, or a face in every colour, to the base. The app leaves other keys alone."""
    if not base:
        return []
    printed = {face_of(kind.card) for kind in _uno(base).kinds if not kind.extra}
    added = (key for key in cards if names_a_face(key) or key.startswith("wild-"))
    return [key for key in added if face_of(_first_card(key, _uno(base))) not in printed]


def open_deck(name: str) -> OwnDeck:
    """The user's UNO edition in the file of this name. Raises KibitzError if it cannot be read."""
    path = _path_of(name)
    edition = _only_uno(load_edition(path))
    top = Section.parse(read_text(path, MAX_EDITION_BYTES))
    base, written = top.choice("extends", BUILT_IN, ""), top.section("cards")
    cards = {key: written.section(key).table() for key in written.names()}
    special = []
    for key in _special_keys(cards, base):
        face = face_of(_first_card(key, edition))
        kind = next(kind for kind in edition.kinds if face_of(kind.card) == face)
        title = kind.own_title or spoken(face)
        special.append(
            SpecialCard(title, kind.effect.steps, not names_a_face(key), kind.count, kind.points, key)
        )
    settings = {**top.table(), "cards": cards} | ({"extends": base} if base else {})
    return OwnDeck(edition.title, base, tuple(special), hyphenated(path.stem), settings)


def save_deck(deck: OwnDeck) -> OwnDeck:
    """Writes the deck among the user's editions, and gives it as it now opens. Raises KibitzError."""
    if not deck.name:
        name = card_named("wild", deck.title).removeprefix("wild").lstrip("-")[:60] or "deck"
        deck = replace(deck, name=_unused(name, {*BUILT_IN, *_DEVICES, *user_files()}))
    deck.edition()
    path = user_files().get(deck.name, user_folder() / f"{deck.name}.toml")
    try:
        make_folder(user_folder())
    except OSError as error:
        raise KibitzError(f"{user_folder()}: {error.strerror}") from None
    if path.exists() and "#" in read_text(path, MAX_EDITION_BYTES):  # its comments are about to be lost
        _keep_earlier(path)
    write_replacing(path, deck.text.encode())
    return open_deck(deck.name)


def delete_deck(name: str) -> None:
    """Removes the user's edition of this name. Games that were played with it have their own copy."""
    path = _path_of(name)
    _keep_earlier(path)
    try:
        path.unlink()
    except OSError as error:
        raise KibitzError(f"{path}: {error.strerror}") from None


def _path_of(name: str) -> Path:
    """The file of this name, or else the one whose edition gives itself this name."""
    files = user_files()
    if name in files:
        return files[name]
    for path in files.values():
        with suppress(KibitzError):  # a file that cannot be read names no edition
            if load_edition(path).name == name:
                return path
    raise KibitzError(_("That deck is no longer here."))


def _keep_earlier(path: Path) -> None:
    folder = path.with_name(EARLIER)
    name = _unused(path.stem, {kept.stem for kept in folder.glob("*")})
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise KibitzError(f"{folder}: {error.strerror}") from None
    with drafted(folder / f"{name}.toml", replace=False) as draft:
        shutil.copyfile(path, draft)
