"""The cards seen to land on the discard pile, and the evidence for how a new view of it came about."""

from dataclasses import dataclass, field

import cv2

from kibitz_vision.observations import ClassScores, PileChange
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.classes import OTHER_CARD, WILDS, split
from kibitz_vision.sightings import UNKNOWN
from kibitz_vision.tracking.arms import Reach
from kibitz_vision.tracking.cards import SURE, CanvasCard, pooled
from kibitz_vision.tracking.masks import Mask, cards, differs, edges, overlap, polygon, ramp, share

SAME_PLACE = 0.8
"""The overlap from which two outlines may be one card that has not moved."""


@dataclass(slots=True, eq=False)
class Layer:
    outline: Floats
    view: Image
    """The table with this card on top."""
    looks: list[tuple[ClassScores, float]] = field(default_factory=list)
    serial: int = -1
    time: float = 0.0
    reach: Reach | None = None
    report: PileChange | None = None

    @property
    def names(self) -> ClassScores:
        return pooled(self.looks)

    @property
    def confidence(self) -> float:
        return max((chance for _, chance in self.names), default=0.0)

    def named_like(self, card: CanvasCard) -> bool:
        names = self.names
        return bool(names and card.names) and names[0][0] == card.names[0][0]

    def lies_like(self, card: CanvasCard) -> bool:
        return overlap(self.outline, card.outline) > SAME_PLACE

    def surely_not(self, card: CanvasCard) -> bool:
        return not self.named_like(card) and min(self.confidence, card.confidence) > SURE

    def gives_way_to(self, card: CanvasCard, stirred: float) -> bool:
        """Whether a sighting is another card, though only `stirred` cards' worth of picture has changed."""
        if card.covered > 0.5 or self.named_like(card):
            return False
        return self.surely_not(card) or (card.confidence > 0.6 and stirred > 0.1)

    def is_still(self, card: CanvasCard, bringer: Reach | None) -> bool:
        """Whether a sighting is this card again, perhaps slid into place. An arm brings one card."""
        taught = card.name != UNKNOWN and split(card.name)[1] == OTHER_CARD
        if taught and self.lies_like(card) and any(name in (UNKNOWN, *WILDS) for name, _ in self.names[:1]):
            return True  # under a finger, a taught card passes for a stranger or a plain wild
        if self.surely_not(card):
            return False
        if bringer is None or bringer.laid:
            return True
        return self.lies_like(card) and (self.named_like(card) or card.confidence < 0.8)

    def learns_from(self, card: CanvasCard) -> bool:
        """False for a poorer look at some other outline."""
        return self.lies_like(card) or self.named_like(card) or card.confidence > self.confidence


@dataclass(frozen=True, slots=True)
class Cause:
    """The weights of a `PileChange`."""

    laid: float
    moved: float = 0.0
    lifted: float = 0.0
    glimpsed: bool = False


def cause_of(card: CanvasCard, layers: list[Layer], picture: Image, near: Mask, hidden: Mask) -> Cause:
    """Why `card` is on top now, when the last of `layers` was before. `hidden` is what arms are covering."""
    under = layers[-1]
    changed = differs(under.view, picture) & near & ~hidden
    beside = near & ~polygon(picture, card.outline, 1.12) & ~hidden
    kept = _kept(under, changed, beside)
    if under.lies_like(card):
        # A twin laid exactly on its match leaves the rest of the pile alone, and so does a nudge.
        kept = min(kept, 0.6)
    lifted = 0.0
    if len(layers) > 1:
        older = layers[-2]
        left_over = cards(differs(older.view, picture) & near & ~hidden) / max(0.05, cards(changed))
        lifted = max(ramp(left_over, 0.6, 0.25), 0.5 * older.lies_like(card) * older.named_like(card))
    # Cards slide when one lands on them, so a disturbed pile counts against a twin, not a new name.
    laid = 0.03 + 0.97 * kept if under.named_like(card) else 1.0
    return Cause(round(laid * (1 - 0.99 * lifted), 3), round(1 - 0.98 * kept, 3), round(max(0.03, lifted), 3))


def _kept(under: Layer, changed: Mask, beside: Mask) -> float:
    """How surely what shows of the old pile, and of its top card above all, lies just as it did."""
    marks = edges(under.view) & beside
    disturbed = cv2.dilate(changed, cv2.getStructuringElement(cv2.MORPH_RECT, (3, 3)))
    shares = [
        1 - share(disturbed, part)
        for part in (marks, marks & polygon(changed, under.outline, 1.05))
        if cards(part) > 0.03
    ]
    return ramp(min(shares), 0.55, 0.85) if shares else 0.5
