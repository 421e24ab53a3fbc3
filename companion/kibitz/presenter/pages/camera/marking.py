"""Marking the piles and the seats in the camera's picture, which only the host's own window shows."""

from collections.abc import Sequence
from functools import partial

from kibitz.i18n import _
from kibitz.presenter.looks import initial
from kibitz.presenter.pages.kit import note, seat_tint, sheet
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Button, CameraView, Outline, PageView
from kibitz.presenter.values import SeatView
from kibitz_vision.sightings import Point


def _mark(place: Point, tint: str, label: str = "") -> Outline:
    (x, y), reach = place, 34
    return Outline(((x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)), tint, label)


class MarkPiles(Page):
    """Lets the players tap the two piles, where the camera picks the wrong ones."""

    discard: Point | None = None

    def describe(self) -> PageView:
        camera = self.nav.session.camera
        marks = (_mark(self.discard, "good"),) if self.discard else ()
        view = CameraView(outlines=marks, picture=lambda: camera.picture, tapped=self._tapped)
        if self.discard is None:
            title, other = _("Tap the discard pile"), _("Let Kibitz find them")
        else:
            title, other = _("Now tap the draw pile"), _("It isn’t in the picture")
        return sheet(title, view, foot=[Button(other, partial(self._finish, None))], width=800)

    def _tapped(self, place: Point) -> None:
        if self.discard is None:
            self.change(discard=place)
        else:
            self._finish(place)

    def _finish(self, draw: Point | None) -> None:
        self.nav.session.camera.mark(self.discard, draw)
        self.close()


class MarkSeats(Page):
    """Asks for one tap a player, and keeps the marks once it has them all."""

    def __init__(self, nav: Navigator, seats: Sequence[SeatView]) -> None:
        super().__init__(nav)
        self._seats = seats
        self.places: tuple[Point, ...] = ()

    def describe(self) -> PageView:
        camera = self.nav.session.camera
        marks = (
            _mark(place, seat_tint(seat.name, seat.number), initial(seat.name))
            for seat, place in zip(self._seats, self.places, strict=False)
        )
        back = Button(
            _("Back"), partial(self.change, places=self.places[:-1]) if self.places else None, "back"
        )
        unmarked = Button(
            _("Let Kibitz find them"), self.leaving(partial(self.nav.change_settings, seats=()))
        )
        return sheet(
            _("Tap where {player} sits").format(player=self._seats[len(self.places)].name),
            note(_("Not in the picture? Tap the edge where their hand comes in.")),
            CameraView(outlines=tuple(marks), picture=lambda: camera.picture, tapped=self._tapped),
            foot=[back, unmarked],
            width=800,
        )

    def _tapped(self, place: Point) -> None:
        places = (*self.places, place)
        if len(places) < len(self._seats):
            self.change(places=places)
            return
        self.close()
        self.nav.change_settings(seats=tuple(zip((seat.name for seat in self._seats), places, strict=True)))
