"""The sheets that open from the bar above the table: the menu, the camera and the pause."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from kibitz.i18n import _
from kibitz.presenter.camera import MODES, trouble
from kibitz.presenter.format import sentence, sentences
from kibitz.presenter.pages.asking import Choices, Message, nothing
from kibitz.presenter.pages.camera.aiming import Aiming
from kibitz.presenter.pages.history.past_games import Export
from kibitz.presenter.pages.history.result_picture import ResultPicture
from kibitz.presenter.pages.kit import bird, column, cover, grid, paragraph, primary, sheet, tabs, tile
from kibitz.presenter.pages.navigator import Page, Window
from kibitz.presenter.pages.parts import Align, Button, PageView, Style, Text
from kibitz.presenter.pages.rules.guide import Guide
from kibitz.presenter.pages.rules.house_rules import HouseRules
from kibitz.presenter.pages.rules.referee import Referee
from kibitz.presenter.pages.table.can_i import CanI
from kibitz.presenter.pages.table.moves import Moves
from kibitz.presenter.pages.table.page import MenuItem, TableSheet
from kibitz.presenter.pages.table.report import open_report
from kibitz.presenter.pages.teaching.decks import open_taught_cards
from kibitz.rules.events import End, Rule
from kibitz.storage.records import Mode


class Menu(TableSheet):
    def describe(self) -> PageView:
        nav, table, snapshot = self.nav, self.table, self.table.snapshot
        referee = Referee(nav, lambda: table.snapshot.settings, nav.change_settings)
        items: list[MenuItem] = [
            (_("Moves"), "list", lambda: nav.open(Moves(table))),
            (_("Can I…?"), "help", lambda: nav.open(CanI(table))),
            *table.menu_items(),
            (_("House rules"), "sliders", self._house_rules),
            (_("Referee"), "flag", partial(nav.open, referee)),
            (_("How to play"), "book", lambda: nav.open(Guide(nav, [table.offer()], self.state.rules))),
        ]
        if snapshot.kept and snapshot.settings.mode is Mode.CAMERA:
            teach = partial(open_taught_cards, nav, self.state.edition, snapshot.settings.camera)
            items.append((_("Taught cards"), "camera", teach))
        if snapshot.settings.mode is Mode.CAMERA or snapshot.settings.camera:  # they may have given up on it
            items.append((_("Report this round"), "alert", partial(open_report, nav)))
        if nav.window:
            items += self._at_the_host(nav.window)
        elif snapshot.watching:  # the window has a button of its own
            items.append((_("Pause"), "pause", lambda: nav.open(Pause(nav))))
        if not snapshot.outcome.finished:
            items.append((_("End the game"), "trophy", self._ask_to_end))
        tiles = [tile(title, "", self.leaving(action), symbol) for title, symbol, action in items]
        leave = Button(_("Save and go home") if snapshot.kept else _("Go home"), nav.go_home, "home")
        return sheet(_("Menu"), grid(tiles, (2, 2, 1), 56), foot=[leave], width=620)

    def _at_the_host(self, window: Window) -> Iterator[MenuItem]:
        nav, snapshot = self.nav, self.table.snapshot
        if snapshot.kept:
            yield _("Export"), "export", lambda: nav.open(Export(nav, window, snapshot.id))
            yield _("Add a phone or tablet"), "link", window.open_sharing
        if snapshot.outcome.finished:
            result = snapshot.setup.title, snapshot.outcome, date.today()
            yield _("Picture"), "camera", lambda: nav.open(ResultPicture(nav, window, *result))

    def _house_rules(self) -> None:
        table = self.table
        self.nav.open(
            HouseRules(
                self.nav,
                table.offer().house_rules,
                lambda: table.snapshot.state.rules,
                lambda changes: table.attempt(*(Rule(*rule) for rule in changes.items())),
            )
        )

    def _ask_to_end(self) -> None:
        choices: Choices = [(_("Keep playing"), nothing), (_("End it"), partial(self.table.tell, End()))]
        self.nav.open(
            Message(self.nav, _("End the game now?"), _("Whoever leads wins. You can undo this."), choices)
        )


class Pause(Page):
    def opened(self) -> None:
        self.nav.when(self.nav.session.pause(True))

    def closed(self) -> None:
        self.nav.when(self.nav.session.pause(False))

    def describe(self) -> PageView:
        told = _("The game is saved, and I’m not watching.\nLeave the cards where they are.")
        return cover(
            bird("asleep", 190),
            Text(_("Paused"), Style.HERO, align=Align.CENTRE),
            paragraph(told, "mist", Align.CENTRE),
            column(primary(_("Carry on"), self.close, "play"), width=280),
        )


class CameraSheet(TableSheet):
    """Switches between the camera, taps and scores only, in the middle of a game."""

    def describe(self) -> PageView:
        snapshot = self.table.snapshot
        why = sentence(snapshot.camera.reason) if snapshot.camera and snapshot.camera.reason else ""
        problem = trouble(snapshot)
        return sheet(
            _("Following the game"),
            tabs(
                {mode: _(MODES[mode]) for mode in self.table.offer().modes},
                snapshot.settings.mode,
                self._set_mode,
            ),
            paragraph(sentences(sentence(problem), why), "alert") if problem else None,
            tile(
                _("Set up the camera"),
                _("This shows its whole picture: hide your cards.") if self.nav.window else "",
                self._aim,
                "camera",
            ),
            *self.table.camera_tiles(),
            foot=[primary(_("Done"), self.close)],
        )

    def _set_mode(self, mode: Mode) -> None:
        if mode is Mode.CAMERA and not self.table.snapshot.settings.camera:
            self._aim(mode=mode)
        else:
            self.nav.change_settings(mode=mode)

    def _aim(self, **also: Mode) -> None:
        def chosen(source: str) -> None:
            self.nav.change_settings(camera=source, **also)

        self.nav.open(Aiming(self.nav, self.table.snapshot.settings.camera, chosen))
