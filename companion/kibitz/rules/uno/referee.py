"""The referee: a pure function from a state and an event to the next state, or a foul."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from kibitz.rules import events as ev
from kibitz.rules.events import Event
from kibitz.rules.fouls import Foul, Reason, Refusal
from kibitz.rules.frozen import copy_as, freeze
from kibitz.rules.names import check_table
from kibitz.rules.uno import corrections, dealing, effects, hands, places, plays, remix, scoring, turns
from kibitz.rules.uno.edition import Edition
from kibitz.rules.uno.state import MutableState, State


def _not_uno(table: MutableState, _: Event) -> None:
    raise Refusal(Reason.NOT_THIS_GAME, edition=table.edition.title)


_HANDLERS: dict[type[Event], Callable[[MutableState, Any], None]] = {
    ev.Cut: dealing.cut,
    ev.Deal: dealing.deal,
    ev.Flip: dealing.flip,
    ev.HandSize: dealing.hand_size,
    ev.Join: dealing.join,
    ev.Leave: dealing.leave,
    ev.Play: plays.play,
    ev.PlaySeveral: plays.play_several,
    ev.NameColour: plays.name_colour,
    ev.Draw: turns.draw,
    ev.Pass: turns.pass_,
    ev.Take: turns.take,
    ev.Challenge: turns.challenge,
    ev.Show: turns.show,
    ev.Verdict: turns.verdict,
    ev.Swap: effects.choose,
    ev.Choose: effects.choose,
    ev.Discard: effects.discard,
    ev.Uno: hands.call_uno,
    ev.Catch: hands.catch,
    ev.Reshuffle: hands.reshuffle,
    ev.Wins: corrections.wins,
    ev.Left: scoring.left,
    ev.LeftPoints: scoring.left_points,
    ev.Points: corrections.points,
    ev.StarCards: scoring.star_cards,
    ev.End: scoring.end,
    ev.Stands: corrections.stands,
    ev.Count: corrections.count,
    ev.SetTurn: corrections.set_turn,
    ev.SetTop: corrections.set_top,
    ev.SetColour: corrections.set_colour,
    ev.SetSide: corrections.set_side,
    ev.SetDirection: corrections.set_direction,
    ev.SetScore: scoring.set_score,
    ev.Penalty: corrections.penalty,
    ev.Rule: corrections.rule,
    ev.AnnounceCard: remix.announce,
    ev.AnnounceEvery: remix.announce,
    ev.AnnounceRule: remix.announce,
    ev.AnnounceText: remix.announce,
    ev.Write: remix.write,
    ev.AddCard: remix.add,
    ev.AddName: remix.add_name,
    ev.AddMark: remix.add_mark,
    ev.Give: remix.give,
}


def start(edition: Edition, players: Sequence[str]) -> State:
    """A game before its first deal. Raises LogError if these players cannot play it."""
    check_table(players, edition.title, edition.min_players, edition.max_players)
    rules, seats = edition.rules, tuple(players)
    deck, hidden = remix.build_decks(edition, rules)
    return copy_as(State, MutableState(edition, deck, rules, rules, seats, seats, hidden))


def apply(state: State, event: Event) -> tuple[State, Foul | None]:
    """The state after the event, and the foul if it was one.

    A foul changes nothing in the game, but the state remembers a foul play in case it `Stands`.
    """
    table, foul = copy_as(MutableState, state), None
    table.warning = None
    try:
        _HANDLERS.get(type(event), _not_uno)(table, event)
        if table.rules.knock_out:
            places.knock_out(table)
        if table.refused and not isinstance(event, ev.Uno):
            table.refused = None
    except Refusal as refusal:
        table, foul = copy_as(MutableState, state), refusal.foul
        foul = replace(foul, titles=table.deck.titles) if table.deck.titles else foul
        table.warning = None
        table.refused = event if isinstance(event, ev.Play | ev.PlaySeveral) else None
    return freeze(State, table), foul
