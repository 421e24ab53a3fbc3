"""The simulator's physical table: real cards in hands and piles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import cast

from kibitz.rules import uno
from kibitz.rules.cards import Card, colour_of, number_of
from kibitz.rules.events import Event
from kibitz.rules.steps import Do


class Face(str):
    """A card of a two-sided deck, named by the side in play. `other` is the same card turned over."""

    other: "Face"


def glued(light: Card, dark: Card) -> Face:
    """One card with these two faces."""
    front, back = Face(light), Face(dark)
    front.other, back.other = back, front
    return front


def turned(cards: Sequence[Card]) -> list[Card]:
    return [cast(Face, card).other for card in cards]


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
    until_colour: bool = False


class CardTable:
    """Keeps its own turn and cards, so that tests can hold the referee against it.

    `state` is a referee's state after the same events. It is asked only what the deck and the rules are.
    """

    def __init__(self, edition: uno.Edition, players: Sequence[str], seed: int) -> None:
        self.random = Random(seed)
        self.state = uno.start(edition, players)
        self.players = list(players)
        self.playing = list(players)  # those still in the round
        self.finished: list[str] = []
        self.knocked_out: list[str] = []
        self.set_aside: list[Card] = []
        self.skipped: Debt | None = None  # a skip just played, as a debt of no cards
        self.surprises: list[tuple[str, int]] = []  # who has just drawn a card that costs more, and how many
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
        seat = self.playing.index(player) + (places if self.clockwise else -places)
        return self.playing[seat % len(self.playing)]

    def others(self, player: str) -> list[str]:
        return [self.after(player, places) for places in range(1, len(self.playing))]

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

    @staticmethod
    def place_of(card: Card, hand: Sequence[Card]) -> int:
        """Where the card is in the hand. Two-sided cards that look alike may differ underneath."""
        return [id(held) for held in hand].index(id(card)) if isinstance(card, Face) else hand.index(card)

    def remove(self, player: str, cards: Sequence[Card]) -> None:
        hand = list(self.hands[player])
        for card in cards:
            hand.pop(self.place_of(card, hand))
        self.set_hand(player, hand)

    def reshuffle(self) -> None:
        buried, self.discards, self.set_aside = self.discards[:-1] + self.set_aside, self.discards[-1:], []
        self.random.shuffle(buried)
        self.draw_pile[:0] = buried

    def turn_over(self) -> None:
        self.draw_pile, self.discards = turned(self.draw_pile[::-1]), turned(self.discards[::-1])
        self.hands, self.set_aside = (
            {name: turned(hand) for name, hand in self.hands.items()},
            turned(self.set_aside),
        )
        self.colour = None

    def room(self, player: str) -> int:
        """How many more cards the player can draw. The last of them knocks the player out."""
        limit = self.state.knock_out_at
        return max(0, limit - len(self.hands[player])) if limit else self.state.deck.size

    def draw(self, player: str, count: int) -> list[Card]:
        count = min(count, self.room(player))
        if count > len(self.draw_pile):
            self.reshuffle()
        cards = [self.draw_pile.pop() for _ in range(min(count, len(self.draw_pile)))]
        self.set_hand(player, self.hands[player] + cards)
        steps = (step for card in cards for step in self.state.effect(card).steps)
        self.surprises += [(player, step.count) for step in steps if step.do is Do.DRAW_WHEN_DRAWN]
        return cards

    def penalise(self, player: str, count: int) -> None:
        self.uncollected[player] = self.uncollected.get(player, 0) + len(self.draw(player, count))

    def pay_debt(self) -> None:
        debt, self.debt = self.debt, None
        if debt:
            self.penalise(debt.victim, debt.count + debt.until_colour)
            if debt.misses_turn:
                self.due = self.after(debt.victim)

    def drop_out(self, player: str) -> None:
        if self.due == player:
            self.due = self.after(player)
        if self.debt and self.debt.victim == player:
            self.debt = None
        elif self.debt and self.debt.by == player:
            self.debt.may_challenge = False
        if self.skipped and player in (self.skipped.victim, self.skipped.by):
            self.skipped = None
        self.playing.remove(player)
        self.forgetful = [other for other in self.forgetful if other != player]
        self.pay_unless_avertable()

    def pay_unless_avertable(self) -> None:
        rules, debt = self.state.rules, self.debt
        if debt and not debt.until_colour:
            blockable = debt.may_block and self.face(debt.card) in self.state.deck.answerable
            if not (blockable or (debt.may_challenge and not rules.no_challenge) or rules.stacks):
                self.pay_debt()

    def knock_out(self) -> None:
        """Sets aside the hands that have grown too large."""
        if self.round_winner and not self.state.keeps_points:
            return
        for player in list(self.playing):
            if not self.room(player) and self.state.knock_out_at and len(self.playing) > 1:
                self.knocked_out.append(player)
                self.set_aside += self.hands[player]
                self.hands[player] = []
                self.drop_out(player)
        if len(self.playing) == 1:
            self.round_winner = (self.finished or self.playing)[0]
