"""The QR code, who has joined, and the way past the browser's warning."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.clock import Clock
from PIL import Image

from kibitz.i18n import _, pgettext
from kibitz.presenter.format import sentence
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Button, icon_button, primary, tile
from kibitz.ui.kit.layout import column, row, scroll, share, sized, space, stack
from kibitz.ui.kit.paint import Picture, backed, icon
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.pages import Sheet, waiting_bird
from kibitz.ui.shell import Shell
from kibitz.web.devices import JoinedDevice, Role

ROLE_ICONS = {Role.CAMERA: "camera", Role.TABLE: "cards", Role.SEAT: "person"}


def qr_code(link: str, width: int) -> Image.Image:
    """A QR code's picture, with a whole number of pixels to a module."""
    import segno

    rows = [bytes(0 if dark else 255 for dark in line) for line in segno.make_qr(link).matrix_iter()]
    side = len(rows) * max(1, width // len(rows))
    modules = Image.frombytes("L", (len(rows), len(rows)), b"".join(rows))
    return modules.resize((side, side), Image.Resampling.NEAREST).convert("RGBA")


class SharingSheet(Sheet):
    """Shows how to join, and who has joined.

    Opening it turns sharing on. `camera_joined` closes it as soon as a camera is connected.
    """

    def __init__(self, shell: Shell, camera_joined: Callable[[], object] | None = None) -> None:
        super().__init__(shell)
        self._camera_joined = camera_joined
        self.problem = ""
        self._shown: object = None
        self._check = Clock.create_trigger(self._refresh, 0.5, interval=True)

    def opened(self) -> None:
        self._check()
        if not self.shell.sharing.link:
            self._start()

    def closed(self) -> None:
        self._check.cancel()

    def _start(self, host: str = "") -> None:
        shell = self.shell
        self.change(problem="")
        shell.run_in_background(
            partial(shell.sharing.start_anywhere, host),
            self._refresh,
            lambda error: self.change(problem=sentence(error)),
        )

    def _refresh(self, _cause: object = None) -> None:
        sharing = self.shell.sharing
        devices = sharing.devices()
        if self._camera_joined and sharing.has_camera:
            self.leaving(self._camera_joined)()
        elif self._shown != (sharing.link, devices):
            self.rebuild()

    def build(self) -> Any:
        shell, title = self.shell, _("Add a phone or tablet")
        link, devices = self._shown = shell.sharing.link, shell.sharing.devices()
        if self.problem:
            again = primary(_("Try again"), self._start)
            return self.panel(title, paragraph(self.problem, 18, theme.ALERT), foot=again)
        if not link:
            return self.panel(title, waiting_bird(_("Starting…")), width=900, tall=True)
        code = column(
            Picture(qr_code, link),
            sized(Text(link, 14, theme.MIST, align="centre", lines=2), height=38),
            gap=4,
        )
        side = scroll(
            paragraph(_("Point its camera at the code. It must be on the same Wi-Fi."), 18, theme.CREAM),
            tile(
                _("The browser will warn you once"),
                _("See why, and what to tap."),
                lambda: shell.open(BrowserWarning(shell)),
                "alert",
            ),
            heading(_("Joined") if devices else _("Nobody has joined yet"), 16),
            *(self._device(device, here) for device, here in devices),
            self._other_network(),
            gap=8,
        )
        foot = row(
            Button(_("Stop sharing"), self._stop, height=56), primary(_("Done"), self.close), height=56
        )
        return self.panel(title, self.split(code, share(side, 1.15)), foot=foot, width=900, tall=True)

    def _device(self, device: JoinedDevice, here: bool) -> Any:
        name = device.player or (_("Camera") if device.role is Role.CAMERA else _("Table"))
        state = " · ".join(filter(None, [device.model, _("Connected") if here else _("Not connected")]))
        remove = icon_button(
            _("Remove {device}").format(device=name),
            "bin",
            lambda: self.shell.run_in_background(partial(self.shell.sharing.remove, device), self._refresh),
            theme.RAISED,
        )
        words = column(
            Text(name, 18, bold=True), Text(state, 14.5, theme.GOOD if here else theme.MIST), gap=0
        )
        line = row(icon(ROLE_ICONS[device.role], 26, theme.MIST), words, remove, pad=(12, 5), height=58)
        return backed(line, theme.NIGHT, 14)

    def _other_network(self) -> Any:
        addresses, host = self.shell.sharing.addresses(), self.shell.sharing.host
        if not set(addresses) - {host}:
            return None
        other = addresses[(addresses.index(host) + 1) % len(addresses) if host in addresses else 0]
        detail = _("Try this device’s other address, {address}.").format(address=other)
        return tile(_("The page doesn’t open?"), detail, partial(self._start, other), "link")

    def _stop(self) -> None:
        self.close()
        self.shell.run_in_background(
            self.shell.sharing.stop, lambda _none: self.shell.toast(_("Sharing is off."))
        )


class BrowserWarning(Sheet):
    """A sketch of the warning in two browsers, with the two things to tap."""

    def build(self) -> Any:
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
            pgettext("Chrome's warning", "Proceed to {address}").format(address=self.shell.sharing.host),
        )
        return self.panel(
            _("The browser will warn you once"),
            paragraph(why, 17, theme.CREAM),
            row(safari, chrome, height=300, gap=14),
            foot=primary(_("OK"), self.close),
            width=680,
        )


def _sketch(device: str, warning: str, *taps: str) -> Any:
    def step(number: int, words: str) -> Any:
        mark = backed(sized(row(Text(str(number), 17, bold=True, align="centre")), 28, 28), theme.ACCENT, 14)
        label = Text(words, 16, theme.INK, bold=True, lines=2)
        return backed(row(mark, label, pad=(8, 2), gap=8, height=46), theme.GOLD, 12)

    small_print = (backed(sized(row(), height=6), theme.faded(theme.SLATE, 0.25), 3) for _line in range(3))
    page = column(
        row(icon("alert", 30, theme.DANGER), Text(warning, 17, theme.INK, bold=True, lines=3), height=64),
        stack(*small_print, gap=7),
        space(),
        *(step(number, words) for number, words in enumerate(taps, 1)),
        pad=14,
        gap=8,
    )
    title = sized(Text(device, 16, theme.MIST, bold=True, align="centre"), height=24)
    return column(title, backed(page, theme.WHITE, 20), gap=4)
