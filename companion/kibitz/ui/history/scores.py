"""The score sheet: standings, and a chart of how they came about."""

from collections.abc import Callable
from itertools import count
from typing import Any

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle, SmoothLine
from kivy.uix.widget import Widget

from kibitz.i18n import _
from kibitz.presenter.format import number as format_number
from kibitz.storage.records import GameOutcome
from kibitz.ui import theme
from kibitz.ui.kit.buttons import badge, player_colour
from kibitz.ui.kit.layout import row, scroll, sized
from kibitz.ui.kit.paint import backed, icon
from kibitz.ui.kit.text import Text
from kibitz.ui.theme import u

MOST_ROUNDS = 40


def standings(
    outcome: GameOutcome, lowest_first: bool = False, extra: Callable[[str], list[Any]] | None = None
) -> Any:
    seats = list(enumerate(outcome.standings))
    champions = outcome.champions
    seats.sort(key=lambda seat: (seat[1].name not in champions, seat[1].score * (1 if lowest_first else -1)))
    height = 52 if len(seats) <= 6 else 36
    lines = []
    for seat, standing in seats:
        won = standing.name in champions
        ink = theme.INK if won else theme.CREAM
        line = row(
            badge(standing.name, seat, height * 0.68),
            Text(standing.name, 19 if height > 40 else 17, ink, bold=True),
            *(extra(standing.name) if extra else []),
            icon("trophy", 22, theme.INK) if won else None,
            sized(
                Text(format_number(standing.score), 23 if height > 40 else 19, ink, bold=True, align="right"),
                60,
            ),
            pad=(10, 0),
            gap=8,
            height=height,
        )
        lines.append(backed(line, theme.GOLD if won else theme.RAISED, 12))
    return scroll(*lines, gap=6 if height > 40 else 4)


def with_rounds(sheet: Any, outcome: GameOutcome) -> Any:
    """The standings, and under them who won each round, newest first."""
    for result in outcome.rounds[: -MOST_ROUNDS - 1 : -1]:
        number = sized(Text(_("Round {number}").format(number=result.number), 15, theme.MIST), 76)
        points = sized(Text(format_number(result.points), 16, theme.MIST, align="right"), 60)
        sheet.content.add_widget(row(number, Text(result.winner or "", 16), points, pad=(10, 0), height=26))
    return sheet


def round_step(highest: int) -> int:
    """The gap between grid lines: 1, 2 or 5 times a power of ten, for at most five of them."""
    return next(
        step for power in count() for first in (1, 2, 5) if (step := first * int(10**power)) * 5 >= highest
    )


class Chart(Widget):
    """Each player's total after every round. A line ends in its player's initial."""

    def __init__(self, outcome: GameOutcome, target: int = 0) -> None:
        super().__init__(size=(0, 0))
        self._outcome, self._target = outcome, target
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
        if min(self.size) < u(80):
            return
        rounds = self._outcome.rounds
        highest = max([4, *(score for result in rounds for score in result.scores.values())])
        highest = max(highest, self._target if self._target <= 10 * highest else 0)
        step = round_step(highest)
        top = -(-highest // step) * step
        left, bottom = self.x + u(52), self.y + u(34)
        width, height = self.width - u(84), self.height - u(58)

        def place(number: int, score: int) -> tuple[float, float]:
            return left + width * number / max(1, len(rounds)), bottom + height * score / top

        for score in range(0, top + 1, step):
            y: float = round(place(0, score)[1])
            colour = theme.GOLD if score == self._target > 0 else theme.MIST
            self.canvas.add(Color(*theme.faded(colour, 0.7 if colour is theme.GOLD else 0.16)))
            self.canvas.add(Rectangle(pos=(left, y), size=(width, max(1, u(1)))))
            self._put(sized(Text(format_number(score), 13, colour, align="right"), 42, 18), left - u(27), y)
        for number in range(len(rounds), 0, -(len(rounds) * u(34) // int(width) + 1)):
            label = Text(
                _("Round {number}").format(number=number) if len(rounds) * u(64) < width else str(number),
                13,
                theme.MIST,
                align="centre",
            )
            self._put(sized(label, 60, 18), place(number, 0)[0], bottom - u(21))
        ends = []
        for seat, standing in enumerate(self._outcome.standings):
            totals = [0, *(result.scores.get(standing.name, 0) for result in rounds)]
            points = [place(number, total) for number, total in enumerate(totals)]
            self.canvas.add(Color(*player_colour(standing.name, seat)))
            self.canvas.add(SmoothLine(points=[part for point in points for part in point], width=u(2)))
            ends.append((badge(standing.name, seat, 22), *points[-1]))
        placed: list[tuple[float, float]] = []
        for mark, x, y in ends:
            while any(abs(x - other_x) < u(20) and abs(y - other_y) < u(16) for other_x, other_y in placed):
                x -= u(21)  # players who are level stand side by side
            placed.append((x, y))
            if x >= left:
                self._put(mark, x, y)
