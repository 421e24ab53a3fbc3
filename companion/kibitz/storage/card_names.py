"""Takes a forgotten player's name off the Remix cards that it was written on, wherever those are kept."""

import json
import re
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import count
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.files import drafted, write_replacing
from kibitz.follow.fixture import DECK, LOG
from kibitz.i18n import _
from kibitz.rules import uno
from kibitz.rules.cards import KNOWN_CARDS, Card
from kibitz.rules.editions import built_in, load_edition, parse_edition
from kibitz.rules.errors import EditionError, ReadError
from kibitz.rules.log import EMBEDDED
from kibitz.rules.names import named_card
from kibitz.rules.tokenizer import name_key
from kibitz.storage import own_files
from kibitz.storage.journal_rows import read_rows, write_rows
from kibitz_vision.errors import VisionError

_EMBEDDED_LINES = re.compile(rf"(?:^{re.escape(EMBEDDED)}.*\n)+", re.MULTILINE)
_KEPT_DECKS = "SELECT key, value FROM preferences WHERE key LIKE 'deck:%' AND value != 'null'"
_GAMES_WITH_NAMED_CARDS = "SELECT id, header FROM games WHERE header LIKE '%names%'"


class CardRenamer:
    """Gives each of some names a guest's in its place, the same in every deck and log that it is shown."""

    def __init__(self, db: sqlite3.Connection, names: Collection[str]) -> None:
        """Passes over a name that somebody still has, since the card may be theirs."""
        rows = db.execute("SELECT name FROM seats UNION SELECT name FROM players WHERE name IS NOT NULL")
        taken = [name for (name,) in rows]
        in_use = set(map(name_key, taken))
        forgotten = sorted({*map(name_key, names)} - in_use)
        self._db, self._guests = db, dict(zip(forgotten, _free_guests(db, in_use), strict=False))
        self._cards: dict[Card, Card] = {}
        self._blanks: set[Card] = set()
        """The cards that the renamed ones were before any name was written on them."""
        self._endings = {named_card("", name) for name in names} - {named_card("", name) for name in taken}
        """What each of the names adds to the name of a card that it is written on."""

    def rewrite_database(self) -> None:
        """Rewrites the kept decks, and other people's games that were played with them."""
        db = self._db
        for key, value in db.execute(_KEPT_DECKS).fetchall():
            deck = json.dumps(self._deck(json.loads(value)))
            db.execute("UPDATE preferences SET value = ? WHERE key = ?", (deck, key))
        for game, header in db.execute(_GAMES_WITH_NAMED_CARDS).fetchall():
            if (renamed := self._log(header)) != header:
                rows = read_rows(db, game)
                db.execute("UPDATE games SET header = ? WHERE id = ?", (renamed, game))
                db.execute("DELETE FROM journal WHERE game = ?", (game,))
                write_rows(db, game, (tuple(map(self._cell, row)) for row in rows))

    def rewrite_files(self, home: Path) -> None:
        """Rewrites the recordings' logs, and drops the taught pictures of the cards. Raises `OSError`."""
        recordings = own_files.recordings_in(home)
        for log in filter(Path.exists, (folder / LOG for folder in recordings)):
            text = log.read_bytes().decode(errors="surrogateescape")
            if (renamed := self._log(text)) != text:
                write_replacing(log, renamed.encode(errors="surrogateescape"))
        if self._endings:
            decks = *home.glob(own_files.TAUGHT_DECKS), *(folder / DECK for folder in recordings)
            for path in filter(Path.exists, decks):
                self._drop_pictures(path)

    def _drop_pictures(self, path: Path) -> None:
        from kibitz_vision.decks.deck import DamagedDeckError, load_deck, save_deck  # OpenCV is slow to load

        try:
            deck = load_deck(path)
        except DamagedDeckError:  # the app says so when it is opened
            return
        except VisionError as error:
            raise KibitzError(str(error)) from error
        printed = _printed_cards(deck.name) | self._blanks
        if named := [taught.id for taught in deck.pictures if self._is_named(taught.card, printed)]:
            with drafted(path) as draft:
                save_deck(deck.unlearn(*named), draft)

    def _is_named(self, card: Card, printed: Collection[Card]) -> bool:
        """Returns whether a card is one of the printed ones with one of the names written on it."""
        blank = max((one for one in printed if f"{card}-".startswith(f"{one}-")), key=len, default=card)
        return not self._endings.isdisjoint(re.findall(r"-[^-]+", card.removeprefix(blank)))

    def _deck(self, text: str) -> str:
        try:
            edition = parse_edition(text, lenient=True)
        except ReadError:  # no card of it can be played, and the app says so
            return text
        if not isinstance(edition, uno.Edition):
            return text
        kinds = tuple(map(self._kind, edition.kinds))
        return text if kinds == edition.kinds else replace(edition, kinds=kinds).text

    def _kind(self, kind: uno.Kind) -> uno.Kind:
        names = tuple(self._guests.get(name_key(name), name) for name in kind.names)
        card = kind.card
        if card.endswith(written := reduce(named_card, kind.names, "")):
            card = reduce(named_card, names, card.removesuffix(written))
        if card != kind.card:
            self._cards[kind.card] = card
            self._blanks.add(kind.card.removesuffix(written))
        return replace(kind, card=card, names=names)

    def _log(self, text: str) -> str:
        def embedded(block: re.Match[str]) -> str:
            old = "".join(line[len(EMBEDDED) :] for line in block[0].splitlines(keepends=True))
            new = self._deck(old)
            return block[0] if new == old else "".join(f"{EMBEDDED} {line}\n" for line in new.splitlines())

        return self._cards_in(_EMBEDDED_LINES.sub(embedded, text, 1))

    def _cell(self, value: object) -> object:
        return self._cards_in(value) if isinstance(value, str) else value

    def _cards_in(self, text: str) -> str:
        """Returns the text with the cards renamed, also those on which a second name was written later."""
        for old in sorted(self._cards, key=len, reverse=True):
            text = re.sub(rf"(?<![\w-]){re.escape(old)}\b", self._cards[old], text, flags=re.IGNORECASE)
        return text


def _printed_cards(deck_name: str) -> set[Card]:
    """Returns the cards that a taught deck may picture with no name on them, such as a Wild Elsa."""
    editions = [built_in("remix-legacy")]
    with suppress(EditionError):  # a deck may have any name, and may outlive its edition
        editions.append(load_edition(deck_name))
    kinds = (kind for one in editions if isinstance(one, uno.Edition) for kind in one.kinds)
    return {*KNOWN_CARDS, *(kind.card for kind in kinds if not kind.names)}


def _free_guests(db: sqlite3.Connection, in_use: Collection[str]) -> Iterator[str]:
    """Yields the guests' names that no player has and no stored card bears."""
    stored = "".join(json.loads(deck) for _key, deck in db.execute(_KEPT_DECKS))
    stored += "".join(header for _game, header in db.execute(_GAMES_WITH_NAMED_CARDS))
    guests = (_("Guest {number}").format(number=number) for number in count(1))
    return (guest for guest in guests if name_key(guest) not in in_use and guest not in stored)
