"""What the hands have lately done at the discard pile."""

import math

from kibitz_vision.pixels import Floats
from kibitz_vision.tracking.canvas import Affine, bearing_of
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.detector import FACE
from kibitz_vision.tracking.hands import HandMatch
from kibitz_vision.tracking.layers import Reach
from kibitz_vision.tracking.masks import Mask, share
from kibitz_vision.tracking.patch import Patch
from kibitz_vision.tracking.view import TableView


class PileReaches:
    def __init__(self, view: TableView, plane: Affine, patch: Patch) -> None:
        self.covered_at = view.time
        """When the pile last ceased to be clear of hands."""
        self.hidden_for = 0.0
        """Seconds for which arms have hidden the top card, since it came or the pile was last clear."""
        self._view, self._plane, self._patch = view, plane, patch
        self._movements: list[tuple[float, Mask]] = []

    def see(self, top: Floats, clear: bool) -> None:
        """Takes in a frame, given the top card's outline and whether the pile was clear before it."""
        patch, time = self._patch, self._view.time
        if clear:
            self.hidden_for = 0.0
        elif share(patch.hands | patch.moving, patch.polygon(top)) > CONFIG.hides_a_card:
            self.hidden_for += time - self._movements[-1][0]
        self._movements = [*(m for m in self._movements if m[0] > time - 0.55), (time, patch.moving)]

    def move_to(self, patch: Patch) -> None:
        self._patch, self._movements = patch, []

    def hand(self, place: Floats, after: float) -> HandMatch | None:
        """Returns the hand that most likely brought a card to this place, since the card laid at `after`."""
        return self._hand(place, after, self._approach(place))

    def reach(self, place: Floats, after: float, pile: Floats) -> Reach:
        """Returns all that was seen of a card's coming to this place, since the card laid at `after`."""
        now, hands, approach = self._view.time, self._view.hands, self._approach(place)
        hand = self._hand(place, after, approach)
        # Found only once the hand had gone, it still came before whatever began meanwhile.
        time = max(after + 0.001, min(now, hand.time + 0.3) if hand else now)
        carried = hands.in_the_air(time - CONFIG.reach_takes, time, self._plane)
        flown = (
            card.score for _, card, at in carried if card.kind == FACE and 0.8 < math.dist(at, place) < 4
        )
        dwell = hands.dwell(pile, max(after + 0.3, self.covered_at), self._plane)
        came = bearing_of(approach) if math.hypot(*approach) > CONFIG.plain_approach else None
        return Reach(time, hand, came, min(1.0, 2 * max(flown, default=0.0)), dwell)

    def _hand(self, place: Floats, after: float, approach: Floats) -> HandMatch | None:
        now = self._view.time
        start = max(min(after, now - 0.3), min(self.covered_at, now) - 0.4, now - 1.5)
        return self._view.hands.match(place, start, now, self._plane, approach)

    def _approach(self, place: Floats) -> Floats:
        """Returns the way from a place towards what moved round it just now: a hand, or a card in flight."""
        return self._patch.approach(place, (moving for _, moving in self._movements))
