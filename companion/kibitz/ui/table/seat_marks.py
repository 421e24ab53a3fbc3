"""Marking where each player sits in the camera's picture."""

from typing import Any

from kibitz.i18n import _
from kibitz.presenter.looks import initial
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Button, player_colour
from kibitz.ui.kit.layout import column, row
from kibitz.ui.kit.paint import backed
from kibitz.ui.kit.text import paragraph
from kibitz.ui.kit.video import Live
from kibitz.ui.pages import Sheet
from kibitz.ui.table.base import TableScreen
from kibitz_vision.sightings import Point

MARK = 30
"""Half a mark's width, in the picture's pixels."""


class MarkSeats(Sheet):
    """Asks for one tap a player, and keeps the marks once it has them all."""

    def __init__(self, table: TableScreen) -> None:
        super().__init__(table.shell)
        self._seats = table.view.seats
        self.places: tuple[Point, ...] = ()

    def build(self) -> Any:
        camera, marked = self.shell.session.camera, list(zip(self._seats, self.places, strict=False))
        live = Live(lambda: camera.picture, self._tapped)
        live.outline(
            [
                (
                    [(x - MARK, y), (x, y - MARK), (x + MARK, y), (x, y + MARK)],
                    player_colour(seat.name, seat.number),
                )
                for seat, (x, y) in marked
            ],
            [initial(seat.name) for seat, _place in marked],
        )
        back = Button(
            _("Back"), (lambda: self.change(places=self.places[:-1])) if self.places else None, "back"
        )
        unmarked = Button(
            _("Let Kibitz find them"), self.leaving(lambda: self.shell.change_settings(seats=()))
        )
        return self.panel(
            _("Tap where {player} sits").format(player=self._seats[len(self.places)].name),
            paragraph(_("Not in the picture? Tap the edge where their hand comes in."), 16),
            backed(column(live), theme.NIGHT, 12),
            foot=row(back, unmarked, height=52),
            width=800,
            tall=True,
        )

    def _tapped(self, place: Point) -> None:
        places = (*self.places, place)
        if len(places) < len(self._seats):
            self.change(places=places)
            return
        self.close()
        self.shell.change_settings(seats=tuple(zip((seat.name for seat in self._seats), places, strict=True)))
