"""Draws the parts that are made anew whenever they change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from typing import Any

from kivy.animation import Animation
from kivy.uix.floatlayout import FloatLayout

from kibitz.presenter.pages import parts
from kibitz.presenter.pages.parts import Art, Part, Style
from kibitz.ui import theme
from kibitz.ui.art import avatars, cards, icons, pictures
from kibitz.ui.art.styles import tint_colour
from kibitz.ui.kit.buttons import Action, Button, Tap, badge, icon_button
from kibitz.ui.kit.keypad import Keypad
from kibitz.ui.kit.layout import column, fill, grid, hugging, row, share, sized, space, stack
from kibitz.ui.kit.paint import Picture, backed, bird, card, icon
from kibitz.ui.kit.text import Text, paragraph
from kibitz.ui.kit.video import photo
from kibitz.ui.parts.camera import camera_view
from kibitz.ui.parts.charts import LineChart, bar, bar_chart
from kibitz.ui.theme import u

Press = Callable[[str, str], object]
"""Takes a control's id, and any value."""

SIZES = {
    Style.DISPLAY: 64,
    Style.HERO: 44,
    Style.TITLE: 28,
    Style.FIGURE: 22,
    Style.HEADING: 18.5,
    Style.BODY: 17,
    Style.NOTE: 15,
}
HEIGHTS = {Style.DISPLAY: 76, Style.HERO: 76, Style.TITLE: 56, Style.FIGURE: 30}
"""Large words shrink to fit a box of this height. The rest wrap."""
ASPECTS = {Art.CARD: cards.ASPECT, Art.RIG: 1.5, Art.FAN: 400 / 290}


class Shape(IntEnum):
    """A window's shape, in the order of `Grid.columns`."""

    WIDE = 0
    UPRIGHT = 1
    PHONE = 2


@dataclass(frozen=True, slots=True)
class Place:
    """What a part is drawn in."""

    press: Press
    shape: Shape
    room: float
    """The widest that a column may be, in units."""
    ground: theme.Rgba = theme.PANEL
    boxed: bool = False
    """Its height is given, so its words must shrink rather than wrap on."""

    @property
    def ink(self) -> theme.Rgba:
        return theme.ink_on(self.ground)

    @property
    def faint(self) -> theme.Rgba:
        if self.ink == theme.INK:
            return theme.SLATE
        return theme.MIST if self.ground in (theme.NIGHT, theme.PANEL, theme.RAISED) else theme.CREAM

    def on(self, tint: str) -> "Place":
        return replace(self, ground=tint_colour(tint)) if tint else self

    def action(self, control: parts.Button | parts.Tile | parts.Key) -> Action | None:
        return partial(self.press, control.id, "") if control.enabled else None


def draw(part: Part, place: Place) -> Any:
    match part:
        case parts.Text():
            return _text(part, place)
        case parts.Picture():
            return picture(part, place.ink)
        case parts.Photo():
            return photo(part.jpeg)
        case parts.Badge():
            return badge(part)
        case parts.Switch():
            return _switch(part.on)
        case parts.Bar():
            return bar(part)
        case parts.BarChart():
            return bar_chart(part)
        case parts.LineChart():
            return LineChart(part)
        case parts.Button():
            return _button(part, place)
        case parts.Tile():
            return _tile(part, place)
        case parts.Key():
            return _key(part, place)
        case parts.Keypad():
            keypad = Keypad(
                {key.id: key.detail for key in part.keys}, partial(place.press, part.id), part.colour
            )
            return sized(keypad, height=part.height or None)
        case parts.Tabs():
            return _tabs(part, place)
        case parts.Grid():
            return _grid(part, place)
        case parts.Row():
            return fill_row(row_box(place), part, [draw(one, place) for one in part.parts])
        case parts.Column():
            return fill(column_box(part, place), [draw(one, place.on(part.tint)) for one in part.parts])
        case parts.CameraView():
            return camera_view(part)
    raise TypeError(f"a {type(part).__name__} cannot be drawn inside a grid or a tile")


def row_box(place: Place) -> Any:
    return row(gap=12) if place.boxed else hugging(row(gap=12))


def fill_row(box: Any, part: parts.Row, widgets: Sequence[Any]) -> Any:
    mixed = not all(isinstance(one, parts.Button) for one in part.parts)
    for one, widget in zip(part.parts, widgets, strict=True):
        _narrow(one, widget, mixed)
    return fill(box, widgets)


def _narrow(part: Part, widget: Any, buttons_too: bool) -> Any:
    """Has a figure or a picture take only the width that it needs beside others."""
    if isinstance(part, parts.Picture) and part.height:
        sized(widget, part.height * ASPECTS.get(part.art, 1))
    elif isinstance(part, parts.Text) and part.style is Style.FIGURE:
        widget.width = max(u(40), widget.snug().width)
    elif isinstance(widget, Button) and buttons_too:
        widget.snug()
    return widget


def column_box(part: parts.Column, place: Place) -> Any:
    """Returns the box for a column that does not scroll."""
    large = parts.fills(part)
    pad = (0, 0) if not part.tint else (4, 4) if place.boxed else (14, 14) if large else (14, 11)
    box = share(column(gap=part.gap, pad=pad), part.weight)
    if part.width:
        sized(box, min(part.width, place.room))
    if part.tint:
        backed(box, tint_colour(part.tint), 20 if large else 14)
    if not (large or place.boxed):
        hugging(box)
    return box


def _text(part: parts.Text, place: Place) -> Text:
    ink = tint_colour(part.tint) if part.tint else place.faint if part.style is Style.NOTE else place.ink
    bold, height = part.style not in (Style.BODY, Style.NOTE), HEIGHTS.get(part.style)
    lines = 1 if part.style is Style.FIGURE else 2 if height else 3 if place.boxed else 0
    text = Text(part.text, SIZES[part.style], ink, bold=bold, align=part.align, lines=lines)
    return text if place.boxed else sized(text, height=height)


def picture(part: parts.Picture, ink: theme.Rgba = theme.CREAM) -> Any:
    colour = tint_colour(part.tint) if part.tint else ink
    match part.art:
        case Art.ICON:
            drawn = Picture(icons.icon, part.name, colour=colour, most=part.height)
        case Art.AVATAR:
            drawn = Picture(avatars.avatar, part.name, colour=colour, most=part.height)
        case Art.BIRD:
            drawn = bird(part.name, 200)
        case Art.CARD:
            drawn = card(part.name)
        case Art.QR:
            drawn = Picture(pictures.qr_code, part.name)
        case Art.RIG:
            drawn = Picture(pictures.rig, part.name, ASPECTS[Art.RIG])
        case Art.STICKER:
            drawn = Picture(pictures.sticker, part.name)
        case Art.FAN:
            return _fan(part.name.split(), min(part.height, 160) if theme.cramped else part.height)
    return sized(drawn, height=part.height or None)


def _fan(names: Sequence[str], height: int) -> Any:
    fan = sized(FloatLayout(), height * ASPECTS[Art.FAN], height)
    lapwing = bird()
    lapwing.size_hint_y, lapwing.pos_hint = 0.586, {"center_x": 0.5, "top": 1}
    fan.add_widget(lapwing)
    for place, name in enumerate(names, -(len(names) // 2)):
        face = card(name)
        face.size_hint = 0.23, 0.476
        face.pos_hint = {"center_x": 0.5 + place * 0.165, "center_y": 0.33 - place**2 * 0.024}
        Animation(angle=-12 * place, duration=0.45, t="out_back").start(face)
        fan.add_widget(face)
    return fan


def _switch(on: bool) -> Any:
    knob = backed(sized(row(icon("check", 16, theme.ACCENT) if on else None, pad=4), 24, 24), theme.CREAM, 12)
    track = row(*((space(), knob) if on else (knob, space())), pad=3, gap=0)
    return backed(sized(track, 52, 30), theme.ACCENT if on else theme.NIGHT, 15)


def _button(part: parts.Button, place: Place) -> Tap:
    colour, action = tint_colour(part.tint), place.action(part)
    if part.round:
        button = icon_button(part.label, part.icon, action, colour)
    else:
        height, size = (56, 20) if part.tint == "accent" else (50, 17)
        button = Button(part.label, action, part.icon, colour, None if place.boxed else height, size)
    button.key = part.id
    return button


def _tabs(part: parts.Tabs, place: Place) -> Any:
    buttons = [_button(one, replace(place, boxed=True)) for one in part.parts]
    for one, button in zip(part.parts, buttons, strict=True):
        if one.tint == "raised":
            button.set_colour(theme.CLEAR)
    return backed(
        row(*buttons, gap=0, height=48), theme.PANEL if place.ground == theme.RAISED else theme.RAISED, 14
    )


def _tile(part: parts.Tile, place: Place) -> Any:
    inside = place.on(part.tint)
    faint = theme.ALERT if part.alert else inside.faint
    if place.boxed:
        label = Text(
            part.label, 16.5 if part.detail else 18, inside.ink, bold=True, lines=2 if part.detail else 3
        )
        words = column(label, gap=0)
        if part.detail:
            detail = Text(part.detail, 13, faint, lines=2)
            label.lift, detail.lift = -0.6, 0.6
            fill(words, [label, detail])
    else:
        label = Text(part.label, 18, inside.ink, bold=True, lines=0)
        words = stack(label, paragraph(part.detail, 14.5, faint) if part.detail else None, gap=2)
    mark, *after = (one and _narrow(one, draw(one, inside), True) for one in (part.mark, *part.after))
    pad, gap = ((10, 3), 8) if place.boxed else ((14, 7), 10)
    if part.enabled:
        tile = Tap(
            part.label, place.action(part), mark, words, *after, colour=inside.ground, pad=pad, gap=gap
        )
        tile.key = part.id
    else:
        tile = backed(row(mark, words, *after, pad=pad, gap=gap), inside.ground, 14)
    if not place.boxed:
        sized(tile, height=56)
        tile.fbind("minimum_height", lambda _tile, height: setattr(tile, "height", max(u(56), height)))
    return tile


def _key(part: parts.Key, place: Place) -> Tap:
    inside = replace(place.on(part.tint), boxed=True)
    face = [draw(one, inside) for one in part.face]
    for one, widget in zip(part.face, face, strict=True):
        widget.size_hint_y = 1
        if isinstance(one, parts.Text) and len(face) > 1:
            widget.lines = 1 if len(one.text) < 4 or len(face) > 2 else 3
            sized(widget, height=20 if widget.lines == 1 else 46)
    key = Tap(part.label, place.action(part), *face, colour=inside.ground, pad=3, gap=0)
    key.orientation, key.key, key.opacity = "vertical", part.id, 1
    return key


def _grid(part: parts.Grid, place: Place) -> Any:
    shape = Shape.PHONE if place.room < theme.PHONE[0] else place.shape
    columns, cells = part.columns[shape], part.parts
    if shape is Shape.PHONE:  # three tiles across, or two with figures, have room only for their words
        cells = tuple(
            replace(one, mark=None) if isinstance(one, parts.Tile) and columns + bool(one.after) > 2 else one
            for one in cells
        )
    widgets = [draw(one, replace(place, boxed=True)) for one in cells]
    return grid(
        widgets, columns, part.height or None, 6 if columns > 2 or part.height < 48 else 8, part.justified
    )
