"""The simulator's physical table: real cards in hands and piles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from kibitz.rules import uno
from kibitz.rules.cards import Card, colour_of, number_of
from kibitz.rules.events import Event


@dataclass
class Debt:
    """A penalty that its victim has yet to answer."""

    victim: str
    count: int
    by: str
    card: Card
    misses_turn: bool
    may_block: bool = True
    may_challenge: bool = False
    colour_before: str | None = None


class CardTable:
    """Keeps its own turn and cards, so that tests can hold the referee against it.

    `state` is a referee's state after the same events. It is asked only what the deck and the rules are.
    """

    def __init__(self, edition: uno.Edition, players: Sequence[str], seed: int) -> None:
        self.random = Random(seed)
        self.state = uno.start(edition, players)
        self.players = list(players)
        self.hands: dict[str, list[Card]] = {player: [] for player in players}
        self.draw_pile: list[Card] = []  # the last is on top
        self.discards: list[Card] = []
        self.colour: str | None = None
        self.clockwise = True
        self.due = players[0]
        self.debt: Debt | None = None
        self.round_winner: str | None = None
        self.uncollected: dict[str, int] = {}  # already in the hand, but not yet announced by a Take
        self.forgetful: list[str] = []  # just fell to one card
        self._held: Event | None = None

    def say(self, event: Event) -> Iterator[Event]:
        """Starts an event. It is held back until the next starts, by when the cards show all that it did."""
        yield from self.flush()
        self._held = event
        self.state, _ = uno.apply(self.state, event)

    def flush(self) -> Iterator[Event]:
        held, self._held = self._held, None
        if held:
            yield held

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def after(self, player: str, places: int = 1) -> str:
        seat = self.players.index(player) + (places if self.clockwise else -places)
        return self.players[seat % len(self.players)]

    def others(self, player: str) -> list[str]:
        return [self.after(player, places) for places in range(1, len(self.players))]

    def face(self, card: Card) -> str:
        return self.state.deck.kind(card).face

    def may_finish(self, player: str, card: Card) -> bool:
        return (
            len(self.hands[player]) > 1 or not self.state.rules.number_finish or number_of(card) is not None
        )

    def may_lay(self, player: str, card: Card) -> bool:
        fits = colour_of(card) in (None, self.colour) or self.face(card) == self.face(self.discards[-1])
        return fits and self.may_finish(player, card)

    def set_hand(self, player: str, cards: list[Card]) -> None:
        if len(cards) == 1 < len(self.hands[player]):
            self.forgetful.append(player)
        elif len(cards) != 1 and player in self.forgetful:
            self.forgetful.remove(player)
        self.hands[player] = cards

    def remove(self, player: str, cards: Sequence[Card]) -> None:
        hand = list(self.hands[player])
        for card in cards:
            hand.remove(card)
        self.set_hand(player, hand)

    def reshuffle(self) -> None:
        buried, self.discards = self.discards[:-1], self.discards[-1:]
        self.random.shuffle(buried)
        self.draw_pile[:0] = buried

    def draw(self, player: str, count: int) -> list[Card]:
        if count > len(self.draw_pile):
            self.reshuffle()
        cards = [self.draw_pile.pop() for _ in range(min(count, len(self.draw_pile)))]
        self.set_hand(player, self.hands[player] + cards)
        return cards

    def penalise(self, player: str, count: int) -> None:
        self.uncollected[player] = self.uncollected.get(player, 0) + len(self.draw(player, count))

    def pay_debt(self) -> None:
        debt, self.debt = self.debt, None
        if debt:
            self.penalise(debt.victim, debt.count)
            if debt.misses_turn:
                self.due = self.after(debt.victim)
