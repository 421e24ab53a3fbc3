"""How the referee behaves, and how the tablet lies."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.storage.records import Settings, Tone
from kibitz.ui.kit.buttons import primary, switch, tile
from kibitz.ui.kit.layout import space
from kibitz.ui.kit.pages import Sheet
from kibitz.ui.shell import Shell

TONES = {
    Tone.GENTLE: ("Gentle", "Says “oops” and explains the rule. Nobody is blamed.", "red"),
    Tone.STRICT: ("Strict", "Calls each foul by name, and offers a penalty.", "flag"),
    Tone.SILENT: ("Silent", "Just keeps track. It never speaks and never calls a foul.", "mute"),
}


class Referee(Sheet):
    def __init__(self, shell: Shell, settings: Settings, change: Callable[[Settings], object]) -> None:
        super().__init__(shell)
        self._settings, self._change = settings, change

    def build(self) -> Any:
        tones = [
            tile(title, detail, partial(self._set, tone=tone), symbol, tone is self._settings.tone)
            for tone, (title, detail, symbol) in TONES.items()
        ]
        flat = switch(
            "The tablet lies flat",
            "Each seat turns to face its player.",
            self._settings.flat,
            lambda on: self._set(flat=on),
        )
        return self.panel("Referee", *tones, space(2), flat, foot=primary("Done", self.close))

    def _set(self, **fields: Any) -> None:
        self._settings = replace(self._settings, **fields)
        self._change(self._settings)
        self.rebuild()
