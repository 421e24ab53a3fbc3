"""The look: colours, and the unit that every size is given in."""

Rgba = tuple[float, float, float, float]


def rgba(code: str, alpha: float = 1.0) -> Rgba:
    red, green, blue = (int(code[place : place + 2], 16) / 255 for place in (1, 3, 5))
    return red, green, blue, alpha


def faded(colour: Rgba, alpha: float) -> Rgba:
    return (*colour[:3], alpha)


def mixed(one: Rgba, other: Rgba, share: float) -> Rgba:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha


NIGHT = rgba("#101126")
PANEL = rgba("#24264E")
RAISED = rgba("#33366A")
CREAM = rgba("#FFF8EC")
MIST = rgba("#B4B7DE")
INK = rgba("#1B1C3A")
SLATE = rgba("#585B86")
ACCENT = rgba("#6F5CF5")
GOLD = rgba("#FFC94D")
GOOD = rgba("#5FDDA5")
ALERT = rgba("#FF9A8B")
DANGER = rgba("#C9354A")
WHITE = rgba("#FFFFFF")
CLEAR = rgba("#000000", 0)

SUITS = {
    "red": rgba("#E8414F"),
    "yellow": rgba("#FFC531"),
    "green": rgba("#1FA463"),
    "blue": rgba("#2B7FE8"),
    "purple": rgba("#9A55D9"),
    "pink": rgba("#E0459B"),
    "teal": rgba("#0E9A9E"),
    "orange": rgba("#F2801F"),
}
"""Each colour also has a shape, which is the icon of the same name."""

SEATS = tuple(
    rgba(code)
    for code in [
        "#FF9F7A",
        "#6FD6E8",
        "#C7A2FF",
        "#B5E06B",
        "#FF9CCB",
        "#FFD97A",
        "#8FB3FF",
        "#6FE3BE",
        "#E0B48F",
        "#D9DCF2",
    ]
)

TARGET = 48
"""The least width and height of anything that can be tapped, in units."""
CANVAS = (960, 600)
"""Every screen is designed for at least this many units, which is a 7 inch tablet in dp."""
PHONE = (410, 900)
"""And, with narrower layouts, for a phone of this many units held upright."""
SMALLEST_WIDE = (850, 540)
"""The smallest wide window that still has room for the seats round the pile."""

_scale = 1.0
cramped = False
"""Whether the window is smaller than those. The table is then a strip, and what does not fit scrolls."""
text_scale = 1.0
"""The size of text that the family chose. Words still shrink where their box cannot hold them."""


def fit_window(width: float, height: float, dp: float = 1) -> None:
    """Sets the unit. A larger screen shows the same things larger; on a phone it is still a whole dp."""
    global _scale, cramped
    _scale = max(dp, min(max(width, height) / CANVAS[0], min(width, height) / CANVAS[1]))
    across, down = SMALLEST_WIDE if width >= height else PHONE
    cramped = width < u(across) or height < u(down)


def u(units: float) -> int:
    """Units as whole pixels, which keeps edges and letters sharp."""
    return round(units * _scale)


def units(pixels: float) -> float:
    return pixels / _scale


TINTS = {
    "night": NIGHT, "panel": PANEL, "raised": RAISED, "cream": CREAM, "mist": MIST, "ink": INK,
    "slate": SLATE, "accent": ACCENT, "gold": GOLD, "good": GOOD, "alert": ALERT, "danger": DANGER,
    **SUITS,
    **{f"seat-{number}": colour for number, colour in enumerate(SEATS)},
}  # fmt: skip
"""The colours by the names that the presenter and the style sheet give them."""


def ink_on(colour: Rgba) -> Rgba:
    """Whichever of dark and light text reads better on a colour."""
    red, green, blue, alpha = colour
    return INK if alpha > 0.5 and 0.3 * red + 0.59 * green + 0.11 * blue > 0.6 else CREAM
