"""The referee: a pure function from a state and an event to the next state, or a foul."""

from collections.abc import Callable, Sequence
from typing import Any

from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN
from kibitz.rules.events import Event
from kibitz.rules.fouls import Foul, Reason, Refusal
from kibitz.rules.frozen import copy_as
from kibitz.rules.house_rules import HOUSE_RULES, SOMETHING_WILD_RULES
from kibitz.rules.names import check_table
from kibitz.rules.something_wild import moves
from kibitz.rules.something_wild.edition import CARDS, Edition
from kibitz.rules.something_wild.state import MutableState, State


def _not_this_game(table: MutableState, _: Event) -> None:
    raise Refusal(Reason.NOT_THIS_GAME, edition=table.edition.title)


def _check_may_mend(table: MutableState, player: str) -> None:
    if table.over:
        raise Refusal(Reason.GAME_OVER)
    if player not in table.players:
        raise Refusal(Reason.NOT_SEATED, player=player)


def _reshuffle(table: MutableState, _: ev.Reshuffle) -> None:
    table.discards = ()


def _rule(table: MutableState, event: ev.Rule) -> None:
    if event.name not in SOMETHING_WILD_RULES or not HOUSE_RULES[event.name].accepts(event.value):
        raise Refusal(Reason.RULE_NOT_HERE, rule=event.name, edition=table.edition.title)
    table.rules = table.rules.changed(event.name, event.value, table.edition.rules)
    if max(table.scores().values()) >= table.rules.powers_to_win:
        _end(table, ev.End())


def _end(table: MutableState, _: ev.End) -> None:
    scores = table.scores()
    leaders = [player for player, score in scores.items() if score == max(scores.values())]
    table.winner, table.over = leaders[0] if len(leaders) == 1 else None, True


def _stands(table: MutableState, _: ev.Stands) -> None:
    if table.refused is None:
        raise Refusal(Reason.NOTHING_STANDS)
    _check_may_mend(table, table.refused.player)
    if table.refused.player != table.mover:
        moves.start_turn(table, table.refused.player)
    moves.lay(table, table.refused.card if table.refused.card in CARDS else UNKNOWN)


def _set_turn(table: MutableState, event: ev.SetTurn) -> None:
    _check_may_mend(table, event.player)
    moves.start_turn(table, event.player)


def _set_table(table: MutableState, event: ev.SetTable) -> None:
    moves.check_in_deck(event.cards)
    _check_may_mend(table, event.player)
    moves.set_table(table, event.player, event.cards)


def _set_score(table: MutableState, event: ev.SetScore) -> None:
    _check_may_mend(table, event.player)
    carried = dict(table.carried) | {event.player: event.points - len(table.won_by(event.player))}
    table.carried = tuple(carried.items())


def _set_figure(table: MutableState, event: ev.SetFigure) -> None:
    _check_may_mend(table, event.player)
    figures = table.edition.figures
    if event.figure not in (None, *figures):
        _not_this_game(table, event)
    table.holders = moves.replaced(table.holders, figures.index(event.figure or figures[0]), event.player)


_HANDLERS: dict[type[Event], Callable[[MutableState, Any], None]] = {
    ev.TurnUp: moves.turn_up,
    ev.Play: moves.play,
    ev.Recover: moves.recover,
    ev.TakeFigure: moves.choose_figure,
    ev.Use: moves.use,
    ev.Score: moves.score,
    ev.Discard: moves.discard,
    ev.Reshuffle: _reshuffle,
    ev.Rule: _rule,
    ev.End: _end,
    ev.Stands: _stands,
    ev.SetTurn: _set_turn,
    ev.SetTable: _set_table,
    ev.SetScore: _set_score,
    ev.SetFigure: _set_figure,
}


def start(edition: Edition, players: Sequence[str]) -> State:
    """A game before its first Power card; the first player starts. Raises LogError for a bad table."""
    check_table(players, edition.title, edition.min_players, edition.max_players)
    nothing, nobody = ((),) * len(players), (None,) * len(edition.sets)
    table = MutableState(edition, edition.rules, tuple(players), nothing, nothing, nobody, nobody, players[0])
    return copy_as(State, table)


def apply(state: State, event: Event) -> tuple[State, Foul | None]:
    """The state after the event, and the foul if it was one.

    A foul changes nothing in the game, but the state remembers a foul play in case it `Stands`.
    """
    table, foul = copy_as(MutableState, state), None
    try:
        _HANDLERS.get(type(event), _not_this_game)(table, event)
    except Refusal as refusal:
        table, foul = copy_as(MutableState, state), refusal.foul
    table.refused = event if foul and isinstance(event, ev.Play) else None
    return copy_as(State, table), foul
