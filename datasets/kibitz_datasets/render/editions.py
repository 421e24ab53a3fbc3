"""Invented editions: a printing with the traits of some box on the shelf, and the cards in that box."""

from dataclasses import dataclass, replace

from kibitz_datasets.render.assets import DISPLAY, FURTHER, GROTESQUES, fonts
from kibitz_datasets.render.chance import Colour, Rng, hsv, pick, weighted
from kibitz_datasets.render.ink import GlyphStyle
from kibitz_datasets.render.printings import FAMILIES, Printing, Trait, invent_printing
from kibitz_vision.recognition.classes import CLASSIC_VALUES, COLOURED, OTHER_CARD, WILDS

_NUMBERS = dict.fromkeys("123456789", 1.0) | {"6": 1.3, "9": 1.3}
_CLASSIC = dict.fromkeys(COLOURED + WILDS, 0.06) | dict.fromkeys(CLASSIC_VALUES, 1.0) | _NUMBERS
_CLASSIC |= {"wild": 1.0, "wild-draw-four": 1.0, "wild-customizable": 0.35, "back": 0.8, OTHER_CARD: 2.6}
_CLASSIC |= {"wild-special": 0.4, "wild-drawing": 0.35}
_FLIP = {value: share / 2 for value, share in _NUMBERS.items()} | {"reverse": 0.7, "flip": 1.8, "wild": 0.8}
_LIGHT_SIDE = _FLIP | {"skip": 0.5, "draw-one": 2.0, "wild-draw-two": 1.5}
_DARK_SIDE = _FLIP | {"skip-everyone": 1.1, "draw-five": 1.1, "wild-draw-colour": 0.9, "flip": 1.2}
_NO_MERCY = dict.fromkeys(CLASSIC_VALUES, 0.3) | dict.fromkeys(WILDS[5:], 1.0)
_NO_MERCY |= {"draw-two": 0.7, "draw-four": 1.4, "skip-everyone": 0.9, "discard-all": 1.3}

_STRAYS = {"draw-one": 0.8, "draw-three": 0.7, "draw-seven": 0.1, "draw-eight": 0.1}
"""Values that the classic box lacks, and that must not pass for their nearest numerals."""

_BOXES = {"classic": 0.73, "light side": 0.07, "dark side": 0.12, "no mercy": 0.08}
_TRAITS = {
    Trait.BLOCKY: (0.03, 0.3),
    Trait.PIXELATED: (0.01, 0.08),
    Trait.MOTTLED_INK: (0.02, 0.25),
    Trait.NO_UNDERLINE: (0.12, 0.35),
    Trait.BLACK_BORDER: (0.06, 0.3),
    Trait.LOGO: (0.05, 0.12),
    Trait.GLOW: (0.05, 0.2),
    Trait.RING_REVERSE: (0.03, 0.22),
    Trait.LETTER_INDEX: (0.04, 0.06),
    Trait.WORD_INDEX: (0.04, 0.0),
    Trait.PICTURE_INDEX: (0.025, 0.0),
    Trait.ART_ON_SYMBOL: (0.0, 0.3),
    Trait.GEM_WILD: (0.04, 0.25),
}
"""The share of plainer printings that has each trait, and the share of themed ones."""


@dataclass(frozen=True)
class InventedEdition:
    printing: Printing
    values: dict[str, float]
    """How often to draw each value."""


def dark_palette(rng: Rng) -> dict[str, Colour]:
    return {
        "pink": hsv(rng.uniform(318, 338), rng.uniform(0.6, 1), rng.uniform(0.8, 1)),
        "teal": hsv(rng.uniform(168, 188), rng.uniform(0.7, 1), rng.uniform(0.48, 0.75)),
        "orange": hsv(rng.uniform(19, 32), rng.uniform(0.8, 1), rng.uniform(0.88, 1)),
        "purple": hsv(rng.uniform(268, 300), rng.uniform(0.55, 0.9), rng.uniform(0.4, 0.68)),
    }


def invent_edition(rng: Rng, without: str | None = None) -> InventedEdition:
    """`without` is a family of printings to leave out."""
    kind = weighted(rng, _BOXES)
    shares = FAMILIES | {"ring": 0.25, "oval": 0.23, "themed": 0.37}
    if kind != "classic":
        shares = {"ring": 0.8, "oval": 0.1, "plain": 0.06, "themed": 0.06}
    printing = _varied(invent_printing(rng, weighted(rng, shares | ({without: 0} if without else {}))), rng)
    if kind == "classic":
        if rng.random() < 0.025:  # so that the colour is read from the ink, and not from the border
            return InventedEdition(replace(printing, colours=dark_palette(rng)), _NUMBERS)
        worded = dict.fromkeys(("skip", "reverse", "draw-two"), 3.0) if printing.family == "worded" else {}
        return InventedEdition(printing, _CLASSIC | worded)
    traits = set(printing.traits & {Trait.MOTTLED_INK, Trait.GLOW})
    if rng.random() < 0.7:
        printing = replace(printing, font=pick(rng, fonts(GROTESQUES)))
    if kind == "no mercy":
        traits |= {trait for trait in (Trait.BLACK_BORDER, Trait.GRUNGE) if rng.random() < 0.65}
        return InventedEdition(replace(printing, traits=frozenset(traits)), _NO_MERCY)
    traits |= {Trait.LOGO} if rng.random() < 0.7 else set()
    if rng.random() < 0.5:  # these corners share their room with the logo
        printing = replace(printing, index_height=printing.index_height * rng.uniform(0.75, 0.95))
    if kind == "light side":
        return InventedEdition(replace(printing, traits=frozenset(traits)), _LIGHT_SIDE)
    traits |= {Trait.GLOW} if rng.random() < 0.6 else set()
    return InventedEdition(dark_side(replace(printing, traits=frozenset(traits)), rng), _DARK_SIDE)


def invent_character_edition(rng: Rng) -> InventedEdition:
    """Returns a themed printing of the classic cards, with some values of its own."""
    printing = _varied(invent_printing(rng, "themed"), rng)
    if rng.random() < 0.3:
        printing = replace(printing, font=pick(rng, fonts(FURTHER)))
    return InventedEdition(printing, _CLASSIC | _STRAYS | {OTHER_CARD: 0})


def home_made(printing: Printing, rng: Rng) -> Printing:
    """Returns the printing as an amateur might draw it: no index, and an oval that leaves two corners."""
    wide, long, lean = invent_printing(rng, "oval").oval
    oval = wide * rng.uniform(1.1, 1.6), long * rng.uniform(1.1, 1.45), lean
    border = printing.border * rng.uniform(0.2, 1)
    return replace(printing, family="oval", oval=oval, border=border, traits=frozenset({Trait.NO_INDEX}))


def dark_side(printing: Printing, rng: Rng) -> Printing:
    """The printing as on the dark side of Flip, where black and white change places."""

    def swapped(pen: GlyphStyle) -> GlyphStyle:
        outline = rng.uniform(0.005, 0.05)
        return replace(pen, fill=printing.black, edge=printing.white, outline=outline, mottle=0)

    return replace(
        printing,
        colours=dark_palette(rng),
        white=printing.black,
        black=printing.white if rng.random() < 0.75 else printing.black,
        centre_pen=swapped(printing.centre_pen),
        index_pen=swapped(printing.index_pen) if rng.random() < 0.9 else printing.index_pen,
    )


def _varied(printing: Printing, rng: Rng) -> Printing:
    themed = printing.family == "themed"
    traits = {trait for trait, shares in _TRAITS.items() if rng.random() < shares[themed]}
    if printing.family == "worded":
        traits |= {trait for trait in (Trait.LETTER_INDEX, Trait.WORD_INDEX) if rng.random() < 0.3}
    if rng.random() < (0.3 if themed else 0.06):
        printing = replace(printing, font=pick(rng, fonts(DISPLAY)))
    pen = printing.index_pen
    if Trait.BLOCKY in traits and rng.random() < 0.6:
        pen = replace(pen, edge=printing.black, outline=rng.uniform(0.05, 0.13), slant=0)
    if Trait.MOTTLED_INK in traits:
        fill = hsv(rng.uniform(20, 60), rng.uniform(0, 0.6) ** 2, rng.uniform(0.55, 0.95))
        outline = max(pen.outline, rng.uniform(0.04, 0.1))
        pen = replace(pen, fill=fill, edge=printing.black, outline=outline, mottle=rng.uniform(0.1, 0.55))
    if themed and rng.random() < 0.15:
        printing = replace(
            printing, black=hsv(rng.uniform(0, 360), rng.uniform(0, 0.4), rng.uniform(0.1, 0.35))
        )
    if themed and rng.random() < 0.3:
        printing = replace(printing, index_height=printing.index_height * rng.uniform(0.72, 0.95))
    return replace(printing, traits=frozenset(traits), index_pen=pen)
