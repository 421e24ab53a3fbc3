"""Our own card faces, drawn from a card's name. Each colour also has its shape."""

from PIL import Image

from kibitz.ui import theme
from kibitz.ui.art.icons import draw_icon
from kibitz.ui.art.pen import Pen, PenPoint
from kibitz.ui.art.pictures import draw_bird

WIDTH, HEIGHT = 100, 148
ASPECT = WIDTH / HEIGHT

ICONS = {
    "skip": "skip",
    "skip-to": "skip",
    "reverse": "reverse",
    "shield": "shield",
    "shuffle-hands": "shuffle",
    "swap-hands": "reverse",
    "customizable": "pencil",
    "part-of-your-world": "shell",
    "best-of-both-worlds": "globe",
}
WORDS = {"draw-two": "+2", "draw-four": "+4", "plus": "+", "unknown": "?"}


def split(card: str) -> tuple[str | None, str]:
    """A card's colour, if it has one, and the rest of its name."""
    first, _, rest = card.partition("-")
    if first in theme.SUITS:
        return first, rest
    return None, rest if first == "wild" else card


def draw_value(pen: Pen, value: str, centre: PenPoint, size: float, colour: theme.Rgba) -> None:
    if value.isdecimal() or value in WORDS:
        text = WORDS.get(value, value)
        pen.write(centre, text, size * (1 if len(text) == 1 else 0.8), colour)
        if value in ("6", "9"):  # the card is seen from every side
            y, half = centre[1] + size * 0.48, size * 0.2
            pen.line([(centre[0] - half, y), (centre[0] + half, y)], size * 0.06, colour)
    else:
        draw_icon(pen.inset(centre, size * 0.86, 24, colour), ICONS.get(value, "spark"), 2.8)


def draw_four_colours(pen: Pen, centre: PenPoint, size: float) -> None:
    for suit, (across, down) in zip(theme.SUITS, [(-1, -1), (1, -1), (-1, 1), (1, 1)], strict=False):
        place = centre[0] + across * size / 4, centre[1] + down * size / 4
        draw_icon(pen.inset(place, size * 0.48, 24, theme.SUITS[suit]), suit)


def _is_written(value: str) -> bool:
    """Whether a card that the table made up shows its name. Roboto ends with Cyrillic."""
    return not value.isdecimal() and value not in ICONS and value not in WORDS and max(value) < "\u0530"


def card_face(card: str, width: int) -> Image.Image:
    pen = Pen((width, round(width / ASPECT)), WIDTH)
    suit, value = split(card)
    middle = WIDTH / 2, HEIGHT / 2
    ground = (
        theme.SUITS[suit] if suit else {"back": theme.ACCENT, "unknown": theme.SLATE}.get(card, theme.INK)
    )
    ink = theme.ink_on(ground)
    rim = WIDTH / width  # a clear pixel all round keeps the edge smooth when the card is turned
    pen.box((rim, rim), (WIDTH - rim, HEIGHT - rim), 12, theme.CREAM)
    pen.box((5, 5), (WIDTH - 5, HEIGHT - 5), 8.5, ground)
    if card == "back":
        pen.dot(middle, 36, theme.mixed(ground, theme.WHITE, 0.2))
        draw_bird(pen.inset((middle[0], middle[1] - 4), 66, 100, ink))
        return pen.picture()
    for _ in range(2):
        if suit:
            draw_icon(pen.inset((81, 19), 19, 24, ink), suit)
            draw_value(pen, value, (20, 19), 21, ink)
        elif value not in ("", "unknown"):
            draw_four_colours(pen, (22, 22), 25)
        pen.half_turn()
    if suit:
        glow = theme.mixed(ground, theme.WHITE, 0.32 if suit == "yellow" else 0.15)
        draw_icon(pen.inset(middle, 86, 24, glow), suit)
    if value and _is_written(value):
        words = value.title().split("-")[:3]
        for line, word in enumerate(words):
            pen.write((middle[0], middle[1] + 24 * (line - (len(words) - 1) / 2)), word, 24, ink, room=80)
    elif value:
        draw_value(pen, value, middle, 70, ink)
    else:
        draw_four_colours(pen, middle, 74)
    return pen.picture()


def crossed_out(card: str, width: int) -> Image.Image:
    face = card_face(card, width)
    pen = Pen(face.size, WIDTH)
    pen.dot((72, 28), 25, theme.CREAM)
    pen.dot((72, 28), 21, theme.DANGER)
    draw_icon(pen.inset((72, 28), 36, 24, theme.CREAM), "close", 3.6)
    return Image.alpha_composite(face, pen.picture())


def value_mark(value: str, size: int) -> Image.Image:
    """What stands in the middle of a card, alone, for a key. A plain wild keeps its colours."""
    pen = Pen((size, size), 24)
    if value != "wild":
        draw_value(pen, value, (12, 11.6), 21, theme.WHITE)
    else:
        draw_four_colours(pen, (12, 12), 22)
    return pen.picture()
