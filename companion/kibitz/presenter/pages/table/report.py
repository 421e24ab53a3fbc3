"""The sheet that saves a round which went wrong, as a file for the people who make Kibitz."""

from collections.abc import Sequence

from kibitz.i18n import _
from kibitz.presenter.pages.asking import Message
from kibitz.presenter.pages.files import save_file
from kibitz.presenter.pages.kit import note, paragraph, primary, sheet, tabs
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Button, PageView
from kibitz.session.recent_rounds import FollowedRound
from kibitz.session.report import FILE_NAME, report_of


def open_report(nav: Navigator) -> None:
    def offer(rounds: Sequence[FollowedRound]) -> None:
        nothing_seen = _("The camera has seen nothing of this round since the game was opened.")
        nav.open(Report(nav, rounds) if rounds else Message(nav, _("Report this round"), nothing_seen))

    nav.hold(nav.session.recent_rounds(), offer)


class Report(Page):
    def __init__(self, nav: Navigator, rounds: Sequence[FollowedRound]) -> None:
        super().__init__(nav)
        self._rounds, self._chosen = rounds, 0

    def describe(self) -> PageView:
        which = {0: _("This round"), 1: _("The round before")}
        inside = _(
            "This saves one small file with the cards and moves that Kibitz saw, your taps, and the game’s "
            "moves as you have corrected them. It has no picture, no sound, no names and no other words "
            "that you typed."
        )
        advice = _(
            "Correct any wrong moves first, so that the file shows what really happened. Nothing is sent: "
            "to tell us, attach the file to an issue on Kibitz’s project page."
        )
        return sheet(
            _("Report this round"),
            tabs(which, self._chosen, self._choose) if len(self._rounds) > 1 else None,
            paragraph(inside),
            note(advice),
            foot=[Button(_("Never mind"), self.close), primary(_("Save the file"), self.leaving(self._save))],
        )

    def _choose(self, place: int) -> None:
        self._chosen = place
        self.rebuild()

    def _save(self) -> None:
        nav, followed = self.nav, self._rounds[self._chosen]

        def hand_over(content: bytes) -> None:
            if nav.window:
                save_file(nav, nav.window, FILE_NAME, content)
            else:
                nav.download(FILE_NAME, content)
                told = _("Look for {name} in this device’s downloads.").format(name=FILE_NAME)
                nav.open(Message(nav, _("Report this round"), told))

        nav.hold(nav.host.background.submit(lambda: report_of(followed).text().encode()), hand_over)
