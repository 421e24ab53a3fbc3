"""What can happen at the table. Each event is one line of a log, which docs/reference/log.md explains."""

from dataclasses import dataclass
from typing import TypeAlias

from kibitz.rules.cards import Card
from kibitz.rules.steps import Step

RuleValue: TypeAlias = bool | int | str


@dataclass(frozen=True)
class Event:
    """The base of every event."""


# Both games


@dataclass(frozen=True)
class Play(Event):
    player: str
    card: Card
    colour: str | None = None


@dataclass(frozen=True)
class Discard(Event):
    """Cards put on the discard pile besides the turn's play."""

    player: str
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Reshuffle(Event):
    pass


@dataclass(frozen=True)
class Rule(Event):
    name: str
    value: RuleValue = True


@dataclass(frozen=True)
class Stands(Event):
    """The foul play just before counts after all."""


@dataclass(frozen=True)
class SetTurn(Event):
    player: str


@dataclass(frozen=True)
class End(Event):
    """The players agree to stop."""


# UNO


@dataclass(frozen=True)
class Cut(Event):
    """A card cut to find the first dealer."""

    player: str
    card: Card


@dataclass(frozen=True)
class Deal(Event):
    dealer: str | None = None


@dataclass(frozen=True)
class Flip(Event):
    """A face turned up on the discard pile: the first card, or the one on top after a Flip card."""

    card: Card
    colour: str | None = None


@dataclass(frozen=True)
class PlaySeveral(Event):
    """Cards of one number in one line, under `multiples`."""

    player: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Draw(Event):
    player: str
    count: int = 1


@dataclass(frozen=True)
class Pass(Event):
    player: str


@dataclass(frozen=True)
class Take(Event):
    player: str


@dataclass(frozen=True)
class NameColour(Event):
    player: str
    colour: str


@dataclass(frozen=True)
class Challenge(Event):
    player: str


@dataclass(frozen=True)
class Show(Event):
    player: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Verdict(Event):
    """The table's word on a challenge, or on a dare: there, guilty means not done."""

    guilty: bool


@dataclass(frozen=True)
class Uno(Event):
    player: str


@dataclass(frozen=True)
class Catch(Event):
    player: str
    caught: str


@dataclass(frozen=True)
class Swap(Event):
    player: str
    other: str


@dataclass(frozen=True)
class Choose(Event):
    """Names the player that a card's effect falls on."""

    player: str
    other: str


@dataclass(frozen=True)
class Wins(Event):
    """The round is this player's, whatever was followed of it. `left` lines then score it."""

    player: str


@dataclass(frozen=True)
class Left(Event):
    """A loser's cards, or with no player all the losers' cards in one heap."""

    player: str | None
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class LeftPoints(Event):
    """A loser's cards, already added up."""

    player: str
    points: int


@dataclass(frozen=True)
class Points(Event):
    player: str
    points: int


@dataclass(frozen=True)
class Count(Event):
    player: str
    count: int


@dataclass(frozen=True)
class SetTop(Event):
    card: Card
    colour: str | None = None


@dataclass(frozen=True)
class SetColour(Event):
    colour: str


@dataclass(frozen=True)
class SetSide(Event):
    """Corrects which side of a two-sided deck is in play: `light` or `dark`."""

    side: str


@dataclass(frozen=True)
class SetDirection(Event):
    clockwise: bool


@dataclass(frozen=True)
class Penalty(Event):
    player: str
    count: int


@dataclass(frozen=True)
class Join(Event):
    player: str
    after: str
    count: int | None = None  # the cards that they are dealt at once, in a round under way


@dataclass(frozen=True)
class Leave(Event):
    player: str


@dataclass(frozen=True)
class SetScore(Event):
    player: str
    points: int


@dataclass(frozen=True)
class HandSize(Event):
    """How many cards one player is dealt; None for as many as the others."""

    player: str
    count: int | None


# Remix. An announcement with no player is the table's, written on the remix pile's card.


@dataclass(frozen=True)
class AnnounceCard(Event):
    player: str | None
    card: Card
    steps: tuple[Step, ...] = ()
    title: str | None = None  # as the player wrote it


@dataclass(frozen=True)
class AnnounceEvery(Event):
    """A rule that gives every card with this face some more steps."""

    player: str | None
    face: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class AnnounceRule(Event):
    player: str | None
    name: str
    value: RuleValue = True


@dataclass(frozen=True)
class AnnounceText(Event):
    """A rule that only the table can judge."""

    player: str | None
    text: str


@dataclass(frozen=True)
class Write(Event):
    """What a blank card does: a Customizable, or a Remix card first met in play."""

    card: Card
    steps: tuple[Step, ...] = ()
    title: str | None = None  # as the player wrote it


@dataclass(frozen=True)
class StarCards(Event):
    player: str
    count: int


@dataclass(frozen=True)
class AddCard(Event):
    """A card from the box goes into the deck, with a player's name on it."""

    player: str
    card: Card
    name: str


@dataclass(frozen=True)
class AddName(Event):
    player: str
    card: Card
    name: str


@dataclass(frozen=True)
class AddMark(Event):
    player: str
    card: Card


@dataclass(frozen=True)
class Give(Event):
    """A Giving card, just drawn, goes to the player named on it."""

    player: str
    card: Card


# Something Wild!


@dataclass(frozen=True)
class TurnUp(Event):
    """A Power card turned up in the centre."""

    power: str


@dataclass(frozen=True)
class Use(Event):
    """A power is used.

    `cards` are those that the power turns up or moves; `count` is how many matched a guess.
    """

    player: str
    power: str
    cards: tuple[Card, ...] = ()
    count: int | None = None


@dataclass(frozen=True)
class Recover(Event):
    player: str
    card: Card


@dataclass(frozen=True)
class Score(Event):
    """Three cards are scored. `power` is the centre card won, which needs naming only with combined sets."""

    player: str
    cards: tuple[Card, ...]
    power: str | None = None


@dataclass(frozen=True)
class TakeFigure(Event):
    """With combined sets, which of the figures just matched the player takes."""

    player: str
    figure: str


@dataclass(frozen=True)
class SetTable(Event):
    """Corrects the cards in front of a player."""

    player: str
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class SetFigure(Event):
    """Corrects who holds a figure; with no figure named, the first set's."""

    player: str
    figure: str | None = None
