"""How well a hypothesis accounts for the cards that lie on the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from kibitz.follow.something_wild.areas import NEAR, PILE, Areas
from kibitz.follow.something_wild.hypothesis import Hypothesis
from kibitz.follow.something_wild.pruning import cost
from kibitz.rules.cards import UNKNOWN, Card
from kibitz.rules.events import TurnUp
from kibitz_vision.observations import Lying

STRAY, DOUBTFUL_STRAY, EXCUSED_STRAY = 8.0, 1.8, 2.0
MISSING, TOP_MISSING, POWER_MISSING, ALL_MOVED = 2.5, 1.0, 1.5, 2.0
NAMED = 0.5


@dataclass(frozen=True)
class TableEvidence:
    time: float
    cards: Sequence[Lying]
    overruled: frozenset[float] = frozenset()
    """The times of cards that the players have said are not what they seem."""
    hidden: frozenset[Card] = frozenset()
    """Cards that the players have said are there, though they are not in view."""


@dataclass
class Fit:
    areas: Areas
    """The hypothesis's areas, updated with where the cards lie now."""
    cost: float = 0.0
    strays: list[Lying] = field(default_factory=list)
    """Cards that the hypothesis lacks, or has among the discards though they lie elsewhere."""
    missing: list[tuple[str, Card]] = field(default_factory=list)
    astray: list[tuple[str, Card, Lying]] = field(default_factory=list)
    """Cards that lie outside their owner's area."""
    top_seen: bool = False
    uppermost: Card | None = None
    """The discard that shows on the pile, whichever the hypothesis has on top."""

    def gone(self, player: str) -> list[Card]:
        away = [*self.missing, *((owner, card) for owner, card, _ in self.astray)]
        return [card for owner, card in away if owner == player]


def likely(lying: Lying) -> list[tuple[Card, float]]:
    """What the card may be, each with its cost. Nothing for a card that could not be read."""
    names = [(name, chance) for name, chance in lying.names if name != UNKNOWN]
    if not names or names[0][1] < NAMED:
        return []
    return [(name, cost(chance)) for name, chance in names[:3] if chance > 0.05]


def fit(hypothesis: Hypothesis, evidence: TableEvidence) -> Fit:
    state, found = hypothesis.state, Fit(hypothesis.areas)
    expected = Counter((owner, card) for owner in state.players for card in state.table_of(owner))
    expected.update((PILE, card) for card in state.discards)
    powers = {*state.centre, *(power for won in state.won for power in won)}
    faces = [lying for lying in evidence.cards if not lying.back]
    turned_up = {
        n.lying.time: n.event.power for n in hypothesis.notes if isinstance(n.event, TurnUp) and n.lying
    }
    unread, showing = [], set()
    for lying in faces:
        names = [] if lying.time in evidence.overruled else likely(lying)
        power = turned_up.get(lying.time) or next((name for name, _ in names if name in powers), None)
        if power:
            showing.add(power)
            if power in state.centre and len(found.areas.middle) < len(state.centre):
                found.areas = replace(found.areas, middle=(*found.areas.middle, lying.place.centre))
        elif names:
            _match(hypothesis, found, expected, lying, names)
        else:
            unread.append(lying)
    vanished = {power for power in state.centre if power} - showing - evidence.hidden
    found.cost += POWER_MISSING * len(vanished)
    absent = [(owner, card) for owner, card in expected.elements() if owner != PILE]
    for lying in unread:
        here = next((entry for entry in absent if hypothesis.areas.holds(entry[0], lying.place)), None)
        if here and lying.covered < 0.5:
            absent.remove(here)
        elif hypothesis.areas.holds(PILE, lying.place):
            found.top_seen = True
        elif lying.covered < 0.5 and lying.time not in evidence.overruled:
            found.strays.append(lying)
            found.cost += DOUBTFUL_STRAY
    found.missing = [(owner, card) for owner, card in absent if card not in evidence.hidden]
    found.cost += MISSING * sum(card not in (*hypothesis.excused, UNKNOWN) for _, card in found.missing)
    found.cost += TOP_MISSING * (state.top is not None and not found.top_seen)
    _place_costs(hypothesis, found)
    return found


def _match(
    hypothesis: Hypothesis,
    found: Fit,
    expected: Counter[tuple[str, Card]],
    lying: Lying,
    names: list[tuple[Card, float]],
) -> None:
    state, place, clear = hypothesis.state, lying.place, lying.covered < 0.5
    options = [
        (price + hypothesis.areas.cost(owner, place), price, owner, card)
        for card, price in names
        for owner in (*state.players, PILE)
        if expected[owner, card]
    ]
    # With several sets, a card far from its twin is another copy.
    options = [o for o in options if o[0] < NEAR + 2 or not state.copies_unseen(o[3])]
    if not options:
        if clear:
            found.strays.append(lying)
            found.cost += EXCUSED_STRAY if names[0][0] in hypothesis.excused else STRAY * lying.names[0][1]
        return
    total, price, owner, card = min(options)
    expected[owner, card] -= 1
    found.cost += price - names[0][1]
    if total - price < NEAR or (owner == PILE and PILE not in hypothesis.areas.places and total - price < 4):
        found.areas = found.areas.learn(owner, place) if clear else found.areas
        found.cost += 0 if owner in hypothesis.areas.places else total - price
        found.uppermost = card if owner == PILE and clear else found.uppermost
        found.top_seen |= owner == PILE and clear and card == state.top
    elif clear:
        found.astray.append((owner, card, lying))
        if owner == PILE:
            found.strays.append(lying)


def _place_costs(hypothesis: Hypothesis, found: Fit) -> None:
    """Adds the cost of cards outside their areas. If all of an owner's have moved, moves the area."""
    for owner in {owner for owner, _, _ in found.astray}:
        astray = [(card, lying) for whose, card, lying in found.astray if whose == owner]
        places = [lying.place for _, lying in astray]
        others = [name for name in hypothesis.areas.places if name != owner]
        free = not any(hypothesis.areas.holds(name, place) for name in others for place in places)
        if owner == PILE:
            whole = astray[0][0] == hypothesis.state.top and len(astray) == 1 and not found.top_seen
        else:
            whole = len(astray) == len(hypothesis.state.table_of(owner))
        if whole and free:
            found.areas = found.areas.moved(owner, places)
            found.cost += ALL_MOVED + len(astray)
        else:
            costs = (
                hypothesis.areas.cost(owner, lying.place)
                for card, lying in astray
                if card not in hypothesis.excused
            )
            found.cost += sum(min(6.0, price) for price in costs)
