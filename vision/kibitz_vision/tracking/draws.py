"""Watches the draw pile. One back looks like the next, but never lies in quite the same place."""

import math
from dataclasses import replace

import cv2
import numpy as np

from kibitz_vision.observations import Draw
from kibitz_vision.pixels import Floats
from kibitz_vision.tracking import masks
from kibitz_vision.tracking.arms import Arms, Reach
from kibitz_vision.tracking.canvas import CARD, CanvasTransform
from kibitz_vision.tracking.masks import Mask, share
from kibitz_vision.tracking.scene import Scene

WITHIN = 0.8 * CARD
"""Fingertips that stop this near the pile's centre have gone to it."""
QUICKEST = 0.35
"""Seconds. Two reaches closer together than this are one arm, counted twice."""
ONE_VISIT = 0.7
"""The same where the pile never showed between them: a hand of the table's colour is easily lost."""
MOST_PILES = 3


class DrawPile:
    def __init__(self, outline: Floats, scene: Scene, draws: int = 0) -> None:
        self.outline, self.draws = outline, draws
        self.centre: Floats = outline.mean(axis=0)
        self.upset = False
        """Whether it has changed more than a draw would change it."""
        self.inside = masks.polygon(scene.picture, outline, 1.1)
        self._view, self._since = scene.picture, scene.time
        self._covered_since: float | None = None
        self._visits: list[tuple[float, float, float]] = []
        """When it was hidden, when it showed again, and how surely it had changed."""
        self._gone = False
        self._drawn_at = -math.inf
        self._tells = 0.5
        """How often a draw has left a visible change, lately. A neat enough pile shows none."""

    def see(self, scene: Scene, arms: Arms, discard: Floats, discard_busy: bool) -> list[Draw]:
        """While `discard_busy`, a hand that stopped here may yet turn out to have tossed a card there."""
        if share(scene.passing | scene.moving, self.inside) > 0.03:
            if self._covered_since is None:
                self._covered_since = scene.time
        else:
            if self._covered_since is not None:
                self._visits = [*self._visits[-3:], (self._covered_since, scene.time, self._stirred(scene))]
            self._view, self._covered_since = scene.picture, None
        draws = []
        for reach in arms.reaches:
            late = scene.time - reach.path[-1][0] > 1.0
            ready = late or (self._covered_since is None and not discard_busy)
            leaving = reach.over or reach.drawn_back < math.inf
            if ready and leaving and not reach.judged and reach.time > self._since:
                draws += self._judge(reach, discard)
        return draws

    def _stirred(self, scene: Scene) -> float:
        self.upset = share(masks.differs(self._view, scene.picture), self.inside) > 0.4
        before = masks.relit(self._view, masks.light_between(self._view, scene.picture))
        tint = np.subtract(cv2.mean(before, self.inside), cv2.mean(scene.picture, self.inside))
        self._gone = self.upset and np.abs(tint).max() > 0.15 * masks.NAT
        shifted = masks.shifted(self._view, scene.picture, 0.2 * masks.NAT)
        return masks.ramp(share(shifted, self.inside), 0.01, 0.05)

    def _judge(self, reach: Reach, discard: Floats) -> list[Draw]:
        over = [
            time for time, tip in reach.path if math.dist(tip, self.centre) < WITHIN and time <= reach.time
        ]
        touches = reach.hand_gap(self.centre) < min(0.3 * CARD, reach.hand_gap(discard))
        if touches and not over:
            over = [reach.time]
        if not over or reach.side is None:
            return []
        stirs = [stir for start, end, stir in self._visits if start - 0.3 <= over[0] <= end + 0.3]
        stir = max(stirs, default=None)
        aimed = math.dist(reach.goal, self.centre) < min(WITHIN, math.dist(reach.goal, discard))
        if not reach.laid and (aimed or (touches and stir is not None and stir > 0.5)):
            self.draws += 1
            taken = 0.8
            if self._gone:
                taken = 0.05  # the whole pile went, most likely to be shuffled
            elif stir is not None:
                unseen = 0.65 * (1 - self._tells) + 0.25
                taken = unseen + (0.98 - unseen) * stir
                self._tells += 0.2 * (stir - self._tells)
        elif stir is not None and stir > 0.9 and over[-1] - over[0] > 0.25 and self._drawn_at < over[0] - 1:
            taken = 0.4  # it paused here on its way to the discard pile, as if to draw and play in one
        else:
            return []
        first, last = sorted((over[0], self._drawn_at))
        one_visit = any(start - 0.2 <= first and last <= end for start, end, _ in self._visits)
        again = last - first < (ONE_VISIT if one_visit else QUICKEST)
        reach.judged, self._drawn_at = True, over[0]
        return [] if again else [Draw(over[0], reach.side, round(taken, 2))]


class DrawPiles:
    """Every pile of backs near the discards. The draw pile is the one that hands keep going to."""

    def __init__(self) -> None:
        self._piles: list[DrawPile] = []
        self._used: tuple[Floats, int] | None = None
        """Where the draw pile last was, and its draws, for when it comes back from a reshuffle."""

    @property
    def main(self) -> DrawPile | None:
        return max(self._piles, key=lambda pile: pile.draws, default=None)

    @property
    def upset(self) -> bool:
        return any(pile.upset for pile in self._piles)

    def area(self, scene: Scene) -> Mask:
        area = np.zeros_like(scene.moving)
        for pile in self._piles:
            area |= pile.inside
        return area

    def see(self, scene: Scene, arms: Arms, discard: Floats, discard_busy: bool) -> list[Draw]:
        draws = []
        for pile in self._piles:
            for draw in pile.see(scene, arms, discard, discard_busy):
                # A pile that nobody has been drawing from is less likely to be the draw pile.
                use = (pile.draws + 1) / (max(other.draws for other in self._piles) + 1)
                draws.append(replace(draw, taken=round(draw.taken * use, 2)))
        return draws

    def place(self, outlines: list[Floats], mark: Floats | None, scene: Scene) -> None:
        """Takes in a survey's backs. A pile that the survey missed stays, so long as it looks the same."""
        if mark is not None:
            outlines = [outline for outline in outlines if math.dist(outline.mean(axis=0), mark) < CARD][:1]
            outlines = outlines or [mark + 0.4 * CARD * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])]
        if (main := self.main) and main.draws > (self._used[1] if self._used else 0):
            self._used = main.centre, main.draws
        kept = [pile for pile in self._piles if not pile.upset]
        for outline in outlines:
            centre = outline.mean(axis=0)
            if all(math.dist(centre, pile.centre) > 0.3 * CARD for pile in kept):
                draws = self._used[1] if self._used and math.dist(centre, self._used[0]) < CARD else 0
                kept = [pile for pile in kept if math.dist(centre, pile.centre) > 0.6 * CARD]
                kept.append(DrawPile(outline, scene, draws))
        self._piles = sorted(kept, key=lambda pile: -pile.draws)[:MOST_PILES]

    def carry(self, carry: CanvasTransform, scene: Scene) -> None:
        self._piles = [DrawPile(carry.points(pile.outline), scene, pile.draws) for pile in self._piles]
        self._used = self._used and (carry.points(self._used[0]), self._used[1])
