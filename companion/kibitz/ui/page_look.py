"""The app's colours and art, for the pages that browsers are given."""

from kibitz.presenter.looks import face_key
from kibitz.ui import theme
from kibitz.ui.art import avatars, cards, icons, pictures
from kibitz.web.look import PageLook

NAMED = (
    "NIGHT",
    "PANEL",
    "RAISED",
    "CREAM",
    "MIST",
    "INK",
    "SLATE",
    "ACCENT",
    "GOLD",
    "GOOD",
    "ALERT",
    "DANGER",
)
MOODS = {"awake": (False, False), "asleep": (True, False), "crowned": (False, True)}


def page_look() -> PageLook:
    colours = {name.lower(): getattr(theme, name) for name in NAMED}
    colours |= {f"seat-{number}": colour for number, colour in enumerate(theme.SEATS)}
    for suit, colour in theme.SUITS.items():
        colours |= {suit: colour, f"on-{suit}": theme.ink_on(colour)}
    return PageLook(
        colours,
        lambda name, title, side: cards.card_face(face_key(name, title, side), 240),
        {
            "avatar": lambda name: avatars.avatar(name, 72),
            "icon": lambda name: icons.icon(name, 72),
            "bird": lambda mood: pictures.bird(256, *MOODS[mood]),
        },
    )
