"""Text that fits its place, in any script. There is no markup, so a name is only ever a name."""

from functools import lru_cache
from typing import Any

from kivy.clock import Clock
from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Rectangle
from kivy.properties import ColorProperty, StringProperty
from kivy.uix.widget import Widget

from kibitz.presenter.pages.kit import MOODS
from kibitz.ui import theme
from kibitz.ui.art.pen import BOLD
from kibitz.ui.kit.fonts import RIGHT_TO_LEFT, ROBOTO, FontRun, emoji, is_emoji_font, runs
from kibitz.ui.kit.paint import art
from kibitz.ui.theme import Rgba, u

LEADING = 1.25
MOOD_COLOURS = {mood: theme.TINTS[tint] for mood, tint in MOODS.items()}


def _label(run: FontRun, size: int, bold: bool) -> Any:
    return CoreLabel(
        text=run.text,
        font_size=size,
        font_name=BOLD if bold and run.font == ROBOTO else run.font,
        font_hinting="light",
        font_script_name=run.script,
        font_direction="rtl" if run.script in RIGHT_TO_LEFT else "ltr",
    )


@lru_cache(600)
def _drawn(run: FontRun, size: int, bold: bool) -> Any:
    label = _label(run, size, bold)
    label.refresh()
    if run.font != ROBOTO:
        # Kivy tells a font its script only when it draws, and measures with whatever it was told last.
        label.texture.bind()
        label.refresh()
        label.texture.bind()
    return label


@lru_cache(64)
def _ruler(size: int, bold: bool) -> Any:
    return _label(FontRun(""), size, bold)


@lru_cache(4096)
def _run_width(run: FontRun, size: int, bold: bool) -> int:
    if run.font == ROBOTO:
        return int(_ruler(size, bold).get_extents(run.text)[0])
    drawn = art(emoji, run, size) if is_emoji_font(run.font) else _drawn(run, size, bold)
    return int(drawn.texture.width)


def width_of(text: str, size: int, bold: bool = False) -> int:
    """The text's width in pixels, for a font size in pixels."""
    return sum(_run_width(run, size, bold) for run in runs(text))


def wrap(text: str, size: int, bold: bool, width: float) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            if line and width_of(f"{line} {word}", size, bold) > width:
                lines.append(line)
                line = word
            else:
                line = f"{line} {word}" if line else word
        lines.append(line)
    return lines


def _longest_start(line: str, size: int, bold: bool, width: float, ending: str = "") -> int:
    low, high = 1, len(line)
    while low < high:
        middle = (low + high + 1) // 2
        if width_of(line[:middle] + ending, size, bold) <= width:
            low = middle
        else:
            high = middle - 1
    return low


def _broken(lines: list[str], size: int, bold: bool, width: float) -> list[str]:
    """Breaks words that are wider than a line, such as a path or a sentence with no spaces."""
    pieces = []
    for line in lines:
        while len(line) > 1 and width_of(line, size, bold) > width:
            cut = _longest_start(line, size, bold, width)
            pieces.append(line[:cut])
            line = line[cut:]
        pieces.append(line)
    return pieces


def _least(size: int) -> int:
    return max(1, round(size * 0.6 / theme.text_scale), min(size, u(12)))


def wrapped(text: str, size: int, bold: bool, width: int) -> tuple[int, list[str]]:
    """The text in as many lines as it needs. It is smaller if that keeps its longest word whole."""
    longest = max(text.split(), key=lambda word: width_of(word, size, bold), default="")
    size = next(
        (one for one in range(size, _least(size) - 1, -1) if width_of(longest, one, bold) <= width), size
    )
    return size, _broken(wrap(text, size, bold, width), size, bold, width)


@lru_cache(1024)
def fitted(text: str, size: int, bold: bool, width: int, height: int, most: int) -> tuple[int, list[str]]:
    """The largest size, down to three fifths, at which the text fits; then it is cut short."""
    least = _least(size)
    while True:
        room = max(1, min(most, int(height / (size * LEADING) + 0.15)))
        lines = wrap(text, size, bold, width)
        tall_enough = size * 1.05 <= height or size <= least
        if tall_enough and len(lines) <= room and all(width_of(line, size, bold) <= width for line in lines):
            return size, lines
        if size <= least:
            break
        size = max(least, int(size * 0.92))
    lines = _broken(lines, size, bold, width) if room > 1 else [text.replace("\n", " ")]
    last = " ".join(lines[room - 1 :])
    if width_of(last, size, bold) > width:
        last = last[: _longest_start(last, size, bold, width, "…")].rstrip() + "…"
    return size, [*lines[: room - 1], last] if last else lines


class Text(Widget):
    """A label. Shrinks to fit its box in at most `lines` lines. With `lines=0` it grows downwards instead."""

    text = StringProperty()
    colour = ColorProperty(theme.CREAM)
    height: float

    def __init__(
        self,
        text: str = "",
        size: float = 17,
        colour: Rgba = theme.CREAM,
        *,
        bold: bool = False,
        align: str = "left",
        lines: int = 1,
    ) -> None:
        super().__init__(text=text, colour=colour, size=(0, 0))
        self.font_size, self.bold, self.lines = u(size * theme.text_scale), bold, lines
        self._share = {"left": 0.0, "centre": 0.5, "right": 1.0}[align]
        self.lift = 0.0
        """Where it sits in a box that is too tall: 1 at the top, 0 in the middle, -1 at the bottom."""
        self.shown: list[str] = []
        """Its lines, as they are on the screen."""
        self._labels: list[Any] = []
        if not lines:
            self.size_hint_y = None
        self._redraw = Clock.create_trigger(self._lay_out, -1)
        for name in "text", "colour", "pos", "size":
            self.fbind(name, self._redraw)

    def snug(self) -> "Text":
        """Takes just the width that the text has now."""
        self.size_hint_x, self.width = None, width_of(self.text, self.font_size, self.bold) + 1
        return self

    def _lay_out(self, _elapsed: float) -> None:
        self.canvas.clear()
        size, bold, width = self.font_size, self.bold, int(self.width)
        if width < size / 2:
            self.shown = []
            return
        if self.lines:
            size, self.shown = fitted(self.text, size, bold, width, int(self.height), self.lines)
        else:
            size, self.shown = wrapped(self.text, size, bold, width)
            self.height = round(len(self.shown) * size * LEADING)
        self._draw(size)

    def _draw(self, size: int) -> None:
        lines, bold, width = self.shown, self.bold, int(self.width)
        self._labels = []  # a label refills its texture after Android drops it, but only while it lives
        baseline = self.center_y + (len(lines) - 1) * size * LEADING / 2 - size * 0.35
        baseline += self.lift * max(0, self.height - len(lines) * size * LEADING) / 2
        self.canvas.add(Color(*self.colour))
        for line in lines:
            x = self.x + (width - width_of(line, size, bold)) * self._share
            for run in runs(line):
                if is_emoji_font(run.font):
                    self._labels.append(picture := art(emoji, run, size))
                    corner = round(x), round(baseline - size * 0.15)
                    self.canvas.add(Color(1, 1, 1))
                    self.canvas.add(Rectangle(texture=picture.texture, pos=corner, size=picture.texture.size))
                    self.canvas.add(Color(*self.colour))
                elif not run.text.isspace():
                    label = _drawn(run, size, bold)
                    self._labels.append(label)
                    texture = label.texture
                    corner = round(x), round(baseline + label.get_ascent() - texture.height)
                    self.canvas.add(Rectangle(texture=texture, pos=corner, size=texture.size))
                x += _run_width(run, size, bold)
            baseline -= size * LEADING


def paragraph(text: str, size: float = 17, colour: Rgba = theme.MIST, align: str = "left") -> Text:
    return Text(text, size, colour, align=align, lines=0)


def heading(text: str, size: float = 19, colour: Rgba = theme.CREAM, align: str = "left") -> Text:
    return Text(text, size, colour, bold=True, align=align, lines=0)
