"""Every way in which a card can have come face up."""

import math
from collections.abc import Iterator
from dataclasses import replace

from kibitz.follow.something_wild.areas import NOWHERE, PILE
from kibitz.follow.something_wild.fit import likely
from kibitz.follow.something_wild.hypothesis import Hypothesis, Note
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, Card
from kibitz.rules.fouls import Reason
from kibitz.rules.something_wild import Does, apply, usable_powers
from kibitz.rules.something_wild.state import HAND_SIZE
from kibitz_vision.observations import Lying

PLAY, RECOVER, UNREAD = 0.3, 0.4, 1.0
POWER = {Does.FLIP: 1.2, Does.EXTRA_WITH: 1.3, Does.EXTRA: 1.3, Does.GUESS: 1.5}
FORGONE, ANOTHER_MATCH = 1.5, 1.0
RENAMED, REORDERED, OUT_OF_ORDER = 1.0, 0.5, 2.0
TURN_UNSEEN, OUT_OF_TURN, TOO_MANY, STANDS = 4.2, 5.5, 3.5, 1.0
RESHUFFLE, RESHUFFLE_UNDER_TOP = 3.5, 8.0


def unseen_time(time: float) -> float:
    """The time for an unseen move just before a card's, chosen so that no card has it."""
    return time - 0.0005


def arrivals(hypothesis: Hypothesis, lying: Lying, top_seen: bool = False) -> Iterator[Hypothesis]:
    """Hypotheses that go on to explain this card."""
    late = any(note.lying and note.lying.time > lying.time + 1 for note in hypothesis.notes[-6:])
    for card, price in likely(lying) or [(UNKNOWN, UNREAD)]:
        paid = replace(hypothesis, cost=hypothesis.cost + price + OUT_OF_ORDER * late)
        if card in hypothesis.state.edition.powers:
            options = [paid.then(ev.TurnUp(card), lying.time, PLAY, lying), *_renamed(paid, lying, card)]
        else:
            options = [*_legal(paid, lying, card), *_recovered(paid, lying, card)]
            if card != UNKNOWN and lying.place is not NOWHERE:
                options += [*_renamed(paid, lying, card), *_unusual(paid, lying, card, top_seen)]
        yield from filter(None, options)


def _landed(
    hypothesis: Hypothesis | None, event: ev.Event, lying: Lying, cost: float, owner: str
) -> Hypothesis | None:
    after = hypothesis and hypothesis.then(
        event, lying.time, cost + hypothesis.areas.cost(owner, lying.place), lying
    )
    return after and replace(after, areas=after.areas.learn(owner, lying.place))


def _legal(hypothesis: Hypothesis, lying: Lying, card: Card) -> Iterator[Hypothesis | None]:
    state, time = hypothesis.state, unseen_time(lying.time)
    mover, following = state.mover, state.after(state.mover)
    own = ev.Play(mover, card)
    yield _landed(hypothesis, own, lying, PLAY, mover)
    yield _landed(
        hypothesis, ev.Play(following, card), lying, PLAY + FORGONE * bool(state.extra_plays), following
    )
    for power in usable_powers(state):
        if power.does is Does.FLIP:
            flip = ev.Use(mover, power.name, (card,))
            kept = len(apply(state, flip)[0].table_of(mover)) > len(state.table_of(mover))
            yield _landed(hypothesis, flip, lying, POWER[power.does], mover if kept else PILE)
        elif power.does in POWER:
            use = ev.Use(mover, power.name, count=1 if power.does is Does.GUESS else None)
            yield _landed(hypothesis.then(use, time), own, lying, POWER[power.does], mover)
    # A guess is only spoken. Each further card says that one more matched.
    for place in (
        range(len(hypothesis.notes) - 1, -1, -1) if state.power_used and not state.extra_plays else ()
    ):
        note = hypothesis.notes[place]
        if isinstance(note.event, ev.Use):
            if note.event.count and note.event.count < HAND_SIZE:
                more = note._replace(event=replace(note.event, count=note.event.count + 1))
                yield _landed(hypothesis.amended(place, more), own, lying, ANOTHER_MATCH, mover)
            break


def _recovered(hypothesis: Hypothesis, lying: Lying, card: Card) -> Iterator[Hypothesis | None]:
    state = hypothesis.state
    if not state.may_recover or card not in state.discards:
        return
    event = ev.Recover(state.mover, card)
    yield _landed(hypothesis, event, lying, RECOVER, state.mover)
    if card in state.discards[-3:]:
        return
    # Of cards put down together only the top one shows, so this one may lie higher than the log has it.
    for place, note in reversed(list(enumerate(hypothesis.notes))):
        if isinstance(note.event, ev.Score | ev.Discard) and card in note.event.cards:
            cards = list(note.event.cards)
            cards.remove(card)
            for order in (*cards[:-1], card, *cards[-1:]), (*cards, card):
                raised = hypothesis.amended(
                    place, note._replace(event=replace(note.event, cards=order)), REORDERED
                )
                yield _landed(raised, event, lying, RECOVER, state.mover)
            return


def _renamed(hypothesis: Hypothesis, lying: Lying, card: Card) -> Iterator[Hypothesis | None]:
    """Hypotheses in which this is a second look at a card that was misread, unread or hidden."""
    for place, note in list(enumerate(hypothesis.notes))[-12:]:
        event = note.event
        if note.lying is None:
            there = isinstance(event, ev.Play) and hypothesis.areas.cost(event.player, lying.place) < 2
        else:
            there = math.dist(note.lying.place.centre, lying.place.centre) < 0.2 * lying.place.card_length
        if isinstance(event, ev.Play) and event.card == UNKNOWN:  # it may first show as it is put away
            there |= UNKNOWN in hypothesis.state.table_of(event.player) and hypothesis.areas.holds(
                PILE, lying.place
            )
        if not there or note.foul:
            continue
        if isinstance(event, ev.Play) and (note.lying or event.card == UNKNOWN):
            cost = -UNREAD if event.card == UNKNOWN else RENAMED
            yield hypothesis.amended(place, _about(note, ev.Play(event.player, card), lying), cost)
        elif isinstance(event, ev.Use) and len(event.cards) == 1:
            # On the pile, a new name is more often a new card.
            cost = RENAMED * (3 if hypothesis.areas.holds(PILE, lying.place) else 1)
            yield hypothesis.amended(place, _about(note, replace(event, cards=(card,)), lying), cost)
        elif isinstance(event, ev.TurnUp) and card in hypothesis.state.edition.powers:
            yield hypothesis.amended(place, _about(note, ev.TurnUp(card), lying), 4 * RENAMED)


def _about(note: Note, event: ev.Event, lying: Lying) -> Note:
    return Note(event, note.before, lying.time, lying)


def _unusual(hypothesis: Hypothesis, lying: Lying, card: Card, top_seen: bool) -> Iterator[Hypothesis | None]:
    state, time = hypothesis.state, unseen_time(lying.time)
    if card in state.discards and not state.copies_unseen(card):
        reshuffled = hypothesis.then(ev.Reshuffle(), time, RESHUFFLE_UNDER_TOP if top_seen else RESHUFFLE)
        yield from _legal(reshuffled, lying, card) if reshuffled else ()
        return
    if state.refused and state.refused.card != card and (stood := hypothesis.then(ev.Stands(), time, STANDS)):
        yield from _legal(stood, lying, card)
    due = state.after(state.mover) if state.played else state.mover
    if skipped := hypothesis.then(ev.Play(due, UNKNOWN), time, TURN_UNSEEN):
        yield _landed(skipped.guessing(), ev.Play(state.after(due), card), lying, PLAY, state.after(due))
    # While a card is unaccounted for, the fault is as likely to be the camera's.
    certain = card not in hypothesis.excused and not any(UNKNOWN in cards for cards in state.tables)
    for player in state.players if certain else ():
        foul = apply(state, play := ev.Play(player, card))[1]
        # A Power card that the camera has not seen is no reason to accuse anyone.
        if foul and foul.reason not in (Reason.NO_CENTRE_POWER, Reason.ALL_FACE_UP, Reason.NO_SUCH_CARD):
            price = TOO_MANY if foul.reason is Reason.TOO_MANY_ON_TABLE else OUT_OF_TURN
            yield hypothesis.fouled(
                play, lying.time, price + hypothesis.areas.cost(player, lying.place), (card,), lying
            )
