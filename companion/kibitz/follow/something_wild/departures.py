"""Every way in which cards can have left a player's table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, permutations

from kibitz.follow.something_wild.areas import PILE
from kibitz.follow.something_wild.fit import Fit, likely
from kibitz.follow.something_wild.hypothesis import Hypothesis
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, Card
from kibitz.rules.something_wild import Does, Way, unseen, usable_powers, ways_to_score
from kibitz.rules.something_wild.state import TABLE_LIMIT

SCORE, BY_POWER, DISCARD, TRADE = 2.0, 0.5, 1.0, 1.5
THIRD_UNSEEN, THIRD_UNREAD, NO_SET = 3.0, 1.0, 7.5
MOST_GUESSES = 4


def departures(hypothesis: Hypothesis, found: Fit, time: float) -> Iterator[Hypothesis]:
    state = hypothesis.state
    gone = found.gone(state.mover)
    on_pile = [card for owner, card, _ in found.astray if owner == state.mover]
    new_power = any(name in state.edition.powers for lying in found.strays for name, _ in likely(lying)[:1])
    ways = [way for way in ways_to_score(state) if _shared(way.cards, gone) >= 2 - new_power]
    options = [after for way in ways for after in scored(hypothesis, way, time, on_pile)]
    options += [*_discards(hypothesis, gone, on_pile, time), *_trades(hypothesis, found, time)]
    options += [
        *_with_unseen_third(hypothesis, found, time),
        *_with_unread_card(hypothesis, gone, new_power, time),
    ]
    options += _reordered(hypothesis, found)
    if (
        len(gone) == 3
        and on_pile
        and state.played
        and not ways
        and UNKNOWN not in state.table_of(state.mover)
    ):
        foul = ev.Score(state.mover, _topped(gone, on_pile))
        options += [hypothesis.fouled(foul, time, NO_SET, foul.cards, None)] if not hypothesis.excused else []
    yield from filter(None, options)


def _shared(cards: Sequence[Card], others: Sequence[Card]) -> int:
    return (Counter(cards) & Counter(others)).total()


def _topped(cards: Sequence[Card], showing: Sequence[Card]) -> tuple[Card, ...]:
    """In the order in which they lie on the pile, as far as that shows."""
    return tuple(sorted(cards, key=lambda card: showing.index(card) if card in showing else -1))


def scored(
    hypothesis: Hypothesis, way: Way, time: float, on_pile: Sequence[Card] = ()
) -> Iterator[Hypothesis | None]:
    """The three cards say which power was used. With several sets, the next Power card says which was won."""
    state = hypothesis.state
    ready: Hypothesis | None = hypothesis
    if way.power and not state.power_used:
        ready = hypothesis.then(ev.Use(state.mover, way.power), time, BY_POWER)
    prizes = [power for power in state.centre if power]
    for prize in prizes if ready else ():
        event = ev.Score(state.mover, _topped(way.cards, on_pile), prize if len(prizes) > 1 else None)
        yield ready and ready.then(event, time, SCORE)


def _discards(
    hypothesis: Hypothesis, gone: list[Card], on_pile: list[Card], time: float
) -> Iterator[Hypothesis | None]:
    state = hypothesis.state
    excess = min(len(gone), len(state.table_of(state.mover)) - TABLE_LIMIT)
    for cards in islice(combinations(gone, excess), 10) if excess > 0 else ():
        yield hypothesis.then(ev.Discard(state.mover, _topped(cards, on_pile)), time, DISCARD)


def _reordered(hypothesis: Hypothesis, found: Fit) -> Iterator[Hypothesis | None]:
    """Hypotheses with another of the last discards on top, which shows only once they have landed."""
    if found.uppermost is None or found.top_seen:
        return
    for place, note in list(enumerate(hypothesis.notes))[:-5:-1]:
        if isinstance(note.event, ev.Score | ev.Discard) and found.uppermost in note.event.cards:
            event = replace(note.event, cards=_topped(note.event.cards, [found.uppermost]))
            yield hypothesis.amended(place, note._replace(event=event))
            return


def _with_unread_card(
    hypothesis: Hypothesis, gone: list[Card], new_power: bool, time: float
) -> Iterator[Hypothesis | None]:
    """Hypotheses that name an unread card by the two that it left with, since the three must score."""
    state, known = hypothesis.state, [card for card in gone if card != UNKNOWN]
    unread = ev.Play(state.mover, UNKNOWN)
    places = [place for place, note in enumerate(hypothesis.notes) if note.event == unread]
    if len(known) != 2 or UNKNOWN not in gone or not places:
        return
    guesses = []
    for card in unseen(state):
        note = hypothesis.notes[places[-1]]._replace(event=ev.Play(state.mover, card), guessed=True)
        named = hypothesis.amended(places[-1], note, 0 if new_power else THIRD_UNREAD)
        ways = ways_to_score(named.state) if named else []
        guesses += [(named, way) for way in ways if named and Counter(way.cards) == Counter([*known, card])]
    for named, way in sorted(guesses, key=lambda guess: guess[1].power is not None)[:MOST_GUESSES]:
        yield from scored(named, way, time)


def _trades(hypothesis: Hypothesis, found: Fit, time: float) -> Iterator[Hypothesis | None]:
    """Hypotheses in which a power moved cards from one player to another."""
    state = hypothesis.state
    moved = [card for owner, card, _ in found.astray if owner != PILE][:4]
    for power in usable_powers(state) if moved else ():
        count = {Does.STEAL: 1, Does.SWAP: 2, Does.PASS: sum(map(bool, state.tables))}.get(power.does)
        for cards in permutations(moved, count) if count else ():
            yield hypothesis.then(ev.Use(state.mover, power.name, cards), time, TRADE)


def _with_unseen_third(hypothesis: Hypothesis, found: Fit, time: float) -> Iterator[Hypothesis | None]:
    """Hypotheses in which a card was laid and scored in one movement, and never lay still to be read."""
    state = hypothesis.state
    due = state.after(state.mover) if state.played and not state.extra_plays else state.mover
    arrivals: list[ev.Play | ev.Recover] = [ev.Play(due, card) for card in unseen(state)]
    arrivals += [ev.Recover(state.mover, card) for card in state.discards[-3:] if state.may_recover]
    showing = [name for lying in found.strays for name, _ in likely(lying)[:1]]
    guesses = []
    for player in dict.fromkeys([due, state.mover]):
        gone = found.gone(player)
        on_pile = [card for owner, card, _ in found.astray if owner == player] + showing
        for arrival in (
            (one for one in arrivals if one.player == player) if len(gone) == 2 and on_pile else ()
        ):
            laid = hypothesis.then(arrival, time, THIRD_UNSEEN)
            for way in ways_to_score(laid.state) if laid else ():
                if laid and Counter(way.cards) == Counter([*gone, arrival.card]):
                    rank = arrival.card not in showing, isinstance(arrival, ev.Play), way.power is not None
                    guesses.append((rank, laid.guessing(), way, on_pile))
    for _, laid, way, on_pile in sorted(guesses, key=lambda guess: guess[0])[:MOST_GUESSES]:
        yield from scored(laid, way, time, on_pile)
