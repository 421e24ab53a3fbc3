"""Draws bars, columns and lines."""

from typing import Any

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle, SmoothLine
from kivy.uix.widget import Widget

from kibitz.presenter.pages import parts
from kibitz.ui import theme
from kibitz.ui.art.styles import tint_colour
from kibitz.ui.kit.buttons import badge
from kibitz.ui.kit.layout import at_least, column, row, share, sized, space
from kibitz.ui.kit.paint import backed
from kibitz.ui.kit.text import Text
from kibitz.ui.theme import u


def bar(part: parts.Bar) -> Any:
    fills = [
        share(backed(space(), tint_colour(tint), 6), length) for length, tint in part.shares if length > 0
    ]
    rest = 1 - sum(length for length, _tint in part.shares)
    return backed(
        row(*fills, share(space(), rest) if rest > 0.001 else None, gap=0, height=12), theme.NIGHT, 6
    )


def bar_chart(part: parts.BarChart) -> Any:
    highest = max((value for _label, value in part.values), default=0) or 1

    def one(label: str, value: int) -> Any:
        return column(
            space(),
            sized(Text(str(value or ""), 13, align="centre"), height=18),
            backed(space(max(2, 86 * value / highest)), tint_colour(part.tint) if value else theme.NIGHT, 5),
            sized(Text(label, 13, theme.MIST, align="centre"), height=20),
            gap=1,
        )

    return row(*(one(*value) for value in part.values), gap=6, height=130)


class LineChart(Widget):
    """A line ends in its player's badge."""

    def __init__(self, part: parts.LineChart) -> None:
        super().__init__(size=(0, 0))
        at_least(self, 160)
        self._part = part
        backed(self, theme.NIGHT, 16)
        redraw = Clock.create_trigger(self._draw, -1)
        self.fbind("pos", redraw)
        self.fbind("size", redraw)

    def _put(self, widget: Any, x: float, y: float) -> None:
        widget.center = round(x), round(y)
        self.add_widget(widget)

    def _draw(self, _elapsed: float) -> None:
        self.clear_widgets()
        self.canvas.clear()
        if min(self.size) < u(90):
            return
        chart, rounds = self._part, len(self._part.rounds)
        left, bottom = self.x + u(52), self.y + u(34)
        width, height = self.width - u(84), self.height - u(58)

        def place(number: int, score: int) -> tuple[float, float]:
            return left + width * number / max(1, rounds), bottom + height * score / chart.levels[-1][0]

        for score, label in chart.levels:
            y: float = round(place(0, score)[1])
            colour = theme.GOLD if score == chart.target > 0 else theme.MIST
            self.canvas.add(Color(*theme.faded(colour, 0.7 if colour is theme.GOLD else 0.16)))
            self.canvas.add(Rectangle(pos=(left, y), size=(width, max(1, u(1)))))
            self._put(sized(Text(label, 13, colour, align="right"), 42, 18), left - u(27), y)
        for number in range(rounds, 0, -(rounds * u(34) // int(width) + 1)):
            text = Text(chart.rounds[number - 1], 13, theme.MIST, align="centre")
            self._put(sized(text, 60, 18), place(number, 0)[0], bottom - u(21))
        ends = []
        for mark, totals in chart.lines:
            points = [place(number, total) for number, total in enumerate(totals)]
            self.canvas.add(Color(*tint_colour(mark.tint)))
            self.canvas.add(SmoothLine(points=[part for point in points for part in point], width=u(2)))
            ends.append((badge(mark), *points[-1]))
        placed: list[tuple[float, float]] = []
        for widget, x, y in ends:
            while any(abs(x - other_x) < u(20) and abs(y - other_y) < u(16) for other_x, other_y in placed):
                x -= u(21)  # players who are level stand side by side
            placed.append((x, y))
            if x >= left:
                self._put(widget, x, y)
