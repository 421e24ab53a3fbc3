"""What every game's table does: the bar along the top, speaking, and the sheets that both have."""

from typing import Any

from kivy.clock import Clock

from kibitz.i18n import _
from kibitz.journal import Move
from kibitz.presenter import table as presenter
from kibitz.presenter.camera import camera_badge, trouble
from kibitz.presenter.looks import face_key
from kibitz.presenter.offers import Draft, Offer
from kibitz.presenter.table import STALL
from kibitz.presenter.values import Announcement, Mood, OpenSheet, SheetName
from kibitz.rules.cards import Card
from kibitz.session.snapshot import Snapshot
from kibitz.ui import open_game, theme
from kibitz.ui.art.styles import EditionStyle, style_of
from kibitz.ui.kit.backdrop import Backdrop
from kibitz.ui.kit.buttons import Tap, icon_button
from kibitz.ui.kit.confetti import celebrate
from kibitz.ui.kit.layout import column, row, sized
from kibitz.ui.kit.paint import card, icon
from kibitz.ui.kit.text import Text
from kibitz.ui.shell import Shell
from kibitz.ui.table.base import TableScreen
from kibitz.ui.table.menu import CameraSheet, Menu, Pause
from kibitz.ui.table.move_editor import MoveEditor
from kibitz.ui.table.options import MOODS
from kibitz.ui.teaching.decks import open_taught_cards
from kibitz.ui.teaching.pictures import title_of


class TablePage(TableScreen):
    """The page for an open game: the bar, and a body that each game fills in `draw`.

    Only what has changed should be rebuilt, or a card seen at the wrong moment would swallow a tap.
    """

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._backdrop = Backdrop(self, self._style())
        self._stall = Clock.create_trigger(self._nudge, STALL)

    def _style(self) -> EditionStyle:
        return style_of(self.snapshot.state.edition.name, self.view.side)

    def reset(self) -> None:
        """Called when the body is new and empty."""

    def banner(self) -> Any:
        """What goes between the bar and the body; None for nothing."""
        return None

    def moved(self, before: Snapshot[Any]) -> None:
        """Called after a new snapshot has been drawn."""

    def call_out(self, said: Announcement) -> None:
        """Shows what is being said."""

    def rematch(self) -> tuple[Offer, Draft]:
        """The edition and choices that start the same game again."""
        state = self.snapshot.state
        rules = state.rules.differences(state.edition.rules)
        return self.offer(), Draft(state.edition.name, list(state.players), rules, {}, self.snapshot.settings)

    def play_again(self) -> None:
        open_game.begin_again(self.shell, *self.rematch())

    def teach(self) -> None:
        open_taught_cards(self.shell, self.snapshot.state.edition, self.snapshot.settings.camera)

    def card_picture(self, name: Card, picked: bool = False) -> Any:
        return card(face_key(name, dict(self.view.titles).get(name, ""), self.view.side))

    def edit_move(self, move: Move[Any]) -> None:
        self.shell.open(MoveEditor(self, move))

    def open_sheet(self, wanted: OpenSheet) -> None:
        if wanted.sheet is SheetName.HOME:
            self.shell.go_home()
        elif wanted.sheet is SheetName.PLAY_AGAIN:
            self.play_again()
        elif wanted.sheet is not SheetName.EDIT_MOVE:
            raise LookupError(f"this game has no sheet {wanted.sheet}")
        elif move := self.move_with_id(wanted.entry):
            self.edit_move(move)

    def opened(self) -> None:
        self.shell.platform.keep_awake(True)
        self._stall()

    def closed(self) -> None:
        self.shell.platform.keep_awake(False)
        self.shell.platform.hush()
        self._stall.cancel()

    def back(self) -> bool:
        self.shell.open(Menu(self))
        return True

    def build(self) -> Any:
        shell = self.shell
        self._title = Text("", 19, bold=True, lines=2)
        self._eye, self._status = icon("camera", 20), Text("", 15, bold=True, lines=2)
        chip = Tap(
            "Camera",
            lambda: shell.open(CameraSheet(self)),
            self._eye,
            None if shell.narrow else self._status,
            colour=theme.PANEL,
            radius=24,
            pad=(14, 3),
            gap=8,
        )
        self._undo, self._redo = icon_button("Undo", "undo", None), icon_button("Redo", "redo", None)
        self._sound = icon_button("Sound", "mute" if shell.voice.muted else "sound", self._toggle_sound)
        bar = row(
            icon_button("Menu", "menu", self.back),
            self._title,
            sized(chip, 150 if shell.wide else 48 if shell.narrow else 134, 48),
            self._undo,
            self._redo,
            self._sound,
            icon_button("Pause", "pause", lambda: shell.open(Pause(shell))),
            height=48,
            gap=4 if shell.narrow else 8,
        )
        self.body = column()
        self.reset()
        self.present(self.view.selection)
        self._show_bar()
        return column(bar, self.banner(), self.body, pad=(12, 10), gap=10)

    def _toggle_sound(self) -> None:
        self.shell.toggle_sound()
        self._sound.children[0].name = "mute" if self.shell.voice.muted else "sound"

    def show(self, snapshot: Snapshot[Any]) -> None:
        if (snapshot.id, snapshot.kept) != (self.snapshot.id, self.snapshot.kept):
            return  # another game has begun, and its own page is on the way
        before, self.snapshot, asked = self.snapshot, snapshot, self.view.prompt.id
        if trouble(snapshot) and not trouble(before) and snapshot.kept:
            self.shell.toast(
                _("{trouble}. Tap the cards in until it’s back.").format(trouble=trouble(snapshot))
            )
            self.shell.voice.chime("oops")
        if snapshot.learnt:
            learnt = title_of(snapshot.state.edition, snapshot.learnt)
            self.shell.toast(_("Learnt: {card}. Undo unlearns it.").format(card=learnt))
        self.present(self.view.selection)
        self._show_bar()
        self.moved(before)
        if self.view.prompt.id != asked:
            self._stall.cancel()
            self._stall()
        self._say(presenter.announce(snapshot, before))

    def _nudge(self, _elapsed: float) -> None:
        if not self.shell.sheets:
            self._say(presenter.nudge(self.snapshot, self.view.selection))

    def _say(self, said: Announcement | None) -> None:
        if said is None:
            return
        if said.speech:
            self.shell.voice.say(said.speech, said.chime)
        elif said.chime:
            self.shell.voice.chime(said.chime)
        if said.callout:
            self.call_out(said)
        if said.confetti:
            celebrate(self.shell, said.confetti)

    def _show_bar(self) -> None:
        shell, snapshot, title = self.shell, self.snapshot, self.view.title
        self._backdrop.show(self._style())
        self._title.text = (
            title
            if shell.wide
            else title.rpartition(" · ")[2]
            if shell.narrow
            else title.replace(" · ", "\n")
        )
        self._status.text, self._eye.name, mood = camera_badge(snapshot)
        self._status.colour = self._eye.colour = theme.MIST if mood is Mood.PLAIN else MOODS[mood]
        self._undo.set_action((lambda: shell.when(shell.session.undo())) if snapshot.can_undo else None)
        self._redo.set_action((lambda: shell.when(shell.session.redo())) if snapshot.can_redo else None)
