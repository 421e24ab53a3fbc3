"""Puts an account into entries for the journal."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from kibitz.follow.reconcile import RUNNERS_UP
from kibitz.follow.uno.belief import Belief
from kibitz.follow.uno.endings import Candidate
from kibitz.follow.uno.history import History, disputed
from kibitz.journal import NEW, Entry, Origin
from kibitz.rules import events as ev
from kibitz.rules.cards import colour_of, is_wild

_LEAST_RIVAL = 0.004
"""Accounts that are less likely weigh too little, even together, to make a guess of any line."""


def doubts(chosen: Candidate, belief: Belief) -> frozenset[int]:
    """Returns the ids of the observations for which the chosen account's lines are not sure."""
    against: defaultdict[int, float] = defaultdict(float)
    for rival in takewhile(lambda one: one.chance > _LEAST_RIVAL, belief.candidates):
        for ref in disputed(chosen.account.history, rival.account.history):
            against[ref] += rival.chance
    most = 1 - belief.model.policy.sure_line
    return chosen.account.doubts | {ref for ref, chance in against.items() if chance > most}


@lru_cache(2)
def entries(history: History, doubted: frozenset[int], confirmed: frozenset[int]) -> tuple[Entry, ...]:
    """Returns the history's entries. The players have answered for the `confirmed` observations."""
    written = []
    revealed: str | None = None
    stood, kinds = False, history.state.deck.kinds
    for line, node in history.nodes():
        event, on_a_guess = line.event, line.foul and line.guessed and not stood
        tapped, open_colour = line.ref.id in confirmed, node.state.colour is None
        stood = isinstance(event, ev.Stands)
        if on_a_guess:
            continue  # the card goes back to its player, so nothing is lost by accusing nobody
        if isinstance(event, ev.Play | ev.Flip) and not line.foul:
            if open_colour and is_wild(event.card) and line.entry is None and not tapped:
                event = replace(event, colour=revealed)  # nobody tapped a colour, so the next card says it
            revealed = colour_of(event.card) if isinstance(event, ev.Play) else None
        elif not open_colour or isinstance(event, ev.Stands):
            revealed = None
        origin = (
            Origin.TAPPED
            if tapped
            else Origin.GUESSED
            if line.guessed or line.ref.id in doubted
            else Origin.SEEN
        )
        card = getattr(event, "card", None)
        others = tuple(name for name, _ in line.ref.names if name != card and name in kinds) if card else ()
        written.append(Entry.sighted(event, origin, line.ref.time, others[:RUNNERS_UP], line.entry or NEW))
    return tuple(reversed(written))
