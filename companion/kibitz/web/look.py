"""The app's colours and pictures, as the pages need them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kibitz.presenter.looks import look_of

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, slots=True)
class PageLook:
    colours: Mapping[str, tuple[float, ...]]
    """Red, green and blue from 0 to 1, by the names of the style sheet's variables."""
    card: Callable[[str, str, str], "Image"]
    """Draws a card from its name, any title that a player wrote on it, and the deck's side."""
    pictures: Mapping[str, Callable[[str], "Image"]]
    """For each other kind of picture, what draws one from its name. It raises `KeyError` if there is none."""

    def style_sheet(self) -> str:
        lines = (
            f"  --{name}: #{bytes(round(255 * part) for part in colour[:3]).hex()};\n"
            for name, colour in self.colours.items()
        )
        return f":root {{\n{''.join(lines)}}}\n"


def player_looks(players: Sequence[str]) -> list[tuple[str, dict[str, Any]]]:
    """Each name with its colour and avatar. Pairs, since a name may be anything and its place matters."""
    return [(name, look_of(name, seat)._asdict()) for seat, name in enumerate(players)]
