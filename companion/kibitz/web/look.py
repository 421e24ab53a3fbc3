"""The app's colours and pictures, as the pages need them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, is_dataclass
from typing import TYPE_CHECKING, Any

from kibitz.presenter.pages.kit import badge
from kibitz.presenter.pages.parts import Part, Tile, fills

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, slots=True)
class PageLook:
    colours: Mapping[str, tuple[float, ...]]
    """Red, green and blue from 0 to 1, by the names of the style sheet's variables."""
    edition_colour: Callable[[str], tuple[float, ...]]
    """Gives the colour of a tint that names an edition."""
    pictures: Mapping[str, Callable[[str], "Image"]]
    """For each kind of picture, what draws one from its name. It raises `KeyError` if there is none."""

    def to_json(self, value: object) -> Any:
        """Returns a page's view, or any part of it, as plain data. Actions and pictures stay behind."""
        if isinstance(value, tuple):
            return [self.to_json(item) for item in value]
        if not is_dataclass(value):
            return value
        shown = (one.name for one in fields(value) if one.compare or one.name == "text")
        data = {"kind": type(value).__name__} | {name: self.to_json(getattr(value, name)) for name in shown}
        if isinstance(value, Part):
            data["fills"] = fills(value)
        if isinstance(value, Tile) and value.tint.startswith("edition "):
            data["tint"] = _code(self.edition_colour(value.tint))
        return data

    def style_sheet(self) -> str:
        lines = (f"  --{name}: {_code(colour)};\n" for name, colour in self.colours.items())
        return f":root {{\n{''.join(lines)}}}\n"


def _code(colour: tuple[float, ...]) -> str:
    return f"#{bytes(round(255 * part) for part in colour[:3]).hex()}"


def player_looks(players: Sequence[str]) -> list[tuple[str, dict[str, Any]]]:
    """Each name with its badge. Pairs, since a name may be anything and its place matters."""
    return [(name, asdict(badge(name, seat))) for seat, name in enumerate(players)]
