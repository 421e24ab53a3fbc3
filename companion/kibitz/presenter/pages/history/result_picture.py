"""A game's result as a picture to send to someone."""

from datetime import date

from babel.dates import format_date

from kibitz.i18n import _, language
from kibitz.presenter.pages.files import save_file
from kibitz.presenter.pages.history.scores import result_of, score_chart, standings
from kibitz.presenter.pages.kit import bird, column, figure, note, primary, row, scroll, sheet, split
from kibitz.presenter.pages.navigator import Navigator, Page, Window
from kibitz.presenter.pages.parts import PageView, Style, Text
from kibitz.storage.records import GameOutcome


class ResultPicture(Page):
    """Shows the picture, and saves just what it shows."""

    def __init__(
        self, nav: Navigator, window: Window, title: str, outcome: GameOutcome, played: date
    ) -> None:
        super().__init__(nav)
        self._window, self._title, self._outcome, self._played = window, title, outcome, played

    def describe(self) -> PageView:
        outcome, played = self._outcome, format_date(self._played, "long", language())
        headline = column(
            Text(result_of(outcome.champions, outcome.finished), Style.TITLE, "gold"),
            note(f"{_(self._title)} · {played}"),
            gap=0,
        )
        top = row(bird("crowned", 64), headline, figure("Kibitz"))
        picture = column(top, split(scroll(standings(outcome)), score_chart(outcome)), tint="panel")
        return sheet(
            _("Picture"), picture, foot=[primary(_("Save the picture"), self._save, "export")], width=920
        )

    def _save(self) -> None:
        save_file(self.nav, self._window, f"kibitz-{self._played}.png", self._window.picture_of(self))
