"""Holds the open game's taught deck, and learns the cards that the players correct or that play reveals."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from kibitz.errors import KibitzError
from kibitz.follow.something_wild.questions import card_of
from kibitz.i18n import _
from kibitz.journal import Edit, Move, Origin, Retract
from kibitz.rules.cards import UNKNOWN
from kibitz.teaching.deduction import Deduction
from kibitz.teaching.glimpses import MOST_GLIMPSES, SURE, Glimpse
from kibitz.teaching.lessons import with_named
from kibitz_vision.errors import VisionError
from kibitz_vision.sightings import BACK

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import Taught, TaughtDeck

LONGEST_NAME = 80
COMBINED = "-+-"
"""Joins the names of sets that are played together."""
MOST_BACKS = 3
"""Learnt unasked for one edition, of which a family may own several printings."""


def edition_deck(name: str) -> "TaughtDeck":
    """The deck that is stored under an edition's name, or an empty one."""
    from kibitz.teaching.decks import stored_deck

    return stored_deck(name[:LONGEST_NAME])


class DeckLearner:
    """Belongs to the session's thread. With no `deck_name`, as for the demo, it learns nothing."""

    def __init__(self, deck_name: str, complain: Callable[[KibitzError], object]) -> None:
        self.deck_name = deck_name
        self.glimpses: Mapping[int, Glimpse] = {}
        """By the id of the entry that each led to. Replaced and never changed, so a snapshot may hold it."""
        self._complain = complain
        self._deck: TaughtDeck | None = None
        self._by_time: dict[float, Glimpse] = {}
        self._learnt: dict[int, Taught] = {}
        self._deduction: Deduction | None = None
        self._deduced: set[Taught] = set()
        self._has_back = False

    @property
    def deck(self) -> "TaughtDeck":
        """All that is known of the game's cards, read when first needed.

        Combined sets bring their own decks, and an edition inherits those of the editions that it extends.
        """
        from kibitz.teaching.decks import joined, lineage

        if self._deck is None:
            names, decks = [], []
            for own in dict.fromkeys(filter(None, [self.deck_name, *self.deck_name.split(COMBINED)])):
                names.append(own)
                with self._complaining():
                    names += lineage(own)
            for name in dict.fromkeys(names):
                with self._complaining():
                    decks.append(edition_deck(name))
            self._deck = joined(self.deck_name, decks)
        return self._deck

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        """Tells the players of a file that cannot be read, and lets the other decks be used."""
        try:
            yield
        except (KibitzError, VisionError) as error:
            self._complain(KibitzError(_("the taught cards cannot be used: {why}").format(why=error)))

    def change(self, name: str, change: Callable[["TaughtDeck"], "TaughtDeck"]) -> "TaughtDeck":
        """Changes a stored deck, and returns it as it now is."""
        from kibitz.teaching.decks import keep_deck

        before = edition_deck(name)
        after = change(before)
        if after != before:
            keep_deck(after)
            self._deck = None
        return after

    def notice(self, glimpses: Mapping[float, Glimpse]) -> None:
        """Keeps the pictures that came with an observation."""
        for time, glimpse in glimpses.items():
            if glimpse.read_as == BACK:
                self._learn_back(glimpse.taught)
                continue
            # A card first seen between fingers is reported again in the clear: a better picture.
            old, self._by_time[time] = self._by_time.get(time), glimpse
            self.glimpses = {
                entry_id: glimpse if had is old and entry_id not in self._learnt else had
                for entry_id, had in self.glimpses.items()
            }
            if len(self._by_time) > MOST_GLIMPSES:
                del self._by_time[next(iter(self._by_time))]

    def _learn_back(self, back: "Taught") -> None:
        """Once a game, so that it stays forgotten if a player forgets it. The oldest gives way."""

        def update(deck: "TaughtDeck") -> "TaughtDeck":
            old = [taught.id for taught in deck.pictures if taught.card == BACK and taught.unasked]
            return deck.unlearn(*old[: 1 - MOST_BACKS]).learn(back)

        if self.deck_name and not self._has_back:
            self._has_back = True
            self._change_unasked(update)

    def _change_unasked(self, change: Callable[["TaughtDeck"], "TaughtDeck"]) -> None:
        try:
            self.change(self.deck_name, change)
        except (KibitzError, VisionError) as error:
            self._complain(KibitzError(_("the taught cards cannot be used: {why}").format(why=error)))

    def wrote(self, edit: Edit) -> None:
        """Gives each entry of a follower's edit the picture that it came of."""
        glimpses = dict(self.glimpses)
        for entry in (change.entry for change in edit if not isinstance(change, Retract)):
            glimpses.pop(entry.id, None)
            if glimpse := self._by_time.get(entry.seen_at):
                glimpses[entry.id] = glimpse
        self.glimpses = glimpses

    def review(self, moves: Sequence[Move[Any]]) -> str:
        """Learns what the players have corrected, and unlearns it if they take the correction back.

        Returns the name of a card that it has just learnt, or else nothing.
        """
        if not self.deck_name or not self.glimpses:
            return ""
        self._deduce(moves)
        learnt = {move.entry.id: taught for move in moves if (taught := self._taught_by(move))}
        old, new, self._learnt = set(self._learnt.values()), set(learnt.values()), learnt
        if new == old:
            return ""
        try:
            self.change(
                self.deck_name,
                lambda deck: with_named(deck.unlearn(*(t.id for t in old - new)), [*new - old]),
            )
        except (KibitzError, VisionError) as error:
            self._complain(KibitzError(_("the correction is made, but not learnt: {why}").format(why=error)))
            return ""
        return next((taught.card for taught in new - old), "")

    def _deduce(self, moves: Sequence[Move[Any]]) -> None:
        """Learns unasked what play has shown, and unlearns what it no longer shows."""
        self._deduction = self._deduction or Deduction()
        old, new = self._deduced, self._deduction.pictures(moves, self.glimpses)
        self._deduced = new

        def update(deck: "TaughtDeck") -> "TaughtDeck":
            deck = deck.unlearn(*(taught.id for taught in (old - new) & set(deck.pictures)))
            return deck.learn(*(taught for taught in new - old if taught.card not in deck.cards))

        if new != old:
            self._change_unasked(update)

    def _taught_by(self, move: Move[Any]) -> "Taught | None":
        glimpse, card = self.glimpses.get(move.entry.id), card_of(move.event)
        if glimpse is None or card is None or card == UNKNOWN or move.entry.origin is not Origin.TAPPED:
            return None
        known = card == glimpse.read_as and glimpse.confidence > SURE
        return None if known else replace(glimpse.taught, card=card)


def look_alike(one: "Taught", other: "Taught") -> bool:
    from kibitz_vision.decks.deck import TaughtDeck
    from kibitz_vision.decks.faults import faults

    pair = TaughtDeck("", (replace(one, card="one"), replace(other, card="other")))
    return any(len(fault.pictures) == 2 for fault in faults(pair))
