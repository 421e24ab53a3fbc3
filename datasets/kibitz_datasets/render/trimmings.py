"""What special printings add to a card. Each is chosen by the printing's own seed, so a deck is all alike."""

from dataclasses import replace

import cv2
import numpy as np

from kibitz_datasets.render.art import clouds
from kibitz_datasets.render.assets import lettering
from kibitz_datasets.render.chance import Colour, hsv, pick
from kibitz_datasets.render.ink import GlyphStyle, box, flat, polygon, stamp
from kibitz_datasets.render.printings import Printing, Trait
from kibitz_datasets.render.tables import pattern
from kibitz_vision.pixels import Image


def has(printing: Printing, trimming: str, share: float) -> bool:
    """`share` is that of the themed and plain printings. The classic ones seldom have any."""
    special = printing.family in ("themed", "plain")
    return np.random.default_rng([printing.back_seed, *trimming.encode()]).random() < share * (
        special or 0.15
    )


def ground(width: int, height: int, field: Colour, printing: Printing) -> Image:
    """The card's colour: flat, or with a tone-on-tone pattern or clouds."""
    face, rng = flat(width, height, field), np.random.default_rng(printing.back_seed)
    if Trait.GLOW in printing.traits:
        face = _glow(face, np.random.default_rng([printing.back_seed, 1]).uniform(0.1, 0.35))
    if Trait.GRUNGE in printing.traits:
        stains = cv2.cvtColor(clouds(rng, width, height, int(rng.integers(6, 40)), 1), cv2.COLOR_GRAY2BGR)
        face = cv2.multiply(face, cv2.convertScaleAbs(stains, alpha=0.6, beta=135), scale=1 / 255)
    if not has(printing, "texture", 0.4):
        return face
    texture = pattern(rng, width, height) if rng.random() < 0.6 else clouds(rng, width, height, 5)
    grey = cv2.cvtColor(cv2.equalizeHist(cv2.cvtColor(texture, cv2.COLOR_BGR2GRAY)), cv2.COLOR_GRAY2BGR)
    depth = rng.uniform(0.08, 0.3)
    return cv2.addWeighted(face, 1, grey, depth, -128 * depth)


def _glow(face: Image, depth: float) -> Image:
    """Paler in the middle and darker towards the edge."""
    near = 1 - np.hypot(*np.mgrid[-1:1:9j, -1:1:9j])[..., None]
    shades = face[0, 0] * (1 + depth * np.minimum(near, 0.3)) + 110 * depth * np.maximum(near, 0)
    return np.asarray(cv2.resize(np.clip(shades, 0, 255).astype(np.uint8), face.shape[1::-1]))


def add_logo(face: Image, printing: Printing) -> None:
    """A made-up word or two in the top right corner."""
    rng = np.random.default_rng([printing.back_seed, 2])
    height, x, y = rng.uniform(14, 22), face.shape[1] - rng.uniform(28, 42), rng.uniform(11, 22)
    word = pick(rng, "UDOJ") + pick(rng, "MHAW") + pick(rng, "OQCU")
    pen = GlyphStyle(hsv(rng.uniform(42, 60), rng.uniform(0.4, 1), 1), outline=rng.uniform(0.08, 0.2))
    stamp(face, lettering(word, printing.font), (x, y), height, pen, rng.uniform(-3, 10))
    if rng.random() < 0.8:
        pen = replace(pen, fill=pick(rng, [(245.0, 245.0, 245.0), (70.0, 70.0, 70.0)]), outline=0.12)
        stamp(face, lettering(pick(rng, ["TURN!", "JUMP", "PLUS!"]), printing.font), (x, y + height), 11, pen)


def index_pen(
    face: Image, at: tuple[float, float], height: float, field: Colour, printing: Printing
) -> GlyphStyle:
    """Draws what lies behind and beside an index, and returns the pen that shows on it."""
    pen, rng = printing.index_pen, np.random.default_rng(printing.back_seed)
    if has(printing, "colour-blind mark", 0.3):
        place = np.array(at) + pick(rng, [(0, 0.95), (0.85, -0.15)]) * np.array(height)
        corners = box((place[0], place[1]), height * 0.3, height * pick(rng, [0.1, 0.3]), rng.uniform(0, 3))
        polygon(face, corners[: pick(rng, [3, 4])], printing.white)
    if has(printing, "badge", 0.12):
        cv2.circle(
            face, (int(at[0] + 2), int(at[1] + 1)), int(height * 0.72), printing.white, -1, cv2.LINE_AA
        )
        return replace(pen, fill=pick(rng, [field, field, printing.black]), outline=0, shadow=(0, 0))
    if has(printing, "dark index", 0.1) and field != printing.black:
        return replace(pen, fill=printing.black, edge=printing.white, shadow=(0, 0))
    return pen
