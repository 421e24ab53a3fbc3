"""Our own card faces, drawn from a card's name. Each colour also has its shape."""

import re
from textwrap import wrap

from PIL import Image

from kibitz.presenter.format import capital
from kibitz.rules.cards import COLOURS, DARK, face_of, spoken
from kibitz.ui import theme
from kibitz.ui.art.icons import draw_icon
from kibitz.ui.art.pen import Pen, PenPoint
from kibitz.ui.art.pictures import draw_bird

WIDTH, HEIGHT = 100, 148
ASPECT = WIDTH / HEIGHT

ICONS = {
    "skip": "skip",
    "skip-to": "skip",
    "skip-everyone": "skip-everyone",
    "reverse": "reverse",
    "flip": "flip",
    "discard-all": "cards",
    "colour-roulette": "roulette",
    "shield": "shield",
    "shuffle-hands": "shuffle",
    "swap-hands": "reverse",
    "customizable": "pencil",
    "part-of-your-world": "shell",
    "best-of-both-worlds": "globe",
}
WORDS = {
    **{f"draw-{word}": f"+{count}" for word, count in [("one", 1), ("two", 2), ("four", 4), ("five", 5)]},
    "draw-six": "+6",
    "draw-ten": "+10",
    "draw-colour": "+?",
    "reverse-draw-four": "+4",
    "plus": "+",
    "unknown": "?",
}
NAMED = ICONS.keys() - {"skip", "reverse", "flip"}
"""The faces whose icon a child would not know, so that the card shows its name too."""
DARK_COLOURS = ("pink", "teal", "orange", "purple")


def split(card: str) -> tuple[str | None, str]:
    """A card's colour, if it has one, and the rest of its name."""
    first, _, rest = card.partition("-")
    if first in theme.SUITS:
        return first, rest
    return None, rest if first == "wild" else card


def draw_value(pen: Pen, value: str, centre: PenPoint, size: float, colour: theme.Rgba) -> None:
    if value == "reverse-draw-four":
        draw_value(pen, "reverse", (centre[0], centre[1] - size * 0.26), size * 0.55, colour)
        pen.write((centre[0], centre[1] + size * 0.26), WORDS[value], size * 0.6, colour)
    elif value.isdecimal() or value in WORDS:
        text = WORDS.get(value, value)
        pen.write(centre, text, size * (1 if len(text) == 1 else 0.8), colour, room=size * 1.1)
        if value in ("6", "9"):  # the card is seen from every side
            y, half = centre[1] + size * 0.48, size * 0.2
            pen.line([(centre[0] - half, y), (centre[0] + half, y)], size * 0.06, colour)
    else:
        draw_icon(pen.inset(centre, size * 0.86, 24, colour), ICONS.get(value, "spark"), 2.8)


def draw_four_colours(pen: Pen, centre: PenPoint, size: float, dark: bool = False) -> None:
    corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
    for suit, (across, down) in zip(DARK_COLOURS if dark else COLOURS, corners, strict=True):
        place = centre[0] + across * size / 4, centre[1] + down * size / 4
        draw_icon(pen.inset(place, size * 0.48, 24, theme.SUITS[suit]), suit)


def _written_lines(value: str, title: str) -> list[str]:
    """The words on a special card; none if Roboto, which ends with Cyrillic, lacks them."""
    if not title and value and not (value.isdecimal() or value in ICONS or value in WORDS):
        title = re.sub(r"^Plus (?=\d)", "+", capital(spoken(value)))
    drawable = "".join(letter for letter in title if letter < "\u0530" or letter in "‘’“”…–—")
    return wrap(drawable, max(8, len(drawable) // 3 + 2), break_long_words=False)[:4]


def card_face(key: str, width: int) -> Image.Image:
    """The picture of a card. `key` is a card's name, or comes from `face_key`."""
    card, title, side = (*key.split("\n"), "", "")[:3]
    pen = Pen((width, round(width / ASPECT)), WIDTH)
    suit, value = split(card)
    middle = WIDTH / 2, HEIGHT / 2
    ground = (
        theme.SUITS[suit] if suit else {"back": theme.ACCENT, "unknown": theme.SLATE}.get(card, theme.INK)
    )
    ink = theme.ink_on(ground)
    dark = side == DARK or card == "wild-draw-colour"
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
            draw_four_colours(pen, (22, 22), 25, dark)
        pen.half_turn()
    if suit:
        glow = theme.mixed(ground, theme.WHITE, 0.32 if suit == "yellow" else 0.15)
        draw_icon(pen.inset(middle, 86, 24, glow), suit)
    if value in NAMED and not title:
        lines = _written_lines(value, capital(spoken(face_of(card))))
        draw_value(pen, value, (middle[0], 50), 36, ink)
        for place, line in enumerate(lines):
            pen.write((middle[0], 90 + 15 * (place - (len(lines) - 1) / 2)), line, 15, ink, room=82)
    elif lines := _written_lines(value, title):
        size = 48 if len(lines) == 1 and len(lines[0]) <= 3 else 24 if len(lines) < 4 else 18
        for place, line in enumerate(lines):
            pen.write(
                (middle[0], middle[1] + size * (place - (len(lines) - 1) / 2)), line, size, ink, room=80
            )
    elif value:
        draw_value(pen, value, middle, 70, ink)
    else:
        draw_four_colours(pen, middle, 74, dark)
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
    if value.partition("\n")[0] != "wild":
        draw_value(pen, value, (12, 11.6), 21, theme.WHITE)
    else:
        draw_four_colours(pen, (12, 12), 22, value.endswith(DARK))
    return pen.picture()


def key_face(key: str, size: int) -> Image.Image:
    """The picture for a card's key in a browser: its value, or its words. `key` is as for `card_face`."""
    card, title, side = (*key.split("\n"), "", "")[:3]
    pen, (suit, value) = Pen((size, size), 24), split(card)
    ink = theme.ink_on(theme.SUITS[suit] if suit else theme.NIGHT)
    lines = _written_lines(value, title)
    marked = value.isdecimal() or value in ICONS or value in WORDS
    middle, room = (18.3, 10.4) if marked else (12, 22)
    for place, line in enumerate(lines):
        tall = min(5.5, room / len(lines))
        pen.write((12, middle + tall * (place - (len(lines) - 1) / 2)), line, tall, ink, room=24)
    if marked or (value and not lines):
        draw_value(pen, value, *(((12, 6.5), 13) if lines else ((12, 11.6), 18)), ink)
    elif not value:
        draw_four_colours(pen, (12, 12), 19, side == DARK)
    return pen.picture()
