"""The QR code, who has joined, and the way past the browser's warning."""

from functools import partial

from kibitz.i18n import _, pgettext
from kibitz.presenter.format import sentence
from kibitz.presenter.pages.kit import (
    column,
    heading,
    icon,
    icon_button,
    note,
    paragraph,
    primary,
    row,
    scroll,
    sheet,
    split,
    tile,
    waiting_bird,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Action, Align, Art, Badge, Button, Column, PageView, Picture, Tile
from kibitz.web.devices import JoinedDevice, Role
from kibitz.web.sharing import Sharing

BETWEEN_CHECKS = 0.5
ROLE_ICONS = {Role.CAMERA: "camera", Role.TABLE: "cards", Role.SEAT: "person"}


class SharingSheet(Page):
    """Shows how to join, and who has joined.

    Opening it turns sharing on. `camera_joined` closes it as soon as a camera is connected.
    """

    def __init__(self, nav: Navigator, sharing: Sharing, camera_joined: Action | None = None) -> None:
        super().__init__(nav)
        self._sharing, self._camera_joined = sharing, camera_joined
        self.problem = ""

    def opened(self) -> None:
        self.nav.after(BETWEEN_CHECKS, self._check)
        if not self._sharing.link:
            self._start()

    def _start(self, host: str = "") -> None:
        self.change(problem="")
        self.nav.run_in_background(
            partial(self._sharing.start_anywhere, host),
            self._refresh,
            lambda error: self.change(problem=sentence(error)),
        )

    def _check(self) -> None:
        if self.is_open:
            self._refresh()
            self.nav.after(BETWEEN_CHECKS, self._check)

    def _refresh(self, _cause: object = None) -> None:
        if self._camera_joined and self._sharing.has_camera:
            self.leaving(self._camera_joined)()
        else:
            self.rebuild()

    def describe(self) -> PageView:
        title, address, devices = _("Add a phone or tablet"), self._sharing.link, self._sharing.devices()
        if self.problem:
            return sheet(title, paragraph(self.problem, "alert"), foot=[primary(_("Try again"), self._start)])
        if not address:
            return sheet(title, waiting_bird(_("Starting…")), width=900)
        warning = partial(self.nav.open, BrowserWarning(self.nav, self._sharing.host))
        side = scroll(
            paragraph(_("Point its camera at the code. It must be on the same Wi-Fi.")),
            tile(_("The browser will warn you once"), _("See why, and what to tap."), warning, "alert"),
            heading(_("Joined") if devices else _("Nobody has joined yet")),
            *(self._device(device, here) for device, here in devices),
            self._other_network(),
            weight=1.15,
        )
        code = column(Picture(Art.QR, address), note(address, align=Align.CENTRE), gap=4)
        foot = [Button(_("Stop sharing"), self._stop), primary(_("Done"), self.close)]
        return sheet(title, split(code, side), foot=foot, width=900)

    def _device(self, device: JoinedDevice, here: bool) -> Tile:
        name = device.player or (_("Camera") if device.role is Role.CAMERA else _("Table"))
        state = " · ".join(filter(None, [device.model, _("Connected") if here else _("Not connected")]))
        removing = partial(self.nav.run_in_background, partial(self._sharing.remove, device), self._refresh)
        remove = icon_button(_("Remove {device}").format(device=name), "bin", removing, f"remove {device.id}")
        return Tile(
            name, None, state, icon(ROLE_ICONS[device.role], "good" if here else "mist"), (remove,), "night"
        )

    def _other_network(self) -> Tile | None:
        addresses, host = self._sharing.addresses(), self._sharing.host
        if not set(addresses) - {host}:
            return None
        other = addresses[(addresses.index(host) + 1) % len(addresses) if host in addresses else 0]
        detail = _("Try this device’s other address, {address}.").format(address=other)
        return tile(_("The page doesn’t open?"), detail, partial(self._start, other), "link")

    def _stop(self) -> None:
        self.close()
        self.nav.run_in_background(self._sharing.stop, lambda _none: self.nav.toast(_("Sharing is off.")))


class BrowserWarning(Page):
    """A sketch of the warning in two browsers, with the two things to tap."""

    def __init__(self, nav: Navigator, address: str) -> None:
        super().__init__(nav)
        self._address = address

    def describe(self) -> PageView:
        why = _(
            "A browser lends its camera only over an encrypted link. Kibitz made the key for that link "
            "itself, so the browser does not know it. Nothing leaves your Wi-Fi."
        )
        safari = _sketch(
            "iPhone, iPad",
            pgettext("Safari's warning", "This Connection Is Not Private"),
            pgettext("Safari's warning", "Show Details"),
            pgettext("Safari's warning", "visit this website"),
        )
        chrome = _sketch(
            "Android",
            pgettext("Chrome's warning", "Your connection is not private"),
            pgettext("Chrome's warning", "Advanced"),
            pgettext("Chrome's warning", "Proceed to {address}").format(address=self._address),
        )
        title, ok = _("The browser will warn you once"), primary(_("OK"), self.close)
        return sheet(title, paragraph(why), split(safari, chrome), foot=[ok], width=680)


def _sketch(device: str, warning: str, *taps: str) -> Column:
    numbered = (
        Tile(words, None, "", Badge(str(place), "cream", size=28), tint="gold")
        for place, words in enumerate(taps, 1)
    )
    page = column(row(icon("alert", "danger", 30), heading(warning)), *numbered, tint="cream")
    return column(heading(device, "mist", Align.CENTRE), page, gap=4)
