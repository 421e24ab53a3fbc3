"""One account of the game since the players last touched the log, and how surprising it is."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

from kibitz.follow.something_wild.areas import Areas
from kibitz.rules.cards import Card
from kibitz.rules.events import Event
from kibitz.rules.something_wild import State, apply
from kibitz_vision.observations import Lying


class Note(NamedTuple):
    event: Event
    before: State
    time: float
    lying: Lying | None = None
    """The card whose arrival it explains."""
    guessed: bool = False
    foul: bool = False


@dataclass(frozen=True)
class Hypothesis:
    state: State
    areas: Areas
    notes: tuple[Note, ...] = ()
    cost: float = 0.0
    excused: frozenset[Card] = frozenset()
    """Cards that may well be out of place, since a foul has just moved them."""

    @property
    def key(self) -> Hashable:
        """The same for hypotheses that have the same future."""
        return self.state, self.excused

    def then(
        self, event: Event, time: float, cost: float = 0, lying: Lying | None = None
    ) -> "Hypothesis | None":
        """The hypothesis with one more event; None if the rules forbid it."""
        state, foul = apply(self.state, event)
        notes = (*self.notes, Note(event, self.state, time, lying))
        return None if foul else Hypothesis(state, self.areas, notes, self.cost + cost)

    def fouled(
        self, event: Event, time: float, cost: float, cards: tuple[Card, ...], lying: Lying | None
    ) -> "Hypothesis":
        notes = (*self.notes, Note(event, self.state, time, lying, foul=True))
        return Hypothesis(apply(self.state, event)[0], self.areas, notes, self.cost + cost, frozenset(cards))

    def guessing(self) -> "Hypothesis":
        """The same hypothesis, with its last line marked as a guess."""
        return replace(self, notes=(*self.notes[:-1], self.notes[-1]._replace(guessed=True)))

    def amended(self, place: int, note: Note, cost: float = 0) -> "Hypothesis | None":
        """With one note changed; None if that would change what counts after it."""
        state, notes = note.before, list(self.notes[:place])
        for later in (note, *self.notes[place + 1 :]):
            notes.append(later._replace(before=state))
            state, foul = apply(state, later.event)
            if bool(foul) != later.foul:
                return None
        return replace(self, state=state, notes=tuple(notes), cost=self.cost + cost)

    @property
    def fouls(self) -> int:
        return sum(note.foul for note in self.notes)

    def about(self, time: float) -> Note | None:
        """The note for the card that came to lie at that time."""
        return next((note for note in reversed(self.notes) if note.lying and note.lying.time == time), None)
