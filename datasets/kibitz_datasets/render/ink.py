"""Putting masks and sprites on a canvas."""

from dataclasses import dataclass

import cv2
import numpy as np

from kibitz_datasets.render.chance import Colour
from kibitz_vision.pixels import Floats, Image


def blend(canvas: Image, picture: Image, alpha: Image) -> None:
    """Lays the picture on a canvas of the same size, in place."""
    weight = alpha.astype(np.float32) * np.float32(1 / 255)
    canvas[:] = cv2.blendLinear(picture, np.ascontiguousarray(canvas), weight, 1 - weight)


def flat(width: int, height: int, colour: Colour) -> Image:
    canvas = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(canvas, (0, 0), (width, height), colour, -1)
    return canvas


def paint(canvas: Image, mask: Image, colour: Colour) -> None:
    x, y, width, height = cv2.boundingRect(mask)
    if width:
        area = np.s_[y : y + height, x : x + width]
        blend(canvas[area], flat(width, height, colour), mask[area])


def polygon(canvas: Image, points: Floats, colour: Colour | int) -> None:
    ink = (colour,) if isinstance(colour, int) else colour
    cv2.fillPoly(canvas, [(np.asarray(points) * 16).astype(np.int32)], ink, cv2.LINE_AA, 4)


def rounded_box(width: int, height: int, inset: float, radius: float) -> Image:
    mask = np.zeros((height, width), np.uint8)
    arcs = []
    for quarter, (right, low) in enumerate(((1, 1), (0, 1), (0, 0), (1, 0))):
        x = width - 1 - inset - radius if right else inset + radius
        y = height - 1 - inset - radius if low else inset + radius
        angles = (quarter + np.linspace(0, 1, 7)) * np.pi / 2
        arcs.append(np.stack([x + radius * np.cos(angles), y + radius * np.sin(angles)], 1))
    polygon(mask, np.concatenate(arcs), 255)
    return mask


def grow(mask: Image, by: float) -> Image:
    size = 2 * round(by) + 1
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))) if size > 1 else mask


@dataclass(frozen=True)
class GlyphStyle:
    """How a glyph is inked. Lengths are fractions of the glyph's height."""

    fill: Colour
    edge: Colour = (20, 20, 20)
    outline: float = 0.0
    shadow: tuple[float, float] = (0.0, 0.0)
    halo: float = 0.0
    slant: float = 0.0
    stretch: float = 1.0
    mottle: float = 0.0
    """How much of the edge's colour shows through the fill, in blotches."""


def stamp(
    canvas: Image, mask: Image, at: tuple[float, float], height: float, pen: GlyphStyle, turn: float = 0.0
) -> None:
    """Inks a tight mask centred on `at`, turned anticlockwise by `turn` degrees."""
    width = max(2, round(mask.shape[1] * height / mask.shape[0] * pen.stretch))
    small = cv2.resize(mask, (width, max(2, round(height))), interpolation=cv2.INTER_AREA)
    linear = cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2] @ np.array([[1, -pen.slant], [0, 1]])
    reach = np.abs(linear) @ (width / 2, height / 2) + 0.3 * height + 3
    x0, y0 = np.maximum(np.array(at) - reach, 0).astype(int)
    area = canvas[y0 : max(0, int(at[1] + reach[1])), x0 : max(0, int(at[0] + reach[0]))]
    if not area.size:
        return
    size = area.shape[1], area.shape[0]
    shift = np.array(at) - (x0, y0) - linear @ ((width - 1) / 2, (small.shape[0] - 1) / 2)
    glyph = cv2.warpAffine(small, np.column_stack([linear, shift]), size)
    if pen.outline or any(pen.shadow):
        body = grow(glyph, pen.outline * height)
        for step in (0.5, 0.5):
            move = np.column_stack([np.eye(2), linear @ pen.shadow * height * step])
            body = cv2.max(body, cv2.warpAffine(body, move, size))
        if pen.halo:
            paint(area, grow(body, max(1, pen.halo * height)), (245, 245, 245))
        paint(area, body, pen.edge)
    if pen.mottle:
        blotches = np.random.default_rng(mask.shape).random((size[1] // 3 + 1, size[0] // 3 + 1), np.float32)
        glyph = (glyph * (1 - pen.mottle * cv2.resize(blotches**2, size))).astype(np.uint8)
    paint(area, glyph, pen.fill)


def paste(canvas: Image, sprite: Image, quad: Floats, shadow: float = 0.0) -> tuple[Image, int, int]:
    """Lays a sprite with alpha so that its corners, clockwise from top left, fall on `quad`.

    Returns the alpha as laid, and the column and row where that begins.
    """
    quad = np.asarray(quad, np.float32)
    margin = 6 if shadow else 1
    x0, y0 = np.maximum(quad.min(0) - margin, 0).astype(int)
    x1, y1 = np.maximum(quad.max(0) + margin, 0).astype(int)
    area = canvas[y0:y1, x0:x1]
    if not area.size:
        return np.zeros((0, 0), np.uint8), 0, 0
    # Warping alone would alias a large sprite.
    shrink = float(np.linalg.norm(quad[3] - quad[0])) / sprite.shape[0]
    while shrink < 0.55 and min(sprite.shape[:2]) > 8:
        sprite = cv2.resize(sprite, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        shrink *= 2
    height, width = sprite.shape[:2]
    source = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - 0.5
    move = cv2.getPerspectiveTransform(source, (quad - (x0, y0)).astype(np.float32))
    laid = cv2.warpPerspective(sprite, move, (area.shape[1], area.shape[0]))
    alpha = cv2.extractChannel(laid, 3)
    if shadow:
        light = cv2.convertScaleAbs(cv2.blur(alpha, (5, 5)), alpha=-shadow, beta=255)
        area[:] = cv2.multiply(area, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    blend(area, cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR), alpha)
    return alpha, int(x0), int(y0)


def box(at: tuple[float, float], width: float, height: float, turn: float = 0.0) -> Floats:
    """A rectangle's corners, clockwise from top left, turned clockwise by `turn` radians."""
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2)
    cos, sin = np.cos(turn), np.sin(turn)
    return np.asarray(corners @ np.array([[cos, sin], [-sin, cos]]) + at)
