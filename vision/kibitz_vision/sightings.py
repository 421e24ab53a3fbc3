"""What the recogniser saw in one picture, as plain values."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

Point = tuple[float, float]

BACK = "back"
UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Sighting:
    """One physical card."""

    card: str
    """A card's name as in the log, `back`, or `unknown`."""
    confidence: float
    outline: tuple[Point, ...]
    """Four corners, clockwise in the picture; the first edge is a short one. Hidden corners are estimated."""
    runners_up: tuple[tuple[str, float], ...] = ()
    """The next likeliest names, best first."""
    covered: float = 0.0
    """How likely it is that another card lies on this one. Fingers do not count."""

    @property
    def centre(self) -> Point:
        return sum(x for x, _ in self.outline) / 4, sum(y for _, y in self.outline) / 4


@dataclass(frozen=True, slots=True)
class Reading:
    """Every card in a picture, and the face-up one on top of the pile."""

    cards: tuple[Sighting, ...] = ()
    top: Sighting | None = None
    two_sided: bool = field(default=False, kw_only=True)
    """Whether the edition's cards have a face on each side, so that a pile of faces may be the draw pile."""
    mirrored: bool = False

    def moved(self, move: Callable[[tuple[Point, ...]], tuple[Point, ...]]) -> "Reading":
        """With every outline moved, as into the picture that this one was cut from."""
        cards = tuple(replace(card, outline=move(card.outline)) for card in self.cards)
        return Reading(cards, cards[self.cards.index(self.top)] if self.top else None, self.mirrored)

    def scaled(self, scale: float) -> "Reading":
        return self.moved(lambda outline: tuple((x * scale, y * scale) for x, y in outline))

    def as_json(self) -> dict[str, Any]:
        """The public form."""
        cards = [
            {
                "card": card.card,
                "confidence": card.confidence,
                "outline": [[round(x, 1), round(y, 1)] for x, y in card.outline],
                "runners_up": [{"card": other, "confidence": chance} for other, chance in card.runners_up],
            }
            for card in self.cards
        ]
        return {"top": self.top and self.top.card, "cards": cards, "mirrored": self.mirrored}
