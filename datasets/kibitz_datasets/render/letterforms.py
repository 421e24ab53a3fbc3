"""Display lettering for corner indices: of any weight, bent, raised, shaded, cracked or hollow."""

import cv2
import numpy as np

from kibitz_datasets.render.assets import trim
from kibitz_datasets.render.chance import Colour, Rng, any_colour, hsv, pick
from kibitz_datasets.render.ink import grow, paint
from kibitz_vision.pixels import Image


def reshaped(mask: Image, rng: Rng) -> Image:
    """The glyph as another typeface might have it: bolder or lighter, and with other proportions."""
    mask = cv2.resize(mask, (max(4, 64 * mask.shape[1] // mask.shape[0]), 64), interpolation=cv2.INTER_AREA)
    mask = cv2.copyMakeBorder(mask, 10, 10, 10, 10, cv2.BORDER_CONSTANT, value=(0,))
    stroke = float(cv2.distanceTransform((mask > 127).astype(np.uint8), cv2.DIST_L2, 3).max())
    if (weight := rng.random()) < 0.45:
        mask = grow(mask, rng.uniform(0.5, float(np.clip(12 - stroke, 1.5, 5))))
    elif weight < 0.57:
        mask = cv2.bitwise_not(grow(cv2.bitwise_not(mask), rng.uniform(0, 0.35 * stroke)))
    if rng.random() < 0.6:
        coarse = rng.normal(0, rng.uniform(1, 4), (4, 3, 2)).astype(np.float32)
        places = np.indices(mask.shape, np.float32)[::-1].transpose(1, 2, 0)
        bent = places + cv2.resize(coarse, mask.shape[::-1], interpolation=cv2.INTER_CUBIC)
        mask = cv2.remap(mask, bent[..., 0], bent[..., 1], cv2.INTER_LINEAR)
    return trim(mask)


def _brightness(colour: Colour) -> float:
    return 0.11 * colour[0] + 0.59 * colour[1] + 0.3 * colour[2]


def _inks(field: Colour, rng: Rng) -> tuple[Colour, Colour]:
    """A fill and an edge that stand out from each other."""
    dark = hsv(rng.uniform(0, 360), rng.uniform(0, 0.6), rng.uniform(0.02, 0.2))
    pale = hsv(rng.uniform(0, 360), rng.uniform(0, 0.1), rng.uniform(0.88, 1))
    metal = hsv(
        pick(rng, [rng.uniform(20, 55), rng.uniform(0, 360)]), rng.random() ** 3, rng.uniform(0.5, 0.9)
    )
    dull = hsv(rng.uniform(0, 360), rng.uniform(0, 0.4), rng.uniform(0.15, 0.4))
    fill = pick(rng, [pale, pale, metal, metal, metal, any_colour(rng), dull, field])
    if fill is dull and _brightness(field) > 70 and rng.random() < 0.6:
        return fill, dark
    return fill, dark if _brightness(fill) > 95 else pale


def ink_glyph(canvas: Image, mask: Image, at: tuple[float, float], height: float, rng: Rng) -> None:
    """Inks a tight mask centred on `at`, in a style drawn at random."""
    width = max(3, round(min(mask.shape[1] / mask.shape[0] * rng.uniform(0.8, 1.25), 1.6) * height))
    small = cv2.resize(mask, (width, round(height)), interpolation=cv2.INTER_AREA)
    linear = cv2.getRotationMatrix2D((0, 0), rng.normal(0, 3), 1)[:, :2]
    linear[0, 1] -= rng.uniform(0, 0.3) * (rng.random() < 0.2)
    size = canvas.shape[1], canvas.shape[0]
    shift = np.array(at) - linear @ (width / 2, height / 2)

    def laid(x: float, y: float) -> Image:
        return cv2.warpAffine(small, np.column_stack([linear, shift + np.array([x, y])]), size)

    fill, edge = _inks(tuple(canvas[int(at[1]), int(at[0])].tolist()), rng)
    glyph = body = laid(0, 0)
    if raised := rng.random() < 0.5:
        angle = rng.normal(np.pi / 2, 0.6) if rng.random() < 0.8 else rng.uniform(0, 7)
        for depth in np.linspace(0.25, 1, 4) * height * rng.uniform(0.06, 0.26):
            body = cv2.max(body, laid(depth * np.cos(angle), depth * np.sin(angle)))
    outline = grow(body, max(0.6, height * rng.uniform(0.02, 0.11)))
    if rng.random() < 0.15:  # a second outline, or a glow
        halo = grow(outline, rng.uniform(1, 3))
        paint(canvas, cv2.blur(halo, (5, 5)) if rng.random() < 0.5 else halo, any_colour(rng))
    paint(canvas, outline, edge)
    if raised:
        paint(canvas, cv2.convertScaleAbs(body, alpha=rng.uniform(0, 0.55)), fill)
    paint(canvas, _worn(glyph, at, height, rng), fill)


def _worn(glyph: Image, at: tuple[float, float], height: float, rng: Rng) -> Image:
    """The fill's mask, fading to one side, blotched or scratched."""
    if rng.random() < 0.5:
        cells = pick(rng, [3, 8, 20, 40])
        shades = 255 * (1 - rng.uniform(0.1, 0.5) * rng.random((cells, cells)) ** 2)
        glyph = cv2.multiply(glyph, cv2.resize(shades.astype(np.uint8), glyph.shape[::-1]), scale=1 / 255)
    if rng.random() < 0.25:
        glyph = glyph.copy()
        for _ in range(rng.integers(2, 7)):
            crack = at + rng.normal(0, height * 0.3, 2) + rng.normal(0, height * 0.08, (3, 2)).cumsum(0)
            cv2.polylines(glyph, [crack.astype(np.int32)], False, (0,), 1)
        glyph = cv2.blur(glyph, (2, 2))
    return glyph
