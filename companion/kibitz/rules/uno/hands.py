"""Cards moving between hands and piles, and the UNO calls that depend on them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kibitz.rules.cards import UNKNOWN, Card, colour_of, is_wild
from kibitz.rules.events import Catch, Reshuffle, Uno
from kibitz.rules.fouls import Code, Fact, Reason, Refusal, Remark
from kibitz.rules.uno.state import MutableState, tallied


def set_count(table: MutableState, player: str, count: int) -> None:
    seat = table.playing.index(player)
    table.hands = (*table.hands[:seat], count, *table.hands[seat + 1 :])


def resize(table: MutableState, player: str, count: int) -> None:
    """Sets a hand's size during play. At one card its player can be caught, and growing ends an UNO call."""
    before = table.hand(player)
    set_count(table, player, count)
    if count > before:
        table.called -= {player}
        table.catchable -= {player}
        forget_hand(table, player)
    elif count == 1 < before and player not in table.called:
        table.catchable |= {player}


def replace_hands(table: MutableState, counts: dict[str, int]) -> None:
    for player, count in counts.items():
        resize(table, player, count)
        forget_hand(table, player)


def draw_cards(table: MutableState, player: str, count: int) -> None:
    """Gives the player that many cards, or as many as they can draw."""
    count = drawable(table, player, count)
    if count > table.draw_pile:
        reshuffle(table)
        count = min(count, table.draw_pile)
    resize(table, player, table.hand(player) + count)
    table.drew |= {player}
    if table.deck.extra_draws:
        table.just_drew |= {player}


def drawable(table: MutableState, player: str, count: int) -> int:
    """How many of `count` cards the player draws before they are knocked out."""
    limit = table.knock_out_at
    return min(count, max(0, limit - table.hand(player))) if limit else count


def penalise(table: MutableState, player: str, count: int) -> None:
    """Counts cards that the player has yet to pick up."""
    draw_cards(table, player, count)
    table.counted = tallied(table.counted, player, count)


def reshuffle(table: MutableState, _: Reshuffle | None = None) -> None:
    """All but the top discard, and any hands set aside, join the draw pile."""
    table.undersides = table.undersides[len(table.discards) - 1 :][:1] if table.discards else ()
    table.discards, table.set_aside = table.discards[-1:], 0


def turn_over(table: MutableState) -> None:
    """Turns the deck to its other side, and the discard pile with it as one block."""
    assert table.hidden_deck, "only a two-sided deck is turned over"
    table.deck, table.hidden_deck = table.hidden_deck, table.deck
    faces = table.discards
    unseen = (UNKNOWN,) * (len(faces) - len(table.undersides))
    table.discards, table.undersides = (*table.undersides[: len(faces)], *unseen)[::-1], faces[::-1]
    table.colour = table.namer = table.blocker = None
    table.suspects = ()


def is_other_side(table: MutableState, card: Card) -> bool:
    """Whether the face is only on the side that is not in play."""
    return table.hidden_deck is not None and card in table.hidden_deck.kinds and card not in table.deck.kinds


def forget_pile(table: MutableState) -> None:
    """Marks every discard as unknown, so that none can make a later copy an impossible card."""
    table.discards, table.undersides = (UNKNOWN,) * len(table.discards), ()


def put_on_pile(table: MutableState, card: Card) -> None:
    table.discards = (*table.discards[-table.deck.size :], card)  # a corrected log could pile up without end


def check_possible(table: MutableState, card: Card, face_up: int) -> None:
    """Refuses a card that is not in the deck, or of which `face_up` copies leave none."""
    copies = table.deck.copies(card)
    if face_up < copies or card == UNKNOWN:
        return
    if is_other_side(table, card):
        raise Refusal(Reason.OTHER_SIDE, Code.NO_MATCH, card=card)
    if copies and not table.edition.exact_counts:
        table.warning = Remark(Reason.SURPLUS_COPY, {"card": card}, table.deck.titles)
    else:
        raise Refusal(Reason.ALL_FACE_UP if copies else Reason.NO_SUCH_CARD, Code.IMPOSSIBLE_CARD, card=card)


def check_all_possible(table: MutableState, cards: Sequence[Card], also_face_up: Iterable[Card] = ()) -> None:
    face_up = Counter((*table.discards, *also_face_up))
    for card in cards:
        check_possible(table, card, face_up[card])
        face_up[card] += 1


def warn_of_doubts(table: MutableState, players: Sequence[str], cards: Sequence[Card]) -> None:
    """Warns if the cards shown as these players' whole hands are not what the referee expected."""
    expected = sum(map(table.hand, players))
    if UNKNOWN in cards:
        table.warning = Remark(Reason.CARD_UNKNOWN)
    elif table.card_stood and expected != len(cards) and not (table.owed and table.owed.victim in players):
        facts: dict[str, Fact] = {"players": tuple(players), "count": expected, "shown": len(cards)}
        table.warning = Remark(Reason.COUNT_DIFFERS, facts)


def check_seated(table: MutableState, player: str) -> None:
    if player not in table.players:
        raise Refusal(Reason.NOT_SEATED, player=player)


def check_dealt_in(table: MutableState, player: str) -> None:
    check_seated(table, player)
    if player not in table.playing:
        raise Refusal(why_not_playing(table, player), player=player)


def why_not_playing(table: MutableState, player: str) -> Reason:
    if player in table.dealt_in:
        return Reason.OUT_OF_ROUND
    return Reason.NOT_DEALT_IN if table.playing else Reason.NOT_DEALT


def call_uno(table: MutableState, event: Uno) -> None:
    if table.hand(event.player) in (1, 2):
        table.called |= {event.player}
        table.catchable -= {event.player}


def lapse_early_calls(table: MutableState) -> None:
    """Drops the UNO calls made with two cards in hand, unless the caller has just played one of them."""
    if table.called:
        table.called = frozenset(player for player in table.called if table.hand(player) == 1)


def catch(table: MutableState, event: Catch) -> None:
    caught, count = event.caught, table.hand(event.caught)
    if caught not in table.catchable:
        reason = Reason.CALLED_UNO if caught in table.called else Reason.CATCH_TOO_LATE
        raise Refusal(
            reason if count == 1 else Reason.NOT_ON_ONE_CARD, Code.NO_GROUNDS, caught=caught, count=count
        )
    if event.player == caught:
        raise Refusal(Reason.CATCH_YOURSELF)
    check_seated(table, event.player)
    table.catchable -= {caught}
    penalise(table, caught, table.rules.catch_penalty)


def is_guilty_card(card: Card, colour: str | None, wilds_are_guilty: bool) -> bool:
    """Whether holding this card makes a bluff of a Wild Draw Four played on `colour`."""
    return wilds_are_guilty if is_wild(card) else colour is not None and colour_of(card) == colour


def notice_bluffs(table: MutableState, player: str, card: Card) -> None:
    """Records each earlier bluff that this card of the player's proves, as they have gained no card since."""
    for suspect in table.suspects:
        if suspect.player == player and is_guilty_card(card, suspect.colour, suspect.wilds_are_guilty):
            table.suspects = tuple(other for other in table.suspects if other is not suspect)
            table.bluffs = (*table.bluffs[-99:], suspect._replace(proof=card))


def forget_hand(table: MutableState, player: str) -> None:
    """Stops suspecting the player of earlier bluffs, since their hand has other cards in it now."""
    if table.suspects:
        table.suspects = tuple(suspect for suspect in table.suspects if suspect.player != player)
