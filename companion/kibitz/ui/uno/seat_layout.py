"""Where each seat goes round the screen: clockwise, with the first player at the bottom."""

from dataclasses import dataclass
from typing import Any

from kivy.graphics import PopMatrix, PushMatrix, Rotate

from kibitz.ui.kit.buttons import Action, Tap

SIDES = {
    2: (1, 0, 1, 0), 3: (1, 0, 2, 0), 4: (1, 1, 1, 1), 5: (1, 1, 2, 1), 6: (2, 1, 2, 1),
    7: (2, 1, 3, 1), 8: (3, 1, 3, 1), 9: (2, 2, 3, 2), 10: (3, 2, 3, 2),
}  # fmt: skip
"""How many sit at the bottom, left, top and right."""


@dataclass(frozen=True, slots=True)
class _Rectangle:
    x: float
    y: float
    """Of its centre."""
    width: float
    height: float
    """Before it is turned."""
    angle: float = 0


class Turned(Tap):
    """A button that can be turned to face another side of the table."""

    def __init__(self, label: str, action: Action | None, **options: Any) -> None:
        super().__init__(label, action, **options)
        self._turn = Rotate()
        self.canvas.before.insert(0, self._turn)
        self.canvas.before.insert(0, PushMatrix())
        self.canvas.after.add(PopMatrix())

    def put(self, box: _Rectangle, x: float, y: float) -> None:
        self.size = round(box.width), round(box.height)
        self.pos = round(x + box.x - box.width / 2), round(y + box.y - box.height / 2)
        self._turn.angle, self._turn.origin = box.angle, (round(self.center_x), round(self.center_y))

    @property
    def facing(self) -> float:
        return float(self._turn.angle)

    def collide_point(self, x: float, y: float) -> bool:
        across, down = self.size if self._turn.angle % 180 == 0 else self.size[::-1]
        return bool(abs(x - self.center_x) <= across / 2 and abs(y - self.center_y) <= down / 2)


def arrange(
    count: int, width: float, height: float, unit: float, flat: bool
) -> tuple[list[_Rectangle], _Rectangle]:
    """The seats in order, and the room that they leave in the middle."""
    bottom, left, top, right = SIDES.get(count) or ((1, 0, 0, 0) if count < 2 else _crowd(count))
    gap, deep = 8 * unit, (76 if height < 450 * unit else 100 if count <= 6 else 88) * unit
    band = height - 2 * (deep + gap)
    side = 0 if not left else deep if flat else min(176 * unit, width * 0.27)

    def along(seats: int, length: float, most: float) -> tuple[list[float], float]:
        cell = (length + gap) / max(1, seats)
        return [(place + 0.5) * cell - gap / 2 for place in range(seats)], min(most, cell - gap)

    seats = []
    places, size = along(bottom, width, 304 * unit)
    seats += [_Rectangle(x, deep / 2, size, deep) for x in reversed(places)]
    places, size = along(left, band, 250 * unit if flat else 112 * unit)
    long, short = (size, side) if flat else (side, size)
    seats += [_Rectangle(side / 2, deep + gap + y, long, short, -90 if flat else 0) for y in places]
    across, size = along(top, width, 304 * unit)
    seats += [_Rectangle(x, height - deep / 2, size, deep, 180 if flat else 0) for x in across]
    seats += [
        _Rectangle(width - side / 2, deep + gap + y, long, short, 90 if flat else 0) for y in reversed(places)
    ][:right]
    first = bottom // 2
    middle = _Rectangle(width / 2, height / 2, width - 2 * (side + gap), band)
    return seats[first:] + seats[:first], middle


def _crowd(count: int) -> tuple[int, int, int, int]:
    """An owner's edition may seat more than ten."""
    side = count // 4
    rest = count - 2 * side
    return rest // 2, side, rest - rest // 2, side
