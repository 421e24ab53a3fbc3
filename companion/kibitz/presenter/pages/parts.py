"""The parts that every page is made of. Kivy and the browser each draw them once.

Sizes are in units, which are a tablet's dp and a browser's pixels. A tint is the name of one of the theme's
colours: `gold`, `red`, `seat-3`, `edition classic`. Actions take no part in a comparison, so two equal parts
look alike, and a renderer may keep the one that it has drawn.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from kibitz.rules.cards import Card
from kibitz_vision.sightings import Point

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image

Action = Callable[[], object]


class Style(StrEnum):
    DISPLAY = auto()
    HERO = auto()
    TITLE = auto()
    HEADING = auto()
    BODY = auto()
    NOTE = auto()
    FIGURE = auto()
    """A number. In a row it is only as wide as it needs."""


class Align(StrEnum):
    LEFT = auto()
    CENTRE = auto()
    RIGHT = auto()


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    style: Style = Style.BODY
    tint: str = ""
    align: Align = Align.LEFT


class Art(StrEnum):
    AVATAR = auto()
    BIRD = auto()
    CARD = auto()
    FAN = auto()
    """The mascot over a fan of cards. Its name lists them, with spaces between."""
    ICON = auto()
    QR = auto()
    RIG = auto()
    STICKER = auto()


@dataclass(frozen=True, slots=True)
class Picture:
    art: Art
    name: str
    height: int = 0
    """With 0 it takes the room that there is."""
    tint: str = ""


@dataclass(frozen=True, slots=True)
class Photo:
    """A taught card's own picture. It takes the room that there is."""

    id: str
    jpeg: bytes = field(compare=False)


@dataclass(frozen=True, slots=True)
class Badge:
    """A player's avatar, or else their initial, on their colour."""

    initial: str
    tint: str
    avatar: str = ""
    size: int = 36


@dataclass(frozen=True, slots=True)
class Switch:
    on: bool


@dataclass(frozen=True, slots=True)
class Bar:
    shares: tuple[tuple[float, str], ...]
    """Each share of its length, from the left, with a tint."""


@dataclass(frozen=True, slots=True)
class BarChart:
    values: tuple[tuple[str, int], ...]
    """Each column's label and figure."""
    tint: str


@dataclass(frozen=True, slots=True)
class LineChart:
    lines: tuple[tuple[Badge, tuple[int, ...]], ...]
    """Each player, and their total at the start and after every round."""
    levels: tuple[tuple[int, str], ...]
    """The grid lines from the bottom up, with their labels."""
    rounds: tuple[str, ...]
    target: int = 0


@dataclass(frozen=True, slots=True)
class _Tappable:
    """What buttons, tiles and keys share. One with no action cannot be tapped."""

    label: str
    action: Action | None = field(compare=False)
    id: str = field(default="", kw_only=True)
    """Unique on its page. It is the label unless one is given."""
    enabled: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or self.label)
        object.__setattr__(self, "enabled", self.action is not None)


@dataclass(frozen=True, slots=True)
class Button(_Tappable):
    icon: str = ""
    tint: str = "raised"
    round: bool = False
    """Only its icon shows."""


@dataclass(frozen=True, slots=True)
class Tile(_Tappable):
    """A line of a list: a mark, the label over a detail, and whatever comes after them."""

    detail: str = ""
    mark: Picture | Badge | None = None
    after: "tuple[Part, ...]" = ()
    tint: str = "raised"
    alert: bool = False
    """The detail says what is wrong."""


@dataclass(frozen=True, slots=True)
class Key(_Tappable):
    """A button that shows a picture in place of its label, and takes the room that it is given."""

    face: "tuple[Part, ...]" = ()
    """From the top down."""
    tint: str = "raised"


@dataclass(frozen=True, slots=True)
class Field:
    """A line to type. What is typed stays on the screen until `cleared` changes."""

    hint: str
    text: str = field(compare=False)
    longest: int
    action: Callable[[str], object] = field(compare=False)
    """Gets the whole text after each change."""
    enter: str = ""
    """The id of the button that the Enter key presses."""
    focused: bool = False
    """It has the keyboard from the start."""
    cleared: int = 0
    id: str = "field"


@dataclass(frozen=True, slots=True)
class CardKey:
    id: Card
    label: str
    detail: str
    colour: str
    """Empty for a key that belongs under every tab."""


@dataclass(frozen=True, slots=True)
class Keypad:
    """A tab for each colour, over that colour's cards and the wilds."""

    keys: tuple[CardKey, ...]
    colours: tuple[tuple[str, str], ...]
    """Each colour, and its name in words."""
    colour: str
    """The tab to open on."""
    action: Callable[[Card], object] = field(compare=False)
    height: int = 0
    """With 0 it takes the room that there is."""
    id: str = "keypad"


@dataclass(frozen=True, slots=True)
class Outline:
    corners: tuple[Point, ...]
    tint: str
    label: str = ""


@dataclass(frozen=True, slots=True)
class CameraView:
    """Outlines in a camera's picture. The picture stays on the host, so a browser draws only the outlines."""

    size: tuple[int, int] = 16, 10
    """The picture's width and height, in its pixels."""
    outlines: tuple[Outline, ...] = ()
    zone: tuple[float, float, float, float] | None = None
    """A part of it to mark: left, top, width and height."""
    picture: "Callable[[], Image | None] | None" = field(default=None, compare=False)
    """Gives the picture to show now. With none, no screen shows it."""
    tapped: Callable[[Point], object] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Column:
    parts: "tuple[Part, ...]"
    gap: int = 8
    tint: str = ""
    """With one it is a panel."""
    scrolls: bool = False
    weight: float = 1
    """Its share of the room, against its neighbours' 1."""
    width: int = 0
    """The widest that it gets; 0 for no limit."""
    id: str = ""
    """A column whose id changes scrolls back to its top."""


@dataclass(frozen=True, slots=True)
class Row:
    """Buttons share its width, unless it has other parts too."""

    parts: "tuple[Part, ...]"


@dataclass(frozen=True, slots=True)
class Split:
    """Side by side on a wide screen, and one above the other on an upright one.

    A split inside another runs the other way, and a phone may have room for only its first part.
    """

    parts: "tuple[Part, ...]"


@dataclass(frozen=True, slots=True)
class Grid:
    parts: "tuple[Part, ...]"
    columns: tuple[int, int, int]
    """On a wide screen, an upright tablet and a phone."""
    height: int = 0
    """Of each row. With 0 the rows share the room that there is."""
    justified: bool = False
    """A short last row takes the whole width."""


@dataclass(frozen=True, slots=True)
class Tabs:
    """Buttons side by side, of which one is chosen."""

    parts: tuple[Button, ...]


Control = Button | Tile | Key | Field | Keypad
Container = Column | Row | Split | Grid | Tabs
Part = Text | Picture | Photo | Badge | Switch | Bar | BarChart | LineChart | CameraView | Control | Container


class Frame(StrEnum):
    SHEET = auto()
    """A panel with a title and a close button, over the page."""
    COVER = auto()
    """A few things in the middle of a dark screen, which hides the page."""
    PAGE = auto()
    """The whole screen, under a title and a back arrow."""
    PLAIN = auto()
    """The whole screen, with nothing but the body."""


@dataclass(frozen=True, slots=True)
class PageView:
    frame: Frame
    title: str
    body: Column
    foot: tuple[Button, ...] = ()
    tools: Button | Tabs | None = None
    """Beside a page's title, or under an open game's bar."""
    width: int = 560
    """Of a sheet, where there is room."""
    backdrop: str = ""
    """The edition whose colour and pattern lie behind a page."""
    aside: Column | None = None
    """Of an open game: what stands in for its prompt."""

    def parts(self) -> Iterator[Part]:
        for whole in filter(None, [self.body, *self.foot, self.tools, self.aside]):
            yield from walk(whole)

    def controls(self) -> Iterator[Control]:
        return (part for part in self.parts() if isinstance(part, Control))


def walk(part: Part) -> Iterator[Part]:
    """Yields the part, and every part inside it."""
    yield part
    inside = part.after if isinstance(part, Tile) else part.face if isinstance(part, Key) else ()
    for one in part.parts if isinstance(part, Container) else inside:
        yield from walk(one)


def fills(part: Part) -> bool:
    """Whether the part takes the height that there is, rather than the height that it needs."""
    match part:
        case Picture() | Keypad() | Grid():
            return not part.height
        case Column(scrolls=True) | LineChart() | CameraView() | Photo() | Key():
            return True
        case Column() | Split():
            return any(map(fills, part.parts))
    return False
