"""Cards as quadrilaterals, and the crops that the readers see. Training uses the very same ones."""

from math import atan2, degrees, hypot

import cv2
import numpy as np

from kibitz_vision.pixels import GREY, PADDING, Floats, Image

ASPECT = 56 / 87
UNIT = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
"""A card's corners in its own coordinates: across its width, then down its length."""
INDEX_AT = np.array([0.2, 0.14], np.float32)
"""Where printings put the corner index, near enough."""

CARD_CROP = 64, 96
CARD_IN_CROP = ((UNIT * 0.8 + 0.1) * CARD_CROP - 0.5).astype(np.float32)
INDEX_CROP = 48, 48
INDEX_IN_CROP = ((UNIT - INDEX_AT) * (56, 87) * 1.55 + 23.5).astype(np.float32)
"""Where the whole card's corners would lie in the crop of its index."""
_INDEX_PROBES = (INDEX_AT + np.array([[0, 0], [0.1, 0], [0, 0.1]])).astype(np.float32)
_PROBES_TO_FRAME = np.array([[1, 0, 0], [-10, 10, 0], [-10, 0, 10]], np.float32)
_TURNS = np.array([np.roll(range(4), turn) for turn in range(4)])


def homography(source: Floats, target: Floats) -> Floats:
    return cv2.getPerspectiveTransform(np.asarray(source, np.float32), np.asarray(target, np.float32))


def project(points: Floats, move: Floats) -> Floats:
    return cv2.perspectiveTransform(np.asarray(points, np.float32).reshape(-1, 1, 2), move).reshape(-1, 2)


def on_card(quad: Floats, points: Floats) -> Floats:
    """Points in a card's own coordinates, in the picture."""
    return project(points, homography(UNIT, quad))


def half_turn(quad: Floats) -> Floats:
    return np.asarray(quad.take(_TURNS[2], 0))


def axes(quad: Floats) -> tuple[Floats, Floats]:
    """The card's width and its length, as vectors."""
    return (quad[1] - quad[0] + quad[2] - quad[3]) / 2, (quad[3] - quad[0] + quad[2] - quad[1]) / 2


def length(quad: Floats) -> float:
    """How long the card would look if it were not foreshortened."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = quad.tolist()
    return (
        max(hypot(dx - ax + cx - bx, dy - ay + cy - by), hypot(bx - ax + cx - dx, by - ay + cy - dy) / ASPECT)
        / 2
    )


def index_frame(quad: Floats) -> Floats:
    """The first corner's index: its place, and the card's width and length as they look there."""
    return np.asarray(_PROBES_TO_FRAME @ on_card(quad, _INDEX_PROBES))


INDEX_FRAME_IN_CROP = index_frame(INDEX_IN_CROP)


def from_index(frame: Floats) -> Floats:
    """The parallelogram that an index's frame implies for its card."""
    return np.asarray(frame[0] + (UNIT - INDEX_AT) @ frame[1:], np.float32)


def laid_beside(quad: Floats, neighbour: Floats) -> Floats:
    """The card with this one's index and direction that has its neighbour's size and foreshortening."""
    across, down = axes(neighbour)
    table, frame = np.array([across / ASPECT, down]), index_frame(quad)
    (a, b), (c, d) = frame[1:] / [[ASPECT], [1]] @ np.linalg.inv(table)
    cos, sin = np.array([a + d, b - c]) / hypot(a + d, b - c)
    return from_index(np.vstack([frame[0], [[cos * ASPECT, sin * ASPECT], [-sin, cos]] @ table]))


def rectify(image: Image, quad: Floats, target: Floats, size: tuple[int, int]) -> Image:
    """The crop of `size` in which `quad` falls on `target`. Shrinks by averaging, up to fourfold."""
    shrink = length(quad) / length(target)
    over = 1 if shrink < 1.3 else 2 if shrink < 3.2 else 4
    move = homography(quad, (target + 0.5) * over - 0.5)
    crop = cv2.warpPerspective(image, move, (size[0] * over, size[1] * over), borderValue=PADDING)
    return cv2.resize(crop, size, interpolation=cv2.INTER_AREA) if over > 1 else crop


def sharpened(crop: Image, blur: float) -> Image:
    """Returns a crop with the edges restored that are blurred by so many pixels."""
    return cv2.addWeighted(crop, 2, cv2.GaussianBlur(crop, (0, 0), blur), -1, 0)


def white_balanced(crop: Image, inset: bool = True) -> Image:
    """Takes the brightest patch of each channel for white, as a card's border and numerals are."""
    height, width = crop.shape[:2]
    inner = crop[height // 12 : -height // 12, width // 12 : -width // 12] if inset else crop
    columns = cv2.blur(inner, (2, 2)).max(0)  # two steps are much faster than one over both axes
    white = [max(channel) for channel in columns.T.tolist()]
    least = max(30, 0.6 * max(white))  # a crop with no white must keep its colour
    blue, green, red = (245 / max(level, least) for level in white)
    return cv2.transform(crop, np.array([[blue, 0, 0], [0, green, 0], [0, 0, red]]))


def is_card_shaped(quad: Floats) -> bool:
    """Convex, clockwise and no sliver, so that it can be rectified."""
    area = cv2.contourArea(quad, oriented=True)
    return bool(cv2.isContourConvex(quad) and area > max(40, 0.06 * length(quad) ** 2))


def apart(quad: Floats, other: Floats) -> float:
    """How far two outlines' corners lie from each other, in card lengths, whichever corner each begins at."""
    return float(np.linalg.norm(quad[_TURNS] - other, axis=2).mean(1).min()) / length(quad)


def offset(quad: Floats, other: Floats) -> tuple[float, float]:
    """Returns how far across and down from one card's centre another's lies, in the first one's widths."""
    across, down = project(other.mean(axis=0), homography(quad, UNIT))[0] - 0.5
    return across, down / ASPECT


def turn(quad: Floats, other: Floats) -> float:
    """Returns the degrees on the table between two cards' widths, from 0 to 90."""
    across, down = axes(project(other, homography(quad, UNIT)))[0]
    return degrees(atan2(abs(down) / ASPECT, abs(across)))


def depth(quad: Floats, point: tuple[float, float]) -> float:
    """How far inside the outline the point lies, in card lengths; 0 outside."""
    inside = cv2.pointPolygonTest(quad, point, True)
    return inside / length(quad) if inside > 0 else 0.0


def overlap(quad: Floats, other: Floats) -> float:
    """The share of `quad` that `other` also covers."""
    return cv2.intersectConvexConvex(quad, other)[0] / cv2.contourArea(quad)


def cut_round(image: Image, points: Floats, margin: float) -> tuple[Image, tuple[int, int]]:
    """The part of the picture within `margin` of the points' bounds, and where its top left lies."""
    left, top = np.maximum(points.min(0) - margin, 0).astype(int).tolist()
    right, bottom = np.maximum(points.max(0) + margin, 0).astype(int).tolist()
    return image[top:bottom, left:right], (left, top)


def square_at(image: Image, corner: tuple[int, int], side: int) -> Image:
    """Returns the square with that top left corner, which is grey where the picture ends."""
    x, y = corner
    inside = image[max(0, y) : max(0, y + side), max(0, x) : max(0, x + side)]
    if inside.shape[:2] == (side, side):
        return inside
    square = np.full((side, side, 3), GREY, np.uint8)
    square[max(0, -y) :, max(0, -x) :][: inside.shape[0], : inside.shape[1]] = inside
    return square
