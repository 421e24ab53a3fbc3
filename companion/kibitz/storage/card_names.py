"""Takes a forgotten player's name off the Remix cards that it was written on, wherever those are kept."""

import json
import re
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.files import drafted, write_replacing
from kibitz.follow.fixture import DECK, LOG
from kibitz.i18n import _
from kibitz.rules import uno
from kibitz.rules.cards import KNOWN_CARDS, Card
from kibitz.rules.editions import built_in, load_edition
from kibitz.rules.errors import EditionError
from kibitz.rules.names import named_card
from kibitz.rules.tokenizer import name_key
from kibitz.storage import own_files
from kibitz.storage.card_renaming import CardRenaming
from kibitz.storage.errors import DamagedError, explained
from kibitz.storage.journal_rows import JournalRow, read_rows, write_rows
from kibitz_vision.errors import VisionError

_KEPT_DECKS = "SELECT key, value FROM preferences WHERE key LIKE 'deck:%' AND value != 'null'"
_MAY_HAVE_NAMED_CARDS = "header LIKE '%names%' OR header LIKE '%box%'"
_GAMES_WITH_NAMED_CARDS = f"SELECT id, header FROM games WHERE {_MAY_HAVE_NAMED_CARDS}"
_QUOTED_WORD = re.compile(rb'("name": )?("(?:[\w-]|\\u[0-9a-f]{4})+")')
"""The name of a card, or after its key that of the deck, in the uncompressed list in a deck's file."""


class CardRenamer:
    """Gives each of some names a guest's in its place, the same in every deck and log that it is shown."""

    def __init__(self, db: sqlite3.Connection, names: Collection[str]) -> None:
        """Passes over a name that somebody still has, since the card may be theirs."""
        rows = db.execute("SELECT name FROM seats UNION SELECT name FROM players WHERE name IS NOT NULL")
        taken = [name for (name,) in rows]
        in_use = set(map(name_key, taken))
        forgotten = sorted({*map(name_key, names)} - in_use)
        self._db, self._guests = db, dict(zip(forgotten, _free_guests(db, in_use), strict=False))
        self.guests = {name: self._guests[key] for name in names if (key := name_key(name)) in self._guests}
        """This has the guest for each name as it was spelt, less those passed over."""
        self._blanks: set[Card] = set()
        """The cards that the renamed ones were before any name was written on them."""
        self._endings = {named_card("", name) for name in names} - {named_card("", name) for name in taken}
        """What each of the names adds to the name of a card that it is written on."""

    def rewrite_database(self) -> list[int]:
        """Rewrites the kept decks and other people's games. Returns the games whose moves cannot be read."""
        db, unreadable = self._db, []
        for key, value in db.execute(_KEPT_DECKS).fetchall():
            renaming = CardRenaming(self._guests)
            deck = json.dumps(renaming.deck(json.loads(value)))
            db.execute("UPDATE preferences SET value = ? WHERE key = ?", (deck, key))
            self._blanks |= renaming.blanks
        for game, header in db.execute(_GAMES_WITH_NAMED_CARDS).fetchall():
            renaming = CardRenaming(self._guests)
            if (renamed := renaming.log(header)) != header:
                db.execute("UPDATE games SET header = ? WHERE id = ?", (renamed, game))
            self._blanks |= renaming.blanks
            try:
                with explained(None):
                    rows = read_rows(db, game)
            except DamagedError:
                unreadable.append(game)
                continue
            if (renamed_rows := [_renamed_row(row, renaming) for row in rows]) != rows:
                db.execute("DELETE FROM journal WHERE game = ?", (game,))
                write_rows(db, game, renamed_rows)
                # An open game and an earlier copy know by the header that the cards have been renamed.
                note = f"\n# renamed on the cards: {', '.join(self._guests.values())}"
                db.execute("UPDATE games SET header = header || ? WHERE id = ?", (note, game))
        return unreadable

    def rewrite_files(self, home: Path) -> None:
        """Rewrites the recordings' logs, and drops the taught pictures of the cards. Raises `OSError`."""
        recordings = own_files.recordings_in(home)
        for log in filter(Path.exists, (folder / LOG for folder in recordings)):
            text, renaming = log.read_bytes().decode(errors="surrogateescape"), CardRenaming(self._guests)
            if (renamed := renaming.log(text)) != text:
                write_replacing(log, renamed.encode(errors="surrogateescape"))
            self._blanks |= renaming.blanks
        if self._endings:
            taught = *home.glob(own_files.TAUGHT_DECKS), *home.glob(own_files.DAMAGED_DECKS)
            for path in filter(Path.exists, (*taught, *(folder / DECK for folder in recordings))):
                self._drop_pictures(path)

    def _drop_pictures(self, path: Path) -> None:
        from kibitz_vision.decks.deck import DamagedDeckError, load_deck, save_deck  # OpenCV is slow to load

        try:
            deck = load_deck(path)
        except DamagedDeckError:
            if self._lists_a_named_card(path.read_bytes()):  # no picture can be taken out of it
                path.unlink()
            return
        except VisionError as error:
            raise KibitzError(str(error)) from error
        printed = _printed_cards(deck.name) | self._blanks
        if named := [taught.id for taught in deck.pictures if self._is_named(taught.card, printed)]:
            with drafted(path) as draft:
                save_deck(deck.unlearn(*named), draft)

    def _lists_a_named_card(self, damaged_deck: bytes) -> bool:
        words = [(bool(key), json.loads(word)) for key, word in _QUOTED_WORD.findall(damaged_deck)]
        deck_name = next((word for names_deck, word in words if names_deck), "")
        printed = _printed_cards(deck_name) | self._blanks
        return any(self._is_named(word, printed) for names_deck, word in words if not names_deck)

    def _is_named(self, card: Card, printed: Collection[Card]) -> bool:
        """Returns whether a card is one of the printed ones with one of the names written on it."""
        blank = max((one for one in printed if f"{card}-".startswith(f"{one}-")), key=len, default=card)
        return not self._endings.isdisjoint(re.findall(r"-[^-]+", card.removeprefix(blank)))


def _renamed_row(row: JournalRow, renaming: CardRenaming) -> JournalRow:
    *place, line, origin, time, runners_up = row
    return *place, line and renaming.line(line), origin, time, runners_up and renaming.cards_in(runners_up)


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
    written = (
        "SELECT 1 FROM journal WHERE instr(line, ?) "
        f"AND game IN (SELECT id FROM games WHERE {_MAY_HAVE_NAMED_CARDS})"
    )
    for guest in (_("Guest {number}").format(number=number) for number in count(1)):
        if not (name_key(guest) in in_use or guest in stored or db.execute(written, (guest,)).fetchone()):
            yield guest
