"""The moves that families argue about, each tried on the referee at a made-up table."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.rules.fouls import Foul
from kibitz.rules.frozen import copy_as
from kibitz.rules.something_wild.edition import Edition
from kibitz.rules.something_wild.powers import SCORING, Does
from kibitz.rules.something_wild.referee import apply, start
from kibitz.rules.something_wild.state import MutableState, State

SET, RUN = ("red-5", "blue-5", "green-5"), ("yellow-2", "yellow-3", "yellow-4")


class Dispute(StrEnum):
    PLAY_TWO = auto()
    MIXED_RUN = auto()
    WRAPPED_RUN = auto()
    SCORE_WITHOUT_FIGURE = auto()
    SCORE_TWICE = auto()
    SCORE_LATER = auto()
    RECOVER = auto()
    KEEP_SIX = auto()
    DISCARD_BY_CHOICE = auto()
    CENTRE_POWER = auto()
    POWER_WITHOUT_FIGURE = auto()
    RIVALS_POWER = auto()
    TWO_POWERS = auto()
    ONE_COLOUR = auto()
    ONE_OF_EACH = auto()


class Example(NamedTuple):
    dispute: Dispute
    lead_up: tuple[ev.Event, ...]
    move: ev.Event
    cards: tuple[Card, ...] = ()
    power: str = ""
    """This is the Power card that it is about, if there is one."""


def examples(state: State) -> list[Example]:
    """Returns an example of each dispute that can come up with this game's powers and rules."""
    first, second = state.players[:2]
    found = (
        *_of_cards(state.edition, first, second),
        *_of_powers(state.edition, first, second),
        *_of_colour_powers(state.edition, first),
    )
    return [example for example in found if not _table_for(state, example).over]


def foul_in(state: State, example: Example) -> Foul | None:
    """Returns the foul that the disputed move is under this game's rules; None if it is allowed."""
    return apply(_table_for(state, example), example.move)[1]


def _table_for(state: State, example: Example) -> State:
    """Returns a new game with this one's sets, rules and players, played up to the disputed move."""
    new = copy_as(MutableState, start(state.edition, state.players))
    new.rules = state.rules
    table = copy_as(State, new)
    for event in example.lead_up:
        table = apply(table, event)[0]
    return table


def _centre(edition: Edition, *wanted: str) -> tuple[ev.Event, ...]:
    """Returns the lines that turn up a Power card on every pile: a wanted one, or else its first."""
    firsts = [card_set.powers[0].name for card_set in edition.sets]
    powers = {edition.set_of[name]: name for name in (*firsts, *wanted)}
    return tuple(map(ev.TurnUp, powers.values()))


def _laying(player: str, *cards: Card) -> tuple[ev.Event, ...]:
    """Returns the lines for a turn in which the player adds the last of these cards to the others."""
    return ev.SetTable(player, cards[:-1]), ev.Play(player, cards[-1])


def _figures(edition: Edition, player: str) -> tuple[ev.Event, ...]:
    return tuple(ev.SetFigure(player, figure) for figure in edition.figures)


def _of_cards(edition: Edition, first: str, second: str) -> Iterator[Example]:
    centre, (prize, next_prize) = _centre(edition), (power.name for power in edition.sets[0].powers[:2])

    def after(*cards: Card) -> tuple[ev.Event, ...]:
        return *centre, *_laying(first, *cards)

    yield Example(Dispute.PLAY_TWO, after(SET[0]), ev.Play(first, SET[1]), SET[:2])
    for dispute, cards in (
        (Dispute.MIXED_RUN, ("red-2", "blue-3", "green-4")),
        (Dispute.WRAPPED_RUN, ("blue-8", "blue-9", "blue-1")),
        (Dispute.SCORE_WITHOUT_FIGURE, SET),
    ):
        lead_up = *after(*cards), *_figures(edition, second)
        yield Example(dispute, lead_up, ev.Score(first, cards, prize), cards)
    scored = *after(*RUN, *SET), ev.Score(first, SET, prize), ev.TurnUp(next_prize)
    yield Example(Dispute.SCORE_TWICE, scored, ev.Score(first, RUN, next_prize), RUN)
    others_turn = ev.Play(second, "purple-1")
    yield Example(Dispute.SCORE_LATER, after(*SET), others_turn, SET)
    six = "red-1", "blue-2", "green-3", "yellow-6", "purple-7", "red-8"
    nine = *after(*six), ev.Discard(first, six[:1]), ev.Play(second, "blue-9")
    yield Example(Dispute.RECOVER, nine, ev.Recover(second, six[0]), ("blue-9",))
    yield Example(Dispute.KEEP_SIX, after(*six), others_turn)
    yield Example(Dispute.DISCARD_BY_CHOICE, after(*six[:3]), ev.Discard(first, six[:1]))


def _of_powers(edition: Edition, first: str, second: str) -> Iterator[Example]:
    # A scoring power can be used with no more said, whatever lies on the table.
    piles = ([power.name for power in pile.powers if power.does in SCORING] for pile in edition.sets)
    for one, other, *_rest in [pile for pile in piles if len(pile) > 1][:1]:
        played, use = (*_centre(edition, one), ev.Play(first, RUN[0])), ev.Use(first, one)
        yield Example(Dispute.CENTRE_POWER, (*played, *_figures(edition, first)), use, power=one)
        yield Example(Dispute.POWER_WITHOUT_FIGURE, (*played, *_figures(edition, second)), use, power=one)
        won = *_centre(edition, one), *_laying(first, *SET), ev.Score(first, SET, one), ev.TurnUp(other)
        rival = *won, ev.Play(second, RUN[0]), *_figures(edition, second)
        yield Example(Dispute.RIVALS_POWER, rival, ev.Use(second, one), power=one)
        used = *won, ev.SetTurn(first), ev.Play(first, RUN[0]), *_figures(edition, first), use
        yield Example(Dispute.TWO_POWERS, used, ev.Use(first, other), power=other)


def _of_colour_powers(edition: Edition, player: str) -> Iterator[Example]:
    powers = (power for power in edition.powers.values() if power.does is Does.SCORE_COLOURS)
    for power in [power for power in powers if len(power.which) >= 3][:1]:
        for dispute, colours in (Dispute.ONE_COLOUR, power.which[:1] * 3), (Dispute.ONE_OF_EACH, power.which):
            cards = tuple(f"{colour}-{number}" for colour, number in zip(colours, "147", strict=False))
            laid = *_centre(edition, power.name), *_laying(player, *cards), *_figures(edition, player)
            score = ev.Score(player, cards, power.name)
            yield Example(dispute, (*laid, ev.Use(player, power.name)), score, cards, power.name)
