"""A win: a shower of the four shapes, and the winner shown large."""

import random
from typing import Any

from kivy.animation import Animation

from kibitz.ui import theme
from kibitz.ui.kit.layout import centred, sized
from kibitz.ui.kit.paint import backed, icon
from kibitz.ui.theme import u

CHEER_SECONDS = 2.0


def celebrate(root: Any, pieces: int) -> None:
    for suit in random.choices(list(theme.SUITS)[:4], k=pieces):
        piece = icon(suit, random.choice((18, 24, 30)), theme.SUITS[suit])
        piece.size_hint_y, piece.height = None, piece.width
        piece.pos = random.uniform(0, root.width), root.height + random.uniform(0, u(260))
        fall = Animation(
            x=piece.x + random.uniform(-u(90), u(90)),
            y=-u(40),
            angle=random.uniform(-400, 400),
            duration=random.uniform(1.5, 2.6),
            t="in_quad",
        )
        fall.fbind("on_complete", lambda _fall, fallen: root.remove_widget(fallen))
        root.add_widget(piece)
        fall.start(piece)


def cheer(root: Any, content: Any) -> None:
    """Shows something large in the middle for a moment, over a shade. Taps go through it."""
    shade = backed(centred(sized(backed(content, theme.NIGHT, 32), 340, 340)), (0, 0, 0, 0.55), 0)
    shade.opacity = 0
    stay = Animation(duration=CHEER_SECONDS)
    shown = Animation(opacity=1, duration=0.2) + stay + Animation(opacity=0, duration=0.3)
    shown.fbind("on_complete", lambda *_done: root.remove_widget(shade))
    root.add_widget(shade)
    shown.start(shade)
