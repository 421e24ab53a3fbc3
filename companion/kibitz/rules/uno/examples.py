"""The moves that families argue about, each tried on the referee at a made-up table."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum, auto
from itertools import product
from typing import NamedTuple

from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, Card, colour_of, is_wild, number_of
from kibitz.rules.frozen import copy_as, freeze
from kibitz.rules.steps import Do
from kibitz.rules.uno import hands, scoring
from kibitz.rules.uno.referee import apply
from kibitz.rules.uno.state import MutableState, Phase, State

HAND = 3
"""How many cards everyone holds at the made-up table."""


class Dispute(StrEnum):
    STACK = auto()
    PLAY_SEVERAL = auto()
    FINISH_ON_WILD = auto()
    JUMP_IN = auto()
    PLAY_DRAWN = auto()
    KEEP_DRAWN = auto()
    DRAW_AGAIN = auto()
    DRAW_BY_CHOICE = auto()
    PASS = auto()
    PLAY_AFTER_PENALTY = auto()
    ANSWER_SKIP = auto()
    CHALLENGE = auto()


_PLACES = {dispute: place for place, dispute in enumerate(Dispute)}


class Example(NamedTuple):
    dispute: Dispute
    lead_up: tuple[ev.Event, ...]
    move: ev.Event
    cards: tuple[Card, ...] = ()
    """The cards that it is about, in the order in which they are played."""


def example_table(state: State) -> State:
    """Returns a new round with this game's deck, rules and players, in which any card fits."""
    table = copy_as(MutableState, state)
    scoring.clear_table(table)
    if state.turn and table.side != state.side:
        hands.turn_over(table)
    table.phase, table.card_stood, table.discards = Phase.PLAYING, True, (UNKNOWN,)
    table.due, table.hands = table.players[0], (HAND,) * len(table.players)
    table.rules = replace(table.rules, knock_out=0)
    return freeze(State, table)


def outcome(state: State, example: Example) -> State | None:
    """Returns the made-up table after the example, or None if this game's rules make a foul of it."""
    table = example_table(state)
    for event in (*example.lead_up, example.move):
        table, foul = apply(table, event)
        if foul:
            return None
    return table


def examples(state: State) -> list[Example]:
    """Returns an example of each dispute for which this game's deck has the cards, the commonest first."""
    table = example_table(state)
    found = [*_of_draw_cards(table), *_of_numbers(table), *_of_drawing(table), *_of_other_cards(table)]
    return sorted(found, key=lambda example: _PLACES[example.dispute])


def challengeable(state: State) -> list[Card]:
    """Returns the cards of the side in play that can be a bluff."""
    return [card for card in state.deck.kinds if state.effect(card).does & {Do.CHALLENGE, Do.CHALLENGE_WILDS}]


def challenged_table(state: State, player: str, challenger: str, colour: str, count: int) -> State | None:
    """Returns a made-up table at which a card on this colour has been challenged; None if none can be.

    `count` is how many cards its player has left.
    """
    table = example_table(state)
    for side, colours in state.edition.sides.items():
        if side and colour in colours:
            table = apply(table, ev.SetSide(side))[0]
    for card in challengeable(table)[:1]:
        for event in (
            ev.SetColour(colour),
            ev.SetTurn(player),
            ev.Count(player, count + 1),
            ev.Play(player, card),
        ):
            table = apply(table, event)[0]
    if table.owed is None or not table.owed.challengeable or table.rules.no_challenge:
        return None
    challenged = copy_as(MutableState, table)
    challenged.owed = table.owed._replace(victim=challenger, challenged=True)
    return freeze(State, challenged)


def _doing(table: State, *does: Do) -> list[Card]:
    """Returns the cards that do just these things, those that draw fewest first."""
    cards = (card for card in table.deck.kinds if tuple(s.do for s in table.effect(card).actions) == does)
    return sorted(cards, key=lambda card: table.effect(card).penalty)


def _numbers(table: State) -> list[Card]:
    """Returns the number cards that do nothing under any house rule."""
    return [card for card in _doing(table) if number_of(card) not in (None, 0, 7)]


def _pair(table: State, cards: list[Card]) -> tuple[Card, Card] | None:
    """Returns the first two of the cards that have one face, in two colours unless they are wild."""
    for one, other in product(cards, cards):
        two = table.deck.copies(one) > 1 and is_wild(one) if one == other else True
        if two and table.deck.kind(one).face == table.deck.kind(other).face:
            return one, other
    return None


def _of_draw_cards(table: State) -> Iterator[Example]:
    first, second = table.players[:2]
    draws = _doing(table, Do.PENALTY)
    coloured, wild = (_pair(table, [card for card in draws if is_wild(card) is it]) for it in (False, True))
    for (top, _), (_, card) in product(filter(None, [coloured, wild]), repeat=2):
        laid = ev.Play(first, top, colour_of(card) if is_wild(top) else None)
        yield Example(Dispute.STACK, (laid,), ev.Play(second, card), (top, card))
    for top in coloured[:1] if coloured else ():
        fitting = (card for card in _numbers(table) if colour_of(card) == colour_of(top))
        if number := next(fitting, None):
            lead_up = ev.Play(first, top), ev.Take(second)
            yield Example(Dispute.PLAY_AFTER_PENALTY, lead_up, ev.Play(second, number), (top,))
    for top in [*challengeable(table), *(wild or ())][:1]:
        yield Example(Dispute.CHALLENGE, (ev.Play(first, top),), ev.Challenge(second), (top,))


def _of_numbers(table: State) -> Iterator[Example]:
    first, second = table.players[:2]
    numbers = _numbers(table)
    if pair := _pair(table, numbers):
        yield Example(Dispute.PLAY_SEVERAL, (), ev.PlaySeveral(first, pair), pair)
    for card in [card for card in numbers if table.deck.copies(card) > 1][:1]:
        yield Example(Dispute.JUMP_IN, (ev.SetTop(card),), ev.Play(second, card), (card, card))
    for card in numbers[:1]:
        yield Example(Dispute.PLAY_DRAWN, (ev.Draw(first),), ev.Play(first, card))


def _of_drawing(table: State) -> Iterator[Example]:
    draw, pass_ = ev.Draw(table.due), ev.Pass(table.due)
    yield Example(Dispute.KEEP_DRAWN, (draw,), pass_)
    yield Example(Dispute.DRAW_AGAIN, (draw,), draw)
    yield Example(Dispute.DRAW_BY_CHOICE, (), draw)
    yield Example(Dispute.PASS, (), pass_)


def _of_other_cards(table: State) -> Iterator[Example]:
    first, second = table.players[:2]
    wilds = sorted(filter(is_wild, table.deck.kinds), key=lambda card: len(table.effect(card).steps))
    for card in wilds[:1]:
        yield Example(Dispute.FINISH_ON_WILD, (ev.Count(first, 1),), ev.Play(first, card), (card,))
    if pair := _pair(table, _doing(table, Do.SKIP)):
        yield Example(Dispute.ANSWER_SKIP, (ev.Play(first, pair[0]),), ev.Play(second, pair[1]), pair)
