"""A line of text to type."""

from collections.abc import Callable

from kibitz.ui import theme
from kibitz.ui.kit.fonts import ROBOTO, is_emoji_font, runs
from kibitz.ui.kit.layout import row
from kibitz.ui.kit.paint import backed
from kibitz.ui.theme import u


class Field:
    """A box to type one line in. `widget` goes on the screen; `entry` is Kivy's text input inside it."""

    def __init__(self, hint: str, text: str, longest: int, enter: Callable[[], object]) -> None:
        from kivy.uix.textinput import TextInput  # slow to import, and the first screen has no field

        self.longest = longest
        self.entry = TextInput(
            hint_text=hint,
            multiline=False,
            input_type="text",  # by default Android sends bare keys, which compose no ñ or 花
            write_tab=False,
            text_validate_unfocus=False,
            use_bubble=False,
            font_size=u(20),
            padding=[u(16), u(14)],
            background_color=theme.CLEAR,
            foreground_color=theme.INK,
            hint_text_color=theme.SLATE,
            cursor_color=theme.ACCENT,
            cursor_width=u(2),
            selection_color=theme.faded(theme.ACCENT, 0.3),
            input_filter=lambda typed, _undoing: typed[: max(0, self.longest - len(self.text))],
        )
        self.entry.fbind("text", self._choose_font)
        self.entry.text = text
        self.entry.fbind("on_text_validate", lambda _: enter())
        self.widget = backed(row(self.entry, height=52), theme.CREAM, 14)
        self.widget.field = self

    @property
    def text(self) -> str:
        return str(self.entry.text)

    def _choose_font(self, _entry: object, text: str) -> None:
        fonts = (run.font for run in runs(text))
        self.entry.font_name = next(
            (font for font in fonts if font != ROBOTO and not is_emoji_font(font)), ROBOTO
        )
