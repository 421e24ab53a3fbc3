"""The cards seen to land on the discard pile, and the evidence for how a new view of it came about."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from kibitz_vision.observations import Arm, ClassScores, PileChange
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import geometry
from kibitz_vision.sightings import UNKNOWN
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.cards import TableCard, pooled
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.hands import HandMatch, with_movement
from kibitz_vision.tracking.masks import Mask, cards, overlap, ramp, share
from kibitz_vision.tracking.patch import Patch
from kibitz_vision.tracking.print_features import marks, other_ink


@dataclass(frozen=True, slots=True)
class Cause:
    """The weights of a `PileChange`."""

    laid: float = 1.0
    moved: float = 0.0
    lifted: float = 0.0


@dataclass(frozen=True, slots=True)
class Reach:
    """What was seen of the hand that changed the pile."""

    time: float
    hand: HandMatch | None
    approach: float | None
    """The bearing from which something was seen to come."""
    brought: float
    """How surely a card was seen in the air on its way here."""
    dwell: float
    """Seconds for which it stayed on the pile. Tidying takes longer than playing."""

    @property
    def seen(self) -> bool:
        return self.hand is not None or self.approach is not None


@dataclass(slots=True, eq=False)
class Layer:
    outline: Floats
    print_features: Image
    """The patch with this card on top."""
    looks: list[tuple[ClassScores, float]] = field(default_factory=list)
    settled: bool = False
    """Whether the pile has been clear of hands with this card on it."""
    serial: int = -1
    time: float = 0.0
    seen_at: float = -math.inf
    """When it was first read, which may be after it landed."""
    hand: HandMatch | None = None
    approach: float | None = None
    """The bearing from which it was seen to come."""
    cause: Cause = Cause()
    hidden_for: float = 0.0
    """As in its report."""
    report: PileChange | None = None

    @property
    def names(self) -> ClassScores:
        return pooled(self.looks)

    @property
    def sure(self) -> bool:
        return any(name != UNKNOWN and chance > CONFIG.sure for name, chance in self.names[:1])

    def arm(self, plane: Affine, draw_places: list[Floats]) -> Arm | None:
        """Returns the arm that brought it, or failing that the way that something was seen to come."""
        hand = self.hand
        arm = hand.track.arm(hand.time, plane, doubt=hand.doubt, others=draw_places) if hand else None
        return with_movement(arm, self.approach)

    def named_like(self, card: "TableCard | Layer") -> bool:
        names = self.names
        return bool(names and card.names) and names[0][0] == card.names[0][0]

    def resembles(self, card: TableCard) -> bool:
        """Whether the two may well have one name, though their likeliest names differ."""
        chances = dict(self.names)
        return (
            self.named_like(card) or sum(chances.get(name, 0) * chance for name, chance in card.names) > 0.1
        )

    def lies_like(self, card: TableCard) -> bool:
        return overlap(self.outline, card.outline) > CONFIG.same_place

    def is_part_of(self, card: TableCard) -> bool:
        """Returns whether it was only what showed of that card, beside an arm that lay across it."""
        if self.settled or not self.resembles(card):
            return False
        own, whole = (outline.astype(np.float32) for outline in (self.outline, card.outline))
        return geometry.overlap(own, whole) > CONFIG.same_place > geometry.overlap(whole, own)

    def surely_not(self, card: TableCard) -> bool:
        return not self.named_like(card) and self.sure and card.confidence > CONFIG.sure


def has_gone(layer: Layer, under: Layer, patch: Patch, hidden: Mask) -> bool:
    """Whether the pile looks as it did before this card came, wherever the card made a difference."""
    footprint = other_ink(under.print_features, layer.print_features) & patch.polygon(layer.outline)
    showing = footprint & ~hidden
    return (
        cards(showing) > max(0.02, 0.25 * cards(footprint))
        and share(patch.changed_from(under.print_features), showing) < 0.2
        and share(patch.changed_from(layer.print_features), showing) > 0.6
    )


def was_being_lifted(layers: list[Layer], card: TableCard) -> bool:
    """Returns whether a glimpsed twin was only its match being picked up, as the card under both shows."""
    if len(layers) < 3 or layers[-1].settled:
        return False
    under, match, twin = layers[-3:]
    return match.named_like(twin) and under.named_like(card) and not match.named_like(card)


def was_misread(layers: list[Layer], card: TableCard, patch: Patch, hidden: Mask) -> bool:
    """Returns whether a glimpse had the wrong card: the change that it saw reads more surely as this one."""
    top = layers[-1]
    if top.settled or not top.surely_not(card) or card.confidence <= top.names[0][1] or card.covered > 0.1:
        return False
    showing = patch.polygon(card.outline) & ~hidden
    came, since = (share(patch.changed_from(layer.print_features), showing) for layer in layers[-2:])
    return since < 0.05 and came > CONFIG.new_share


def only_shown(layers: list[Layer], found: list[TableCard], patch: Patch) -> int:
    """Returns how many of the last layers go back to a glimpsed card that is nowhere on the clear pile.

    The card before it must lie uncovered. That one may have been read again meanwhile, as a layer of its own.
    A card that was held still for long is in the pile's earlier picture too, so `has_gone` cannot tell.
    """
    for count, (layer, under) in enumerate(pairwise(reversed(layers)), 1):
        if layer.settled:
            break
        if (
            not any(map(layer.resembles, found))
            and any(under.named_like(card) and under.lies_like(card) and card.covered < 0.3 for card in found)
            and share(patch.changed_from(layer.print_features), patch.polygon(layer.outline)) > 0.6
        ):
            return count
    return 0


def stayed(layer: Layer, top: TableCard, patch: Patch, hidden: Mask) -> float | None:
    """How surely what shows of an earlier card and the pile under it lies as it did. None if little shows."""
    showing = marks(layer.print_features) & ~patch.polygon(top.outline, 1.22) & ~hidden
    disturbed = patch.changed_from(layer.print_features)
    parts = showing & patch.polygon(layer.outline, 1.1), showing & patch.disc(layer.outline.mean(axis=0), 0.9)
    shares = [1 - share(disturbed, part) for part in parts if cards(part) > 0.06]
    return ramp(min(shares), 0.55, 0.85) if shares else None


def cause_of(card: TableCard, layers: list[Layer], patch: Patch, hidden: Mask, reach: Reach) -> Cause:
    """Why `card` is on top now, when the last of `layers` was before."""
    under, kept = layers[-1], stayed(layers[-1], card, patch, hidden)
    kept = 0.5 if kept is None else kept
    if under.lies_like(card):
        kept = min(kept, 0.6)  # a twin laid squarely leaves the rest of the pile alone, and so does a nudge
    # Cards slide when one lands on them, so a disturbed pile counts against a twin, not against a new name.
    laid = (0.04 + 0.96 * kept) * (0.5 + 1.5 * reach.brought) * (1 if reach.seen else 0.2)
    moved = (1 - 0.98 * kept) * (0.1 + 0.9 * ramp(reach.dwell, 0.15, 0.6) if reach.seen else 1)
    if under.resembles(card):
        # A twin seldom lands just where its match lies. More often a shadow or a finger changes the print.
        changed = share(patch.changed_from(under.print_features), patch.polygon(card.outline) & ~hidden)
        squarely = ramp(overlap(under.outline, card.outline), *CONFIG.squarely)
        moved = max(moved, squarely, 1 - ramp(changed, *CONFIG.twin_changes))
        return Cause(round(laid / max(laid, moved), 3), round(moved / max(laid, moved), 3), 0.03)
    if len(layers) > 1 and layers[-2].named_like(card):
        alike = overlap(layers[-2].outline, card.outline)  # no twin lands just where its match lay
        back = max(ramp(alike, 0.55, 0.8) * (1 - 0.7 * reach.brought), ramp(alike, 0.8, 0.92))
        return Cause(round(1 - 0.95 * back, 3), round(moved, 3), round(max(0.05, back), 3))
    return Cause(1.0, round(moved, 3), 0.03)


def top_among(found: list[TableCard], changed: Mask, layers: list[Layer], patch: Patch) -> TableCard | None:
    """Returns the top card: by the recogniser's opinion, and above all by which holds the change."""

    def merit(card: TableCard) -> float:
        explained = share_on(card, changed, patch) * min(1.0, cards(changed) / CONFIG.worth_reading)
        again = layers[-1].lies_like(card)
        # A new card may have slid under the draw pile's edge, but not under one that has stayed put.
        arrived = stays and share(changed, patch.polygon(card.outline)) > CONFIG.wholly_new
        covered = 0.0 if arrived else card.covered
        return 1.5 * explained - covered + 0.2 * card.on_top + 0.2 * again + 0.3 * card.confidence

    *older, top = layers
    again = [card for card in found if top.named_like(card) and overlap(top.outline, card.outline) > 0.3]
    stays = any(overlap(top.outline, card.outline) > CONFIG.unmoved for card in again)
    if any(card.covered < 0.5 and (top.lies_like(card) or not top.settled) for card in again):
        # In a sprawling pile older cards lie uncovered too, and they slide when another lands.
        found = [
            card
            for card in found
            if top.lies_like(card)
            or card in again
            or not any(old.named_like(card) and overlap(old.outline, card.outline) > 0.6 for old in older)
        ]
    return max(found, key=merit, default=None)


def share_on(card: TableCard, changed: Mask, patch: Patch) -> float:
    """Returns the share of a change that lies on a card."""
    return share(patch.polygon(card.outline, 1.05), changed)
