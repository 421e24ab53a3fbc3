"""Ways back into step, for when no run of moves explains the table."""

from collections import Counter
from collections.abc import Iterator

from kibitz.follow.something_wild.areas import PILE
from kibitz.follow.something_wild.fit import Fit, likely
from kibitz.follow.something_wild.hypothesis import Hypothesis
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, colour_of
from kibitz.rules.something_wild.edition import CARDS
from kibitz.rules.something_wild.state import TABLE_LIMIT

MISFIT = 4.0
"""A hypothesis that fits better than this needs no repair."""
TWIN_POWER, RESET, EACH_CARD = 3.5, 7.0, 1.0


def repairs(hypothesis: Hypothesis, found: Fit, time: float) -> Iterator[Hypothesis]:
    if found.cost >= MISFIT and not hypothesis.state.over:
        yield from filter(None, [*_twin_powers(hypothesis), _reset(hypothesis, found, time)])


def _twin_powers(hypothesis: Hypothesis) -> Iterator[Hypothesis | None]:
    """Hypotheses with another Power card of the same colour, since those differ only in small print."""
    state = hypothesis.state
    mine = {*state.centre, *state.won_by(state.mover)}
    for place, note in enumerate(hypothesis.notes):
        if isinstance(note.event, ev.TurnUp) and note.event.power in mine and not note.guessed:
            for twin in state.edition.powers:
                if twin != note.event.power and colour_of(twin) == colour_of(note.event.power):
                    yield hypothesis.amended(
                        place, note._replace(event=ev.TurnUp(twin), guessed=True), TWIN_POWER
                    )


def _reset(hypothesis: Hypothesis, found: Fit, time: float) -> Hypothesis | None:
    """Sets each player's cards to those that lie in their place. A card merely out of view is left alone."""
    state, lines = hypothesis.state, list[ev.Event]()
    elsewhere = [*found.strays, *(lying for owner, _, lying in found.astray if owner != PILE)]
    named = sorted((lying for lying in elsewhere if likely(lying)), key=lambda lying: lying.time)
    changes, newest = 0, (0.0, "")
    for player in state.players:
        here = [
            one for one in named if hypothesis.areas.holds(player, one.place) and likely(one)[0][0] in CARDS
        ]
        cards = Counter(state.table_of(player))
        cards -= Counter(card for owner, card, _ in found.astray if owner == player)
        cards += Counter(likely(one)[0][0] for one in here)
        missing = Counter(card for owner, card in found.missing if owner == player)
        cards -= missing if cards.total() > TABLE_LIMIT else Counter([UNKNOWN] * len(here))
        before = Counter(state.table_of(player))
        if cards != before:
            lines.append(ev.SetTable(player, tuple(cards.elements())))
            changes += ((cards - before) + (before - cards)).total()
        newest = max([newest, *((one.time, player) for one in here)])
    if not lines:
        return None
    if newest[0] > max((note.lying.time for note in hypothesis.notes if note.lying), default=0.0):
        lines.append(ev.SetTurn(state.after(newest[1])))
    reset: Hypothesis | None = hypothesis
    for number, line in enumerate(lines):
        reset = reset and reset.then(line, time, 0 if number else RESET + EACH_CARD * changes)
        reset = reset and reset.guessing()
    return reset
