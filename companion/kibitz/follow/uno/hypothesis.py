"""One account of the round so far. The follower keeps several, and they share what they agree on."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from kibitz.follow.uno import costs
from kibitz.follow.uno.seats import Cue, Seats
from kibitz.rules.cards import LIGHT
from kibitz.rules.events import Event, Play
from kibitz.rules.uno import State, apply
from kibitz_vision.observations import ClassScores, Hover


class Clue(NamedTuple):
    """Which observation a line was written for."""

    id: int
    time: float
    names: ClassScores = ()
    drawing: bool = False


class Note(NamedTuple):
    """A line of a hypothesis, and through `earlier` all the lines before it."""

    event: Event
    clue: Clue
    earlier: "Note | None"
    guessed: bool = False
    foul: bool = False
    open_colour: bool = False
    """Whether no colour was in force after it."""
    entry: int | None = None
    """The journal's id, if somebody else wrote it."""

    def back(self) -> Iterator["Note"]:
        note: Note | None = self
        while note is not None:
            yield note
            note = note.earlier


class PendingDraw(NamedTuple):
    """Cards already in the log that a player may still come to the draw pile for."""

    player: str
    cards: int
    late: bool = False


class LastPlay(NamedTuple):
    """What it takes to undo the last play."""

    state: State
    notes: Note | None
    play: Play
    clue: Clue


class OpenLine(NamedTuple):
    """A `draw` or `discard` line that grows as its cards are seen one by one."""

    before: State
    note: Note


class Hypothesis(NamedTuple):
    """A tuple, because thousands are copied for each card played."""

    state: State
    cost: float = 0.0
    notes: Note | None = None
    doubts: frozenset[int] = frozenset()
    """Clues that a rival, since merged into this hypothesis, explained nearly as well."""
    seats: Seats = Seats()

    showing: str | None = None
    """The card lying on top, which after a foul or an undo is not the referee's."""
    foul_showing: bool = False
    lifted: bool = False
    """The top card has been picked up, and a card that takes it has yet to land."""
    handled: bool = False
    """The pile has been moved, so it may have been reshuffled."""
    last_play: LastPlay | None = None
    open_line: OpenLine | None = None
    draw_pile_side: str | None = LIGHT
    """The side that was in play when a hand last went to the draw pile, or a card was last played."""
    told: str | None = None
    """A card that was tapped in, and that the camera has yet to see."""
    pending_draw: PendingDraw | None = None
    drew_at: float | None = None
    """When a card last left the draw pile."""
    hover: Hover | None = None
    reached_at: float | None = None
    """When a hand last went to the draw pile, before a card stood or to turn it over."""
    dealt: State | None = None
    """The game as it was dealt, if every line since is the follower's own."""
    dealt_seats: Seats = Seats()
    """What was known of the seats then."""
    blind: bool = False
    """The camera has been away since the last card."""
    gap: bool = False
    """Nobody was watching for a while since the last card, so any number of moves may have gone by."""
    counts_lost: bool = False
    """Moves did go by, and the hands' counts are guesses."""

    sees_draws: bool = False
    draws_seen: int = 0
    draws_missed: int = 0
    drifts: int = 0
    """How often a player has played on with no cards left by the log's count."""

    @property
    def key(self) -> Hashable:
        """Hypotheses with the same key have the same future, near enough, so only the best is kept."""
        state = self.state
        game = state.phase, state.hands, state.discards[-2:], state.colour, state.clockwise, state.due
        pending = state.drawn, state.owed, state.question, state.counted
        return (
            game,
            pending,
            state.side and (state.side, state.turned_by, self.draw_pile_side),
            self.foul_showing and state.refused,
            self.lifted,
            self.pending_draw,
            self.seats.seating,
            self.counts_lost,
        )

    @property
    def unseen_draw(self) -> float:
        """The cost of supposing a draw that the camera did not report, by its record so far."""
        if not self.sees_draws or self.blind:
            return 0.0
        return costs.cost(
            (self.draws_missed**2 / 4 + 0.04) / (min(self.draws_seen, 12) + self.draws_missed**2 / 4 + 2)
        )

    def paying(self, cost: float) -> "Hypothesis":
        return Hypothesis(self.state, self.cost + cost, *self[2:])

    def writing(self, event: Event, clue: Clue, cost: float = 0.0, guessed: bool = False) -> "Hypothesis":
        state, foul = apply(self.state, event)
        note = Note(
            event, clue, self.notes, guessed or self.seats.assumed, foul is not None, state.colour is None
        )
        return self._replace(state=state, cost=self.cost + cost, notes=note, last_play=None)

    def supposing(self, event: Event, clue: Clue, cost: float = 0.0) -> "Hypothesis | None":
        """With a line that nobody saw happen. None if it would be a foul: nobody is accused on a guess."""
        hypothesis = self.writing(event, clue, cost, guessed=True)
        return None if hypothesis.fouled else hypothesis

    @property
    def fouled(self) -> bool:
        return self.notes is not None and self.notes.foul

    def bearing_cost(
        self, player: str, bearing: float | None, cue: Cue = Cue.PLAY, noise: float = 0.01
    ) -> float:
        return self.seats.cost(self.state.dealt_in, player, bearing, cue, noise)


def differences(one: Hypothesis, other: Hypothesis) -> tuple[list[Note], list[Note]]:
    """The lines that each hypothesis has and the other lacks, newest first."""
    mine: list[Note] = []
    theirs: list[Note] = []
    a, b = one.notes, other.notes
    while a is not b:
        if a is not None and (b is None or a.clue.time >= b.clue.time):
            mine.append(a)
            a = a.earlier
        elif b is not None:
            theirs.append(b)
            b = b.earlier
    common = {_gist(note) for note in mine} & {_gist(note) for note in theirs}
    return [n for n in mine if _gist(n) not in common], [n for n in theirs if _gist(n) not in common]


def lines_for(hypothesis: Hypothesis, clue: int) -> list[tuple[Event, bool]]:
    """The events that a hypothesis has for a clue, newest first, each with whether it is a foul."""
    notes = hypothesis.notes.back() if hypothesis.notes else ()
    return [(note.event, note.foul) for note in notes if note.clue.id == clue]


def _gist(note: Note) -> Hashable:
    return note.clue.id, note.event, note.foul
