"""The sheets that open from the bar above the table: the menu, the camera and the pause."""

from datetime import date
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.camera import MODES, camera_badge, trouble
from kibitz.presenter.format import sentence, sentences
from kibitz.rules.events import End, Rule
from kibitz.storage.records import Mode, Settings
from kibitz.ui import theme
from kibitz.ui.camera.aiming import Aiming
from kibitz.ui.history.past_games import Export
from kibitz.ui.history.result_picture import ResultPicture
from kibitz.ui.kit.buttons import Button, primary, segments, tile
from kibitz.ui.kit.layout import grid, sized
from kibitz.ui.kit.paint import backed, bird
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.pages import Choices, Message, Sheet, nothing
from kibitz.ui.rules.guide import Guide
from kibitz.ui.rules.house_rules import HouseRules
from kibitz.ui.rules.referee import Referee
from kibitz.ui.sharing.sheet import SharingSheet
from kibitz.ui.shell import Shell
from kibitz.ui.table.base import TableScreen, TableSheet
from kibitz.ui.table.log import LogScreen


class Menu(Sheet):
    def __init__(self, table: TableScreen) -> None:
        super().__init__(table.shell)
        self.table = table

    def build(self) -> Any:
        shell, table = self.shell, self.table
        snapshot = table.snapshot
        items = [
            (_("Moves"), "list", lambda: shell.open(LogScreen(shell, table.edit_move))),
            *table.menu_items(),
            (_("House rules"), "sliders", self._house_rules),
            (_("Referee"), "flag", lambda: shell.open(Referee(shell, snapshot.settings, self._set))),
            (
                _("How to play"),
                "book",
                lambda: shell.open(Guide(shell, [table.offer()], table.snapshot.state.rules)),
            ),
        ]
        if snapshot.kept and snapshot.settings.mode is Mode.CAMERA:
            items.append((_("Taught cards"), "camera", table.teach))
        if snapshot.kept:
            items.append((_("Export"), "export", lambda: shell.open(Export(shell, snapshot.id))))
            items.append((_("Add a phone or tablet"), "link", lambda: shell.open(SharingSheet(shell))))
        if snapshot.outcome.finished:
            picture = partial(ResultPicture, shell, snapshot.setup.title, snapshot.outcome, date.today())
            items.append((_("Picture"), "camera", lambda: shell.open(picture())))
        else:
            items.append((_("End the game"), "trophy", self._ask_to_end))
        tiles = [tile(title, "", self.leaving(action), symbol) for title, symbol, action in items]
        leave = Button(
            _("Save and go home") if snapshot.kept else _("Go home"), shell.go_home, "home", height=56
        )
        return self.panel(_("Menu"), grid(tiles, 1 if shell.narrow else 2, 56), foot=leave, width=620)

    def _set(self, settings: Settings) -> None:
        self.shell.when(self.shell.session.change_settings(settings))

    def _house_rules(self) -> None:
        table = self.table
        self.shell.open(
            HouseRules(
                self.shell,
                table.offer().house_rules,
                lambda: table.snapshot.state.rules,
                lambda *rule: table.attempt(Rule(*rule)),
            )
        )

    def _ask_to_end(self) -> None:
        choices: Choices = [(_("Keep playing"), nothing), (_("End it"), partial(self.table.tell, End()))]
        self.shell.open(
            Message(self.shell, _("End the game now?"), _("Whoever leads wins. You can undo this."), choices)
        )


class Pause(Sheet):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        backed(self, theme.NIGHT, 0)

    def opened(self) -> None:
        self.shell.when(self.shell.session.pause(True))
        self.shell.platform.keep_awake(False)
        self.shell.platform.hush()

    def closed(self) -> None:
        self.shell.when(self.shell.session.pause(False))
        self.shell.platform.keep_awake(True)

    def build(self) -> Any:
        return self.alone(
            sized(bird("asleep"), height=190),
            heading(_("Paused"), 44, align="centre"),
            paragraph(
                _("The game is saved, and I’m not watching.\nLeave the cards where they are."),
                19,
                align="centre",
            ),
            sized(primary(_("Carry on"), self.close, "play", 64), 280),
        )


class CameraSheet(TableSheet):
    """Switches between the camera, taps and scores only, in the middle of a game."""

    def showing(self) -> object:
        return self.table.snapshot.settings, camera_badge(self.table.snapshot)

    def build(self) -> Any:
        snapshot = self.table.snapshot
        why = sentence(snapshot.camera.reason) if snapshot.camera and snapshot.camera.reason else ""
        problem = trouble(snapshot)
        return self.panel(
            _("Following the game"),
            segments(
                {mode: _(MODES[mode]) for mode in self.table.offer().modes},
                snapshot.settings.mode,
                self._set_mode,
            ),
            paragraph(sentences(sentence(problem), why), 17, theme.ALERT) if problem else None,
            tile(
                _("Set up the camera"),
                _("This shows its whole picture: hide your cards."),
                self._aim,
                "camera",
            ),
            *self.table.camera_tiles(),
            foot=primary(_("Done"), self.close),
        )

    def _set_mode(self, mode: Mode) -> None:
        if mode is Mode.CAMERA and not self.table.snapshot.settings.camera:
            self._aim(mode=mode)
        else:
            self.shell.change_settings(mode=mode)

    def _aim(self, **also: Mode) -> None:
        def chosen(source: str) -> None:
            self.shell.change_settings(camera=source, **also)

        self.shell.open(Aiming(self.shell, self.table.snapshot.settings.camera, chosen))
