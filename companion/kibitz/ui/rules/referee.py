"""How the referee behaves, and how the tablet lies."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.i18n import N_, _
from kibitz.storage.records import Settings, Tone
from kibitz.ui.kit.buttons import primary, switch, tile
from kibitz.ui.kit.layout import space
from kibitz.ui.pages import Sheet
from kibitz.ui.shell import Shell

TONES = {
    Tone.GENTLE: (N_("Gentle"), N_("Says “oops” and explains the rule. Nobody is blamed."), "red"),
    Tone.STRICT: (N_("Strict"), N_("Calls each foul by name, and offers a penalty."), "flag"),
    Tone.SILENT: (N_("Silent"), N_("Just keeps track. It never speaks and never calls a foul."), "mute"),
}


class Referee(Sheet):
    def __init__(self, shell: Shell, settings: Settings, change: Callable[[Settings], object]) -> None:
        super().__init__(shell)
        self._settings, self._change = settings, change

    def build(self) -> Any:
        tones = [
            tile(_(title), _(detail), partial(self._set, tone=tone), symbol, tone is self._settings.tone)
            for tone, (title, detail, symbol) in TONES.items()
        ]
        flat = switch(
            _("The tablet lies flat"),
            _("Each seat turns to face its player."),
            self._settings.flat,
            lambda on: self._set(flat=on),
        )
        return self.panel(_("Referee"), *tones, space(2), flat, foot=primary(_("Done"), self.close))

    def _set(self, **fields: Any) -> None:
        self._settings = replace(self._settings, **fields)
        self._change(self._settings)
        self.rebuild()
