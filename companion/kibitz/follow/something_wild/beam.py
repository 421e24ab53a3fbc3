"""Keeps the few likeliest stories alive, so that a later look can settle what an earlier one could not."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from kibitz.follow.something_wild.arrivals import arrivals, unseen_time
from kibitz.follow.something_wild.departures import departures, scored
from kibitz.follow.something_wild.fit import Evidence, Fit, fit, likely
from kibitz.follow.something_wild.hypothesis import Story
from kibitz.follow.something_wild.repairs import repairs
from kibitz.rules import events as ev
from kibitz.rules.something_wild import ways_to_score
from kibitz_vision.observations import Lying

MOST, BEHIND = 12, 11.0
DEEPEST = 10
"""Moves that may have happened between two looks."""
LINGERS, MOST_LINGERING = 0.35, 0.6
"""The share of a misfit that stays against a story for each second that it lasts, and at most. A card in
a hand is missing only for a moment, and looks in a row repeat each other's mistakes."""
BEHIND_WHEN_SHOWN = 2.5


class Rival(NamedTuple):
    cost: float
    story: Story
    fit: Fit | None = None


def _key(story: Story) -> Hashable:
    return story.state, story.excused


def _best(rivals: Iterable[Rival], behind: float = BEHIND) -> list[Rival]:
    kept: dict[Hashable, Rival] = {}
    for rival in sorted(rivals, key=lambda rival: rival.cost):
        kept.setdefault(_key(rival.story), rival)
    best = list(kept.values())[:MOST]
    return [rival for rival in best if rival.cost < best[0].cost + behind]


def lingered(rivals: Sequence[Rival], seconds: float) -> list[Story]:
    """Their stories, once the table that they were last judged by has lain so for that long."""
    share = min(MOST_LINGERING, LINGERS * seconds)
    return [
        replace(story, cost=story.cost + share * (found.cost if found else 0)) for _, story, found in rivals
    ]


def after_spread(stories: Sequence[Story], evidence: Evidence) -> list[Rival]:
    def judged(story: Story) -> Rival:
        found = fit(story, evidence)
        return Rival(story.cost + found.cost, story, found)

    every = latest = _best(map(judged, stories))
    for _ in range(DEEPEST):
        ceiling = every[0].cost + BEHIND
        known = {_key(rival.story): rival.story.cost for rival in every}
        longer = []
        for _, story, found in latest:
            assert found is not None
            options = list(departures(story, found, unseen_time(evidence.time)))
            options += repairs(story, found, unseen_time(evidence.time))
            for lying in sorted(found.strays, key=lambda lying: (not likely(lying), lying.time))[:6]:
                options += arrivals(story, lying, found.top_seen)
            longer += [o for o in options if o.cost < min(ceiling, known.get(_key(o), ceiling))]
        latest = [rival for rival in _best(map(judged, longer)) if rival.cost < ceiling]
        if not latest:
            break
        every = _best([*every, *latest])
    return [Rival(cost, replace(story, areas=found.areas), found) for cost, story, found in every if found]


def after_showing(stories: Sequence[Story], lying: Lying) -> list[Rival]:
    """Nothing, if no story can take the card yet."""
    options: list[Story | None] = []
    card, time = likely(lying)[0][0], unseen_time(lying.time)
    for story in stories:
        state = story.state
        options += arrivals(story, lying)
        options.append(story.then(ev.Discard(state.mover, (card,)), lying.time, 0.3, lying))
        ways = ways_to_score(state) if card in state.edition.powers else []
        if len({way.cards for way in ways}) == 1:  # a new Power card, so the one way to score was taken
            options += [o for won in scored(story, ways[0], time) if won for o in arrivals(won, lying)]
    return _best((Rival(story.cost, story) for story in options if story), BEHIND_WHEN_SHOWN)
