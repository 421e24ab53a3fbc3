"""What a tracker would report of a scripted round, without drawing a frame of it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, pairwise

import numpy as np

from kibitz_datasets.filmer import Round
from kibitz_datasets.filmer.marking import Observed
from kibitz_datasets.filmer.timeline import Reach
from kibitz_datasets.render.chance import Rng
from kibitz_vision import observations as seen
from kibitz_vision.tracking.config import CONFIG


@dataclass(frozen=True)
class ErrorRates:
    """The first group is what `training.errors` counted in 160 films. The second is set by eye from those."""

    play_missed: float = 0.006
    draw_missed: float = 0.009
    bearing_spread: float = 5.7
    bearing_stray: float = 0.03
    approach_spread: float = 8.6
    approach_stray: float = 0.083
    movement_spread: float = 9.7
    movement_stray: float = 0.065
    card_spread: float = 3.9
    card_stray: float = 0.022
    draw_odds: tuple[float, float] = 4.06, 1.21
    idle_odds: tuple[float, float] = -2.8, 1.24
    """The middle and the spread of the log odds that are reported for a draw, and for a passing hand."""

    misread: float = 0.001
    """Nearly all the misreadings that are counted are of untaught cards, which the simulator can read."""
    approach_unseen: float = 0.1
    movement_unseen: float = 0.05
    card_unseen: float = 0.1
    doubtful_card: float = 0.06
    passing_hands: float = 0.15
    """For each play, besides those in the script."""
    lean: float = 0.45
    """The most by which a raised arm's bearing leans towards the far side of the table, as a share."""
    laid_out_missed: float = 0.009
    gap_shows: float = 0.9
    false_gap: float = 0.015
    """That a laid-out card is said to lie beside a gap: where one was missed, and where none was."""


def simulate(filmed: Round, rates: ErrorRates | None = None) -> Observed:
    """Returns the round's observations, each with the time at which it would be made."""
    camera = _Camera(filmed, rates or ErrorRates(), np.random.default_rng([filmed.seed, 4]))
    reports = [report for reach in sorted(filmed.timeline.reaches) for report in camera.reports(reach)]
    observed = sorted([*reports, *camera.laid_out()], key=lambda report: report[0])
    times = [now for now, _ in observed] + [filmed.timeline.seconds]
    step = CONFIG.pause_every
    pauses = [float(now) for start, end in pairwise(times) for now in np.arange(start + step, end, step)]
    return sorted([*observed, *((now, seen.Pause(now)) for now in pauses)], key=lambda report: report[0])


class _Camera:
    def __init__(self, filmed: Round, rates: ErrorRates, rng: Rng) -> None:
        self._filmed, self._rates, self._rng = filmed, rates, rng
        self._lean = rng.uniform(0, rates.lean) * (filmed.rig.tilt > 30)
        self._offsets: defaultdict[tuple[int, str], float] = defaultdict(lambda: rng.normal(0, 10))
        self._serials, self._top = count(), ""
        self._cards = sorted({reach.card for reach in filmed.timeline.reaches if reach.card})

    def reports(self, reach: Reach) -> Iterator[tuple[float, seen.Observation]]:
        rng, rates, time = self._rng, self._rates, reach.time + self._rng.normal(0, 0.1)
        if any(start <= reach.time < end for start, end in self._filmed.timeline.blackouts):
            if reach.kind == "lay":
                yield time + 1, seen.PileChange(time + 0.9, next(self._serials), self._names(reach.card))
        elif reach.kind == "flip" and not self._top:
            place = seen.Place((0, 0), 100)
            yield time + 0.4, seen.Piles(time + 0.4, place, place)
            yield (
                time + 0.4,
                seen.PileFound(time + 0.4, self._names(reach.card), self._arm(reach.player, "lay")),
            )
        elif reach.kind == "hover" or (reach.kind == "lay" and rng.random() < rates.play_missed):
            yield time + 0.6, seen.Hover(time, self._arm(reach.player, "lay"))
        elif reach.card:
            shapes = {"lift": (0.002, 0.01, 1.0), "tidy": (0.06, 1.0, 0.03)}
            shape = shapes.get(reach.kind, (1.0, 0.2 if reach.card == self._top else 0.01, 0.03))
            names, arm = self._names(reach.card), self._arm(reach.player, "lay")
            yield time + 0.3, seen.PileChange(time, next(self._serials), names, arm, *shape)
            if rng.random() < rates.passing_hands:
                yield from self._disturbance(reach._replace(kind="pass"), time + rng.normal(-0.45, 0.2))
        elif self._top and not (reach.kind == "draw" and rng.random() < rates.draw_missed):
            yield from self._disturbance(reach, time)
        self._top = reach.card or self._top

    def laid_out(self) -> Iterator[tuple[float, seen.Observation]]:
        cards: list[seen.LaidCard] = []
        rng, rates, row, last = self._rng, self._rates, 0, None
        for (_, before), (time, layout) in pairwise(self._filmed.timeline.layouts):
            for laid in layout.leftovers[len(before.leftovers) :]:
                row += last is None or math.dist(laid.place, last.place) > 1
                last = laid
                missed = rng.random() < rates.laid_out_missed
                if not missed:
                    cards.append(seen.LaidCard(((laid.face, 0.97),), time + 1, row, serial=len(cards)))
                if cards and rng.random() < (rates.gap_shows if missed else rates.false_gap):
                    cards[-1] = replace(cards[-1], beside_gap=True)
                yield time + 1, seen.LaidOut(time + 1, tuple(cards))

    def _disturbance(self, reach: Reach, time: float) -> Iterator[tuple[float, seen.Observation]]:
        rng, rates = self._rng, self._rates
        middle, spread = rates.idle_odds if reach.kind == "pass" else rates.draw_odds
        taken = 1 / (1 + math.exp(-middle - spread * rng.normal()))
        owner = reach.player if reach.to is None else reach.to
        to = self._direction(owner, "card", rates.card_spread, rates.card_stray)
        to = rng.uniform(0, 360) if reach.kind == "pass" and rng.random() < 1 / 2 else to
        to_seen = rng.random() > (1 / 2 if reach.kind == "pass" else rates.card_unseen)
        if taken >= CONFIG.least_draw:
            draw = seen.DrawSeen(
                time, self._arm(reach.player, "draw"), min(CONFIG.surest_draw, taken), to if to_seen else None
            )
            yield time + 0.55, draw

    def _names(self, card: str) -> seen.ClassScores:
        rng = self._rng
        other = str(rng.choice([name for name in self._cards if name != card] or [card]))
        if rng.random() < self._rates.misread:
            return ((other, 0.99),)
        if rng.random() < self._rates.doubtful_card:
            first = rng.uniform(0.6, 0.97)
            names = (card, other) if rng.random() < first + (1 - first) / 2 else (other, card)
            return (names[0], first), (names[1], (1 - first) * 0.8)
        return ((card, 0.999),)

    def _arm(self, player: int, pile: str) -> seen.Arm:
        rates = self._rates
        bearing = self._direction(player, pile, rates.bearing_spread, rates.bearing_stray)
        approach = self._direction(player, f"{pile} approach", rates.approach_spread, rates.approach_stray)
        movement = self._direction(player, pile, rates.movement_spread, rates.movement_stray)
        bearing, movement = (
            (way + self._lean * 57 * math.sin(math.radians(way))) % 360 for way in (bearing, movement)
        )
        came, moved = self._rng.random(2) > (rates.approach_unseen, rates.movement_unseen)
        return seen.Arm(bearing, approach if came else None, 0.03, movement if moved else None)

    def _direction(self, player: int, cue: str, spread: float, stray: float) -> float:
        if self._rng.random() < stray:
            return float(self._rng.uniform(0, 360))
        usual = self._filmed.rig.seats[player] + self._offsets[player, cue]
        return float(usual + spread * self._rng.standard_t(4)) % 360
