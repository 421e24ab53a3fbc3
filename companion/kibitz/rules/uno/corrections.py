"""The lines that correct the log to match what the players did, whatever the rules say."""

from kibitz.rules.cards import colour_of, is_wild
from kibitz.rules.events import (
    Count,
    Penalty,
    Play,
    Points,
    Rule,
    SetColour,
    SetDirection,
    SetSide,
    SetTop,
    SetTurn,
    Stands,
    Wins,
)
from kibitz.rules.fouls import Reason, Refusal
from kibitz.rules.uno import hands, penalties, places, plays, remix, scoring
from kibitz.rules.uno.state import MutableState, Phase


def _check_round_on(table: MutableState) -> None:
    scoring.check_game_on(table)
    if table.turn is None:
        raise Refusal(Reason.NOT_DEALT if table.phase is Phase.WAITING else Reason.ROUND_OVER)


def _check_dealt(table: MutableState) -> None:
    scoring.check_game_on(table)
    if table.phase is Phase.WAITING:
        raise Refusal(Reason.NOT_DEALT)


def stands(table: MutableState, _: Stands) -> None:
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


def _lay_regardless(table: MutableState, play: Play) -> None:
    owed, carried = table.owed, 0
    table.question = None
    if hands.is_other_side(table, play.card):  # the table is playing that side, so a Flip was missed
        _turn_unseen(table)
    if owed and owed.victim == play.player:  # they played on instead of drawing, and the table let them
        table.owed = None
        carried = owed.count if table.effect(play.card).gives_penalty else 0
    penalties.count_owed(table)
    places.go_out_if_empty(table)
    if table.turn and play.player in table.playing:
        plays.lay(table, play, carried, stands=True)


def _turn_unseen(table: MutableState) -> None:
    hands.turn_over(table)
    hands.forget_pile(table)


def _reopen(table: MutableState) -> None:
    if not (table.card_stood and scoring.can_reopen(table)):
        raise Refusal(Reason.ALREADY_SCORED if table.card_stood else Reason.NO_FIRST_CARD)
    scoring.reopen_round(table)


def count(table: MutableState, event: Count) -> None:
    player = event.player
    if player in table.dealt_in and player not in table.playing:
        _count_player_out(table, event)
        return
    hands.check_dealt_in(table, player)
    if player in table.finished and event.count:
        if len(table.playing) == 1:
            raise Refusal(Reason.ALREADY_SCORED)
        _reopen(table)
        table.hands = tuple(max(1, count) for count in table.hands)
    if event.count > table.hand(player):
        hands.forget_hand(table, player)
    if event.count not in (1, table.hand(player)):
        table.catchable -= {player}
        table.called -= {player}
    hands.set_count(table, player, event.count)
    if event.count == 0 and table.turn:
        places.go_out(table, player)


def _count_player_out(table: MutableState, event: Count) -> None:
    """Brings back a player whose count shows that they should not be out of the round."""
    player, limit = event.player, table.knock_out_at
    if event.count == 0 or (limit and event.count >= limit):
        return
    if table.round_winner is None:
        scoring.check_game_on(table)
    elif table.phase is not Phase.SCORING or player in table.finished or table.hand(table.finished[-1]):
        _reopen(table)
    places.bring_back(table, player, event.count)
    places.go_out_if_empty(table)


def wins(table: MutableState, event: Wins) -> None:
    """Ends the round in this player's favour, even where the others would play on."""
    player = event.player
    scoring.check_game_on(table)
    hands.check_seated(table, player)
    if table.phase is Phase.SCORING and table.round_winner == player:
        return
    if table.phase is Phase.SCORING and player in table.dealt_in:
        scoring.reopen_round(table)
        table.hands = tuple(max(1, count) for count in table.hands)
    elif table.phase is not Phase.PLAYING and table.phase is not Phase.FLIPPING:
        scoring.clear_table(table)
    if player not in table.dealt_in:
        hands.check_dealt_in(table, player)
    places.bring_back(table, player, 0)
    scoring.settle_last_card(table, player)
    table.finished = (player, *table.finished)
    scoring.end_round(table)


def points(table: MutableState, event: Points) -> None:
    wins(table, Wins(event.player))
    scoring.score_heap(table, event.points, with_bonus=False)


def set_turn(table: MutableState, event: SetTurn) -> None:
    _check_round_on(table)
    hands.check_dealt_in(table, event.player)
    table.due, table.drawn, table.owed, table.question = event.player, False, None, None
    table.skipped = None
    places.go_out_if_empty(table)


def set_top(table: MutableState, event: SetTop) -> None:
    """Replaces the top card, which may have been misread. A face of the other side turns the deck over."""
    if hands.is_other_side(table, event.card):
        _turn_unseen(table)
    hands.check_possible(table, event.card, 0)
    plays.check_colour(table, event.colour)
    _check_dealt(table)
    table.discards = (*table.discards[:-1], event.card)
    table.colour = event.colour if is_wild(event.card) else colour_of(event.card)
    namer = table.namer or table.turned_by or table.fresh
    table.namer = namer if is_wild(event.card) and not table.colour else None
    table.blocker = table.turned_by = None
    if table.phase is Phase.FLIPPING:
        table.phase, table.card_stood = Phase.PLAYING, True


def set_colour(table: MutableState, event: SetColour) -> None:
    plays.check_colour(table, event.colour)
    _check_dealt(table)
    if not table.card_stood:
        raise Refusal(Reason.NO_FIRST_CARD)
    table.colour, table.namer = event.colour, None


def set_side(table: MutableState, event: SetSide) -> None:
    if table.side is None:
        raise Refusal(Reason.NOT_THIS_GAME, edition=table.edition.title)
    _check_dealt(table)
    if event.side != table.side:
        _turn_unseen(table)
        table.left_cards = ()
        table.turned_by = table.turn if table.card_stood else None


def set_direction(table: MutableState, event: SetDirection) -> None:
    _check_dealt(table)
    table.clockwise = event.clockwise


def penalty(table: MutableState, event: Penalty) -> None:
    scoring.check_game_on(table)
    hands.check_dealt_in(table, event.player)
    if event.player in table.finished:
        raise Refusal(Reason.WINNER_HAS_NONE, player=event.player)
    hands.penalise(table, event.player, event.count)


def rule(table: MutableState, event: Rule) -> None:
    for rules in (table.rules, table.standing_rules):
        remix.check_rule(table, rules, event.name, event.value)
    usual = table.edition.rules
    table.rules = table.rules.changed(event.name, event.value, usual)
    table.standing_rules = table.standing_rules.changed(event.name, event.value, usual)
    if event.name == "extra-cards":
        remix.rebuild_deck(table)
    if event.name in ("target", "wins", "sheet"):
        scoring.reopen_game(table)
    if event.name in ("target", "wins", "sheet", "partners"):
        scoring.score_if_complete(table)
    penalties.count_unless_avertable(table)
