"""All that the referee knows about a game of Something Wild!: every card but those in hands and the deck."""

from dataclasses import dataclass, field

from kibitz.rules.cards import Card
from kibitz.rules.events import Play
from kibitz.rules.fouls import Remark
from kibitz.rules.frozen import Frozen
from kibitz.rules.house_rules import Rules
from kibitz.rules.names import Names
from kibitz.rules.something_wild.edition import CARDS, Edition

HAND_SIZE = 3
TABLE_LIMIT = 5
POWERS_TO_WIN = Rules().powers_to_win
"""A game needs this many by the book. A house rule can only lower it."""


@dataclass(unsafe_hash=True)
class MutableState:
    """A state while one event is being applied to it. Every field holds an immutable value."""

    edition: Edition
    rules: Rules
    players: tuple[str, ...]
    tables: tuple[tuple[Card, ...], ...]  # for each player, oldest first
    won: tuple[tuple[str, ...], ...]  # for each player
    centre: tuple[str | None, ...]  # for each set, the power turned up
    holders: tuple[str | None, ...]  # for each set, who has its figure
    mover: str  # whose turn is under way
    discards: tuple[Card, ...] = ()
    carried: tuple[tuple[str, int], ...] = ()  # what `set score` has added to each player's Power cards
    winner: str | None = None
    over: bool = False

    played: bool = False  # False only before the first card of the game, or after `set turn`
    extra_plays: int = 0
    may_recover: bool = False
    power_used: str | None = None
    scored: bool = False
    discarded: bool = False
    figure_choices: tuple[int, ...] = ()  # the sets whose figures the last card matched
    figure_taken: tuple[int, str | None] | None = None  # this turn's new figure, and who had it

    refused: Play | None = None  # the foul play just before
    warning: Remark | None = field(default=None, compare=False)

    @property
    def turn(self) -> str | None:
        return None if self.over else self.mover

    @property
    def top(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    @property
    def figure(self) -> str | None:
        """Who holds the first set's figure."""
        return self.holders[0]

    @property
    def draw_pile(self) -> int:
        out = HAND_SIZE * len(self.players) + len(self.discards) + sum(map(len, self.tables))
        return max(0, len(CARDS) * len(self.edition.sets) - out)

    @property
    def needs_power(self) -> bool:
        """Whether a Power card has to be turned up before play goes on."""
        won = {power for powers in self.won for power in powers}
        piles = zip(self.centre, self.edition.sets, strict=True)
        return any(up is None and any(power.name not in won for power in pile.powers) for up, pile in piles)

    @property
    def names(self) -> Names:
        return Names(self.players, powers=tuple(self.edition.powers), figures=self.edition.figures)

    def table_of(self, player: str) -> tuple[Card, ...]:
        return self.tables[self.players.index(player)]

    def won_by(self, player: str) -> tuple[str, ...]:
        return self.won[self.players.index(player)]

    def after(self, player: str, steps: int = 1) -> str:
        return self.players[(self.players.index(player) + steps) % len(self.players)]

    def scores(self) -> dict[str, int]:
        carried = dict(self.carried)
        return {player: len(self.won_by(player)) + carried.get(player, 0) for player in self.players}

    def copies_unseen(self, card: Card) -> int:
        """How many of this card are in a hand or the deck."""
        face_up = self.discards.count(card) + sum(cards.count(card) for cards in self.tables)
        return max(0, len(self.edition.sets) - face_up) if card in CARDS else 0


class State(Frozen, MutableState):
    """A game at one moment. Immutable and hashable; `apply` gives the next."""
