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

from kibitz.files import drafted, write_replacing
from kibitz.follow.fixture import DECK, LOG
from kibitz.i18n import _
from kibitz.rules import uno
from kibitz.rules.cards import Card
from kibitz.rules.editions import parse_edition
from kibitz.rules.errors import ReadError
from kibitz.rules.log import EMBEDDED
from kibitz.rules.names import named_card
from kibitz.rules.tokenizer import name_key
from kibitz.storage import own_files
from kibitz.storage.journal_rows import read_rows, write_rows

_EMBEDDED_LINES = re.compile(rf"(?:^{re.escape(EMBEDDED)}.*\n)+", re.MULTILINE)
_KEPT_DECKS = "SELECT key, value FROM preferences WHERE key LIKE 'deck:%' AND value != 'null'"
_GAMES_WITH_NAMED_CARDS = "SELECT id, header FROM games WHERE header LIKE '%names%'"


class CardRenamer:
    """Gives each of some names a guest's in its place, the same in every deck and log that it is shown."""

    def __init__(self, db: sqlite3.Connection, names: Collection[str]) -> None:
        """Passes over a name that somebody still has, since the card may be theirs."""
        rows = db.execute("SELECT name FROM seats UNION SELECT name FROM players WHERE name IS NOT NULL")
        in_use = {name_key(name) for (name,) in rows}
        forgotten = sorted({*map(name_key, names)} - in_use)
        self._db, self._guests = db, dict(zip(forgotten, _free_guests(db, in_use), strict=False))
        self._cards: dict[Card, Card] = {}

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
        if self._cards:
            decks = *home.glob(own_files.TAUGHT_DECKS), *(folder / DECK for folder in recordings)
            for path in filter(Path.exists, decks):
                self._drop_pictures(path)

    def _drop_pictures(self, path: Path) -> None:
        from kibitz_vision.decks.deck import DamagedDeckError, load_deck, save_deck  # OpenCV is slow to load

        with suppress(DamagedDeckError):  # the app says so when it is opened
            deck = load_deck(path)
            if named := [taught.id for taught in deck.pictures if self._cards_in(taught.card) != taught.card]:
                with drafted(path) as draft:
                    save_deck(deck.unlearn(*named), draft)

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


def _free_guests(db: sqlite3.Connection, in_use: Collection[str]) -> Iterator[str]:
    """Yields the guests' names that no player has and no stored card bears."""
    stored = "".join(json.loads(deck) for _key, deck in db.execute(_KEPT_DECKS))
    stored += "".join(header for _game, header in db.execute(_GAMES_WITH_NAMED_CARDS))
    guests = (_("Guest {number}").format(number=number) for number in count(1))
    return (guest for guest in guests if name_key(guest) not in in_use and guest not in stored)
