"""How the game and the table may stand now, and the ways in which a hypothesis is carried on."""

import math
from collections.abc import Hashable, Iterable
from statistics import fmean
from typing import NamedTuple

from kibitz.follow.uno.directions import Alternative, Cues, Seat
from kibitz.follow.uno.history import History, Line, ObservationRef
from kibitz.follow.uno.model import Model
from kibitz.follow.uno.seats import Seats
from kibitz.rules.cards import LIGHT
from kibitz.rules.events import Discard, Event, Play
from kibitz.rules.uno import State, apply
from kibitz_vision.observations import Hover


class PendingDraw(NamedTuple):
    """Cards already in the log that a player may still come to the draw pile for."""

    player: str
    cards: int
    late: bool = False
    fetched: int = 0
    """How many reaches they have made for them."""


class Deal(NamedTuple):
    """The round as it was dealt, to go back to after a false start."""

    history: History
    seats: Seats


class Hypothesis(NamedTuple):
    """A tuple, because thousands are copied for each card played.

    Its history is that of its likeliest account. The other accounts differ from it only in the counts.
    """

    history: History
    weight: float
    model: Model
    seats: Seats = Seats()
    order: float = 1.0
    """What the order of the seats has counted for in its weight."""

    showing: str | None = None
    """The card lying on top, which after a foul or an undo is not the referee's."""
    foul_showing: bool = False
    phantom_showing: bool = False
    """The tracker has a card on top that was never laid, so it will report the true one once more."""
    lifted: bool = False
    """The top card has been picked up, and a card that takes it has yet to land."""
    handled: bool = False
    """The pile has been moved, so it may have been reshuffled."""
    revisable: bool = False
    """The last line is a play that may yet be taken back, or a draw or discard that may yet grow."""
    draw_pile_side: str | None = LIGHT
    """The side that was in play when a hand last went to the draw pile, or a card was last played."""
    told: str | None = None
    """A card that was tapped in, and that the camera has yet to see."""
    pending_draw: PendingDraw | None = None
    hover: Hover | None = None
    dealt: Deal | None = None
    """Set while every line since the deal is the follower's own."""
    opening: bool = False
    """Nobody has moved since the first card."""
    first_card_hand: Seat | None = None
    """The directions of the hand that turned up the first cards, whoever's it is."""

    played_by: str | None = None
    """Who laid the last card."""
    may_be_out: bool = False
    """Nobody has taken a turn since, so it may have been their last."""
    played_at: float = -math.inf
    moved_at: float = -math.inf
    """When a card was last laid or drawn."""
    drew_at: float | None = None
    """When a card was seen to be drawn for a turn or taken back, if none has been laid since."""
    reached_at: float = -math.inf
    """When a hand last went to a pile and did nothing there."""
    stood_at: float = -math.inf
    turning_at: float = -math.inf
    """When the draw pile was lifted to be turned over, or touched before a first card stood."""

    blind: bool = False
    """The camera has been away since the last card."""
    gap: bool = False
    """Nobody was watching for a while since the last card, so any number of moves may have gone by."""
    counts_lost: bool = False
    """Moves did go by, and the hands' counts are guesses."""
    sees_draws: bool = False
    draws_hidden: bool = False
    """The draw pile has been lost from sight since the last move, though it may have been found again."""
    draws_seen: int = 0
    draws_missed: int = 0
    draw_odds: float = 0.0
    """How much higher than usual this table's draws are reported, in log odds."""
    handed: tuple[tuple[str, float], ...] = ()
    """For each of the latest draws, its player and the chance that somebody else handed them the card."""

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def key(self) -> Hashable:
        """The same for hypotheses with the same future, near enough, whatever the larger hands hold."""
        state, line = self.state, self.history.line
        return (
            (state.round_number, state.phase, state.playing, hand_sizes(state.hands, state), state.catchable),
            (state.discards[-2:], state.colour, state.clockwise, state.due),
            (state.drawn, state.owed, state.question, state.counted),
            state.side and (state.side, state.turned_by, self.draw_pile_side, self.turning_at),
            self.foul_showing and state.refused,
            self.revisable and line and line.gist,
            (self.lifted, self.pending_draw, self.counts_lost, self.may_be_out and self.played_by),
            (self.seats.seating, self.seats_are_met or self.seats.places),
        )

    @property
    def fouled(self) -> bool:
        return self.history.line is not None and self.history.line.foul is not None

    @property
    def drawer(self) -> str | None:
        """Who got a card from the draw pile, if that was the last move."""
        return self.handed[-1][0] if self.handed and self.moved_at > self.played_at else None

    @property
    def last_play(self) -> float:
        """When the last legal card was laid. `played_at` also counts a foul or a turned-up card."""
        if self.revisable and self.history.line and isinstance(self.history.line.event, Discard):
            return self.played_at  # the line has the time of its first card
        lines = (line for line, _ in self.history.nodes())
        plays = (line.ref.time for line in lines if isinstance(line.event, Play) and not line.foul)
        return next(plays, self.played_at)

    @property
    def last_cards(self) -> set[tuple[str, float]]:
        """Each player who has just come down to one card without a call, with the time of that play.

        A quick next card must not cost them their reminder: it may be what shows that theirs was played.
        """
        state = self.state
        if self.counts_lost or state.turn is None:
            return set()
        latest = self.last_play
        found = {(player, latest) for player in state.catchable}
        passed = (
            {player for player in state.playing if state.hand(player) == 1} - state.called - state.catchable
        )
        for line, node in self.history.nodes() if passed else ():
            if line.ref.time < latest - self.model.policy.reminds_past_a_card:
                break
            if isinstance(play := line.event, Play) and play.player in passed & node.state.catchable:
                found.add((play.player, line.ref.time))
        return found

    @property
    def unseen_draw(self) -> float:
        """The chance that the camera does not report a draw, by its record so far."""
        if not self.sees_draws or self.draws_hidden or self.blind:
            return 1.0
        camera = self.model.camera
        missed = camera.draw_missed * camera.draws_remembered + self.draws_missed / 2
        return missed / (camera.draws_remembered + min(self.draws_seen, camera.draws_remembered) + missed)

    @property
    def seats_are_met(self) -> bool:
        """Whether every player has been seen often enough for their place to be plain."""
        return self.seats.least_reaches >= self.model.policy.seats_settle and len(self.seats.known) >= len(
            self.state.playing
        )

    def pace(self, time: float) -> float:
        """Returns how likely the next move is to come at this time, as a share of that of the usual time."""
        habits = self.model.habits
        if self.opening or not 0 < time - self.moved_at < math.inf:
            return 1.0

        def since(start: float) -> float:
            oddness = math.log((time - start) / habits.usual_move) / habits.move_spread
            return math.exp(-(oddness**2) / 2) * habits.usual_move / (time - start)

        hesitated = (
            habits.hesitates * since(self.reached_at) if self.moved_at < self.reached_at < time else 0.0
        )
        return max(habits.odd_pace, since(self.moved_at), hesitated)

    def haste(self, took: float, needs: tuple[float, float]) -> float:
        """Returns what a move counts for that took these seconds, given those that are too few and enough."""
        few, enough = needs
        return float(self.model.habits.hurried ** min(1.0, max(0.0, (enough - took) / (enough - few))))

    def times(self, chance: float) -> "Hypothesis":
        return Hypothesis(self.history, self.weight * chance, *self[2:])

    def with_event(
        self, event: Event, ref: ObservationRef, chance: float = 1.0, guessed: bool = False
    ) -> "Hypothesis":
        state, foul = apply(self.state, event)
        history = History(
            state, Line(event, ref, guessed or self.seats.assumed, foul.code if foul else None), self.history
        )
        return self._replace(history=history, weight=self.weight * chance, revisable=False)

    def with_inferred_event(
        self, event: Event, ref: ObservationRef, chance: float = 1.0
    ) -> "Hypothesis | None":
        """Returns it with a line that nobody saw, or None if that is a foul: nobody is accused on a guess."""
        hypothesis = self.with_event(event, ref, chance, guessed=True)
        return None if hypothesis.fouled else hypothesis

    def without_last_line(self) -> "Hypothesis":
        assert self.revisable and self.history.earlier
        return self._replace(history=self.history.earlier, revisable=False)

    def arms(self, cues: Cues, doubt: float, alternatives: Iterable[Alternative] = ()) -> dict[str, float]:
        """Returns how well an arm fits each player. `doubt` is the chance that another's was taken for it."""
        camera = self.model.camera
        fits = {player: self.seats.likelihood(player, cues, camera) for player in self.state.dealt_in}
        for chance, other in alternatives:
            for player in fits if chance else ():
                fits[player] += chance * (self.seats.likelihood(player, other, camera) - fits[player])
        anyone = fmean(fits.values()) if fits else 1.0
        return {player: (1 - doubt) * fit + doubt * anyone for player, fit in fits.items()}

    def with_arm(self, player: str, cues: Cues, doubt: float = 0.0) -> "Hypothesis":
        """Returns it with a player's seat learnt, and weighed by the order in which they then all sit."""
        cues = tuple(cue.doubted(doubt) for cue in cues) if doubt else cues
        seats, ring = self.seats.learnt(player, cues, self.model.camera), self.state.dealt_in
        if self.seats_are_met:
            return self._replace(seats=seats)
        order = seats.plausibility(ring, self.model)
        return self._replace(seats=seats, weight=self.weight * order / self.order, order=order)

    def with_marks(self, bearings: tuple[float, ...]) -> "Hypothesis":
        """Returns it with the seats that the players have pointed out, if they have."""
        seats = self.seats.marked(self.state.players, bearings, self.model.camera)
        dealt = self.dealt._replace(seats=seats) if self.dealt and seats is not self.seats else self.dealt
        return self._replace(seats=seats, dealt=dealt)

    def with_shared_arm(
        self, shares: dict[str, float], cues: Cues, doubt: float, player: str | None = None
    ) -> "Hypothesis":
        """Returns it with one seat learnt from an arm that is each player's by these shares.

        That is the seat of the `player`, or else of the likeliest.
        """
        player = player or max(shares, key=shares.__getitem__)
        return self.with_arm(player, cues, 1 - (1 - doubt) * shares[player] / sum(shares.values()))


def hand_sizes(counts: tuple[int, ...], state: State) -> tuple[int, ...]:
    """Returns the counts as far as the rules tell them apart: below none, none, one, more, and too many."""
    limit = state.knock_out_at or math.inf
    return tuple(3 if count >= limit else max(-1, min(count, 2)) for count in counts)


def anyone(arms: dict[str, float]) -> float:
    """Returns how well an arm fits a player picked at random."""
    return fmean(arms.values()) if arms else 1.0
