"""Puts other names in place of some that are written on Remix cards, in the text of a deck or a log."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from kibitz.rules import games, uno
from kibitz.rules.cards import Card
from kibitz.rules.editions import parse_edition
from kibitz.rules.errors import ReadError
from kibitz.rules.events import AddCard, AddName, Event
from kibitz.rules.log import EMBEDDED, read_log
from kibitz.rules.names import Names, named_card
from kibitz.rules.notation import format_event, parse_event
from kibitz.rules.tokenizer import name_key

_EMBEDDED_LINES = re.compile(rf"(?:^{re.escape(EMBEDDED)}.*\n)+", re.MULTILINE)
_OPENING = re.compile(r"(?s:.*?)^players .*", re.MULTILINE)
_COMMENT = re.compile(r'\s*#[^"]*$')


class CardRenaming:
    """The renaming of one deck or one game. It learns which cards are meant as it reads, so order matters."""

    def __init__(self, new_names: Mapping[str, str]) -> None:
        """`new_names` gives the name to write, by the key of the name to take off."""
        self._new_names = new_names
        self._cards: dict[Card, Card] = {}
        self._known = Names(())
        """The players and the cards that the next line may name, as they were called."""
        self.blanks: set[Card] = set()
        """The cards that the deck's renamed ones were before any name was written on them."""

    def deck(self, text: str) -> str:
        """Returns an edition's text with its cards renamed."""
        try:
            edition = parse_edition(text, lenient=True)
        except ReadError:  # no card of it can be played, and the app says so
            return text
        if not isinstance(edition, uno.Edition):
            return text
        kinds = tuple(map(self._kind, edition.kinds))
        return text if kinds == edition.kinds else replace(edition, kinds=kinds).text

    def log(self, text: str) -> str:
        """Returns a log, or its header, with the cards renamed in its embedded deck and in its lines."""
        if opening := _OPENING.match(text):
            with suppress(ReadError):  # no line of it can be played, and the app says so
                start = read_log(opening[0])
                self._known = games.start(start.edition, start.players).names
        lines = _EMBEDDED_LINES.sub(self._embedded, text, 1).split("\n")
        return "\n".join(self.cards_in(one) if one.startswith(EMBEDDED) else self.line(one) for one in lines)

    def line(self, text: str) -> str:
        """Returns the next line of the log, with the name that it writes and the cards in it renamed."""
        try:
            event = parse_event(text, self._known)
        except ReadError:
            event = None
        if event is None:
            return self.cards_in(text)
        renamed = self.cards_in(format_event(self._event(event)))
        self._known = self._known.after(event)
        if renamed == format_event(event):
            return text
        comment = _COMMENT.search(text)
        return renamed + (comment[0] if comment else "")

    def cards_in(self, text: str) -> str:
        """Returns the text with the cards renamed, also those on which a second name was written later."""
        for old in sorted(self._cards, key=len, reverse=True):
            text = re.sub(rf"(?<![\w-]){re.escape(old)}\b", self._cards[old], text, flags=re.IGNORECASE)
        return text

    def _event(self, event: Event) -> Event:
        if not isinstance(event, AddCard | AddName) or name_key(event.name) not in self._new_names:
            return event
        name, card = self._new_names[name_key(event.name)], named_card(event.card, event.name)
        if card not in self._known.cards:  # or else it is renamed already, or is not this name's card
            self._cards[card] = named_card(self.cards_in(event.card), name)
        return replace(event, name=name)

    def _embedded(self, block: re.Match[str]) -> str:
        old = "".join(line[len(EMBEDDED) :] for line in block[0].splitlines(keepends=True))
        new = self.deck(old)
        return block[0] if new == old else "".join(f"{EMBEDDED} {line}\n" for line in new.splitlines())

    def _kind(self, kind: uno.Kind) -> uno.Kind:
        names = tuple(self._new_names.get(name_key(name), name) for name in kind.names)
        card = kind.card
        if card.endswith(written := reduce(named_card, kind.names, "")):
            card = reduce(named_card, names, card.removesuffix(written))
        if card != kind.card:
            self._cards[kind.card] = card
            self.blanks.add(kind.card.removesuffix(written))
        return replace(kind, card=card, names=names)
