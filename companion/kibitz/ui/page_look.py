"""The app's colours and art, for the pages that browsers are given."""

from kibitz.ui import theme
from kibitz.ui.art import avatars, cards, icons, pictures
from kibitz.ui.art.styles import glow, pattern, style_of, tint_colour
from kibitz.web.look import PageLook

MOODS = {"awake": (False, False), "asleep": (True, False), "crowned": (False, True)}


def page_look() -> PageLook:
    inks = {f"on-{name}": theme.ink_on(colour) for name, colour in theme.TINTS.items()}
    return PageLook(
        theme.TINTS | inks,
        tint_colour,
        {
            "avatar": lambda name: avatars.avatar(name, 72),
            "bird": lambda mood: pictures.bird(384, *MOODS[mood]),
            "card": lambda key: cards.card_face(key, 240),
            "glow": lambda name: glow(style_of(name)),
            "icon": lambda name: icons.icon(name, 96),
            "key": lambda key: cards.key_face(key, 120),
            "pattern": lambda name: pattern(style_of(name)),
            "rig": lambda name: pictures.rig(name, 216),
            "ring": lambda way: pictures.direction_ring(512, way == "clockwise"),
            "sticker": lambda name: pictures.sticker(name, 128),
        },
    )
