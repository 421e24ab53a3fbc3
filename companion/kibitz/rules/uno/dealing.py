"""Setting up a round: the seats, the cut, the deal and the first card."""

from kibitz.rules.cards import UNKNOWN, is_wild, number_of
from kibitz.rules.events import Cut, Deal, Flip, HandSize, Join, Leave
from kibitz.rules.fouls import Reason, Refusal, Remark
from kibitz.rules.steps import Do
from kibitz.rules.uno import effects, hands, places, plays, remix, scoring
from kibitz.rules.uno.state import MutableState, Phase, RunningEffect, tallied


def cut(table: MutableState, event: Cut) -> None:
    hands.check_possible(table, event.card, 0)
    cutting = table.cutting or table.players
    if table.phase is not Phase.WAITING or len(cutting) == 1:
        raise Refusal(Reason.NO_CUT)
    waiting = tuple(player for player in cutting if player not in dict(table.cuts))
    if event.player not in waiting:
        raise Refusal(Reason.NOT_YOUR_CUT, player=event.player, options=waiting)
    table.cuts = tallied(table.cuts, event.player, number_of(event.card) or 0)
    if len(waiting) == 1:
        cuts = dict(table.cuts)
        table.cutting = tuple(player for player in cutting if cuts[player] == max(cuts.values()))
        table.cuts = ()


def deal(table: MutableState, event: Deal) -> None:
    scoring.check_game_on(table)
    dealer = event.dealer or table.next_dealer
    hands.check_seated(table, dealer)
    scoring.clear_table(table)
    remix.erase_unless_for(table, table.round_number)
    table.phase, table.dealer, table.due = Phase.FLIPPING, dealer, table.after(dealer)
    wanted = [dict(table.hand_sizes).get(player, table.rules.hand_size) for player in table.playing]
    most = max(wanted)
    while most > 1 and sum(min(size, most) for size in wanted) > table.deck.size - table.edition.undealt:
        most -= 1
    table.hands = tuple(min(size, most) for size in wanted)
    if most < max(wanted):
        table.warning = Remark(Reason.SMALLER_DEAL, {"count": most})


def flip(table: MutableState, event: Flip) -> None:
    card = event.card
    if table.turned_by:
        _name_new_top(table, event)
        return
    if table.phase is Phase.FLIPPING and table.draw_pile == 0:
        table.discards = table.discards[-1:]
    hands.check_possible(table, card, table.discards.count(card))
    scoring.check_game_on(table)
    if table.phase is not Phase.FLIPPING:
        raise Refusal(Reason.CARD_STANDS if table.phase is Phase.PLAYING else Reason.NOT_DEALT)
    plays.check_colour(table, event.colour)
    if not table.rules.first_card_counts and number_of(card) is None and card != UNKNOWN:
        hands.put_on_pile(table, card)
        return
    dealer, effect = table.after(table.due, -1), table.effect(card)
    dealers_card = table.edition.first_card == "dealer"
    if not dealers_card and is_wild(card) and effect.actions:
        return  # it goes back into the deck
    owner = dealer if dealers_card else table.due
    table.phase, table.card_stood = Phase.PLAYING, True
    plays.land(table, card, event.colour, owner)
    if table.rules.first_card_counts:
        starter = dealer if not dealers_card and Do.REVERSE in effect.does else None
        effects.carry_out(table, RunningEffect(dealer, card, effect.actions, is_first=True, turn_to=starter))
        table.turned_by = table.turned_by and owner


def _name_new_top(table: MutableState, event: Flip) -> None:
    """Sets the face that shows after a Flip. It does nothing, but a wild needs its colour."""
    hands.check_possible(table, event.card, 0)
    plays.check_colour(table, event.colour)
    if event.card == UNKNOWN:
        return
    if table.top not in (UNKNOWN, event.card):
        hands.forget_pile(table)
    table.discards = table.discards[:-1]
    plays.land(table, event.card, event.colour, table.turned_by)


def hand_size(table: MutableState, event: HandSize) -> None:
    hands.check_seated(table, event.player)
    table.hand_sizes = tallied(table.hand_sizes, event.player, event.count)


def join(table: MutableState, event: Join) -> None:
    scoring.check_game_on(table)
    hands.check_seated(table, event.after)
    if event.player in table.players:
        raise Refusal(Reason.ALREADY_SEATED, player=event.player)
    if len(table.players) == table.edition.max_players:
        raise Refusal(Reason.TABLE_FULL, most=table.edition.max_players)
    _check_no_partners(table)
    seat = table.players.index(event.after) + 1
    table.players = (*table.players[:seat], event.player, *table.players[seat:])
    table.sheet = (*table.players, *(player for player in table.sheet if player not in table.players))
    table.cuts = table.cutting = ()
    if event.count and table.turn and table.left_to_draw:
        _deal_in(table, event.player, event.count)


def _deal_in(table: MutableState, player: str, count: int) -> None:
    table.dealt_in = tuple(other for other in table.players if other in (*table.dealt_in, player))
    places.bring_back(table, player, 0)
    hands.draw_cards(table, player, count)


def _check_no_partners(table: MutableState) -> None:
    """Refuses to change the seats of players who are in pairs."""
    if table.rules.partners and table.can_pair:
        raise Refusal(Reason.NO_PAIRS)


def leave(table: MutableState, event: Leave) -> None:
    player = event.player
    scoring.check_game_on(table)
    hands.check_seated(table, player)
    if len(table.players) == table.edition.min_players:
        raise Refusal(Reason.TOO_FEW_PLAYERS, least=table.edition.min_players)
    _check_no_partners(table)
    if table.dealer == player:  # so that the deal still passes to the leaver's left
        table.dealer = table.players[table.players.index(player) - 1]
    table.players = tuple(other for other in table.players if other != player)
    table.cuts = table.cutting = ()
    table.dealt_in = tuple(other for other in table.dealt_in if other != player)
    if table.namer == player:
        table.namer = None
    table.counted = tallied(table.counted, player, None)
    if player in table.playing:
        places.drop_out(table, player)
        places.end_if_alone(table)
        places.go_out_if_empty(table)
        scoring.score_if_complete(table)
