"""Each edition's own look: a colour and a pattern, in our own art. Any other edition gets one by its name."""

import zlib
from typing import NamedTuple

from PIL import Image

from kibitz.rules.cards import DARK, LIGHT
from kibitz.ui import theme
from kibitz.ui.art.icons import draw_icon, whitened
from kibitz.ui.art.pen import Pen

TILE = 256
"""The pattern's side in pixels. OpenGL ES repeats only a power of two."""


class EditionStyle(NamedTuple):
    colour: theme.Rgba
    motifs: tuple[str, ...]
    """Icons, scattered over the table."""


def _style(colour: str, *motifs: str) -> EditionStyle:
    return EditionStyle(theme.rgba(colour), motifs)


STYLES = {
    "classic": _style("#8E2437", "red", "yellow", "green", "blue"),
    "ariel": _style("#0B6C86", "shell", "dot", "star", "dot"),
    "hannah-montana": _style("#8A2A8F", "star", "sound", "spark", "globe"),
    "remix": _style("#1C7350", "pencil", "spark", "speech", "star"),
    "remix-legacy": _style("#8A5A1E", "pencil", "shield", "plus", "person"),
    "flip": _style("#2457A8", "flip", "reverse"),
    "flip dark": _style("#3F1775", "pink", "teal", "orange", "purple"),
    "no-mercy": _style("#8F3210", "alert", "skip-everyone", "draw", "close"),
    "something-wild": _style("#4B3A9E", "crown", "shell", "spark", "purple"),
}
"""By an edition's name, and by its name and side."""
OTHERS = tuple(_style(colour, "cards", "spark") for colour in ("#6B4A3A", "#556B1F", "#8C2F62", "#2F5F7A"))


def style_of(name: str) -> EditionStyle:
    """Returns the style for an edition's name, which may be followed by a space and a side."""
    edition = name.removesuffix(f" {LIGHT}").removesuffix(f" {DARK}")
    return STYLES.get(name) or STYLES.get(edition) or OTHERS[zlib.crc32(edition.encode()) % len(OTHERS)]


def tint_colour(tint: str) -> theme.Rgba:
    """Returns the colour that the presenter means by a tint."""
    kind, _space, edition = tint.partition(" ")
    return style_of(edition).colour if kind == "edition" else theme.TINTS[tint]


def glow(style: EditionStyle) -> Image.Image:
    """A backdrop with an edition's colour in the middle, fading to dark at the corners."""

    def plain(share: float) -> Image.Image:
        colour = theme.mixed(theme.NIGHT, style.colour, share)
        return Image.new("RGBA", (64, 64), tuple(round(255 * part) for part in colour))

    return Image.composite(plain(0.2), plain(0.75), Image.radial_gradient("L").resize((64, 64)))


def pattern(style: EditionStyle) -> Image.Image:
    """A white tile that repeats without a seam."""
    pen = Pen((TILE, TILE), 100)
    spots = (14, 16, 17), (62, 12, 11), (86, 40, 16), (40, 44, 14), (14, 68, 11), (62, 78, 18), (34, 90, 9)
    for place, (x, y, size) in enumerate(spots):
        draw_icon(pen.inset((x, y), size, 24, theme.WHITE), style.motifs[place % len(style.motifs)])
    return whitened(pen.picture())
