"""What is worth telling the owner about the pictures just taught."""

from dataclasses import dataclass

import cv2
import numpy as np

from kibitz_vision.decks.deck import PICTURE, Taught, TaughtDeck
from kibitz_vision.decks.likeness import CardCrop, Template
from kibitz_vision.recognition import geometry as geo

_RIM = 13


@dataclass(frozen=True)
class Fault:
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


def faults(deck: TaughtDeck) -> list[Fault]:
    found = [
        Fault((t,), f"The picture of {t.card} is blurred: take it again.")
        for t in deck.pictures
        if is_blurred(t)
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
                found.append(Fault((twin, taught), message))
                break
    return found
