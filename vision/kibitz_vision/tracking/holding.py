"""Whether the newest card on the discard pile has been let go."""

import math

from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.layers import Layer
from kibitz_vision.tracking.patch import Patch
from kibitz_vision.tracking.view import TableView


def may_be_held(top: Layer, view: TableView, plane: Affine) -> bool:
    """Returns whether the newest card may yet turn out to be in somebody's hand, over the pile."""
    if top.settled:
        return False
    now, place, (near, waits) = view.time, top.outline.mean(axis=0), CONFIG.near_hand
    gaps = {track: track.gap(now, place, plane) for track in view.hands.in_sight()}
    gap = min(gaps.values(), default=near)
    wait = CONFIG.shortest_rest if gap >= near else waits
    if gap < 1.6 * CONFIG.grip:
        wait = CONFIG.longest_hold
    elif hand := top.hand:
        left = min(near, hand.track.gap(hand.time, place, plane) + CONFIG.leaves_card)
        # A card that was not seen to arrive has more often been hovering, in a hand that was missed.
        if top.approach is None or gaps.get(hand.track, near) < left:
            wait = CONFIG.longest_hold
    return now - top.seen_at < wait


def is_held(layer: Layer, view: TableView, plane: Affine, patch: Patch) -> bool:
    """Returns whether fingers are on a card. They have let go once they draw back and it lies still."""
    now, place = view.time, layer.outline.mean(axis=0)
    if now - layer.time >= CONFIG.longest_hold:
        return False
    still = patch.lies_still(layer.outline)
    for track in view.hands.tracks:
        gaps = [
            math.dist(plane(hand.tip), place) for _, hand in track.between(now - CONFIG.shortest_rest, now)
        ]
        gripping = gaps and track.path[-1][1] in view.hands.now and gaps[-1] < CONFIG.grip
        if gripping and not (still and gaps[-1] - min(gaps) > CONFIG.draws_back):
            return True
    return False
