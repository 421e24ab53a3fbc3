"""How the referee behaves, and how the tablet lies."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kibitz.i18n import N_, _
from kibitz.presenter.pages.kit import primary, sheet, switch, tile
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import PageView
from kibitz.session.snapshot import Snapshot
from kibitz.storage.records import Settings, Tone

TONES = {
    Tone.GENTLE: (N_("Gentle"), N_("Says “oops” and explains the rule. Nobody is blamed."), "red"),
    Tone.STRICT: (N_("Strict"), N_("Calls each foul by name, and offers a penalty."), "flag"),
    Tone.SILENT: (N_("Silent"), N_("Just keeps track. It never speaks and never calls a foul."), "mute"),
}


class Referee(Page):
    """`change` takes fields of the settings that `current` gives."""

    def __init__(
        self, nav: Navigator, current: Callable[[], Settings], change: Callable[..., object]
    ) -> None:
        super().__init__(nav)
        self._current, self._change = current, change
        self._settings = current()

    def show(self, snapshot: Snapshot[Any]) -> None:
        if self._current() != self._settings:
            self.rebuild()

    def describe(self) -> PageView:
        settings = self._settings = self._current()
        tones = [
            tile(_(title), _(detail), partial(self._set, tone=tone), symbol, tone is settings.tone)
            for tone, (title, detail, symbol) in TONES.items()
        ]
        why = _("Each seat turns to face its player.")
        flat = switch(_("The tablet lies flat"), why, settings.flat, lambda on: self._set(flat=on))
        return sheet(_("Referee"), *tones, flat, foot=[primary(_("Done"), self.close)])

    def _set(self, **fields: Any) -> None:
        self._change(**fields)
        self.rebuild()
