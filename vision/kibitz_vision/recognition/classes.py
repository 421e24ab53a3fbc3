"""What the readers can say, and where each answer lies in their output."""

COLOURS = ("red", "yellow", "green", "blue")
COLOURED = (*"0123456789", "skip", "reverse", "draw-two")
WILDS = ("wild", "wild-draw-four", "wild-customizable")
OTHER_CARD, NOTHING = "stranger", "nothing"
VALUES = (*COLOURED, *WILDS, "back", OTHER_CARD, NOTHING)
"""A stranger is a card, but none of these: a special wild, or one from another game."""

VALUE = slice(0, 19)
COLOUR = slice(19, 23)
SHAPE = slice(23, 31)
"""Corrections to the crop, in units of `SHAPE_UNIT` pixels: a card's four corners, or an index's frame."""
COVERED, MIRRORED, SIDEWAYS = 31, 32, 33
OUTPUTS = 34
SHAPE_UNIT = 4.0
INDEX_SHAPE_SCALE = ((1.0,), (0.3,), (0.2,))
"""Brings the three vectors of an index's frame to one size."""


def split(card: str) -> tuple[str | None, str]:
    """A card's colour, if it has one, and its value."""
    colour, _, value = card.partition("-")
    if colour in COLOURS and value in COLOURED:
        return colour, value
    return None, card if card in VALUES else OTHER_CARD
