"""Chooses the outlines of cards about to be taught, which nothing can recognise yet."""

from dataclasses import replace

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition.credibility import certain, same_size
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.readers import other_card_at

_MAT = 128, 192
_MAT_CORNERS = (geo.UNIT * _MAT - 0.5).astype(np.float32)


def _plainness(card: CardEvidence) -> float:
    return card.whole.score * (0.5 + card.whole.real) if card.whole else 0.0


def _proportion(quad: Floats) -> float:
    across, down = (float(np.hypot(*axis)) for axis in geo.axes(quad))
    return across / down


def _holds(outer: Floats, inner: Floats) -> bool:
    return geo.overlap(inner, outer) > 0.9 and 0.008 < cv2.contourArea(inner) / cv2.contourArea(outer) < 0.3


def _truer(edged: Floats, read: Floats) -> bool:
    """Edges are the more exact, unless they are those of the field inside a white border."""
    return geo.apart(read, edged) < 0.12 and cv2.contourArea(edged) > 0.88 * cv2.contourArea(read)


def _is_mat(image: Image, quad: Floats, edged: list[Floats]) -> bool:
    """Whether this is a sheet, tray or table with cards on it: blank but for patches of a card's shape."""
    laid = [other for other in edged if _holds(quad, other) and 0.52 < _proportion(other) < 0.78]
    if not laid:
        return False
    marks = cv2.Canny(cv2.blur(geo.rectify(image, quad, _MAT_CORNERS, _MAT), (3, 3)), 60, 120)[6:-6, 6:-6]
    everything = cv2.countNonZero(marks)
    for other in laid:
        corners = geo.project(other, geo.homography(quad, _MAT_CORNERS - 6)).round().astype(np.int32)
        cv2.fillPoly(marks, [corners], (0,))
        cv2.polylines(marks, [corners], True, (0,), 5)
    return cv2.countNonZero(marks) < 0.35 * everything


def teachable(image: Image, found: list[CardEvidence], edged: list[Floats]) -> list[CardEvidence]:
    """From the readers' cards and the outlines that edges give. The most prominent card comes first."""
    known = [card for card in found if certain(card) and card.solid]
    cards = list(known)
    for quad in sorted(edged, key=lambda quad: -cv2.contourArea(quad)):
        outlined = (card for card in cards if card not in known or not _truer(quad, card.quad))
        if not 0.5 < _proportion(quad) < 0.95 or any(geo.overlap(quad, card.quad) > 0.5 for card in outlined):
            continue
        if any(_holds(quad, card.quad) for card in known) or _is_mat(image, quad, edged):
            continue
        twin = next((card for card in found if geo.apart(card.quad, quad) < 0.1), None)
        look = replace(twin.whole, quad=quad, score=1.0) if twin and twin.whole else other_card_at(quad, 0.7)
        cards = [card for card in cards if geo.overlap(card.quad, quad) < 0.75]  # figures printed on it
        cards.append(CardEvidence(look, twin.indices if twin else []))
    cards += [card for card in found if not any(geo.overlap(card.quad, o.quad) > 0.4 for o in cards)]
    if not cards:
        return []
    best = max(cards, key=lambda card: _plainness(card) * geo.length(card.quad))
    alike = (c for c in cards if same_size(c.quad, best.quad) and _plainness(c) > 0.4 * _plainness(best))
    return sorted(alike, key=lambda card: card is not best)
