"""Choosing a camera, standing it up and aiming it."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from kibitz.i18n import N_, _
from kibitz.presenter.host import PHONE, CameraChoice
from kibitz.presenter.pages.camera.looking import Looking, size_of
from kibitz.presenter.pages.kit import (
    column,
    grid,
    heading,
    icon,
    note,
    primary,
    row,
    scroll,
    sheet,
    split,
    tile,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Art, CameraView, Field, Outline, PageView, Picture, Tile
from kibitz.scanning.aiming import Advice, advise
from kibitz.session.camera import Scan

RIGS = {
    "box": N_("Tablet on a box, tipped forward"),
    "mirror": N_("Tablet with a clip-on mirror"),
    "above": N_("Phone or webcam above the piles"),
}


class Aiming(Looking):
    def __init__(self, nav: Navigator, source: str, chosen: Callable[[str], object]) -> None:
        super().__init__(nav, source)
        self._chosen = chosen
        self.sight = CameraView()
        self.cameras: list[CameraChoice] | None = None
        self.advice = (
            Advice(_("Starting the camera"), "")
            if source
            else Advice(_("Choose a camera"), _("Any phone will do: add it with the QR code."))
        )

    def opened(self) -> None:
        super().opened()
        self.nav.run_in_background(self.nav.host.device.cameras, self._found)

    def _found(self, cameras: list[CameraChoice]) -> None:
        self.cameras = cameras
        if self.nav.host.has_phone and not self.source and self.is_open:
            self.use(PHONE)
        elif cameras and not self.source and self.is_open:
            self.use(cameras[0].source)
        self.rebuild()

    def describe(self) -> PageView:
        camera, advice = self.nav.session.camera, self.advice
        tint = "good" if advice.good else "gold"
        words = column(heading(advice.title, tint), note(advice.detail), gap=0)
        told = grid([row(icon("check" if advice.good else "camera", tint, 30), words)], 1, 68)
        view = column(replace(self.sight, picture=lambda: camera.picture), told, gap=6, weight=1.4)
        rigs = [row(Picture(Art.RIG, name, 68), note(_(title))) for name, title in RIGS.items()]
        side = scroll(*self._choices(), heading(_("Ways to stand it")), *rigs)
        done = primary(_("Use this camera"), self._done if self.source else None, "check")
        return sheet(_("Set up the camera"), split(view, side), foot=[done], width=930)

    def _choices(self) -> Iterator[Tile]:
        cameras, source = self.cameras or [], self.source
        for one in cameras:
            pick = partial(self._pick, one.source)
            yield tile(one.title, "", pick, "camera", one.source == source, id=f"camera {one.source}")
        yield tile(_("A phone, by QR code"), "", self._pick_phone, "plus", source == PHONE)
        if self.nav.window:  # a guest must not have the host fetch any address that they like
            streaming = self.cameras is not None and source not in (
                "",
                PHONE,
                *(one.source for one in cameras),
            )
            address = Address(self.nav, source if streaming else "", self._pick)
            yield tile(_("A phone on the network"), "", partial(self.nav.open, address), "link", streaming)

    def _pick(self, source: str) -> None:
        self.use(source)
        self.rebuild()

    def _pick_phone(self) -> None:
        if self.nav.window and not self.nav.host.has_phone:
            self.nav.window.open_sharing(partial(self._pick, PHONE))
        else:
            self._pick(PHONE)

    def _done(self) -> None:
        self._chosen(self.source)
        self.close()

    def seen(self, look: Scan) -> None:
        picture, reading = look
        advice = advise(picture, reading)
        outlines = tuple(Outline(one.outline, "good" if advice.good else "gold") for one in reading.cards)
        self.change(advice=advice, sight=CameraView(size_of(look), outlines))

    def blind(self, why: str) -> None:
        if self.source == PHONE and not self.nav.host.has_phone:
            why = _("Scan Kibitz’s QR code with a phone, and choose Camera there.")
        self.change(advice=Advice(_("No picture yet"), why), sight=CameraView())


class Address(Page):
    def __init__(self, nav: Navigator, address: str, chosen: Callable[[str], object]) -> None:
        super().__init__(nav)
        self._address, self._chosen = address, chosen

    def describe(self) -> PageView:
        example = "http://192.168.1.20:8080/video"
        field = Field(example, self._address, 500, lambda text: self.change(_address=text), "connect")
        how = _("Start an IP camera app on a phone on the same Wi-Fi, and type the address that it shows.")
        connect = primary(_("Connect"), self._connect, id="connect")
        return sheet(_("A phone as the camera"), field, note(how), foot=[connect])

    def _connect(self) -> None:
        # A tablet's keyboard puts a space after each full stop, and may make the digits full width.
        typed = unicodedata.normalize("NFKC", self._address)
        address = "".join(letter for letter in typed if letter.isprintable() and letter != " ")
        if not address:
            self.nav.toast(_("Type the address first."))
            return
        self.close()
        self._chosen(address if "://" in address else f"http://{address}")
