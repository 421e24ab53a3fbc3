"""The steps of a turn: play, take the figure, use a power, score, discard."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from kibitz.i18n import N_
from kibitz.rules.cards import UNKNOWN, Card, colour_of, number_of
from kibitz.rules.events import Discard, Play, Recover, Score, TakeFigure, TurnUp, Use
from kibitz.rules.fouls import Code, Reason, Refusal
from kibitz.rules.something_wild.edition import CARDS
from kibitz.rules.something_wild.powers import Does, Power, scores
from kibitz.rules.something_wild.state import HAND_SIZE, TABLE_LIMIT, MutableState

T = TypeVar("T")

_TURN_FIELDS = "played extra_plays may_recover power_used scored discarded figure_choices figure_taken"
_NEW_TURN = {name: getattr(MutableState, name) for name in _TURN_FIELDS.split()}
_PASS_NEEDS = N_("Say one card from everyone who has any, starting with yours.")
_NEEDS = {
    Does.FLIP: (1, 1, N_("Say which card was turned over.")),
    Does.STEAL: (1, 1, N_("Say which card you take.")),
    Does.SWAP: (2, 2, N_("Say your card, and then theirs.")),
    Does.PASS: (1, 4, _PASS_NEEDS),
}


def replaced(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def set_table(table: MutableState, player: str, cards: Iterable[Card]) -> None:
    table.tables = replaced(table.tables, table.players.index(player), tuple(cards))


def start_turn(table: MutableState, player: str) -> None:
    vars(table).update(_NEW_TURN)
    table.mover = player


def check_in_deck(cards: Iterable[Card]) -> None:
    for card in cards:
        if card not in CARDS and card != UNKNOWN:
            raise Refusal(Reason.NO_SUCH_CARD, Code.IMPOSSIBLE_CARD, card=card)


def _check_mover(table: MutableState, player: str) -> None:
    if table.over:
        raise Refusal(Reason.GAME_OVER, Code.OUT_OF_TURN)
    if player != table.mover:
        raise Refusal(Reason.NOT_YOUR_TURN, Code.OUT_OF_TURN, turn=table.mover, player=player)


def _check_mid_turn(table: MutableState) -> None:
    if not table.played:
        raise Refusal(Reason.PLAY_FIRST)
    if table.scored or table.discarded:
        raise Refusal(Reason.TURN_DONE)


def _draw(table: MutableState, card: Card) -> None:
    """Counts a card drawn from the deck, and checks that `card` can have come from a hand or the deck."""
    if table.draw_pile == 0:
        table.discards = ()
    check_in_deck([card])
    if card != UNKNOWN and not table.copies_unseen(card):
        raise Refusal(Reason.ALL_FACE_UP, Code.IMPOSSIBLE_CARD, card=card)


def _take_from(table: MutableState, player: str, card: Card) -> None:
    cards = list(table.table_of(player))
    if card not in cards:
        raise Refusal(Reason.NOT_ON_TABLE, card=card, player=player)
    cards.remove(card)
    set_table(table, player, cards)


def _receive(table: MutableState, player: str, card: Card) -> None:
    set_table(table, player, (*table.table_of(player)[-len(CARDS) :], card))
    if player == table.mover:
        table.may_recover = number_of(card) == 9


def lay(table: MutableState, card: Card) -> None:
    """Puts the card in front of the mover, who takes a figure if it has a centre power's colour."""
    _receive(table, table.mover, card)
    table.played = True
    matched = tuple(
        index
        for index, power in enumerate(table.centre)
        if power and colour_of(power) == colour_of(card) and table.holders[index] != table.mover
    )
    table.figure_choices = () if table.figure_taken else matched
    if table.figure_choices:
        _take_figure(table, matched[0])


def _take_figure(table: MutableState, index: int) -> None:
    table.figure_taken = (index, table.holders[index])
    table.holders = replaced(table.holders, index, table.mover)


def choose_figure(table: MutableState, event: TakeFigure) -> None:
    """Exchanges the figure that was taken automatically for another that the card matched."""
    _check_mover(table, event.player)
    choices = {table.edition.figures[index]: index for index in table.figure_choices}
    if event.figure not in choices or not table.figure_taken:
        raise Refusal(Reason.NO_FIGURE_MATCHED)
    table.holders = replaced(table.holders, *table.figure_taken)
    _take_figure(table, choices[event.figure])


def play(table: MutableState, event: Play) -> None:
    last = table.mover
    if table.played and not table.over and event.player == table.after(last):
        start_turn(table, event.player)
    _check_mover(table, event.player)
    _draw(table, event.card)
    if table.played:
        _check_mid_turn(table)
        if not table.extra_plays:
            raise Refusal(Reason.NO_EXTRA_PLAY)
        table.extra_plays -= 1
    elif last != event.player and len(table.table_of(last)) > TABLE_LIMIT:
        raise Refusal(Reason.TOO_MANY_ON_TABLE, turn=last)
    elif table.needs_power:
        raise Refusal(Reason.NO_CENTRE_POWER)
    lay(table, event.card)


def recover(table: MutableState, event: Recover) -> None:
    _check_mover(table, event.player)
    check_in_deck([event.card])
    if not table.may_recover:
        raise Refusal(Reason.NO_RECOVERY)
    if event.card not in table.discards[-3:]:
        raise Refusal(Reason.NOT_IN_TOP_THREE, card=event.card)
    place = max(index for index, card in enumerate(table.discards) if card == event.card)
    table.discards = table.discards[:place] + table.discards[place + 1 :]
    lay(table, event.card)


def check_may_use(table: MutableState, power: Power) -> None:
    _check_mid_turn(table)
    player = table.mover
    if table.holders[table.edition.set_of[power.name]] != player:
        raise Refusal(Reason.NEEDS_FIGURE)
    if power.name not in table.centre and power.name not in table.won_by(player):
        raise Refusal(Reason.NOT_YOUR_POWER)
    if table.power_used:
        raise Refusal(Reason.ONE_POWER)
    if power.does is Does.EXTRA_WITH and not any(map(power.covers, table.table_of(player))):
        raise Refusal(Reason.NEEDS_COLOUR, colour=power.which)


def _power(table: MutableState, name: str) -> Power:
    if name not in table.edition.powers:
        raise Refusal(Reason.NO_SUCH_CARD, Code.IMPOSSIBLE_CARD, card=name)
    return table.edition.powers[name]


def use(table: MutableState, event: Use) -> None:
    _check_mover(table, event.player)
    power, cards = _power(table, event.power), event.cards
    check_in_deck(cards)
    if power.does is Does.FLIP and cards:
        _draw(table, cards[0])
    check_may_use(table, power)
    _check_arguments(power, event)
    table.power_used, table.may_recover, table.figure_choices = power.name, False, ()
    match power.does:
        case Does.FLIP if colour_of(cards[0]) in map(colour_of, table.table_of(event.player)):
            lay(table, cards[0])
        case Does.FLIP:
            table.discards = (*table.discards, cards[0])
        case Does.EXTRA | Does.EXTRA_WITH:
            table.extra_plays = 1
        case Does.GUESS:
            table.extra_plays = event.count or 0
        case Does.STEAL | Does.SWAP:
            _trade(table, wanted=cards[-1], given=cards[:-1])
        case Does.PASS:
            _pass_left(table, cards)


def _check_arguments(power: Power, event: Use) -> None:
    if power.does is Does.GUESS:
        if event.cards or event.count is None or event.count > HAND_SIZE:
            raise Refusal(Reason.POWER_NEEDS, needs=N_("Say how many cards matched, from 0 to 3."))
        return
    fewest, most, needs = _NEEDS.get(power.does, (0, 0, N_("That power needs no card and no number.")))
    if event.count is not None or not fewest <= len(event.cards) <= most:
        raise Refusal(Reason.POWER_NEEDS, needs=needs)


def _trade(table: MutableState, wanted: Card, given: Sequence[Card]) -> None:
    others = [table.after(table.mover, steps) for steps in range(1, len(table.players))]
    owner = next((player for player in others if wanted in table.table_of(player)), None)
    if owner is None:
        raise Refusal(Reason.NOT_ON_OTHER_TABLE, card=wanted)
    _take_from(table, owner, wanted)
    for card in given:
        _take_from(table, table.mover, card)
        _receive(table, owner, card)
    _receive(table, table.mover, wanted)


def _pass_left(table: MutableState, cards: Sequence[Card]) -> None:
    ring = [table.after(table.mover, steps) for steps in range(len(table.players))]
    givers = [player for player in ring if table.table_of(player)]
    if len(cards) != len(givers):
        raise Refusal(Reason.POWER_NEEDS, needs=_PASS_NEEDS)
    for giver, card in zip(givers, cards, strict=True):
        _take_from(table, giver, card)
    for giver, card in zip(givers, cards, strict=True):
        _receive(table, table.after(giver), card)


def check_may_score(table: MutableState) -> None:
    if not table.played:
        raise Refusal(Reason.PLAY_FIRST)
    if table.discarded or (table.scored and not table.rules.several_scores):
        raise Refusal(Reason.TURN_DONE, allowed_by=None if table.discarded else "several-scores")
    if not any(table.centre):
        raise Refusal(Reason.NO_CENTRE_POWER)


def score(table: MutableState, event: Score) -> None:
    player = event.player
    _check_mover(table, player)
    check_in_deck(event.cards)
    check_may_score(table)
    _put_away(table, event.cards)
    if not scores(event.cards, table.edition.powers.get(table.power_used or ""), table.rules):
        raise Refusal(Reason.NO_SET)
    on_offer = tuple(power for power in table.centre if power and event.power in (None, power))
    if len(on_offer) != 1:
        raise Refusal(Reason.WHICH_POWER, options=tuple(filter(None, table.centre)))
    table.centre = replaced(table.centre, table.centre.index(on_offer[0]), None)
    table.won = replaced(table.won, table.players.index(player), table.won_by(player) + on_offer)
    table.scored = True
    if table.scores()[player] >= table.rules.powers_to_win:
        table.winner, table.over = player, True


def discard(table: MutableState, event: Discard) -> None:
    _check_mover(table, event.player)
    check_in_deck(event.cards)
    if not event.cards or len(table.table_of(event.player)) - len(event.cards) < TABLE_LIMIT:
        raise Refusal(Reason.FIVE_OR_FEWER)
    if not table.played:
        raise Refusal(Reason.PLAY_FIRST)
    _put_away(table, event.cards)
    table.discarded = True


def _put_away(table: MutableState, cards: Sequence[Card]) -> None:
    for card in cards:
        _take_from(table, table.mover, card)
    table.discards = (*table.discards, *cards)
    table.extra_plays, table.may_recover, table.figure_choices = 0, False, ()


def turn_up(table: MutableState, event: TurnUp) -> None:
    name = _power(table, event.power).name
    if name in table.centre or any(name in powers for powers in table.won):
        raise Refusal(Reason.POWER_FACE_UP, Code.IMPOSSIBLE_CARD)
    if table.over:
        raise Refusal(Reason.GAME_OVER)
    pile = table.edition.set_of[name]
    if table.centre[pile]:
        raise Refusal(Reason.CENTRE_HAS_POWER)
    table.centre = replaced(table.centre, pile, name)
