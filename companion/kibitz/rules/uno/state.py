"""All that the referee knows about a game of UNO: hand counts, never hands."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from kibitz.rules.cards import Card
from kibitz.rules.events import Event, Play, PlaySeveral
from kibitz.rules.fouls import Remark
from kibitz.rules.frozen import Frozen
from kibitz.rules.house_rules import Rules
from kibitz.rules.names import Names
from kibitz.rules.steps import Step
from kibitz.rules.tokenizer import name_key
from kibitz.rules.uno.deck import Deck, Effect
from kibitz.rules.uno.edition import Edition

Tally: TypeAlias = tuple[tuple[str, int], ...]  # a dict from player to number that can be hashed


def tallied(tally: Tally, player: str, number: int | None) -> Tally:
    """The tally with this player's number set, or removed."""
    rest = tuple(pair for pair in tally if pair[0] != player)
    return rest if number is None else tuple(sorted((*rest, (player, number))))


class Phase(Enum):
    WAITING = auto()  # for the first deal
    FLIPPING = auto()  # dealt, but no card stands yet
    PLAYING = auto()
    SCORING = auto()  # the round is won, and the losers' cards are not all in
    SCORED = auto()
    OVER = auto()


class Answer(Enum):
    """What the game is waiting for."""

    DEAL = auto()
    FLIP = auto()
    MOVE = auto()  # a play, a draw, or after a draw a pass
    PENALTY = auto()  # take, challenge, or a card that answers
    VERDICT = auto()  # on a challenge: a verdict, or the hand shown
    SWAP = auto()
    CHOOSE = auto()
    DISCARD = auto()  # the cards that go down with the one just played, if any
    DRAW_COUNT = auto()  # one draw line, with how many cards it took to find the one wanted
    DARE = auto()  # a verdict: guilty if it was not done
    LEFT = auto()
    NOTHING = auto()


class Owed(NamedTuple):
    """Cards that are not yet counted, because their victim may still avert them."""

    victim: str
    count: int  # type: ignore[assignment]  # hides tuple.count, which nobody needs here
    by: str
    card: Card
    misses_turn: bool
    blockable: bool = True
    challengeable: bool = False
    colour_before: str | None = None
    wilds_are_guilty: bool = False
    challenged: bool = False
    until_colour: bool = False  # the victim draws until the colour in force comes, and then `count` more


class Skipped(NamedTuple):
    """A player who has just lost their turn, and may still answer the card that took it."""

    player: str
    by: str
    card: Card


class RunningEffect(NamedTuple):
    """A card's effect, part of the way through."""

    player: str
    card: Card
    steps: tuple[Step, ...]  # those still to do
    colour_before: str | None = None
    is_last: bool = False  # of its player's hand
    is_first: bool = False  # turned up from the deck
    keeps_turn: bool = False
    chosen: str | None = None
    skips: int = 0
    turn_to: str | None = None
    owed: int = 0  # a stacked total, then this card's own penalty too
    victim: str | None = None
    misses_turn: bool = False
    until_colour: bool = False


class PendingEffect(NamedTuple):
    """An effect that is paused at its next step, until a line gives the players' answer."""

    what: Answer
    player: str
    run: RunningEffect
    options: tuple[str, ...] = ()


class Bluff(NamedTuple):
    """A challengeable card, played on `colour`. It is proved a bluff by a card that was in the hand then."""

    player: str
    card: Card
    colour: str | None
    wilds_are_guilty: bool
    proof: Card | None = None


@dataclass(frozen=True)
class RoundResult:
    number: int
    winner: str
    points: Tally  # what each player gained: points, or one sticker. Empty if the round was never scored
    bluffs: tuple[Bluff, ...]
    totals_before: Tally = ()  # to go back to if the round is reopened
    # A chain, so that ending a round costs the same however many came before.
    earlier: "RoundResult | None" = field(default=None, compare=False, repr=False)


@dataclass(unsafe_hash=True)
class MutableState:
    """A state while one event is being applied to it. Every field holds an immutable value."""

    edition: Edition
    deck: Deck
    rules: Rules  # in force now
    standing_rules: Rules  # less those announced for this round only
    players: tuple[str, ...]  # seated, clockwise
    sheet: tuple[str, ...]  # everyone who has played, leavers too
    hidden_deck: Deck | None = None  # the side that is not in play
    totals: Tally = ()  # points, or stickers
    rounds_won: Tally = ()
    star_cards: Tally = ()
    hand_sizes: Tally = ()
    cuts: Tally = ()
    cutting: tuple[str, ...] = ()  # who is still in the cut for dealer
    announced: tuple[Event, ...] = ()
    announced_for: int = 0  # the round
    announcers: frozenset[str | None] = frozenset()
    last_result: RoundResult | None = None
    anything_scored: bool = False
    winner: str | None = None

    phase: Phase = Phase.WAITING
    round_number: int = 0
    dealer: str | None = None
    dealt_in: tuple[str, ...] = ()  # clockwise
    playing: tuple[
        str, ...
    ] = ()  # those of them still in; a player whose going out ended the round stays here
    hands: tuple[int, ...] = ()  # one count for each of those
    finished: tuple[str, ...] = ()  # who has gone out, in order
    knocked_out: tuple[str, ...] = ()
    set_aside: int = 0  # their cards, until the next reshuffle
    discards: tuple[Card, ...] = ()
    undersides: tuple[Card, ...] = ()  # the other faces of the discards from the bottom up, as far as seen
    turned_by: str | None = None  # whose Flip turned the pile over, until a line names the face on top
    card_stood: bool = False  # False too for a round of which only the score is kept
    colour: str | None = None
    clockwise: bool = True
    due: str = ""  # whose turn it is, once any question or penalty is settled
    drawn: bool = False
    owed: Owed | None = None
    question: PendingEffect | None = None
    skipped: Skipped | None = None  # only if some card or rule can answer the skip
    namer: str | None = None  # who may still name the colour
    blocker: str | None = None  # whose wild, on top, changed no colour
    fresh: str | None = None  # who played the top card, until the next draw, take or challenge
    called: frozenset[str] = frozenset()
    catchable: frozenset[str] = frozenset()
    counted: Tally = ()  # penalty cards, until their owner's next move; 0 once they are picked up
    drew: frozenset[str] = frozenset()  # who has gained a card since their last play
    just_drew: frozenset[str] = frozenset()  # who may have just drawn a card that costs more cards
    suspects: tuple[Bluff, ...] = ()
    bluffs: tuple[Bluff, ...] = ()
    round_winner: str | None = None
    left_points: Tally = ()
    left_cards: tuple[tuple[str | None, tuple[Card, ...]], ...] = ()

    refused: Play | PlaySeveral | None = None  # the foul play just before
    warning: Remark | None = field(default=None, compare=False)  # about the last event

    @property
    def top(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    @property
    def turn(self) -> str | None:
        """Who must act next."""
        if self.phase is not Phase.PLAYING and self.phase is not Phase.FLIPPING:
            return None
        return self.question.player if self.question else self.owed.victim if self.owed else self.due

    @property
    def draw_pile(self) -> int:
        return max(0, self.deck.size - len(self.discards) - sum(self.hands) - self.set_aside)

    @property
    def left_to_draw(self) -> int:
        """The draw pile and all that a reshuffle would add to it."""
        return self.draw_pile + max(0, len(self.discards) - 1) + self.set_aside

    @property
    def side(self) -> str | None:
        """`light` or `dark`; None if the deck has one side."""
        return self.deck.side

    @property
    def colours(self) -> tuple[str, ...]:
        """The colours of the side in play."""
        return self.deck.colours

    @property
    def keeps_points(self) -> bool:
        """Whether the losers' cards are counted after each round."""
        return self.edition.keeps_points and not self.rules.wins

    @property
    def goal(self) -> int:
        """How many rounds won, points or stickers end the game."""
        return self.rules.wins or (self.rules.target if self.edition.keeps_points else self.rules.sheet)

    @property
    def knock_out_at(self) -> int | None:
        """How many cards put a player out of the round. A hand as dealt never does."""
        return max(self.rules.knock_out, self.rules.hand_size + 1) if self.rules.knock_out else None

    @property
    def places(self) -> tuple[str, ...]:
        """Who has gone out this round, in order. Playing on for places ends with the one who was left."""
        rest = tuple(player for player in self.playing if player not in self.finished)
        return self.finished + (rest if self.rules.play_on and self.round_winner and len(rest) == 1 else ())

    @property
    def winning_team(self) -> tuple[str, ...]:
        """The first player out this round, and their partner if they have one. It is empty until then."""
        return self.team(self.finished[0]) if self.finished else ()

    @property
    def losers(self) -> tuple[str, ...]:
        """The players whose cards are counted, once somebody has gone out."""
        uncounted = *self.finished, *self.winning_team
        return tuple(player for player in self.playing if player not in uncounted)

    @property
    def can_pair(self) -> bool:
        """Whether everyone has a partner opposite, with another pair to play against."""
        return len(self.players) >= 4 and len(self.players) % 2 == 0

    @property
    def next_dealer(self) -> str:
        if self.dealer is None:
            return self.cutting[0] if len(self.cutting) == 1 else self.players[-1]
        return self.players[(self.players.index(self.dealer) + 1) % len(self.players)]

    @property
    def results(self) -> list[RoundResult]:
        """Every round that has a winner, oldest first."""
        results, result = [], self.last_result
        while result:
            results.append(result)
            result = result.earlier
        return results[::-1]

    @property
    def names(self) -> Names:
        """What a line may name now. Cards that were erased are left out; `Names.after` keeps those too."""
        return Names.of(self.sheet, [*self.deck.kinds, *(kind.card for kind in self.edition.kinds)])

    def hand(self, player: str) -> int:
        return self.hands[self.playing.index(player)] if player in self.playing else 0

    def team(self, player: str) -> tuple[str, ...]:
        """Returns the player, and their partner if they have one, in seating order."""
        if not (self.rules.partners and self.can_pair and player in self.players):
            return (player,)
        half = len(self.players) // 2
        return self.players[self.players.index(player) % half :: half]

    def hand_counts(self) -> dict[str, int]:
        return {player: self.hand(player) for player in self.players}

    def uncollected(self, player: str) -> int:
        """Penalty cards that are in the player's count, though no line has said that they were picked up."""
        return dict(self.counted).get(player, 0)

    def after(self, player: str, steps: int = 1) -> str:
        """The player that many places on in the direction of play."""
        seat = self.playing.index(player) + (steps if self.clockwise else -steps)
        return self.playing[seat % len(self.playing)]

    def stars(self) -> dict[str, int]:
        totals = {} if self.edition.keeps_points else dict(self.totals)
        return {player: totals.get(player, 0) for player in self.sheet}

    def scores(self) -> dict[str, int]:
        if self.rules.wins:
            return {player: dict(self.rounds_won).get(player, 0) for player in self.sheet}
        totals, star_cards = dict(self.totals), dict(self.star_cards)
        return {player: totals.get(player, 0) + star_cards.get(player, 0) for player in self.sheet}

    def effect(self, card: Card) -> Effect:
        kind = self.deck.kind(card)
        return kind.named_effect if kind.names and self.named_on(card) else kind.effect

    def named_on(self, card: Card) -> tuple[str, ...]:
        """The players in this round whose names are on the card."""
        written = set(map(name_key, self.deck.kind(card).names))
        return tuple(player for player in self.playing if name_key(player) in written)


class State(Frozen, MutableState):
    """A game at one moment. Immutable and hashable; `apply` gives the next."""
