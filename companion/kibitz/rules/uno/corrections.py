"""The lines that let the log follow the table, which is always right."""

from kibitz.rules.cards import colour_of, is_wild
from kibitz.rules.events import (
    Count,
    Penalty,
    Play,
    Rule,
    SetColour,
    SetDirection,
    SetTop,
    SetTurn,
    Stands,
)
from kibitz.rules.fouls import Reason, Refusal
from kibitz.rules.uno import effects, hands, plays, remix, scoring
from kibitz.rules.uno.state import Phase, Table


def _check_round_on(table: Table) -> None:
    scoring.check_game_on(table)
    if table.turn is None:
        raise Refusal(Reason.NOT_DEALT if table.phase is Phase.WAITING else Reason.ROUND_OVER)


def _check_dealt(table: Table) -> None:
    scoring.check_game_on(table)
    if table.phase is Phase.WAITING:
        raise Refusal(Reason.NOT_DEALT)


def stands(table: Table, _: Stands) -> None:
    refused = table.refused
    if refused is None:
        raise Refusal(Reason.NOTHING_STANDS)
    player = refused.player
    laid = [refused] if isinstance(refused, Play) else [Play(player, card) for card in refused.cards]
    _check_round_on(table)
    hands.check_dealt_in(table, player)
    if table.phase is Phase.FLIPPING:
        table.phase, table.card_stood = Phase.PLAYING, True
    for play in laid:
        if table.phase is Phase.PLAYING:
            _lay_regardless(table, play)


def _lay_regardless(table: Table, play: Play) -> None:
    owed, carried = table.owed, 0
    table.question = None
    if owed and owed.victim == play.player:  # they played on instead of drawing, and the table let them
        table.owed = None
        carried = owed.count if table.effect(play.card).gives_penalty else 0
    scoring.count_owed(table)
    scoring.win_if_out(table)
    if table.turn:
        plays.lay(table, play, carried, stands=True)


def count(table: Table, event: Count) -> None:
    player = event.player
    hands.check_dealt_in(table, player)
    if player == table.round_winner and event.count:
        if not (table.card_stood and len(table.playing) > 1 and scoring.can_reopen(table)):
            raise Refusal(Reason.ALREADY_SCORED if table.card_stood else Reason.NO_FIRST_CARD)
        scoring.reopen_round(table)
    if event.count > table.hand(player):
        hands.forget_hand(table, player)
    if event.count not in (1, table.hand(player)):
        table.catchable -= {player}
        table.called -= {player}
    hands.set_count(table, player, event.count)
    if event.count == 0 and table.turn:
        scoring.win_round(table, player)


def set_turn(table: Table, event: SetTurn) -> None:
    _check_round_on(table)
    hands.check_dealt_in(table, event.player)
    table.due, table.drawn, table.owed, table.question = event.player, False, None, None
    scoring.win_if_out(table)


def set_top(table: Table, event: SetTop) -> None:
    """Takes the place of the old top card, which may have been misread."""
    hands.check_possible(table, event.card, 0)
    plays.check_colour(event.colour)
    _check_dealt(table)
    table.discards = (*table.discards[:-1], event.card)
    table.colour = event.colour if is_wild(event.card) else colour_of(event.card)
    table.namer = (table.namer or table.fresh) if is_wild(event.card) and not table.colour else None
    table.blocker = None
    if table.phase is Phase.FLIPPING:
        table.phase, table.card_stood = Phase.PLAYING, True


def set_colour(table: Table, event: SetColour) -> None:
    plays.check_colour(event.colour)
    _check_dealt(table)
    if not table.card_stood:
        raise Refusal(Reason.NO_FIRST_CARD)
    table.colour, table.namer = event.colour, None


def set_direction(table: Table, event: SetDirection) -> None:
    _check_dealt(table)
    table.clockwise = event.clockwise


def penalty(table: Table, event: Penalty) -> None:
    scoring.check_game_on(table)
    hands.check_dealt_in(table, event.player)
    if event.player == table.round_winner:
        raise Refusal(Reason.WINNER_HAS_NONE, player=event.player)
    hands.penalise(table, event.player, event.count)


def rule(table: Table, event: Rule) -> None:
    for rules in (table.rules, table.standing_rules):
        remix.check_rule(table, rules, event.name, event.value)
    usual = table.edition.rules
    table.rules = table.rules.changed(event.name, event.value, usual)
    table.standing_rules = table.standing_rules.changed(event.name, event.value, usual)
    if event.name == "extra-cards":
        remix.rebuild_deck(table)
    effects.count_unless_avertable(table)
