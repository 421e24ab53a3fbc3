"""The part of the camera's picture that a screen may show during play."""

from typing import TYPE_CHECKING

from kibitz_vision.observations import Place

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image

PILE_REACH = 0.8
"""Card lengths from a pile's centre that its preview shows: the pile, and no more of the table."""


def around(picture: "Image", place: Place) -> "Image":
    """The square that holds a pile."""
    x, y = place.centre
    reach = PILE_REACH * place.card_length
    return picture[
        max(0, round(y - reach)) : max(0, round(y + reach)),
        max(0, round(x - reach)) : max(0, round(x + reach)),
    ]
