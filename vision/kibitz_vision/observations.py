"""What the watcher saw happen at the table, as plain values.

Times are seconds on the frames' own clock. A bearing is the direction in which an arm's owner sits: degrees
clockwise in the picture from its bottom edge, so 90 is left and 180 is top. A mirror is allowed for.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from kibitz_vision.sightings import Point

ClassScores = tuple[tuple[str, float], ...]
"""Card names with their chances, likeliest first. What is missing from 1 is the chance of any other card.
`unknown` is a card that was seen well enough, but is of no kind that the recogniser knows."""


@dataclass(frozen=True, slots=True)
class Arm:
    """What was seen of the arm that reached for a pile."""

    bearing: float
    """By where the hand was, and the way that its forearm pointed."""
    approach: float | None = None
    """The direction from which the hand came, if it was seen on its way."""
    doubt: float = 0.0
    """The chance that it was another hand that did it."""
    movement: float | None = None
    """The side of the pile on which the picture moved, which needs no hand to have been found."""


@dataclass(frozen=True, slots=True)
class PileChange:
    """The discard pile looks different. A later report with the same serial replaces this one.

    `laid`, `moved` and `lifted` say how well each cause explains the pile's shape, whatever the names say.
    """

    time: float
    serial: int
    names: ClassScores
    """The card now on top."""
    arm: Arm | None = None
    laid: float = 1.0
    """A card was added."""
    moved: float = 0.0
    """The same card is on top: the pile was nudged, squared up or thinned for a reshuffle."""
    lifted: float = 0.0
    """The top card was taken off, and the one before it shows again."""
    glimpsed: bool = False
    """Seen only between hands so far."""
    hidden_for: float = 0.0
    """Seconds for which arms hid the pile since the card before, in which a card may have landed unseen."""


@dataclass(frozen=True, slots=True)
class FalseAlarm:
    """The `PileChange` with this serial was a card held over the pile, or a trick of the light."""

    time: float
    serial: int


@dataclass(frozen=True, slots=True)
class PileFound:
    """A discard pile lies where there was none."""

    time: float
    names: ClassScores
    arm: Arm | None = None
    """Of the hand that turned the card up."""
    under_way: float = 0.0
    """How likely it is that other cards lie under it, so that the round began before watching did."""
    inherited: bool = False
    """Whether it lay there at the first look, so that nobody was seen to put it there."""


@dataclass(frozen=True, slots=True)
class PileGone:
    """The discard pile's place is bare."""

    time: float


@dataclass(frozen=True, slots=True)
class Gap:
    """Watching has begun anew, and play may have gone on unseen."""

    time: float


@dataclass(frozen=True, slots=True)
class DrawSeen:
    """Something disturbed the top of the draw pile. A later report with its serial and time replaces it."""

    time: float
    arm: Arm | None = None
    taken: float = 0.95
    """How likely it is that a card left the pile."""
    to: float | None = None
    """The bearing that the card went to, which is another player's if it was dealt to them."""
    serial: int = -1


@dataclass(frozen=True, slots=True)
class Hover:
    """A hand went to the discard pile, and left it looking the same."""

    time: float
    arm: Arm | None = None


@dataclass(frozen=True, slots=True)
class Mirrored:
    """Every bearing since the last `Gap` was the wrong way round. Some first cards do not show a mirror."""

    time: float


@dataclass(frozen=True, slots=True)
class Pause:
    """The table is in view, and nothing new has been seen up to this time."""

    time: float


@dataclass(frozen=True, slots=True)
class LaidCard:
    names: ClassScores
    since: float
    """When it was first seen."""
    row: int
    """The same for cards that lie side by side."""
    cut_off: bool = False
    """Whether a hand or the picture's edge may hide part of it."""
    serial: int = 0
    """The same for one card in every report."""
    beside_gap: bool = False
    """Whether a card may have been missed next to it, where something unread lies or nothing can be seen."""


@dataclass(frozen=True, slots=True)
class LaidOut:
    """The face-up cards that have appeared beside the piles. Each report replaces the one before."""

    time: float
    cards: tuple[LaidCard, ...] = ()
    settled: bool = True
    """False while they are still being read."""


@dataclass(frozen=True, slots=True)
class Place:
    """Where a pile lies, in the frame's pixels."""

    centre: Point
    card_length: float


@dataclass(frozen=True, slots=True)
class Piles:
    """Where the piles are now. None is a pile that is not in view."""

    time: float = 0.0
    discard: Place | None = None
    draw: Place | None = None
    seats: tuple[float, ...] = ()
    """Each player's bearing, if they have marked their seats."""


@dataclass(frozen=True, slots=True)
class Lying:
    """One card of a `Spread`, with the time at which it came to lie there."""

    time: float
    names: ClassScores
    place: Place
    covered: float = 0.0
    back: bool = False


@dataclass(frozen=True, slots=True)
class Spread:
    """Every card on the table, in a game whose cards lie apart."""

    time: float
    cards: tuple[Lying, ...]


@dataclass(frozen=True, slots=True)
class Shown:
    """A card is held up to the camera."""

    time: float
    names: ClassScores


class CameraState(StrEnum):
    WORKING = "working"
    COVERED = "covered"
    FROZEN = "frozen"
    LOST = "lost"
    ENDED = "ended"
    """A recording has played to its end."""
    FAILED = "failed"
    """Watching has stopped for good."""


@dataclass(frozen=True, slots=True)
class CameraStatus:
    time: float
    state: CameraState
    reason: str = ""
    """One line for the user, where the state does not say it all."""


Observation = (
    PileChange
    | FalseAlarm
    | PileFound
    | PileGone
    | Gap
    | DrawSeen
    | Hover
    | Mirrored
    | Pause
    | LaidOut
    | Piles
    | CameraStatus
    | Spread
    | Shown
)

T = TypeVar("T")


def mirror_image(seen: T) -> T:
    """Returns an observation with left and right changed over in each of its bearings."""
    if isinstance(seen, DrawSeen) and seen.to is not None:
        seen = replace(seen, to=-seen.to % 360)
    if isinstance(seen, PileChange | PileFound | DrawSeen | Hover) and (arm := seen.arm):
        approach, movement = (None if way is None else -way % 360 for way in (arm.approach, arm.movement))
        return replace(seen, arm=Arm(-arm.bearing % 360, approach, arm.doubt, movement))
    if isinstance(seen, Piles):
        return replace(seen, seats=tuple(-bearing % 360 for bearing in seen.seats))
    return seen
