"""A printing: what all the cards of one invented deck have in common."""

from dataclasses import dataclass
from enum import Enum, auto

from kibitz_datasets.render.assets import GROTESQUES, OTHERS, fonts
from kibitz_datasets.render.chance import Colour, Rng, hsv, pick, weighted
from kibitz_datasets.render.ink import GlyphStyle

FAMILIES = {"ring": 0.32, "oval": 0.26, "themed": 0.27, "plain": 0.05, "worded": 0.1}
"""`ring`: white numerals in a thin oval. `oval`: coloured numerals on a white oval. `themed`: a picture in
the centre. `plain`: no oval, at times no white border. `worded`: action cards spell out their word."""


class Trait(Enum):
    """A way in which some real printings differ from the usual ones."""

    BLOCKY = auto()
    PIXELATED = auto()
    MOTTLED_INK = auto()
    NO_UNDERLINE = auto()
    BLACK_BORDER = auto()
    LOGO = auto()
    GLOW = auto()
    GRUNGE = auto()
    RING_REVERSE = auto()
    LETTER_INDEX = auto()
    WORD_INDEX = auto()
    PICTURE_INDEX = auto()
    ART_ON_SYMBOL = auto()
    GEM_WILD = auto()
    NO_INDEX = auto()


@dataclass(frozen=True)
class Printing:
    """Lengths are fractions of the card's width, but for the heights, which are fractions of its length."""

    family: str
    colours: dict[str, Colour]
    white: Colour
    black: Colour
    font: str
    border: float
    rounding: float
    oval: tuple[float, float, float]
    """Half axes, and the lean in degrees."""
    ring: float
    centre_height: float
    centre_pen: GlyphStyle
    index_height: float
    index_at: tuple[float, float]
    index_pen: GlyphStyle
    back_seed: int
    traits: frozenset[Trait] = frozenset()


def _palette(rng: Rng) -> dict[str, Colour]:
    leaf = rng.uniform(76, 162)
    return {
        "red": hsv(rng.triangular(-20, 0, 15), rng.uniform(0.68, 1), rng.uniform(0.62, 1)),
        "yellow": hsv(rng.uniform(38, 58), rng.uniform(0.62, 1), rng.uniform(0.86, 1)),
        "green": hsv(leaf, rng.uniform(0.55, 1), rng.uniform(0.5 if leaf < 95 else 0.3, 0.78)),
        "blue": hsv(rng.uniform(190, 236), rng.uniform(0.55, 1), rng.uniform(0.5, 0.98)),
    }


def _pen(rng: Rng, fill: Colour, edge: Colour, slant: float, outline: float) -> GlyphStyle:
    depth = rng.uniform(0.02, 0.09) if rng.random() < 0.7 else 0
    shadow = depth * rng.uniform(-1, 1), depth * rng.uniform(-1, 1.2)
    return GlyphStyle(fill, edge, outline, shadow, 0, slant, rng.uniform(0.85, 1.2))


def invent_printing(rng: Rng, family: str | None = None) -> Printing:
    family = family or weighted(rng, FAMILIES)
    usual = rng.random() < (0.7 if family in ("ring", "oval") else 0.45)
    white = hsv(rng.uniform(0, 360), rng.uniform(0, 0.06), rng.uniform(0.92, 1))
    black = hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.03, 0.17))
    slant = rng.uniform(0.08, 0.3) if rng.random() < (0.55 if family == "oval" else 0.15) else 0.0
    border = rng.uniform(0.04, 0.11)
    index_height = rng.uniform(0.06, 0.125) if family == "oval" else rng.uniform(0.09, 0.165)
    index_pen = _pen(rng, white, black, slant, rng.uniform(0.02, 0.1))
    if rng.random() < (0.45 if family == "oval" else 0.15):
        index_pen = GlyphStyle(white, slant=slant, stretch=index_pen.stretch)
    wide = rng.uniform(0.3, 0.38)
    return Printing(
        family=family,
        colours=_palette(rng),
        white=white,
        black=black,
        font=pick(rng, fonts(GROTESQUES if usual else OTHERS)),
        border=border,
        rounding=rng.uniform(0.04, 0.1),
        oval=(wide, rng.uniform(0.58, 0.7), rng.uniform(20, 36)),
        ring=rng.uniform(0.015, 0.05),
        centre_height=rng.uniform(0.24, 0.41),
        centre_pen=_pen(rng, white, black, slant, rng.uniform(0.008, 0.05)),
        index_height=index_height,
        index_at=(
            border + index_height * 0.6 + rng.uniform(0.0, 0.07),
            border * 0.64 + index_height / 2 + rng.uniform(0.015, 0.04),
        ),
        index_pen=index_pen,
        back_seed=int(rng.integers(1 << 31)),
    )
