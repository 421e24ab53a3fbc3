"""Plays legal games with real cards, for tests and films."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from kibitz.rules import events as ev
from kibitz.rules.cards import Card, colour_of, number_of
from kibitz.rules.events import Event
from kibitz.rules.something_wild.edition import Edition
from kibitz.rules.something_wild.powers import SCORING, Does, Power
from kibitz.rules.something_wild.queries import usable_powers, ways_to_score
from kibitz.rules.something_wild.referee import apply, start
from kibitz.rules.something_wild.state import HAND_SIZE, TABLE_LIMIT


class SomethingWildSimulator:
    """Yields a game's events. At each one, `hands`, `tables`, `draw_pile` and `discards` show all it did.

    It moves its own cards, and asks the referee's `state` which powers and scores are open to a player.
    """

    def __init__(
        self, edition: Edition, players: Sequence[str], seed: int, rules: Iterable[ev.Rule] = ()
    ) -> None:
        self.random = Random(seed)
        self.state = start(edition, players)
        self.draw_pile = self._shuffled(edition.cards())  # the last is on top
        self.hands = {player: [self.draw_pile.pop() for _ in range(HAND_SIZE)] for player in players}
        self.tables: dict[str, list[Card]] = {player: [] for player in players}
        self.discards: list[Card] = []
        self.power_piles = [self._shuffled([power.name for power in pile.powers]) for pile in edition.sets]
        self._rules = list(rules)

    def game(self, max_turns: int = 2000) -> Iterator[Event]:
        yield from map(self._said, self._rules)
        yield from self._turn_up()
        players = self.state.players
        for turn in range(max_turns):
            yield from self._turn(players[turn % len(players)])
            if self.state.over:
                return
        yield self._said(ev.End())

    def _shuffled(self, cards: list[str]) -> list[str]:
        return self.random.sample(cards, len(cards))

    def _said(self, event: Event) -> Event:
        self.state, _ = apply(self.state, event)
        return event

    def _turn_up(self) -> Iterator[Event]:
        for index, pile in enumerate(self.power_piles):
            if pile and self.state.centre[index] is None and not self.state.over:
                yield self._said(ev.TurnUp(pile.pop()))

    def _turn(self, player: str) -> Iterator[Event]:
        yield from self._play(player)
        actions = [power for power in usable_powers(self.state) if power.does not in SCORING]
        if actions and not ways_to_score(self.state) and self.random.random() < 0.9:
            yield from self._use(player, self.random.choice(actions))
        while (ways := ways_to_score(self.state)) and self.random.random() < 0.95:
            cards, power = self.random.choice(ways)
            if power and not self.state.power_used:
                yield self._said(ev.Use(player, power))
            prizes = [power for power in self.state.centre if power]
            self._put_away(player, cards)
            yield self._said(ev.Score(player, cards, self.random.choice(prizes) if len(prizes) > 1 else None))
            yield from self._turn_up()
        while len(self.tables[player]) > TABLE_LIMIT and not self.state.over:
            card = self.random.choice(self.tables[player])
            self._put_away(player, [card])
            yield self._said(ev.Discard(player, (card,)))

    def _put_away(self, player: str, cards: Sequence[Card]) -> None:
        for card in cards:
            self.tables[player].remove(card)
        self.discards += cards

    def _refill(self) -> Iterator[Event]:
        if not self.draw_pile:
            self.draw_pile, self.discards = self._shuffled(self.discards), []
            yield self._said(ev.Reshuffle())

    def _play(self, player: str) -> Iterator[Event]:
        yield from self._refill()
        hand, table = self.hands[player], self.tables[player]
        hand.append(self.draw_pile.pop())
        card = max(self._shuffled(hand), key=lambda card: list(map(number_of, table)).count(number_of(card)))
        hand.remove(card)
        table.append(card)
        yield self._said(ev.Play(player, card))
        yield from self._after_arrival(player, card)

    def _after_arrival(self, player: str, card: Card) -> Iterator[Event]:
        if len(self.state.figure_choices) > 1:
            figure = self.state.edition.figures[self.random.choice(self.state.figure_choices)]
            yield self._said(ev.TakeFigure(player, figure))
        if number_of(card) == 9 and self.discards and self.random.random() < 0.8:
            card = self.random.choice(self.discards[-3:])
            del self.discards[-1 - self.discards[::-1].index(card)]
            self.tables[player].append(card)
            yield self._said(ev.Recover(player, card))
            yield from self._after_arrival(player, card)

    def _use(self, player: str, power: Power) -> Iterator[Event]:
        if power.does is Does.FLIP:
            yield from self._flip(player, power)
        elif power.does in (Does.STEAL, Does.SWAP, Does.PASS):
            if cards := self._move_cards(player, power.does):
                yield self._said(ev.Use(player, power.name, cards))
        else:
            matches = None
            if power.does is Does.GUESS:
                hand = self.hands[self.state.after(player, -1)]
                matches = list(map(number_of, hand)).count(self.random.randint(1, 9))
            yield self._said(ev.Use(player, power.name, count=matches))
            for _ in range(power.does is not Does.SAY if matches is None else matches):
                yield from self._play(player)

    def _flip(self, player: str, power: Power) -> Iterator[Event]:
        yield from self._refill()
        card = self.draw_pile.pop()
        kept = colour_of(card) in map(colour_of, self.tables[player])
        (self.tables[player] if kept else self.discards).append(card)
        yield self._said(ev.Use(player, power.name, (card,)))
        if kept:
            yield from self._after_arrival(player, card)

    def _move_cards(self, player: str, does: Does) -> tuple[Card, ...]:
        ring = [self.state.after(player, steps) for steps in range(len(self.tables))]
        owners = [name for name in ring if self.tables[name]]
        if does is Does.PASS:
            routes = [(owner, self.state.after(owner)) for owner in owners]
        elif len(owners) > 1:
            routes = [(player, owners[1])] * (does is Does.SWAP) + [(owners[1], player)]
        else:
            return ()
        cards = tuple(self.random.choice(self.tables[giver]) for giver, _ in routes)
        for (giver, _), card in zip(routes, cards, strict=True):
            self.tables[giver].remove(card)
        for (_, receiver), card in zip(routes, cards, strict=True):
            self.tables[receiver].append(card)
        return cards
