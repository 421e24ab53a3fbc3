"""What is worth telling the owner about the pictures just taught."""

from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from kibitz_vision.decks.deck import PICTURE, Taught, TaughtDeck
from kibitz_vision.decks.likeness import CardCrop, LookAlikes, Template
from kibitz_vision.recognition import geometry as geo

_RIM = 13
_HUES = {
    **{"red": (325, 32), "yellow": (22, 85), "green": (58, 190), "blue": (172, 262)},
    **{"purple": (232, 335), "pink": (290, 12), "teal": (135, 218), "orange": (2, 52)},
}
"""In degrees, with room for any lamp and any printer: neighbours overlap, and so are never reported."""


class Flaw(Enum):
    BLURRED = auto()
    LOOK_ALIKE = auto()
    WRONG_COLOUR = auto()


@dataclass(frozen=True)
class Fault:
    flaw: Flaw
    pictures: tuple[Taught, ...]
    message: str


def is_blurred(taught: Taught) -> bool:
    """A sharp picture's strongest edges weaken a lot under a little more blur; a blurred one's do not."""
    grey = cv2.cvtColor(taught.picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
    edges = []
    for sigma in (0.8, 3.0):
        smooth = cv2.GaussianBlur(grey, (0, 0), sigma)
        face = smooth[_RIM:-_RIM, _RIM:-_RIM]  # a loose outline takes in some of the table
        edges.append([np.percentile(np.abs(np.diff(face, axis=axis)), 99.5) for axis in (0, 1)])
    return bool(np.any(np.array(edges[0]) < 1.45 * np.array(edges[1])))


def is_miscoloured(taught: Taught) -> bool:
    """Whether the card is plainly coloured round its art, and hardly anywhere in the colour of its name."""
    if (hues := _HUES.get(taught.card.partition("-")[0])) is None:
        return False
    face = taught.picture[_RIM:-_RIM, _RIM:-_RIM].copy()
    face[55:-55, 22:-22] = 0
    hue, saturation, value = cv2.split(cv2.cvtColor(face, cv2.COLOR_BGR2HSV))
    inked = 2 * hue[(saturation > 110) & (value > 50)].astype(int)
    named = (inked - hues[0]) % 360 <= (hues[1] - hues[0]) % 360
    return bool(inked.size > 0.15 * hue.size and named.mean() < 0.08)


def overruled(deck: TaughtDeck, named: list[Taught]) -> list[Taught]:
    """The pictures learnt unasked that show the same card as one which a person has named otherwise."""
    unasked, looks = [taught for taught in deck.pictures if taught.unasked], LookAlikes()
    said = {looks.group(taught): taught.card for taught in named} if unasked else {}
    return [taught for taught in unasked if said.get(looks.group(taught), taught.card) != taught.card]


def faults(deck: TaughtDeck) -> list[Fault]:
    found = [
        Fault(Flaw.BLURRED, (t,), f"The picture of {t.card} is blurred: take it again.")
        for t in deck.pictures
        if is_blurred(t)
    ]
    found += [
        Fault(Flaw.WRONG_COLOUR, (t,), f"The picture of {t.card} shows a card of another colour.")
        for t in deck.pictures
        if is_miscoloured(t)
    ]
    # Without the rim, where two outlines of the very same card differ.
    templates = [Template(taught.picture[_RIM:-_RIM, _RIM:-_RIM]) for taught in deck.pictures]
    inside = (geo.UNIT * np.subtract(PICTURE, 2 * _RIM) + _RIM - 0.5).astype(np.float32)
    sketches = np.array([template.sketches for template in templates])
    for place, taught in enumerate(deck.pictures):
        view = CardCrop(taught.picture, inside)
        for other in np.argsort(-(sketches[:place] @ view.sketch).ravel())[:2].tolist() if place else ():
            twin = deck.pictures[other // 2]
            likeness = view.compare(templates[other // 2], bool(other % 2))
            if twin.card != taught.card and likeness.worst > 0.7 and likeness.tint < 0.02:
                message = (
                    f"{twin.card} and {taught.card} cannot be told apart: is each picture the right card?"
                )
                found.append(Fault(Flaw.LOOK_ALIKE, (twin, taught), message))
                break
    return found
