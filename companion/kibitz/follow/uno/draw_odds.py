"""What the chance that the tracker gives a draw is worth, by how it has rated true and false ones."""

import math
from typing import NamedTuple

from kibitz.follow.uno.hypothesis import Hypothesis
from kibitz.follow.uno.model import CameraErrors

_SUREST = 7.0
"""The log odds of a report that is given as certain."""


class DrawOdds(NamedTuple):
    reported: float
    """The tracker's log odds."""
    taken: float
    untouched: float
    """How well those fit the top card moving, and a hand that only passed."""
    dealt: float
    """How much better they fit a card that another player dealt."""

    @staticmethod
    def of(chance: float, hypothesis: Hypothesis, passing: bool) -> "DrawOdds":
        """With `passing`, the same hand went on to draw or to play."""
        camera = hypothesis.model.camera
        odds = math.log(chance / (1 - chance)) if 0 < chance < 1 else _SUREST * (2 * chance - 1)
        # The hand that turned up the first card often stays at the deck, or squares it up.
        idle = _as_idle(odds, camera, passing or hypothesis.opening)
        taken = _as_a_draw(odds - hypothesis.draw_odds, camera)
        dealt = _as_a_draw(odds - hypothesis.draw_odds + camera.dealt_odds, camera)
        # Any scale would do that is the same for all hypotheses, and the search expects weights near 1.
        scale = _as_idle(odds, camera, passing) + _as_a_draw(odds, camera)
        return DrawOdds(odds, taken / scale, idle / scale, dealt / taken)

    def counted(self, hypothesis: Hypothesis) -> Hypothesis:
        """Returns the hypothesis in which this was a draw, with what that says of the table's draws."""
        camera, old = hypothesis.model.camera, hypothesis.draw_odds
        draws = camera.odds_remembered + min(hypothesis.draws_seen, camera.latest_draws) + 1
        return hypothesis._replace(
            weight=hypothesis.weight * self.taken,
            draws_seen=hypothesis.draws_seen + 1,
            draw_odds=min(0.0, old + (self.reported - camera.draw_odds - old) / draws),
        )


def _as_idle(odds: float, camera: CameraErrors, passing: bool) -> float:
    """Returns the density of log odds among disturbances that take no card, for each move."""
    return camera.idle_reaches[passing] / (1 + math.exp(odds - camera.idle_odds[passing]))


def _as_a_draw(odds: float, camera: CameraErrors) -> float:
    """Returns the density of log odds among true draws. It is Student's t, and level above its middle."""
    gap = min(0.0, odds - camera.draw_odds) / camera.draw_odds_spread
    return 0.375 / camera.draw_odds_spread * math.pow(1 + gap**2 / 4, -2.5)
