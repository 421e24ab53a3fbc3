"""Keeps the few likeliest hypotheses alive, so that a later look can settle what an earlier one could not."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from kibitz.follow.something_wild.arrivals import arrivals, unseen_time
from kibitz.follow.something_wild.departures import departures, scored
from kibitz.follow.something_wild.fit import Fit, TableEvidence, fit, likely
from kibitz.follow.something_wild.hypothesis import Hypothesis
from kibitz.follow.something_wild.pruning import prune
from kibitz.follow.something_wild.repairs import repairs
from kibitz.rules import events as ev
from kibitz.rules.something_wild import ways_to_score
from kibitz_vision.observations import Lying

MOST, BEHIND = 12, 11.0
DEEPEST = 10
"""Moves that may have happened between two looks."""
LINGERS, MOST_LINGERING = 0.35, 0.6
"""The share of a misfit that stays against a hypothesis for each second that it lasts, and at most. A card in
a hand is missing only for a moment, and looks in a row repeat each other's mistakes."""
BEHIND_WHEN_SHOWN = 2.5


class ScoredHypothesis(NamedTuple):
    cost: float
    hypothesis: Hypothesis
    fit: Fit | None = None

    @property
    def key(self) -> Hashable:
        return self.hypothesis.key


def _best(candidates: Iterable[ScoredHypothesis], behind: float = BEHIND) -> list[ScoredHypothesis]:
    return prune(candidates, MOST, behind)


def lingered(rivals: Sequence[ScoredHypothesis], seconds: float) -> list[Hypothesis]:
    """The hypotheses, each charged a share of its misfit for the seconds that the misfit has lasted."""
    share = min(MOST_LINGERING, LINGERS * seconds)
    return [
        replace(hypothesis, cost=hypothesis.cost + share * (found.cost if found else 0))
        for _, hypothesis, found in rivals
    ]


def after_spread(hypotheses: Sequence[Hypothesis], evidence: TableEvidence) -> list[ScoredHypothesis]:
    def judged(hypothesis: Hypothesis) -> ScoredHypothesis:
        found = fit(hypothesis, evidence)
        return ScoredHypothesis(hypothesis.cost + found.cost, hypothesis, found)

    every = latest = _best(map(judged, hypotheses))
    for _ in range(DEEPEST):
        ceiling = every[0].cost + BEHIND
        known = {rival.key: rival.hypothesis.cost for rival in every}
        longer = []
        for _, hypothesis, found in latest:
            assert found is not None
            options = list(departures(hypothesis, found, unseen_time(evidence.time)))
            options += repairs(hypothesis, found, unseen_time(evidence.time))
            for lying in sorted(found.strays, key=lambda lying: (not likely(lying), lying.time))[:6]:
                options += arrivals(hypothesis, lying, found.top_seen)
            longer += [o for o in options if o.cost < min(ceiling, known.get(o.key, ceiling))]
        latest = [rival for rival in _best(map(judged, longer)) if rival.cost < ceiling]
        if not latest:
            break
        every = _best([*every, *latest])
    return [
        ScoredHypothesis(cost, replace(hypothesis, areas=found.areas), found)
        for cost, hypothesis, found in every
        if found
    ]


def after_showing(hypotheses: Sequence[Hypothesis], lying: Lying) -> list[ScoredHypothesis]:
    """The hypotheses that explain a card that was held up; none if none can take it yet."""
    options: list[Hypothesis | None] = []
    card, time = likely(lying)[0][0], unseen_time(lying.time)
    for hypothesis in hypotheses:
        state = hypothesis.state
        options += arrivals(hypothesis, lying)
        options.append(hypothesis.then(ev.Discard(state.mover, (card,)), lying.time, 0.3, lying))
        ways = ways_to_score(state) if card in state.edition.powers else []
        if len({way.cards for way in ways}) == 1:  # a new Power card, so the one way to score was taken
            options += [o for won in scored(hypothesis, ways[0], time) if won for o in arrivals(won, lying)]
    return _best(
        (ScoredHypothesis(hypothesis.cost, hypothesis) for hypothesis in options if hypothesis),
        BEHIND_WHEN_SHOWN,
    )
