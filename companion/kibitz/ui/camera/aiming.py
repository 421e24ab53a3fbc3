"""Choosing a camera, standing it up and aiming it."""

import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any

from kibitz.i18n import N_, _
from kibitz.scanning.aiming import Advice, advise
from kibitz.session.camera import Scan
from kibitz.ui import theme
from kibitz.ui.art import pictures
from kibitz.ui.camera.scan_sheet import Looking
from kibitz.ui.kit.buttons import Button, primary, tile
from kibitz.ui.kit.fields import Field
from kibitz.ui.kit.layout import column, row, scroll, share, sized, stack
from kibitz.ui.kit.paint import Picture, backed, icon
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.kit.video import Live
from kibitz.ui.pages import Sheet
from kibitz.ui.platform.base import CameraChoice
from kibitz.ui.sharing.sheet import SharingSheet
from kibitz.ui.shell import Shell
from kibitz.web.camera import PHONE
from kibitz_vision.sightings import Point

RIGS = {
    "box": N_("Tablet on a box, tipped forward"),
    "mirror": N_("Tablet with a clip-on mirror"),
    "above": N_("Phone or webcam above the piles"),
}


class Aiming(Looking):
    def __init__(self, shell: Shell, source: str, chosen: Callable[[str], object]) -> None:
        super().__init__(shell, source)
        self._chosen = chosen
        self.cameras: list[CameraChoice] | None = None
        self.advice = (
            Advice(_("Starting the camera"), "")
            if source
            else Advice(_("Choose a camera"), _("Any phone will do: add it with the QR code."))
        )

    def opened(self) -> None:
        super().opened()
        self.shell.run_in_background(self.shell.platform.cameras, self._found)

    def _found(self, cameras: list[CameraChoice]) -> None:
        self.cameras = cameras
        if self.shell.sharing.has_camera and not self.source and self.parent:
            self.use(PHONE)
        elif cameras and not self.source and self.parent:
            self.use(cameras[0].source)
        self.rebuild()

    def build(self) -> Any:
        camera = self.shell.session.camera
        self._live = Live(lambda: camera.picture)
        self._mark, self._title, self._detail = (
            icon("camera", 30),
            Text("", 20, bold=True),
            Text("", 15, theme.MIST, lines=2),
        )
        self._tell(self.advice)
        told = row(self._mark, column(self._title, share(self._detail, 1.3), gap=0), height=64, gap=12)
        view = column(backed(column(self._live), theme.NIGHT, 12), told, gap=6)
        rigs = [
            row(
                sized(Picture(pictures.rig, name, 1.5), 108),
                Text(_(title), 15, theme.MIST, lines=3),
                height=68,
            )
            for name, title in RIGS.items()
        ]
        side = scroll(*self._choices(), heading(_("Ways to stand it"), 16), stack(*rigs, gap=2), gap=8)
        done = primary(_("Use this camera"), self._done if self.source else None, "check")
        return self.panel(
            _("Set up the camera"),
            self.split(share(view, 1.45 if self.shell.wide else 1), side),
            foot=done,
            width=930,
            tall=True,
        )

    def _choices(self) -> list[Any]:
        cameras = self.cameras or []
        choices = [
            tile(camera.title, "", partial(self._pick, camera.source), "camera", camera.source == self.source)
            for camera in cameras
        ]
        streaming = (
            self.source not in ("", PHONE)
            and self.cameras is not None
            and all(c.source != self.source for c in cameras)
        )
        address = Address(self.shell, self.source if streaming else "", self._pick)
        return [
            *choices,
            tile(_("A phone, by QR code"), "", self._pick_phone, "plus", self.source == PHONE),
            tile(_("A phone on the network"), "", partial(self.shell.open, address), "link", streaming),
        ]

    def _pick(self, source: str) -> None:
        self.use(source)
        self.rebuild()

    def _pick_phone(self) -> None:
        if self.shell.sharing.has_camera:
            self._pick(PHONE)
        else:
            self.shell.open(SharingSheet(self.shell, partial(self._pick, PHONE)))

    def _done(self) -> None:
        self._chosen(self.source)
        self.close()

    def seen(self, look: Scan) -> None:
        picture, reading = look
        advice = advise(picture, reading)
        self._tell(advice)
        self._live.outline(
            [(card.outline, theme.GOOD if advice.good else theme.GOLD) for card in reading.cards]
        )

    def blind(self, why: str) -> None:
        self._tell(Advice(_("No picture yet"), why))
        self._live.outline([])

    def _tell(self, advice: Advice) -> None:
        self.advice = advice
        self._title.text, self._detail.text = advice.title, advice.detail
        self._mark.name = "check" if advice.good else "camera"
        self._mark.colour = self._title.colour = theme.GOOD if advice.good else theme.GOLD


class Address(Sheet):
    def __init__(self, shell: Shell, address: str, chosen: Callable[[str], object]) -> None:
        super().__init__(shell)
        self._address, self._chosen = address, chosen

    def build(self) -> Any:
        self._field = Field("http://192.168.1.20:8080/video", self._address, 500, self._connect)
        self._field.entry.fbind("text", lambda _entry, text: setattr(self, "_address", text))
        how = _("Start an IP camera app on a phone on the same Wi-Fi, and type the address that it shows.")
        return self.panel(
            _("A phone as the camera"),
            self._field.widget,
            paragraph(how, 16),
            foot=primary(_("Connect"), self._connect),
        )

    def _connect(self) -> None:
        # A tablet's keyboard puts a space after each full stop, and may make the digits full width.
        typed = unicodedata.normalize("NFKC", self._address)
        address = "".join(letter for letter in typed if letter.isprintable() and letter != " ")
        if not address:
            self.shell.toast(_("Type the address first."))
            return
        self.close()
        self._chosen(address if "://" in address else f"http://{address}")


class MarkPiles(Sheet):
    """Lets the players tap the two piles, where the camera picks the wrong ones."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.discard: Point | None = None

    def build(self) -> Any:
        camera = self.shell.session.camera
        live = Live(lambda: camera.picture, self._tapped)
        if self.discard is None:
            title, other = (
                _("Tap the discard pile"),
                Button(_("Let Kibitz find them"), partial(self._finish, None)),
            )
        else:
            title, other = (
                _("Now tap the draw pile"),
                Button(_("It isn’t in the picture"), partial(self._finish, None)),
            )
            x, y = self.discard
            live.outline([([(x - 40, y), (x, y - 40), (x + 40, y), (x, y + 40)], theme.GOOD)])
        return self.panel(title, backed(column(live), theme.NIGHT, 12), foot=other, width=800, tall=True)

    def _tapped(self, place: Point) -> None:
        if self.discard is None:
            self.change(discard=place)
        else:
            self._finish(place)

    def _finish(self, draw: Point | None) -> None:
        self.shell.session.camera.mark(self.discard, draw)
        self.close()
