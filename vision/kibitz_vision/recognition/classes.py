"""What the readers can say, and where each answer lies in their output."""

LIGHT_COLOURS = ("red", "yellow", "green", "blue")
DARK_COLOURS = ("pink", "teal", "orange", "purple")
COLOURS = (*LIGHT_COLOURS, *DARK_COLOURS)
CLASSIC_VALUES = (*"0123456789", "skip", "reverse", "draw-two")
COLOURED = (*CLASSIC_VALUES, "draw-one", "draw-four", "draw-five", "skip-everyone", "flip", "discard-all")
CLASSIC_WILDS = ("wild", "wild-draw-four", "wild-customizable")
WILDS = (
    *CLASSIC_WILDS,
    *("wild-draw-two", "wild-draw-colour"),
    *("wild-reverse-draw-four", "wild-draw-six", "wild-draw-ten", "wild-colour-roulette"),
)
OTHER_CARD, NOTHING = "stranger", "nothing"
VALUES = (*COLOURED, *WILDS, "back", OTHER_CARD, NOTHING)
"""`OTHER_CARD` is a card, but none of these: a special wild, or one from another game."""
CLASSES = (*VALUES, *COLOURS)
CLASSIC_CARDS = (*(f"{c}-{value}" for value in CLASSIC_VALUES for c in LIGHT_COLOURS), *CLASSIC_WILDS)

VALUE = slice(0, len(VALUES))
COLOUR = slice(len(VALUES), len(CLASSES))
SHAPE = slice(len(CLASSES), len(CLASSES) + 8)
"""Corrections to the crop, in units of `SHAPE_UNIT` pixels: a card's four corners, or an index's frame."""
COVERED, MIRRORED, SIDEWAYS, OUTPUTS = range(SHAPE.stop, SHAPE.stop + 4)
SHAPE_UNIT = 4.0
INDEX_SHAPE_SCALE = ((1.0,), (0.3,), (0.2,))
"""Brings the three vectors of an index's frame to one size."""


def split(card: str) -> tuple[str | None, str]:
    """A card's colour, if it has one, and its value."""
    colour, _, value = card.partition("-")
    if colour in COLOURS and value in COLOURED:
        return colour, value
    return None, card if card in VALUES else OTHER_CARD
