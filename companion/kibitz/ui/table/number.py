"""Typing a number."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import number
from kibitz.presenter.uno.counting import MOST_DIGITS, typed_after, typed_total
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Button, Tap, primary
from kibitz.ui.kit.layout import grid, row, space
from kibitz.ui.kit.paint import backed, icon
from kibitz.ui.kit.text import Text
from kibitz.ui.pages import Sheet
from kibitz.ui.shell import Shell


def number_pad(
    typed: str,
    change: Callable[[str], object],
    digits: int = MOST_DIGITS,
    height: float | None = None,
    adds: bool = False,
) -> Any:
    """The keys for typing a number. One that `adds` has a plus key, and `typed_total` gives the sum."""

    def key(sign: str) -> Button:
        return Button(sign, partial(change, typed_after(typed, sign, digits)), height=None, size=30)

    erase = Tap("Erase", partial(change, typed[:-1]), space(), icon("erase", 28), space())
    return grid([*map(key, "123456789"), key("+") if adds else space(), key("0"), erase], 3, height)


class NumberSheet(Sheet):
    def __init__(
        self,
        shell: Shell,
        title: str,
        was: int | None,
        use: Callable[[int], object],
        digits: int = MOST_DIGITS,
        adds: bool = False,
    ) -> None:
        super().__init__(shell)
        self._title, self._was, self._use, self._digits, self._adds = title, was, use, digits, adds
        self.typed = ""

    def build(self) -> Any:
        shown = self.typed or (
            "" if self._was is None else _("was {number}").format(number=number(self._was))
        )
        display = Text(shown, 34, theme.CREAM if self.typed else theme.MIST, bold=True, align="centre")
        pad = number_pad(self.typed, lambda typed: self.change(typed=typed), self._digits, 58, self._adds)
        save = primary(
            _("Save"), self.leaving(lambda: self._use(typed_total(self.typed))) if self.typed else None
        )
        return self.panel(
            self._title, backed(row(display, height=60), theme.NIGHT), pad, foot=save, width=400
        )
